"""The commands for before leaving home."""

import os
import shutil
from contextlib import closing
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
from roadcall.hosts.devices import checks
from roadcall.hosts.devices.check import Check
from roadcall.storage.journal.journal import Journal
from roadcall.storage.settings import FILE_NAME, Settings, home, is_blank, load_settings, save_settings

LEAST_FREE_BYTES = 20_000_000


@with_flags(*MODEL_FLAGS, "voice")
def setup(flags: Flags) -> None:
    """Fetch the models, check every byte, and mend a broken download. The only step that needs the internet."""
    from roadcall.listening.models import fetch_models

    chosen = flags.settings()
    print(f"The sentence model is ready in {sentence_model.fetch(verify=True)}", flush=True)
    for fetch in (fetch_models, checks.fetch_voice):
        for line in fetch(chosen, True):
            print(line, flush=True)
    print('The models are ready. Next, run "roadcall doctor" in the car, or "roadcall demo" anywhere.')


@with_flags(*MODEL_FLAGS, "voice", "microphone", "speaker")
def doctor(
    flags: Flags, call: Annotated[bool, Option("--call/--no-call", help="Ask for one spoken call.")] = True
) -> None:
    """Check the models, the devices, the level and the echo, and try one spoken call."""
    chosen, cures = flags.settings(), []
    for group in (
        [_check_saving(chosen.deck), _check_sentence_model()],
        checks.checks(chosen, _show if call else None),
    ):
        for check in group:
            _show(f"{'ok  ' if check.ok else 'FAIL'} {check.name}: {check.detail}")
            cures += [] if check.ok else [check.cure]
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
        _show(
            f"{key} = {'(not set)' if stored is None else str(stored).lower() if isinstance(stored, bool) else stored}"
        )


def _check_saving(deck: str | None) -> Check:
    try:
        decks_of().read(Path(deck) if deck else None, Settings().english)
        with closing(Journal(home())) as journal:
            detail = " ".join([f"kept in {home()}.", *journal.notices])
    except RoadcallError as error:
        return Check("Games", False, "they cannot be dealt or saved", str(error))
    places = (home(), journal.path, home() / "locks")
    if (locked := next((path for path in places if not os.access(path, os.W_OK)), None)) is not None:
        cure = f"Make {locked} writable by this user, or set ROADCALL_HOME to another folder."
        return Check("Games", False, "they cannot be saved, because their folder is read-only", cure)
    if shutil.disk_usage(home()).free < LEAST_FREE_BYTES:
        return Check("Games", False, "the disk is nearly full", f"Free some space on the disk that holds {home()}.")
    return Check("Games", True, detail)


def _check_sentence_model() -> Check:
    if sentence_model.encoder() is None:
        cure = "Connect to the internet and run `roadcall setup`."
        return Check("Understanding", False, "the sentence model is missing, so only set phrases work", cure)
    return Check("Understanding", True, "the sentence model is here, and loads")


def _show(line: str) -> None:
    print(printable(line), flush=True)
