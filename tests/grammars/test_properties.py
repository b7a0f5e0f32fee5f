"""What holds for any text at all."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.phrases.labelled import GAMES, PLAYERS, grammar_for, templates_for
from engines.mille.cards import Card
from grammars.decision import LOOSE, TALK
from grammars.meaning import Context, Expecting, Meaning
from grammars.spotting.phrases import COLOURS, KINDS

VEHICLES = st.sampled_from(["car", "van", "lorry", "bus"])
PLATES = st.from_regex(r"[0-9]{1,2}", fullmatch=True)
NOTHING_PROPOSED = r"no words|only its name|names too little to act on|words that are not part of the game \(.{3,}\)"
REASONS_TO_ASK = {"part of it is a guess", "not sure enough to act", "it cannot be undone", LOOSE}


@pytest.mark.parametrize("game", [*GAMES, None])
@given(data=st.data(), expecting=st.sampled_from(Expecting))
def test_any_text_gets_a_reason_that_fits_what_was_done_with_it(game, data, expecting):
    grammar = grammar_for(game)
    words = st.lists(st.sampled_from(sorted(grammar.words)) | st.text(max_size=4), max_size=12)
    text = " ".join(data.draw(words))
    reading, proposal = grammar.read(text, Context(expecting)), grammar.propose(text, Context(expecting))
    if not proposal.candidates:
        assert not reading.meanings
        assert re.fullmatch(NOTHING_PROPOSED, reading.why)
    elif reading.meanings:
        assert reading.meanings == proposal.candidates[0].meanings
        assert reading.why in (REASONS_TO_ASK if reading.unsure else {"sure enough"})
    else:
        assert reading.why.partition(":")[0] in {TALK, "too unsure of what was meant"}
    for meaning in reading.meanings:
        assert json.loads(json.dumps(meaning.as_json()))["intent"] == meaning.intent
        assert meaning.get("kind") in (None, *KINDS)
        assert meaning.get("card") in (None, *Card) or meaning.get("card").isdecimal()


@given(VEHICLES, st.sampled_from(COLOURS), PLATES, st.sampled_from([None, "same", "oncoming"]))
def test_every_usual_way_to_call_a_vehicle_reads_back(kind, colour, digits, side):
    meaning = Meaning("sighting", kind=kind, colour=colour, digits=digits, side=side)
    grammar = grammar_for("spotting")
    assert {grammar.read(said).meanings for said in grammar.phrasings(meaning)} == {(meaning,)}


@pytest.mark.parametrize("card", Card)
@pytest.mark.parametrize("intent", ["play", "discard"])
def test_every_usual_way_to_name_a_card_reads_back(card, intent):
    meaning, grammar = Meaning(intent, card=card.value), grammar_for("mille")
    assert {grammar.read(said).meanings for said in grammar.phrasings(meaning)} == {(meaning,)}


@given(st.sampled_from(KINDS[1:]), st.sampled_from([None, *PLAYERS]), st.frozensets(st.sampled_from(KINDS)))
def test_a_claim_means_the_same_whatever_is_held_and_however_it_is_written(kind, player, held):
    meaning, grammar = Meaning("claim", player, kind=kind), grammar_for("spotting")
    for said in grammar.phrasings(meaning):
        for written in (said, said.upper(), f"  Um, {said}!  ", said.replace("'", "\u2019")):
            assert grammar.read(written, Context(held=held)).meanings == (meaning,)


@pytest.mark.parametrize("text", ["", "Alice, Ben,", ", Ben", "Will ,", "' \u01c6", "\uaca5, ;"])
@pytest.mark.parametrize("game", [*GAMES, None])
def test_what_the_fuzzer_found(game, text):
    grammar = grammar_for(game)
    assert grammar.read_card(text) is None
    assert all(grammar.read(text, Context(Expecting.NAMES)).meaning.names or ())


@pytest.mark.parametrize(
    ("said", "why"),
    [
        ("...", "no words"),
        ("Roadcall", "only its name"),
        ("I've got a", "names too little to act on"),
        ("a red banana", "words that are not part of the game ('banana')"),
        ("forget my voice", "it cannot be undone"),
        ("caravan", "sure enough"),
    ],
)
def test_the_reason_names_the_cause(said, why):
    assert templates_for("spotting").read(said).why == why
