"""Whether the time since the last move was a stop on the way, where the clock cannot always say."""

import time

from roadcall.storage.journal.entries import Standing, boot

LONGEST_STOP_S = 6 * 3600.0  # a stop for lunch is part of a trip, and after a night's sleep it is a new one
EARLIEST = 1_735_689_600.0  # 2025: a clock that shows less has never been set
SHORTEST_STOP_S = 120.0


def is_same_trip(last: Standing, resuming: bool) -> bool:
    """Where the clock is no guide, going on with a game is the same trip, and dealing after a restart is a new one."""
    now, restarted = time.time(), last.boot not in (None, boot())
    # A Raspberry Pi's clock takes up where it left off, so it seems to have been started the moment that it stopped.
    stood_still = restarted and now - time.monotonic() < last.when + SHORTEST_STOP_S
    if last.arrived:
        return False
    if min(now, last.when) < EARLIEST or now < last.when or stood_still:
        return resuming or not restarted
    return now - last.when <= LONGEST_STOP_S
