"""Watched from outside, since a native library's connections and files never pass through Python."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from voice.downloads import models_folder

CALLS = "connect,sendto,sendmsg,openat,creat,mkdir,mkdirat,rename,renameat,renameat2"


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_a_game_from_sound_makes_no_connection_and_writes_only_in_its_own_folders(home, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    (asked_for := tmp_path / "output").mkdir()  # a file is drafted beside its place, and then renamed
    trace, spoken = tmp_path / "trace", asked_for / "replies.wav"
    env = {key: value for key, value in os.environ.items() if key not in ("ORT_DISABLE_TELEMETRY", "CI")}
    watch = ["strace", "--follow-forks", "--seccomp-bpf", "--decode-fds=path", "-e", f"trace={CALLS}", "-o", trace]
    result = subprocess.run(
        [*watch, sys.executable, "-m", "roadcall", "demo", "--voice", "piper", "--output", spoken],
        env=env | {"PYTHONDONTWRITEBYTECODE": "1", "TMPDIR": str(scratch)},
        capture_output=True,
        text=True,
    )
    assert "Alice wins" in result.stdout, result.stderr
    calls = trace.read_text().splitlines()
    assert [call for call in calls if "AF_INET" in call] == []
    writes = (call for call in calls if re.search(r"O_WRONLY|O_RDWR|O_CREAT|mkdir|rename|creat\(", call))
    written = {Path(path) for call in writes if "= -1 " not in call for path in re.findall(r'"(/[^"]*)"', call)}
    assert spoken in written
    assert list(asked_for.iterdir()) == [spoken]
    own = (home, models_folder(), asked_for, Path("/dev"))
    elsewhere = [path for path in written if not any(map(path.is_relative_to, own))]
    assert [path for path in elsewhere if path.exists() or not path.is_relative_to(scratch)] == []
