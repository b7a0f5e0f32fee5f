"""Whatever is said, in whatever order, the game's books balance."""

import random
from collections import Counter

import pytest

from engines.spotting import events as ev
from engines.spotting.state import MOST_IN_HAND, Reason, Rule
from grammars.meaning import Intent, Meaning
from grammars.spotting.sentences import SAY
from roadcall.games.spotting.decks.reader import load_deck
from tests.car import Meant

NAMES = ("Alice", "Ben", "Priya", "Mum", "Dad", "Gran")
DECK = load_deck().cards
GAMES = 40


def something_said(rng, state):
    held = [card for seat in state.seats for card in seat.cards]
    card = rng.choice(held if held and rng.random() < 0.8 else DECK)
    maybe = lambda value, chance=0.6: value if rng.random() < chance else None  # noqa: E731
    player, face = (
        rng.choice(NAMES),
        {"kind": card.kind, "colour": maybe(card.colour, 0.9), "digits": maybe(card.digit, 0.9)},
    )
    named = {"player": maybe(player, 0.3), **(face if rng.random() < 0.6 else {})}
    other = rng.choice(DECK)
    choices = {
        Meaning("sighting", **face, side=maybe("oncoming", 0.2)): 30,
        Meaning("claim", **named): 30,
        Meaning("holds", kind=other.kind, colour=maybe(other.colour, 0.9), digits=other.digit): 20
        if state.physical
        else 1,
        Meaning(rng.choice(["allow", Intent.YES]), **named): 6,
        Meaning(rng.choice(["disallow", "take-back", Intent.NO]), **named): 6,
        Meaning(
            Intent.ANSWER, **rng.choice([{"digits": "17"}, {"colour": "red"}, {"border": "gold"}, {"player": player}])
        ): 8,
        Meaning("swap", **named): 4,
        Meaning("road", road=rng.choice(["single", "dual", "motorway"])): 1,
        Meaning(rng.choice([Intent.JOIN, Intent.JOIN, Intent.SIT_OUT, Intent.CALLER]), player=player): 4,
        Meaning(Intent.RULE, rule=rng.choice(list(Rule)).value, on=rng.random() < 0.4): 2,
        Meaning(Intent.ASK, about=rng.choice(["hand", "score", "status", "pack"]), player=maybe(player)): 2,
        Meaning("pack-empty"): 0.3,
        Meaning(Intent.RULE, player, rule=rng.choice(list(Rule)).value, on=rng.random() < 0.6): 2,
        Meaning(Intent.POINTS, maybe(player), count=rng.choice([-1, 2])): 1,
        Meaning("mend", maybe(player), kind=maybe(other.kind), was=maybe(card.face)): 2,
        Meaning("holds", player, kind="tractor", border="gold", on=maybe(True)): 1,
    }
    return Meant("", tuple(rng.choices(list(choices), list(choices.values()))))


def play(car, seed, utterances=120):
    """Yields the state before each utterance, and what was said back."""
    rng = random.Random(seed)
    rules = [rule.value for rule in Rule if rng.random() < 0.25]
    car.start("spotting", NAMES[: rng.randint(1, 6)], rules=rules, seed=seed, cards="dealt" if seed % 4 else "physical")
    for _ in range(utterances):
        car.now = (car.now or 0) + rng.choice([0.5, 1, 2, 25])
        before = car.referee.state
        yield before, car.hear(something_said(rng, before))


@pytest.mark.parametrize("seed", range(GAMES))
def test_no_card_is_lost_or_doubled_and_scores_equal_banked_cards(car, seed):
    for before, said in play(car, seed):
        state = car.referee.state
        banked = {seat.name: [win.held.card for win in seat.bank] for seat in state.seats}
        if not state.physical:
            held = [h.printed for seat in state.seats for h in (*seat.hand, *(win.held for win in seat.bank))]
            cards = Counter(DECK)
            for event in car.referee.history:
                if isinstance(event, ev.Refreshed | ev.Extra):  # a spare stands in for one card, if the pack has any
                    cards.update([event.card])
                    cards.subtract(filter(None, [event.out]))
            assert Counter([*held, *state.pack, *state.box]) == cards
        worth = {"black": 1, "silver": 2, "gold": 3, None: 1}
        simple = "count-cards" in state.rules
        assert car.scores == {
            name: state.seat(name).bonus + sum(1 if simple else worth[c.border] for c in cards)
            for name, cards in banked.items()
        }
        assert all(len(seat.hand) <= MOST_IN_HAND for seat in state.seats)
        assert all(event.was.is_common for event in car.referee.history if isinstance(event, ev.Refreshed))
        assert said or state == before, "a change was not announced"
    state = car.referee.state
    if not state.over:
        car.restart()
        assert car.referee.state == state


@pytest.mark.parametrize("seed", range(GAMES // 2))
def test_undo_restores_the_state_before(car, seed):
    rng, steps = random.Random(seed), []
    for before, _ in play(car, seed, 150):
        after = car.referee.state
        # A refused claim is noted for the caller, but it is not a step that "undo" stops at.
        if (after.seats, after.calls, after.pack) != (before.seats, before.calls, before.pack):
            if rng.random() < 0.2:
                car.say("undo")
                assert car.referee.state == before
            else:
                steps.append(before)
    unwound = []
    while not car.say("undo").startswith("Nothing to undo."):
        unwound.append(car.referee.state)
    remaining = iter(unwound)  # a change of road or rule is a step too, so others lie between
    assert all(state in remaining for state in reversed(steps))


def test_random_play_reaches_every_event_so_each_is_spoken_and_stored(car):
    seen = set()
    for seed in range(GAMES):
        for _ in play(car, seed, 200):
            pass
        car.say("add a gold card for tractors", "take the tractors out", *["green car 3"] * 65)
        car.say("first to ninety points", "keep the pack")
        car.say("we're here", "yes")
        stored = b"".join(car.conversation._store.journal.entries(car.conversation.game_id))
        seen |= {event for event in ev.EVENTS if f'["{event.__name__}",'.encode() in stored}
        if seen == set(ev.EVENTS):
            break
    assert seen == set(ev.EVENTS)


@pytest.mark.parametrize("reason", Reason)
def test_every_reason_has_words(reason):
    assert any(f"{table}.{reason}" in SAY.templates for table in ("why", "query", "refusal"))
