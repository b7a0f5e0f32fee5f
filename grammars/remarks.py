"""Find a call or a move among other talk: "Puncture on Dad, because he's winning"."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise

from grammars.games.phrases import Firmness, Verdict
from grammars.tagging import Utterance
from grammars.words import split

MOST_TRIES = 6
_SENTENCE_END = re.compile(r"(?<=[^\W\d_]{2}[.!?])\s+|(?<=\d[.!?])\s+(?=[^\W\d_]{2})")
# Talk of these kinds makes it likely that what came before it was not a move either.
_TELLING = ("about something else", "the satnav or the radio")
_NAMING = ("kind", "card", "target", "discard-any")
_STATING = ("claim", "play", "discard", "discard-any")


def without_remarks(text: str, utterance: Utterance, read: Callable[[int, int], Verdict]) -> Verdict | None:
    """The verdict on the longest part that is firm enough to stand, whatever else was said."""
    parts = sorted(set(_parts(text, utterance)), key=lambda part: (part[0] - part[1], part))
    for start, end, needed in parts[:MOST_TRIES]:
        later = [piece for pieces in utterance.found[end:] for piece in pieces]
        if any(piece.tag == "retraction" or (piece.tag in ("no", "mend") and piece.start == end) for piece in later):
            continue
        if any(piece.tag in _TELLING for piece in later):
            needed = Firmness.FIRM
        if (verdict := read(start, end)).meanings and verdict.firmness >= needed:
            return verdict._replace(complete=True)
    return None


def _parts(text: str, utterance: Utterance) -> Iterator[tuple[int, int, Firmness]]:
    count = len(utterance.words)
    named = [at for at, pieces in enumerate(utterance.found) if any(p.tag in _NAMING for p in pieces)]
    if not named:
        return
    hedges = (piece for pieces in utterance.found for piece in pieces if piece.tag in ("hedge", *_TELLING))
    hedged = next((piece.start for piece in hedges), count)
    for at, pieces in enumerate(utterance.found):
        for piece in pieces:
            if piece.tag == "remark" and at > named[0]:
                yield 0, at, Firmness.PLAIN if piece.get("on") == "move" else Firmness.FIRM
            elif piece.tag == "reason" and at and piece.end <= named[-1]:
                yield piece.end, count, Firmness.FIRM
            elif piece.tag == "afresh" and at and piece.end <= named[-1]:
                yield at + 1, count, Firmness.LOOSE
            elif piece.tag in _STATING and utterance.words[at] == "i" and 0 < at <= named[-1] and at < hedged:
                yield at, count, Firmness.PLAIN
    sentences = _SENTENCE_END.split(text)
    if len(sentences) > 1:
        bounds = list(accumulate((len(split(sentence)) for sentence in sentences), initial=0))
        if bounds[-1] == count:
            for sentence, (start, end) in zip(sentences, pairwise(bounds), strict=True):
                if not sentence.endswith("?") and any(start <= at < end for at in named):
                    yield start, end, Firmness.FIRM
