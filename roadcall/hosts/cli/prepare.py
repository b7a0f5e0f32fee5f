"""The commands for before leaving home."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from roadcall.conversation.reader import sentence_model
from roadcall.errors import RoadcallError
from roadcall.games import decks_of
from roadcall.hosts import log
from roadcall.hosts.cli.console import printable
from roadcall.hosts.cli.options import MODEL_FLAGS, Flags, with_flags
from roadcall.storage.settings import FILE_NAME, Settings, home, is_blank, load_settings, save_settings


@with_flags(*MODEL_FLAGS, "voice")
def setup(flags: Flags) -> None:
    """Fetch the models, check every byte, and mend a broken download. The only step that needs the internet."""
    from roadcall.listening.models import fetch_models
    from roadcall.speaking.piper import piper_for, rehearse

    chosen = flags.settings()
    _show(f"The sentence model is ready in {sentence_model.fetch(verify=True)}")
    _show("\n".join(fetch_models(chosen, verify=True)))
    # Piper is needed even with the system's voice, in case that fails.
    piper_for(chosen).fetch(verify=True)
    _show(f"The Piper voice is ready in {piper_for(chosen).halved(verify=True).parent}")
    if recorded := rehearse(chosen):
        _show(f"The voice has recorded {recorded} replies")
    print('The models are ready. Next, run "roadcall doctor" in the car, or "roadcall demo" anywhere.')


@with_flags(*MODEL_FLAGS, "voice", "microphone", "speaker")
def doctor(
    flags: Flags, call: Annotated[bool, Option("--call/--no-call", help="Ask for one spoken call.")] = True
) -> None:
    """Check the models, the devices, the level and the echo, and try one spoken call."""
    from roadcall.hosts.devices.doctor import examine

    cures = []
    for check in examine(flags.settings(), _show if call else None):
        _show(f"{'FAIL' if check.cure else 'ok  '} {check.name}: {check.detail}")
        cures += [check.cure] if check.cure else []
    _show(f"Errors and their causes are logged in {home() / log.FILE_NAME}")
    if cures:
        _show("\n".join(["", "Not ready yet:", *(f"- {cure}" for cure in dict.fromkeys(cures))]))
        raise Exit(1)
    _show("\nRoadcall is ready to go offline.")


def settings(
    name: Annotated[str | None, Argument(help="A setting to change.")] = None,
    value: Annotated[str | None, Argument(help='Its new value. "none" clears a name or a path.')] = None,
) -> None:
    """Show the settings, or change one."""
    if name is not None:
        key = name.replace("-", "_")
        if value is None:
            raise RoadcallError(f"Give a value for {name}, as in: roadcall settings microphone USB")
        # A path must still lead somewhere when Roadcall is started from another folder.
        if not is_blank(value) and (key in ("deck", "save_utterances") or (key == "model" and Path(value).is_dir())):
            value = str(Path(value).expanduser().absolute())
        if key == "deck" and not is_blank(value):
            decks_of().read(Path(value), Settings().english)
        save_settings({key: value})
    _show(f"# {home() / FILE_NAME}")
    for key, stored in asdict(load_settings()).items():
        shown = str(stored).lower() if isinstance(stored, bool) else stored
        _show(f"{key} = {'(not set)' if stored is None else shown}")


def _show(line: str) -> None:
    print(printable(line), flush=True)
