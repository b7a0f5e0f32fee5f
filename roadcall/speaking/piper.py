"""The voice that the settings ask for, and getting its usual replies ready before the trip."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import zip_longest

from rich.console import Console
from rich.progress import track

from roadcall import games
from roadcall.rules.lineup import Lineup
from roadcall.speaking.announcer import Speak
from roadcall.storage.settings import Settings
from voice.clauses import clauses
from voice.speaking.models import SMALL, STANDARD, PiperModel
from voice.speaking.phrasing import Clause
from voice.speaking.voice import Voice, preferred

STAND_INS = ("Xanthe", "Yorick")  # the family's names are not known yet, so clauses with these are left out
REHEARSAL_S = 75.0  # whatever is left is rendered in the quiet moments of a game


def piper_for(settings: Settings) -> PiperModel:
    """The small voice is the American one."""
    return SMALL if settings.profile == "small" or settings.english == "american" else STANDARD


def piper_in_use(settings: Settings) -> PiperModel:
    """The family may switch English where the other voice cannot be fetched. Then the one that is here carries on."""
    wanted = piper_for(settings)
    others = () if settings.profile == "small" else (STANDARD, SMALL)
    return next((piper for piper in (wanted, *others) if piper.is_present()), wanted)


def voice_for(settings: Settings, notify: Callable[[str], None] = lambda notice: None) -> Voice:
    return Voice(settings.voice, notify, piper_in_use(settings), settings.respellings)


def speaking_in(voice: Voice) -> Speak:
    """The voice changes with the family's English."""

    def speak(text: str, settings: Settings) -> Iterator[Clause]:
        voice.change_piper(piper_in_use(settings))
        return voice.speak(text, settings.speed, settings.volume)

    return speak


def rehearse(settings: Settings) -> int:
    """Record the clause that each likely reply opens with, so that even the first game answers at once. Counts them."""
    if preferred(settings.voice) != "piper":
        return 0
    with closing(voice_for(settings)) as voice:
        if wanted := list(voice.unprepared(_openings())):
            until = time.monotonic() + REHEARSAL_S
            for clause in track(wanted, "Recording the usual replies", console=Console(stderr=True)):
                if time.monotonic() < until:
                    voice.sound_of(clause)
        return len(wanted) - len(list(voice.unprepared(wanted)))


def _openings() -> Iterator[str]:
    referees = [games.referee_for(Lineup(game, STAND_INS)) for game in games.GAMES]
    for referee in referees:
        referee.begin()
    for texts in zip_longest(*(referee.fragments() for referee in referees), fillvalue=""):
        openings = (clause for text in texts for clause in clauses(text)[:1])
        yield from (clause for clause in openings if not any(name in clause for name in STAND_INS))
