"""What the head sees of an line. Training and play both go through here."""

from collections.abc import Iterator
from itertools import pairwise

from grammars.meaning import COMPUTER
from grammars.names import is_grown_up, may_be_name
from grammars.phrase_files import ordinary_words
from grammars.tagging import UNKNOWN, Line, Piece

ANY_PLAYER = "sam"  # the encoder never sees a player's own name, so every family is read alike
LONG = 14  # words; all longer utterances are alike in length
_NAMING = ("player", "owner")


def sentence(line: Line) -> str:
    """The words for the encoder, with no punctuation, as a recogniser may give none."""
    return " ".join(said for said, _ in _tokens(line)).replace(" 's", "'s")


def cues(line: Line, pieces: list[Piece]) -> set[str]:
    """Runs of words, of slots and of known phrases: the small differences that a sentence vector blurs."""
    tokens = list(_tokens(line))
    words = [word for said, _ in tokens for word in said.split()]
    slots = ["^", *(slot for _, slot in tokens), "$"]
    tags = ["^", *(piece.tag for piece in pieces), "$"]
    unknown = sum(piece.section == UNKNOWN for piece in pieces)
    return {
        *words,
        *slots[1:-1],
        *map(" ".join, pairwise(slots)),
        *map(" ".join, zip(slots, slots[1:], slots[2:], strict=False)),
        *(f"<{tag}>" for tag in tags[1:-1]),
        *(f"<{first} {second}>" for first, second in pairwise(tags)),
        f"length={min(len(words), LONG) // 2}",
        f"unknown={min(unknown, LONG) // 2 if unknown > 3 else -unknown}",
    }


def _tokens(line: Line) -> Iterator[tuple[str, str]]:
    """Each run of words as the encoder should see it, and the slot that it could fill, or else the word itself."""
    at = 0
    while at < len(line.words):
        word, term = line.words[at], line.term_at(at)
        end = term.end if term else at + 1
        said = " ".join(line.words[at:end])
        if term and term.value == COMPUTER:  # playing or not
            yield said, "{machine}"
        elif term and term.tag in _NAMING:
            name = word if is_grown_up(word) else ANY_PLAYER
            yield name, "{grown-up}" if is_grown_up(word) else "{player}"
            if term.tag == "owner":
                yield "'s", "'s"
        elif is_grown_up(word):
            yield said, "{grown-up}"
        elif term:
            yield said, f"{{{term.tag}}}"
        else:
            yield word, "{name}" if may_be_name(word) and word not in ordinary_words() else word
        at = end
