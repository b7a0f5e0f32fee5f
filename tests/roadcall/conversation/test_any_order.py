"""Random talk, taps, silences and undo, through both games."""

import random
import re

import pytest

from engines.mille.state import Phase
from engines.spotting.state import FOR_THE_CALLER, NEEDS_DETAIL
from grammars.meaning import Meaning
from roadcall.rules.onlooker import Offers, Onlooker
from tests.car import Meant

PLAYERS = ("Isla", "Theo", "Mum")
ANSWERS = ["yes", "yes", "yes", "no", "allowed"]
ANY_GAME = ["undo", "undo", "we're here", "play again", "what's the score", "are we nearly there yet", "carry on"]
SPOTTING = ["{kind}", "{kind}", "I've got a {kind}", "{player} has a {kind}", "mine", "we're on the motorway"]
MILLE = ["green light", "green light", "200", "100", "100", "speed limit", "{player}", "discard", "coup fourré"]
STACK = ["caravan", "tanker", "motorbike", "campervan", "roadworks", "lorry", "petrol station"]
QUESTIONS = {
    "finish": r"Finish the game\?",
    "again": r"start another\?",
    "keep": r"way home\?",
    "claim": r"allow it\?",
    "extension": r"Extension to",
}


def act(car, rng, lines):
    """Do one thing, and return it if it was a bare answer."""
    conversation, roll = car.conversation, rng.random()
    if roll < 0.1:
        car.wait(rng.choice([1, 3, 5, 25]))
    elif roll < 0.2:
        offers = Offers("Somebody", "")
        onlooker = Onlooker(player := rng.choice(PLAYERS), rng.random() < 0.3, offers, conversation.now, 0)
        car.referee.declaration.page(car.referee, onlooker)
        if offers.taps:
            conversation.tap(*rng.choice(list(offers.taps.values())), player)
    elif roll < 0.25:
        one, other = (Meaning("sighting", kind=kind) for kind in rng.sample(STACK[:4], 2))
        car.hear(Meant("", (one,), rival=other))
    elif roll < 0.5:
        car.say(answer := rng.choice(ANSWERS))
        return answer
    else:
        line = rng.choice(lines * 3 + ANY_GAME)
        car.say(line.format(kind=rng.choice(STACK), player=rng.choice(PLAYERS)))
    return None


def last_question(replies):
    """From the words alone, as a passenger would hear it."""
    said = next((reply.said for reply in reversed(replies) if "?" in reply.said), "")
    assert said.count("?") <= 1, f"two questions at once: {said}"
    return said


def rulings(before, game, was_over, car):
    """Each question that has been ruled on, as a pattern that its wording must match."""
    after = car.referee.state
    if car.conversation.game_id != game:
        yield QUESTIONS["again"]
    elif was_over and not car.referee.over:
        yield QUESTIONS["keep"] + "|say: undo"
    elif getattr(after, "arrived", car.referee.over) and not was_over:
        yield f"{QUESTIONS['finish']}|{QUESTIONS['extension']}"
    elif car.referee.lineup.game == "spotting":
        for claim in before.claims:
            if claim.reason in FOR_THE_CALLER and re.match("Allowed|Disallowed", car.replies[-1].said):
                gone = claim.serial not in {each.serial for each in after.claims}
                if gone and claim.serial == min({c.serial for c in before.claims} - {c.serial for c in after.claims}):
                    kind = claim.holdings[0].card.kind.replace("-", " ")
                    named = rf"{claim.holdings[0].player}[^.]*{kind}[ a-z]*"
                    detail = "[Ww]hat (colour was|was the plate)" if claim.reason in NEEDS_DETAIL else named + ": "
                    yield rf"{named}(:|, (not called|too late)\. Mum,) allow it\?|Mum, (dis)?allow {named}|{detail}"
    elif before.table.phase is Phase.EXTENSION and after != before:
        yield QUESTIONS["extension"]


@pytest.mark.parametrize("game", ["spotting", "mille"])
def test_only_the_question_last_spoken_is_ruled_on_and_undone_changes_something(car, game):
    ruled, undone = set(), 0
    for seed in range(8):
        rng = random.Random(seed)
        if game == "spotting":
            car.start(game, PLAYERS, rng.choices(STACK, k=300), caller="Mum")
        else:
            car.start(game, PLAYERS, rules=["official"], cards="physical")
        for _ in range(150):
            first, asked = len(car.replies), last_question(car.replies)
            before, number, was_over = car.referee.state, car.conversation.game_id, car.referee.over
            if answer := act(car, rng, SPOTTING if game == "spotting" else MILLE):
                for pattern in rulings(before, number, was_over, car):
                    assert re.search(pattern, asked), f"{answer!r} after {asked!r} gave {car.replies[-1].said!r}"
                    ruled |= {name for name, wording in QUESTIONS.items() if re.search(wording, asked)}
            if any("Undone" in reply.said for reply in car.replies[first:]):
                undone += 1
                assert (car.referee.state, car.conversation.game_id) != (before, number)
            if car.referee.over and rng.random() < 0.5:
                car.conversation.finished = False
                car.say("undo")
    assert undone > 15
    assert ruled >= {"finish", "again", "claim" if game == "spotting" else "keep"}
