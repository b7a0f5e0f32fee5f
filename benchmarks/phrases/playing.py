"""Typing a script into a game of its own, through the command line's own code."""

import io
import json
import os
import tempfile
from contextlib import redirect_stdout
from typing import Any
from unittest import mock

from typer.main import get_command

from roadcall.hosts.cli import app

Line = dict[str, Any]
COMMAND = get_command(app)  # which is slow to build
IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None  # or most of the time goes on saving


def play(arguments: list[str], lines: list[str], source: str = "script") -> list[Line]:
    typed, out = io.TextIOWrapper(io.BytesIO("".join(f"{line}\n" for line in lines).encode())), io.StringIO()
    with (
        tempfile.TemporaryDirectory(dir=IN_MEMORY) as home,
        mock.patch.dict(os.environ, ROADCALL_HOME=home),
        mock.patch("sys.stdin", typed),
        redirect_stdout(out),
    ):
        COMMAND([*arguments, "--input", source, "--output", "none", "--json"], standalone_mode=False)
    return [json.loads(line) for line in out.getvalue().splitlines()]
