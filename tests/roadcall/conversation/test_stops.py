"""Where one trip ends and the next begins, on a computer whose clock may be wrong."""

from contextlib import closing

import pytest

from roadcall.storage.journal.journal import Journal

NOW, HOUR = 1_800_000_000.0, 3600.0


@pytest.mark.parametrize(
    ("first", "second", "restarted", "resumed", "same"),
    [
        (NOW, NOW + 2 * HOUR, True, False, True),
        (NOW, NOW + 9 * HOUR, True, True, False),
        (100.0, NOW, False, False, True),  # the clock is set on the way
        (NOW, 100.0, True, True, True),
        (NOW, NOW + 40, True, False, False),  # it stood still while switched off
        (NOW, NOW + 40, True, True, True),
    ],
)
def test_the_clock_is_not_trusted_alone(car, home, monkeypatch, first, second, restarted, resumed, same):
    def set_machine(now, boot):
        monkeypatch.setattr("time.time", lambda: now)
        monkeypatch.setattr("roadcall.conversation.stops.time.monotonic", lambda: 30.0)
        for module in ("conversation.stops", "storage.journal.saved_game"):
            monkeypatch.setattr(f"roadcall.{module}.boot", lambda: boot)

    set_machine(first, "one")
    car.deal(Alice=[], Ben=[])
    set_machine(second, "two" if restarted else "one")
    car.restart() if resumed else car.start("mille")
    car.say("we're here", "yes")
    with closing(Journal(home)) as journal:
        games = journal.games()
    assert (games[-1].standing.trip == 1) is same
    assert all(game.standing.over for game in games)
