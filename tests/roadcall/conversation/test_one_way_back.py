"""Random runs of moves, settings, kept packs, reversals, resumes and a full disk."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from grammars.meaning import Intent, Meaning
from roadcall.storage.settings import load_settings
from tests.car import Meant
from tests.disks import room_for

PLAYERS = ("Isla", "Theo")
SETTINGS = ("fewer-words", "more-words", "no-read-backs", "read-backs")
SEEDS = range(6)


def unshuffled(state):
    """Going back shuffles the pack, while a hand is secret."""
    return replace(state, pack=Counter(state.pack), shuffle=0) if hasattr(state, "shuffle") else state


def everything(car, home):
    """All that a line can change, in memory and on disk."""
    conversation = car.conversation
    return {
        "game": conversation.game_id,
        "state": unshuffled(car.referee.state),
        "secret": car.referee.secret_hands,
        "settings": conversation.settings,
        "stored": load_settings(),
        "files": {path.name: path.read_bytes() for path in home.glob("*.csv")},
        "records": sorted((r.id, r.standing.over, *r.standing.scores.items()) for r in conversation.records()),
    }


def without_refusals(facts):
    """A refused claim is noted for the caller, and a wait for a coup may end, but neither is a step to undo."""
    state = facts["state"]
    return {**facts, "state": replace(state, claims=(), serial=0) if hasattr(state, "claims") else state}


def open_cards(car):
    referee = car.referee
    if referee.lineup.game == "spotting":
        return {name: Counter(cards) for name, cards in referee.table["hands"].items()}
    return {name: Counter(hand) for name, hand in referee.state.hands.items() if name not in referee.secret}


def a_line(car, rng):
    """A speaker, and the meanings of something that changes the game, a setting, a file or a hand."""
    referee, player = car.referee, rng.choice(PLAYERS)
    lines = {
        (None, Meaning(Intent.ADJUST, adjust=rng.choice(SETTINGS))): 3,
        (None, Meaning(Intent.GAME)): 1,
        (None, Meaning(Intent.POINTS, player, count=2)): 1,
        (None, Meaning(Intent.LENGTH, about="points", count=referee.scores[player] + rng.choice([3, 900]))): 0.5,
    }
    if referee.over:
        return None, Meaning(Intent.PLAY_AGAIN)
    if referee.lineup.game == "spotting":
        card = rng.choice([*referee.state.seat(player).cards, *referee.state.pack[:3]])
        lines |= {
            (None, Meaning("sighting", kind=card.kind, colour=card.colour, digits=card.digit)): 12,
            (player, Meaning("claim")): 8,
            (None, Meaning("add-card", kind=rng.choice(["tractor", "caravan"]), border="gold")): 2,
            (None, Meaning("take-out", kind=rng.choice(["tanker", "bus", "van"]))): 1,
            (None, Meaning("keep-pack")): 3,
        }
    else:
        card = str(rng.choice(referee.state.hands[referee.turn]))
        lines |= {
            (None, Meaning("discard", card=card)): 8,
            (player, Meaning(Intent.OPEN_HAND, on=rng.random() < 0.5)): 4,
        }
    return rng.choices([*lines], [*lines.values()])[0]


def tell(car, speaker, meaning):
    """Returns what is said, once it is known to name everybody whose cards or points have moved."""
    game, scores, cards = car.conversation.game_id, car.scores, open_cards(car)
    said = car.hear(Meant("", (meaning,)), speaker)
    if game == car.conversation.game_id and not car.referee.over:
        now = open_cards(car)
        moved = [name for name in PLAYERS if car.scores[name] != scores[name]]
        if meaning.intent != "discard":  # which is read back without its player's name
            moved += [name for name in cards.keys() & now if cards[name] != now[name]]
        assert all(name in said for name in moved), f"{meaning} moved {moved}, and said {said!r}"
    return said


def begin(car, seed):
    car.start(("spotting", "mille")[seed % 3 // 2], PLAYERS, seed=seed)
    return random.Random(seed)


@pytest.mark.parametrize("seed", SEEDS)
def test_not_you_restores_all_that_a_line_changed(car, home, seed):
    rng, reversed_ = begin(car, seed), 0
    for _ in range(70):
        before = everything(car, home)
        speaker, meaning = (None, Meaning(Intent.UNDO)) if rng.random() < 0.15 else a_line(car, rng)
        tell(car, speaker, meaning)
        after = everything(car, home)
        if after["secret"] > before["secret"] and not speaker:  # only its owner could open that hand again
            continue
        if rng.random() < 0.4:
            tell(car, speaker, Meaning(Intent.NOT_YOU))
            assert everything(car, home) == before, meaning
            reversed_ += after != before
    assert reversed_ > 8


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_restores_each_change_in_turn_even_after_a_resume(car, home, seed):
    rng, undone = begin(car, seed), 0
    earlier = []  # each change's speaker, and how things stood before it
    for _ in range(90):
        before, roll = everything(car, home), rng.random()
        if roll < 0.08 and not car.referee.over:
            car.restart()
            assert everything(car, home) == before
            while any(facts["game"] != before["game"] for _, facts in earlier):  # undo now stays in this game
                earlier.pop(0)
        elif roll < 0.35 and earlier and not (car.conversation.question and car.conversation.question.wording):
            speaker, wanted = earlier.pop()
            tell(car, speaker, Meaning(Intent.UNDO))
            assert without_refusals(everything(car, home)) == without_refusals(wanted)
            undone += 1
        else:
            speaker, meaning = a_line(car, rng)
            step = car.conversation._store.last_step()
            tell(car, speaker, meaning)
            if car.conversation._store.last_step() is not step:
                earlier.append((speaker, before))
            else:
                assert without_refusals(everything(car, home)) == without_refusals(before), meaning
    assert undone > 5


@pytest.mark.parametrize("seed", SEEDS)
def test_a_correction_says_all_that_it_moves_and_can_be_undone(car, home, seed):
    car.start("spotting", PLAYERS, seed=seed)
    rng, corrected = random.Random(seed), 0
    for _ in range(80):
        car.now = (car.now or 0) + rng.choice([1, 3, 15])
        tell(car, *a_line(car, rng))
        if car.referee.lineup.game == "spotting" and not car.referee.over and rng.random() < 0.4:
            before = everything(car, home)
            amended = Meaning("sighting", kind=rng.choice(["caravan", "lorry", "car"]), amends=True)
            tell(car, None, rng.choice([amended, Meaning(Intent.SPEAKER, rng.choice(PLAYERS))]))
            if everything(car, home) != before:
                tell(car, None, Meaning(Intent.NOT_YOU))
                assert everything(car, home) == before
                corrected += 1
    assert corrected > 2


@pytest.mark.parametrize("seed", SEEDS)
def test_on_a_full_disk_nothing_changes(car, home, seed):
    rng, refused = begin(car, seed), 0
    for _ in range(50):
        tell(car, *a_line(car, rng))
        before = everything(car, home)
        reversal = None, Meaning(rng.choice([Intent.UNDO, Intent.NOT_YOU]))
        with room_for(rng.choice([0, 3000])):  # the second has room for a deck or the settings, but not the journal
            refused += "couldn't save" in tell(car, *rng.choice([reversal, a_line(car, rng)]))
        assert everything(car, home) == before
    assert refused > 10
    assert not [*home.glob(".draft*")]
