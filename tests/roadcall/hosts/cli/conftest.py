import json
import os
import subprocess
import sys

import pytest


@pytest.fixture
def roadcall(home, tmp_path):
    """Runs the real command in an empty folder. No run may end in a traceback."""

    def run(command, *lines, env=None, python=()):
        arguments = command.split() if isinstance(command, str) else list(map(str, command))
        result = subprocess.run(
            [sys.executable, *python, "-m", "roadcall", *arguments],
            input="".join(f"{line}\n" for line in lines),
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | (env or {}),
        )
        assert "Traceback" not in result.stderr, result.stderr
        result.json = [json.loads(line) for line in result.stdout.splitlines() if line.startswith('{"')]
        return result

    return run
