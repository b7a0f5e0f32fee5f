"""Keeps a test of the learned reader honest, by refusing lines that it was trained or tuned on."""

import json
import re
from functools import cache

import pytest

from benchmarks.phrases.scenes import HERE
from grammars.grammar import Grammar
from grammars.words import split
from training.reader.rows import all_examples


def plain(text):
    """The network is shown one name for every child."""
    return re.sub(r"\b(isla|theo|ella|alice|ben|priya|poppy|alfie)\b", "sam", " ".join(split(text)))


def benchmark_lines(part):
    return [json.loads(row)["say"] for path in HERE.glob(f"{part}/*.jsonl") for row in path.read_text().splitlines()]


@cache
def taught():
    return {plain(example.text) for _, example in all_examples()}


@cache
def taught_or_tuned_on():
    return taught() | {*map(plain, benchmark_lines("tune"))}


def is_unseen(text):
    return plain(text) not in taught_or_tuned_on()


@pytest.fixture(autouse=True)
def only_unseen_lines(monkeypatch):
    """Import this into a test module. Lines that the templates read are not the learned reader's, and may be any."""
    propose, asked = Grammar.propose, set()

    def watched(self, text, *context):
        proposal = propose(self, text, *context)
        if proposal.learned:
            asked.add(plain(text))
        return proposal

    monkeypatch.setattr(Grammar, "propose", watched)
    yield
    assert not (met := asked & taught_or_tuned_on()), f"The reader has met {met}. Write a new line."
