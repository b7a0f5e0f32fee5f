"""`roadcall hear`: what Roadcall understands, outside any game."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from grammars.grammar import Grammar
from grammars.meaning import Context
from grammars.proposal import Proposal
from grammars.reading import Reading
from roadcall import games
from roadcall.conversation.reader import sentence_model
from roadcall.conversation.reply import heard_as_json
from roadcall.errors import RoadcallError
from roadcall.hosts.cli.console import print_json, printable, typed_lines, warn
from roadcall.hosts.cli.options import MODEL_FLAGS, Flags, Players, names_in, with_flags
from roadcall.hosts.cli.voices import open_voices
from roadcall.storage.settings import Settings
from voice.errors import VoiceError
from voice.prints.voice_print import joined


@with_flags("json", *MODEL_FLAGS, "wake_word", "save_utterances")
def hear(
    flags: Flags,
    game: Annotated[str, Option(metavar="|".join(games.GAMES), help="Whose phrases to listen for.")],
    players: Players,
    files: Annotated[list[Path] | None, Argument(metavar="[FILE]...", help="WAV, FLAC, Ogg or MP3.")] = None,
    text: Annotated[bool, Option("--text", help="Read lines from standard input instead.")] = False,
    deck: Annotated[Path | None, Option(metavar="FILE", help="A deck with the family's own kinds.")] = None,
) -> None:
    """Show what is understood from sound files or typed lines, and why anything is ignored."""
    if text == bool(files):
        raise RoadcallError("Give either --text, to read standard input, or the names of sound files.")
    settings, declared = flags.settings(), games.named(game)
    own = deck or (settings.deck if declared.decks else None)
    things = games.decks_of(game).read(Path(own), settings.english).own_words() if own else {}
    grammar = Grammar(declared.name, names_in(players), things, settings.wake_word, encoder := sentence_model.encoder())
    if encoder is None:
        warn(sentence_model.MISSING)
    typed = ((grammar.read(line), None) for line in typed_lines())
    for reading, speaker in _heard_in(files, grammar, settings) if files else typed:
        if flags.json or not sys.stdout.isatty():
            print_json(heard_as_json(reading, speaker))
        else:
            print(printable(_as_words(reading, speaker)), flush=True)


def _heard_in(files: list[Path], grammar: Grammar, settings: Settings) -> Iterator[tuple[Reading, str | None]]:
    """One reading and speaker for each file, so that a bad file does not put the lines out of step."""
    from roadcall.listening.ear import Ear, Heard
    from voice import recordings

    if missing := [path for path in files if not path.exists()]:
        raise RoadcallError(f"There is no sound file called {missing[0]}. Check its name and folder.")
    failed, voices = False, open_voices()
    for path in files:
        ear = Ear(settings, lambda: (grammar, Context()))  # a new one, so that no file depends on the one before
        try:
            heard = ear.hear_all(recordings.stream(path))
        except VoiceError as error:
            warn(str(error))
            failed = failed or not isinstance(error, recordings.Silent)
            heard = [Heard(Proposal("", why=str(error)), 0, 0)]
        readings = [grammar.as_if_quiet(utterance.proposal) for utterance in heard]
        why = "; ".join(dict.fromkeys(reading.why for reading in readings)) or "no speech was found"
        ignored = Reading(" ".join(reading.text for reading in readings), why=why)
        meant = [(each, reading) for each, reading in zip(heard, readings, strict=True) if reading.meanings][:1]
        prints = [each.voice() for each in ([meant[0][0]] if meant else heard) if each.voice and voices.names]
        yield meant[0][1] if meant else ignored, voices.match(joined(prints), grammar.players).name if prints else None
    if failed:
        raise Exit(1)


def _as_words(reading: Reading, speaker: str | None) -> str:
    meanings = [meaning.as_json() for meaning in reading.meanings]
    lines = [f"{keys.pop('intent')} {', '.join(f'{key}={value}' for key, value in keys.items())}" for keys in meanings]
    reader = f"the learned reader, {reading.sureness:.0%} sure" if reading.learned else "the templates"
    asks = "; it would ask first" if reading.unsure or reading.rival else ""
    source = f"by {reader}{f': {reading.why}{asks}' if reading.meanings else ''}"
    heard = f'{speaker}: "{reading.text}"' if speaker else f'"{reading.text}"'
    return "\n  ".join([heard, *(lines or [f"ignored: {reading.why}"]), source])
