"""What Roadcall says to the simulated family, for trying the phone's voice on."""

import random
from itertools import islice, repeat

from benchmarks.family.journeys import LINES
from roadcall.conversation.reply import Reply
from roadcall.storage.settings import Settings
from training.family.journeys import CALM, journeys
from training.family.lines import Lines


def replies(turns: int, seed: int) -> list[str]:
    """Of whole games of both kinds, with their lessons, and whatever is said unasked."""
    draw, said, games = random.Random(seed), [], []
    lines = Lines(sorted(LINES.glob("*.txt")), draw)
    for turn in islice(journeys(lines, repeat("um"), draw, (CALM,), settings=Settings()), turns):
        if turn.car not in games:
            games.append(turn.car)
            turn.car.subscribe(said.append)
        if not turn.say().reading.meanings and turn.said.meant:
            turn.settle()
        turn.car.flush()
    return [reply.said for reply in said if reply.said and not _quotes(reply)]


def _quotes(reply: Reply) -> bool:
    """A question may repeat whatever was heard, which no recording can foresee."""
    heard = reply.reading.text.strip(".!?") if reply.reading else ""
    return bool(heard) and f": {heard}?" in reply.said
