"""Flags that several commands share."""

import inspect
from collections.abc import Callable
from dataclasses import asdict, dataclass, fields, replace
from functools import wraps
from typing import Annotated, Any

from typer import Context, Option

from roadcall.rules.lineup import check_names
from roadcall.storage.settings import Settings, load_settings

Players = Annotated[str, Option(metavar="NAMES", help="Names in seating order, with commas between: Alice,Ben")]
Force = Annotated[bool, Option("--force", help="Replace the file if it exists.")]


@dataclass(frozen=True, slots=True)
class Flags:
    """A flag that is not given leaves the settings file, or the default, in force."""

    input: Annotated[str | None, Option(metavar="mic|text|script|FILE", help="What to hear. [default: mic]")] = None
    output: Annotated[str | None, Option(metavar="speaker|none|FILE", help="Where to speak. [default: speaker]")] = None
    json: Annotated[bool, Option("--json", help="Print a line of JSON for each utterance.")] = False
    screens: Annotated[bool, Option("--screens", help="Serve pages for passengers' phones.")] = False
    port: Annotated[int | None, Option(min=0, max=65535, help="The port for --screens.")] = None
    recognizer: Annotated[str | None, Option(metavar="auto|whisper|vosk", help="What hears.")] = None
    model: Annotated[str | None, Option(metavar="SIZE|DIR", help="A Whisper size, or a model's folder.")] = None
    profile: Annotated[str | None, Option(metavar="standard|small", help="small suits a Raspberry Pi.")] = None
    voice: Annotated[str | None, Option(metavar="auto|system|piper", help="What speaks.")] = None
    microphone: Annotated[str | None, Option(metavar="NAME", help="Part of the microphone's name.")] = None
    speaker: Annotated[str | None, Option(metavar="NAME", help="Part of the loudspeaker's name.")] = None
    wake_word: Annotated[str | None, Option(metavar="WORD", help="Act only on speech with this word.")] = None
    save_utterances: Annotated[str | None, Option(metavar="DIR", help="Keep each utterance, to report a miss.")] = None

    def settings(self) -> Settings:
        known = {field.name for field in fields(Settings)}
        return load_settings().changed({k: v for k, v in asdict(self).items() if k in known and v is not None})


MODEL_FLAGS = ("recognizer", "model", "profile")


def with_flags(*names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command these flags, or all of them, as its first argument. They also count before the command's name."""
    shared = [p for p in inspect.signature(Flags).parameters.values() if p.name in names or not names]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def wrapper(context: Context, **given: Any) -> None:
            values = {p.name: value for p in shared if (value := given.pop(p.name)) is not p.default}
            context.obj = replace(context.obj or Flags(), **values)
            if context.invoked_subcommand is None:
                command(context.obj, **given)

        first = inspect.Parameter("context", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=Context)
        own = list(inspect.signature(command).parameters.values())[1:]
        parameters = [first, *(p.replace(kind=inspect.Parameter.KEYWORD_ONLY) for p in (*own, *shared))]
        vars(wrapper)["__signature__"] = inspect.Signature(parameters)
        wrapper.__annotations__ = {p.name: p.annotation for p in parameters}
        return wrapper

    return decorate


def names_in(players: str) -> tuple[str, ...]:
    names = tuple(" ".join(name.split()) for name in players.split(","))
    check_names(names)
    return names
