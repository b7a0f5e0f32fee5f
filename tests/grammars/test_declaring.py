"""What the built-in games declare about their words, a plug-in can declare too."""

import pytest

from grammars.american import in_american
from grammars.games import PHRASES
from grammars.grammar import Grammar
from grammars.meaning import Context, Meaning
from grammars.phrasebook import Phrases, compile_book
from grammars.quirks import Quirks

BIRDS = {
    "intents": {"bird": {"slots": ["species"], "needs": ["species"], "bare": ["always"]}},
    "adds": {"no": {"answers": ["which-bird"]}},
    "slots": {"species": {"main": True}},
    "terms": {"species": {"kestrel": "kestrel", "diver": "diver|loon"}},
    "parts": {"things": ["species"], "open-ended": ["species"], "repaired": ["species"]},
    "commands": {"no when=which-bird": "<do-not-know>"},
    "pieces": {"species": "{species}"},
    "phrasings": {"bird": ["{species}"], "name species=kestrel": ["kestrel"]},
    "anywhere": {"american": {"diver": "loon"}},
}


class CountsThem(Quirks):
    def settled(self, meaning, line, context):
        return meaning.but(count=context.own)


@pytest.fixture
def birds(monkeypatch):
    monkeypatch.setitem(PHRASES, "birds", Phrases([BIRDS], quirks=CountsThem()))
    return Grammar("birds", ["Isla"], {"puffin": ["sea parrot"]})


@pytest.mark.parametrize(
    ("said", "species"), [("kestrel", "kestrel"), ("kestril", "kestrel"), ("sea parrot", "puffin")]
)
def test_its_things_are_repaired_and_the_family_can_add_more(birds, said, species):
    assert birds.read(said).meanings == (Meaning("bird", species=species),)


def test_it_can_add_a_question_to_a_shared_intent(birds):
    asked = Context("which-bird")
    proposal = birds.propose("no idea", asked)
    assert proposal.likeliest == (Meaning("no"),)
    assert birds.evidence(proposal, asked).answers
    assert not birds.read("no idea").meanings


def test_its_quirks_see_its_own_context(birds):
    assert birds.read("kestrel", Context(own=3)).meaning.count == 3


def test_it_has_its_own_american_words(birds):
    assert in_american("A diver, and a lorry.") == "A loon, and a truck."


def test_adding_to_an_intent_that_does_not_exist_is_refused():
    with pytest.raises(ValueError, match="no intent 'nope' to add to"):
        compile_book(Phrases([{"adds": {"nope": {"slots": ["x"]}}}]), [])
