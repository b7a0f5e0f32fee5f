"""Text as a speech engine should get it: in clauses, respelt where needed, and never as markup."""

import re
import unicodedata

LONGEST_WORDS = 12  # a longer clause is cut, which bounds the wait for its sound and the memory to make it
LONGEST_WORD = 40
PAUSE_S = {",": 0.09, ";": 0.16, ":": 0.16, ".": 0.24, "?": 0.24, "!": 0.24}
# What English spelling rules get wrong.
RESPELT = {
    r"coups? fourr[ée]e?s?": "coo foo-ray",
    r"mille bornes": "meel born",
    r"niamh": "Neeve",
    r"oluwaseun": "Oloo-wa-shayoon",
    r"saoirse": "Seersha",
    r"caoimhe": "Keeva",
    r"tadhg": "Tyge",
    r"ois[ií]n": "Usheen",
    r"eilidh": "Aylee",
    r"priya": "Preeya",
}


def clauses(text: str) -> list[str]:
    """Each keeps its closing mark, which sets its tune. Only letters, digits and plain punctuation survive.

    That leaves nothing of Piper's and macOS's [[phonemes]], SAPI's and SSML's <tags>, or eSpeak's control codes.
    """
    text = unicodedata.normalize("NFC", text).replace("\u2019", "'").replace("&", " and ")
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    text = re.sub(r"[^\w'\-,;:.?!]|_", " ", text)
    for pattern, spelling in RESPELT.items():
        text = re.sub(rf"\b{pattern}\b", spelling, text, flags=re.IGNORECASE)
    found = []
    for clause, mark in re.findall(r"((?:[^,;:.?!]|(?<=\d)[.:](?=\d))+)([,;:.?!]?)", text):
        words = [word[:LONGEST_WORD] for word in clause.split() if any(map(str.isalnum, word))]
        while len(words) > LONGEST_WORDS:
            cut = min(LONGEST_WORDS, len(words) // 2)
            found.append(" ".join(words[:cut]) + ",")
            words = words[cut:]
        if words:
            found.append(" ".join(words) + (mark or "."))
    # A capital at the start changes nothing in the sound, so both spellings share one fragment.
    return [clause[0].upper() + clause[1:] for clause in found]


def pause_after(clause: str) -> float:
    return PAUSE_S[clause[-1]]
