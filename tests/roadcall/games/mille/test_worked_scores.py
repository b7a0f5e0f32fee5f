"""Each worked score, reached by saying the cards: once with real cards, and again with a whole stacked pack."""

from collections import Counter

import pytest

from engines.mille import events as ev
from engines.mille.cards import box
from roadcall.games.mille.referee import MilleReferee

UNTIL_THE_PACK_IS_EMPTY = "..."
BEN_DRIVES_HOME = ["200", "discard", "200", *["discard", "100"] * 6]
ROUNDS = {
    3000: [
        *("green light", "green light", "100", "accident on Alice", "coup fourré", "extra tank", "right of way"),
        *("puncture proof", "100", "25", *["100", "discard"] * 7, UNTIL_THE_PACK_IS_EMPTY, "100"),
    ],
    2200: [
        *("green light", "green light", "200", "puncture", "coup fourré", "100", "out of petrol", "extra tank"),
        *("100", "25", *["100", "discard"] * 5, "100"),
    ],
    2300: [
        *("right of way", "driving ace", "extra tank", "100", "green light", "100", "25"),
        *(*["100", "discard"] * 7, UNTIL_THE_PACK_IS_EMPTY, "100"),
    ],
    850: [
        *("green light", "stop", "coup fourré", "driving ace", "200", "green light", "75", "discard", "75"),
        *BEN_DRIVES_HOME,
    ],
    925: [
        *("extra tank", "green light", "green light", "200", "discard", "200", "discard", *["100", "discard"] * 4),
        *("25", *BEN_DRIVES_HOME),
    ],
    675: ["green light", "accident", "driving ace", "200", "green light", "75", *BEN_DRIVES_HOME],
}


def play_real_cards(car, script):
    car.start("mille", rules=["one-round"], cards="physical")
    lines = []
    for line in script:
        while line == UNTIL_THE_PACK_IS_EMPTY and (car.referee.state.pack or car.referee.state.table.turn != "Alice"):
            lines.append("discard")
            car.say("discard")
        if line != UNTIL_THE_PACK_IS_EMPTY:
            lines.append(line)
            car.say(line)
    return lines


def as_dealt(lines, events):
    """The order of the box that gives each player the cards they played, and the lines with their discards named."""
    moves = [event for event in events if isinstance(event, ev.CardPlayed)]
    spare = list((Counter(box()) - Counter(move.card for move in moves)).elements())
    cards = [move.card or spare.pop() for move in moves]
    owed = {
        player: [card for card, move in zip(cards, moves, strict=True) if move.player == player]
        for player in ("Alice", "Ben")
    }
    takers = ["Alice", "Ben"] * 6 + [e.player for e in events if isinstance(e, ev.TurnBegan) for _ in e.drawn]
    stack = [(owed[player] or spare).pop(0) for player in takers]
    named = [f"discard {card}" if line == "discard" else line for line, card in zip(lines, cards, strict=True)]
    return [*stack, *spare], named


@pytest.mark.parametrize("total", ROUNDS)
def test_worked_score(car, monkeypatch, total):
    events, record = [], MilleReferee.record
    monkeypatch.setattr(MilleReferee, "record", lambda self, new: (events.extend(new), record(self, new)))
    lines = play_real_cards(car, ROUNDS[total])
    assert (car.over, car.scores["Alice"]) == (True, total)

    last_start = max(place for place, event in enumerate(events) if isinstance(event, ev.Started))
    stack, lines = as_dealt(lines, events[last_start:])
    assert Counter(stack) == Counter(box())
    car.start("mille", stack=stack, rules=["one-round"])
    assert f"Alice, {total:,}." in car.say(*lines)
    assert (car.over, car.scores["Alice"]) == (True, total)


def test_each_bonus_is_given_on_request(car):
    play_real_cards(car, ROUNDS[3000])
    assert car.say("what were Alice's bonuses") == (
        "Alice, 1,000 miles, trip completed 400, safeties 400, all four safeties 300, coup fourré 300, "
        "Delayed Action 300, Safe Trip 300, total 3,000."
    )
    assert car.say("what were the bonuses").endswith("Ben, 25 miles, total 25.")
