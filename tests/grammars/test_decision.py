"""What holds of `decide`, whatever it is given."""

from dataclasses import fields, replace
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.phrases.labelled import templates_for
from grammars.decision import Outcome, decide
from grammars.evidence import Evidence, Sense, fitted, signs
from grammars.intents import AmidTalk, Cost, Declared, Who
from grammars.meaning import Context, Intent, Meaning
from grammars.proposal import Candidate

CHANCES = st.floats(0.001, 1) | st.floats(0.9, 1)
DECLARED = st.builds(
    Declared,
    else_a_remark=...,
    asks_if_loose=...,
    who=st.sampled_from(Who),
    cost=st.sampled_from(Cost),
    amid_talk=st.sampled_from(AmidTalk),
)
FADING = ("after_a_move", "own_move", "same_move", "echoes_reply", "echoes_talk")
KINDS = ("other", "reaction", "wish", "plan", "advice", "recall", "question")
EVIDENCE = st.builds(
    Evidence,
    **{field.name: ... for field in fields(Evidence)}
    | dict.fromkeys(FADING, st.floats(0, 1))
    | {"talk": st.floats(0, 5), "lively": st.integers(0, 40), "own_voice": st.just(0.0) | st.floats(0, 1)},
)
# For each piece of evidence, the value that says least for the line.
LEAST = {
    "named": False,
    "needs_name": True,
    "paused": True,
    "stranger": True,
    "sense": Sense.ODD,
    "checking": True,
    "repeated": False,
    "wary": True,
    "own_voice": 1.0,
    "lively": 40,
    "cuts_in": True,
    "typed": False,
    "entitled": False,
    "asks": True,
    **dict.fromkeys(FADING[1:], 1.0),
}


@st.composite
def candidates(draw, intent=Intent.UNDO):
    talk = draw(st.just({}) | st.fixed_dictionaries(dict.fromkeys(KINDS, st.floats(0, 1 / len(KINDS)))))
    words = draw(st.sampled_from([("pardon",), ("caravan",), ("that", "is", "mine")]))
    flags = (draw(st.booleans()) for _ in range(4))
    return Candidate((Meaning(intent),), draw(DECLARED), draw(CHANCES), talk, words, draw(CHANCES), *flags)


@settings(max_examples=600)
@given(candidates(), EVIDENCE, candidates(Intent.PAUSE), CHANCES)
def test_less_evidence_never_brings_more_action(candidate, evidence, rival, factor):
    outcome, reason, *_ = decide([candidate], evidence)
    assert reason
    for key, least in LEAST.items():
        assert decide([candidate], replace(evidence, **{key: least})).outcome <= outcome, key
    assert decide([candidate], replace(evidence, talk=evidence.talk + factor)).outcome <= outcome
    for change in ({"heard": candidate.heard * factor}, {"share": candidate.share * factor}, {"guessed": True}):
        assert decide([replace(candidate, **change)], evidence).outcome <= outcome, change
    assert decide([candidate, rival], evidence).outcome <= outcome


def test_every_fitted_worth_is_for_signs_that_exist():
    known = signs(Candidate((), Declared(), talk=dict.fromkeys(KINDS, 0.1)), Evidence(typed=False))
    assert {sign for name in fitted() for sign in name.split(" + ")} <= set().union(*known)


@given(EVIDENCE)
def test_what_cannot_be_undone_is_never_done_unasked(evidence):
    certain = Candidate((Meaning(Intent.VOICES, on=False),), Declared(cost=Cost.FOR_GOOD))
    assert decide([certain], replace(evidence, stake=None)).outcome is not Outcome.ACT
    assert decide([certain], Evidence()).outcome is Outcome.ASK


@pytest.mark.parametrize("lines", [["caravan"], ["caravan", "mine", "undo"], ["we're here", "no"], ["lovely weather"]])
def test_each_utterance_is_decided_once(car, lines):
    car.deal(Alice=["caravan"], Ben=[])
    with patch("grammars.decision.decide", wraps=decide) as deciding:
        car.say(*lines)
    assert deciding.call_count == len(lines)


def test_a_proposal_is_the_same_whatever_the_verdict():
    grammar = templates_for("spotting")
    with patch("grammars.decision.decide", wraps=decide) as deciding:
        proposal = grammar.propose("caravan", Context(paused=True))
    assert not deciding.called
    assert proposal == grammar.propose("caravan")
    assert decide(proposal.candidates, Evidence()).outcome is Outcome.ACT
    assert decide(proposal.candidates, Evidence(paused=True)).outcome is Outcome.IGNORE
