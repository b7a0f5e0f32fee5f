"""Whatever a family says, in whatever order."""

import random
import re

import msgspec
import pytest

from benchmarks.mille.checks import NAMES, TABLES, careless, check
from engines.length import Length
from engines.mille.cards import Card
from engines.mille.events import EVENTS, Cleared, CoachingChanged, NewHand, PlayedOut, Shuffled
from engines.mille.legality import Coup, Discard, Extend, Pass, Play, Reason, legal_moves
from engines.mille.rules import replay
from engines.mille.state import Phase, Rule
from grammars.games import book_of
from grammars.meaning import Intent, Meaning
from grammars.mille import sentences as words
from grammars.mille.narrator import Narrator
from grammars.mille.phrases import Says
from roadcall.rules.lineup import Cards
from tests.car import Meant
from voice.clauses import clauses

ABOUT = ["hand", "hands", "score", "status", "options", "hint", "card", "pack", "bonuses", "rules", "last", "winner"]
ABOUT += ["trip", "ending", "coup", "turns", "points", "missed", "missed-discard", "miles", "head-start"]
INTENTS = {Play: "play", Discard: "discard", Coup: "coup", Extend: "extension", Pass: Intent.NO}
# These leave the game, or stop it listening, and the rest of the talk would test nothing.
LEAVING = {Intent.GAME, Intent.PLAY_AGAIN, Intent.ARRIVE, Intent.PAUSE, Intent.VOICES, Intent.ADJUST}
SAYABLE = [intent for intent in (*Intent, *Says) if intent in {*book_of("mille").intents} - {*LEAVING, Intent.MISSED}]


def sensible(referee, rng):
    game = referee.state
    able = [p for p in game.table.seats if p not in game.away | referee.computers and legal_moves(game.view(p))]
    if not able:
        return Meaning(Intent.ASK, about="status")
    move = careless(game.view(rng.choice(able)), rng)
    keys = {key: getattr(move, key, None) for key in ("player", "card", "target")}
    return Meaning(INTENTS[type(move)], **keys)


def anything(rng):
    def sometimes(values):
        return rng.choice([None, rng.choice(values)])

    if rng.random() < 0.1:
        was, card = sometimes([("25",), ("50",), ("100",), ("roll",)]), rng.choice(list(Card)).value
        return Meaning("mend", sometimes(NAMES), card=card, about="slip", was=was, on=rng.random() < 0.7)
    return Meaning(
        rng.choice([*SAYABLE, *["play", Intent.ASK, Intent.JOIN] * 4, *["mend", Intent.POINTS] * 3]),
        player=sometimes([*NAMES, "Computer"]),
        card=sometimes([card.value for card in Card]),
        target=sometimes(NAMES),
        about=rng.choice(ABOUT),
        rule=rng.choice([*map(str, Rule), "auto-claim"]),
        on=rng.random() < 0.5,
        adjust=rng.choice(["easier", "harder", "easy"]),
        count=sometimes([-100, 30, 50, 50, 450, 450, 1000]),
    )


def is_waiting(referee):
    """Whether it can tell the family what it is waiting for."""
    return bool(referee.prompt()) or any(question.wording for question in referee.questions(0))


def talk(car, count, rules, cards, seed, lines=250, nonsense=0.4):
    """The referee after each utterance, with what it said."""
    rng = random.Random(seed)
    bots = {"Ben": "easy"} if cards is Cards.DEALT and seed % 2 else {}
    said = car.start("mille", NAMES[:count], rules=rules, cards=cards, bots=bots, seed=seed)
    car.say("fewer words" if seed % 3 == 2 else "more words")
    car.conversation.hide_hands(NAMES[: seed % 4 // 2])
    yield car.referee, said
    for _ in range(lines):
        wild = [anything(rng) for _ in range(rng.choice([1, 1, 2]))]
        meanings = tuple(wild) if rng.random() < nonsense else (sensible(car.referee, rng),)
        said = car.hear(Meant("", meanings), meanings[0].player if meanings[0].player in car.referee.secret else None)
        yield car.referee, f"{said} {car.wait(rng.choice([3, 3, 30]))}".strip()
    yield car.referee, car.say("we're here", "yes")


@pytest.mark.parametrize("cards", Cards)
@pytest.mark.parametrize(("count", "rules"), TABLES)
def test_no_talk_breaks_the_game_or_changes_it_in_silence(car, count, rules, cards):
    for seed in range(count, count + 2):
        recorded = ()
        for referee, said in talk(car, count, rules, cards, seed, lines=80):
            assert not re.search(r"None|[{}]|  |\. [a-z]|[ ,.][,.]", said)
            assert said or referee.history == recorded
            recorded = referee.history
            if not referee.over:
                assert is_waiting(referee)
                assert referee.state.table.turn not in referee.computers or "coup" in referee.prompt()
                assert all(car.miles <= referee.state.table.trip for car in referee.state.table.cars)
                if cards is Cards.DEALT:
                    check(referee.state, skipping=True)
        assert replay(referee.history) == referee.state


def test_every_event_has_a_sentence_and_a_stored_form(car):
    # The conversation tells of the first two, and the tests of the pages, coaching and the junior race reach the rest.
    unseen = set(EVENTS) - {Length, Shuffled, NewHand, PlayedOut, Cleared, CoachingChanged}
    for seed in range(40):
        *_, (referee, _) = talk(car, 2 + seed % 2, (Rule.OFFICIAL,), list(Cards)[seed % 2], seed, nonsense=0.2)
        game = replay([])
        for event in referee.history:
            assert msgspec.json.decode(msgspec.json.encode(event), type=type(event)) == event
            told, game = Narrator().tell(game, [event]), replay([event], game)
            assert (
                told or isinstance(event, Length | Shuffled) or game.table.phase is Phase.EXTENSION
            )  # which is a question
            unseen.discard(type(event))
        if not unseen:
            return
    pytest.fail(f"never happened: {unseen}")


def test_every_reason_rule_and_card_has_its_words():
    assert [reason for reason in Reason if f"refused.{reason}" not in words.BOOK.templates] == []
    assert all(Narrator().rule(rule, True) for rule in Rule)
    assert len({words.name(card) for card in Card}) == len({words.does(card) for card in Card}) == len(Card)


@pytest.mark.parametrize("cards", ["dealt", "physical"])
def test_a_restart_finds_the_same_game_and_undo_leads_back_to_the_deal(car, cards):
    rng = random.Random(cards)
    car.start("mille", NAMES[:3], rules=["official"], cards=cards, seed=5)
    start = car.referee.state
    while not car.referee.state.sheets:
        car.hear(Meant("", (sensible(car.referee, rng),)))
        car.wait(rng.choice([0, 4]))
    state = car.referee.state
    car.restart()
    assert car.referee.state == state
    while car.say("undo").startswith("Undone"):
        assert is_waiting(car.referee)
    assert car.referee.state == start


@pytest.mark.parametrize("seed", range(6))
def test_the_clauses_of_usual_turns_are_among_the_fragments(car, seed):
    cards = Cards.PHYSICAL if seed == 4 else Cards.DEALT
    spoken = talk(car, 2, (), cards, seed, lines=40, nonsense=0)
    referee, _ = next(spoken)
    ready = {clause for fragment in referee.fragments() for clause in clauses(fragment)}
    said = [clause for _, text in list(spoken)[:-1] for clause in clauses(text)]
    assert sum(clause in ready for clause in said) > 0.9 * len(said), set(said) - ready
