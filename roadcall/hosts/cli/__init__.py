"""The `roadcall` command."""

import io
import logging
import os
import signal
import sys
from pathlib import Path

import typer

from roadcall import games
from roadcall.errors import RoadcallError
from roadcall.hosts import log
from roadcall.hosts.cli import decks, hear, history, play, prepare, voices
from roadcall.hosts.cli.console import warn
from roadcall.storage.settings import home
from voice.errors import VoiceError

app = typer.Typer(
    pretty_exceptions_enable=False, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]}
)
app.callback(invoke_without_command=True)(play.roadcall)
for command in (play.play, play.resume, hear.hear, play.demo, prepare.setup, prepare.doctor, prepare.settings):
    app.command()(command)
app.command("games")(play.list_games)
app.add_typer(history.app, name="history")
app.add_typer(decks.app, name="deck")
app.add_typer(voices.app, name="voices")


def main() -> None:
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115 - None if the shell closed it
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # One odd character must not end a game. On Windows, a pipe would be read in the old code page.
            stream.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="replace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    log.keep_in(home())
    for failure in games.find_installed():
        warn(failure)
    try:
        app(prog_name="roadcall")
    except (RoadcallError, VoiceError) as error:
        if error.__cause__:
            logging.getLogger(__name__).error("Stopped: %r", error.__cause__)
        warn(str(error))
        sys.exit(1)
    except OSError as error:
        logging.getLogger(__name__).exception("Stopped")
        # If it was the output that failed, Python's last flush would fail too, with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        warn(f"{error}. Check the disk's free space, and who owns the folder. Any game so far is saved.")
        sys.exit(1)
