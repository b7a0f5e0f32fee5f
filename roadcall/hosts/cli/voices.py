"""`roadcall voices`: whose voices are known."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Context

from grammars.grammar import Grammar
from grammars.meaning import Context as Scene
from grammars.sentences import listed
from roadcall.errors import RoadcallError
from roadcall.hosts.cli.console import print_table, printable, warn
from roadcall.hosts.cli.options import MODEL_FLAGS, Flags, with_flags
from roadcall.rules.lineup import check_names
from roadcall.storage.settings import Settings, home
from roadcall.storage.voice_prints import ENOUGH_S, Voices
from voice.prints.voice_print import VoicePrint, joined

app = typer.Typer(rich_markup_mode=None)

Name = Annotated[str, Argument(metavar="NAME", help="As it is said in a game.")]


@app.callback(invoke_without_command=True)
def voices(context: Context) -> None:
    """List the voices that Roadcall knows, learn one from recordings, or forget one."""
    if context.invoked_subcommand:
        return
    known = open_voices()
    if not known.seconds:
        print("No voices are known. Say yes when a trip starts, or run: roadcall voices add NAME FILE...")
        return
    rows = [
        (name, f"{seconds:.0f} s of speech" + ("" if name in known.names else ", which is too little"))
        for name, seconds in known.seconds.items()
    ]
    print_table(["Name", "Learned from"], rows)
    _warn_of_likeness(known)


@app.command()
@with_flags(*MODEL_FLAGS)
def add(
    flags: Flags,
    name: Name,
    files: Annotated[list[Path], Argument(metavar="FILE...", help="That person alone, saying anything.")],
) -> None:
    """Learn a voice, or learn it better. No sound is kept."""
    name = " ".join(name.split())
    check_names([name])
    known, settings = open_voices(), flags.settings()
    prints = {path: joined(_prints_in(path, settings)) for path in files}
    if unlike := [str(path) for path, each in prints.items() if known.sounds_unlike(name, each)]:
        raise RoadcallError(
            f"{listed(unlike)} sounds like somebody other than the {name} who is known, so nothing was learned. "
            f'If it is {name}, run "roadcall voices forget {name}" first.'
        )
    voice = joined(prints.values())
    if voice.seconds < ENOUGH_S and not known.knows(name):
        raise RoadcallError(
            f"That is only {voice.seconds:.1f} seconds of speech, so nothing was learned. "
            f"Give at least {ENOUGH_S:.0f}: three short sentences are about right."
        )
    known.learn(name, voice)
    print(printable(f"Learned {name}'s voice from {voice.seconds:.1f} seconds of speech."))
    _warn_of_likeness(known)


@app.command()
def forget(name: Name) -> None:
    """Delete a voice for good."""
    known = Voices(home())
    if known.forget(name):
        print(printable(f"Forgot {name}'s voice."))
    elif known.notices:
        print("The saved voices could not be used, and have all been deleted.")
    else:
        choice = f"Choose from {listed(known.seconds)}." if known.seconds else "No voices are known."
        raise RoadcallError(f"There is no voice called {name}. {choice}")


def open_voices() -> Voices:
    known = Voices(home())
    for notice in known.notices:
        warn(notice)
    return known


def _prints_in(path: Path, settings: Settings) -> list[VoicePrint]:
    from roadcall.listening.ear import Ear
    from voice import recordings

    blocks, scene = recordings.stream(path), (Grammar(None, []), Scene())
    heard = Ear(settings, lambda: scene).hear_all(blocks)
    if prints := [utterance.voice() for utterance in heard if utterance.voice]:
        return prints
    raise RoadcallError(f"No speech was found in {path}, so nothing was learned. Leave it out, or record it again.")


def _warn_of_likeness(known: Voices) -> None:
    for one, other in known.alike():
        warn(f"{one} and {other} sound too alike to tell apart. When both are playing, neither will be named.")
