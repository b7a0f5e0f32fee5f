"""A beam search that leans towards the usual wording, but always follows the likeliest free sentence too."""

import re
from dataclasses import dataclass

import numpy as np

from voice.listening.recognizer import Transcript
from voice.listening.whisper.network import Scores, Tree
from voice.listening.whisper.vocabulary import Vocabulary
from voice.listening.wording import Wording, words_of

BEAM = 5
BRANCHES = 24  # next tokens weighed for each sentence
REACH = 6.0  # a sentence this far behind the best is given up, in log odds
TOKEN_REACH = 10.0  # and a token this far behind the best is not weighed
TALK = 13.0  # once every sentence is this odd, only the likeliest is worth finishing
TOKENS_A_SECOND = 8  # more than anyone can say
# A long sentence is always improbable, so stopping early must cost something: this, for each second with no word.
SKIPPED, LONGEST_WORD_S = 2.0, 2.0
LOOP = re.compile(r"(.{3,}?)\1{5,}$")  # on noise, Whisper can say one thing for ever


@dataclass(slots=True)
class _Branch:
    text: str
    score: float
    merit: float  # the score, less the cost of its wording
    token: int
    parent: int


def search(tree: Tree, first: Scores, vocabulary: Vocabulary, wording: Wording, seconds: float) -> list[Transcript]:
    """Grow the tree from its last node, after which `first` scores each token."""
    beam, nodes, scores = [_Branch("", 0.0, 0.0, -1, -1)], range(len(tree) - 1, len(tree)), first[None]
    ended: dict[str, _Branch] = {}
    met: dict[str, float] = {}
    fewest_words = int(seconds - LONGEST_WORD_S)
    for _ in range(6 + round(TOKENS_A_SECOND * seconds)):
        grown: dict[str, _Branch] = {}
        for branch, node, row in zip(beam, nodes, scores[:, : vocabulary.end + 1] + vocabulary.barred, strict=True):
            likely = np.flatnonzero(row > row.max() - TOKEN_REACH)
            for token in likely[np.argsort(-row[likely])[:BRANCHES]].tolist():
                text, score = branch.text + vocabulary.texts[token], branch.score + float(row[token])
                if is_end := token == vocabulary.end:
                    score -= SKIPPED * max(0, fewest_words - len(text.split()))
                merit = score - wording.cost(text, finished=is_end)
                _merge(ended if is_end else grown, _key(text, is_end), _Branch(text, score, merit, token, node))
        fresh = [b for key, b in grown.items() if b.score > met.get(key, -np.inf) and not LOOP.search(key)]
        beam = _prune(fresh, list(ended.values()))
        if not beam:
            break
        met |= {_key(branch.text, False): branch.score for branch in beam}
        nodes = range(len(tree), len(tree) + len(beam))
        scores = tree.grow([b.token for b in beam], [b.parent for b in beam], range(len(beam)))
    found = sorted(ended.values() or beam, key=lambda branch: -branch.score)
    return [Transcript(branch.text.strip(), branch.score, branch.score - branch.merit) for branch in found]


def _key(text: str, is_end: bool) -> str:
    """The same for sentences that differ only in capitals and punctuation."""
    return " ".join(words_of(text)) + ("" if is_end or text[-1:].isalnum() else " ")


def _merge(branches: dict[str, _Branch], key: str, new: _Branch) -> None:
    if old := branches.get(key):
        new, lesser = (new, old) if new.score > old.score else (old, new)
        gain = float(np.logaddexp(0, lesser.score - new.score))
        new.score, new.merit = new.score + gain, new.merit + gain
    branches[key] = new


def _prune(branches: list[_Branch], ended: list[_Branch]) -> list[_Branch]:
    if not branches:
        return []
    floor = max(branch.merit for branch in branches + ended) - REACH
    kept = sorted((branch for branch in branches if branch.merit > floor), key=lambda branch: -branch.merit)[:BEAM]
    free = max(branches, key=lambda branch: branch.score)
    if all(branch.score - branch.merit > TALK for branch in (*kept, free)):
        kept = []
    if free not in kept and all(free.score > branch.score for branch in ended):
        kept.append(free)
    return kept
