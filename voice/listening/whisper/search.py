"""A beam search that favours no words. A clear utterance has one branch, and costs what greedy decoding does."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from voice.listening.recognizer import Transcript
from voice.listening.whisper.features import FRAME
from voice.listening.whisper.network import Scores, Tree
from voice.listening.whisper.vocabulary import CHANGE, TOGETHER, Vocabulary
from voice.samples import RATE

BEAM = 4
REACH = 3.5  # a sentence this far behind the best is given up, in log odds
HOPELESS = -9.0  # below this score no sentence is acted on, so only the likeliest is finished
TOKENS_A_SECOND = 8  # more than anyone can say
LOOP = re.compile(r"(.{3,}?)\1{5,}$")  # on noise, Whisper can say one thing for ever
MARKS = re.compile(f"{CHANGE}|{TOGETHER}")
WORD = re.compile(r"[^\W_]+(?:'[^\W_]*)?")


@dataclass(slots=True)
class _Branch:
    text: str
    score: float
    token: int
    parent: int


def search(tree: Tree, first: Scores, vocabulary: Vocabulary, seconds: float) -> list[Transcript]:
    """Grow the tree from its last node, after which `first` scores each token."""
    beam, nodes, scores = [_Branch("", 0.0, -1, -1)], range(len(tree) - 1, len(tree)), first[None]
    ended: dict[str, _Branch] = {}
    for _ in range(6 + round(TOKENS_A_SECOND * seconds)):
        grown: dict[str, _Branch] = {}
        for branch, node, row in zip(beam, nodes, scores, strict=True):
            for longer in _continuations(branch, node, row, vocabulary):
                is_end = longer.token in (vocabulary.end, vocabulary.change)
                _merge(ended if is_end else grown, _key(longer.text, is_end), longer)
        beam = _prune([branch for key, branch in grown.items() if not LOOP.search(key)], list(ended.values()))
        if not beam:
            break
        nodes = range(len(tree), len(tree) + len(beam))
        scores = tree.grow([b.token for b in beam], [b.parent for b in beam], range(len(beam)))
    found = sorted(ended.values(), key=lambda branch: -branch.score) or beam
    next_s = _next_s(tree, found[0], vocabulary, seconds) if found and found[0].token == vocabulary.change else None
    return [
        Transcript(MARKS.sub("", each.text).strip(), each.score, next_s=next_s, together=TOGETHER in each.text)
        for each in found
    ]


def _next_s(tree: Tree, marked: _Branch, vocabulary: Vocabulary, seconds: float) -> float:
    """The median of the times that may follow the mark."""
    [scores] = tree.grow([marked.token], [marked.parent], [0])
    times = scores[vocabulary.first_time :][: 1 + round(seconds * RATE / FRAME)]
    chances = np.cumsum(np.exp(times - times.max()))
    return int(np.searchsorted(chances, chances[-1] / 2)) * FRAME / RATE


def _continuations(branch: _Branch, node: int, scores: Scores, vocabulary: Vocabulary) -> Iterator[_Branch]:
    row = scores[: vocabulary.end + 1] + vocabulary.barred
    likely = np.flatnonzero(row > row.max() - REACH)
    for token in likely[np.argsort(-row[likely])[: 2 * BEAM]].tolist():
        yield _Branch(branch.text + vocabulary.texts[token], branch.score + float(row[token]), token, node)


def _key(text: str, is_end: bool) -> str:
    """The same for sentences that differ only in capitals and punctuation."""
    return " ".join(WORD.findall(text.lower())) + ("" if is_end or text[-1:].isalnum() else " ")


def _merge(branches: dict[str, _Branch], key: str, new: _Branch) -> None:
    if old := branches.get(key):
        total = float(np.logaddexp(new.score, old.score))
        new = max(new, old, key=lambda branch: branch.score)
        new.score = total
    branches[key] = new


def _prune(branches: list[_Branch], ended: list[_Branch]) -> list[_Branch]:
    best = max((branch.score for branch in branches + ended), default=0)
    ranked = sorted(branches, key=lambda branch: -branch.score)
    if best < HOPELESS:
        return [branch for branch in ranked[:1] if branch.score == best]
    return [branch for branch in ranked[:BEAM] if branch.score > best - REACH]
