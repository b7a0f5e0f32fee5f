"""One file that holds everything."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from roadcall.errors import RoadcallError
from roadcall.storage import backup
from roadcall.storage.settings import load_settings
from roadcall.storage.voice_prints import Voices

FORMATS = Path(__file__).with_name("formats")
SAMPLE = (FORMATS / "1/roadcall-backup.zip").read_bytes()  # which is never rewritten


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def changed(**more):
    return zipped({"backup.json": '{"version": 1}', **backup.checked(SAMPLE), **more})


def test_version_1_restores_its_games_voices_settings_and_pack_in_another_folder(car, home):
    backup.restore(backup.checked(SAMPLE), home)
    car.restart()
    assert (car.scores, load_settings().fewer_words) == ({"Isla": 3, "Theo": 0}, True)
    assert load_settings().deck == str(home / "our-pack.csv")
    assert (home / "voices.json").read_bytes() == (FORMATS / "1/voices.json").read_bytes()
    assert Voices(home).notices == []


@pytest.mark.parametrize("steps", ["rp", "rrp", "rppp", "rprp", "rprrp"])
def test_what_was_there_can_be_put_back_after_any_restores_and_changes_of_mind(home, steps):
    shutil.copytree(FORMATS / "77815e1/phone", home)
    was = backup.checked(backup.made(home))
    for step in steps:
        if step == "r":
            backup.restore(backup.checked(SAMPLE), home)
        else:
            backup.put_back(home)
    assert backup.checked(backup.made(home)) == was


def test_one_that_was_packed_again_opens_and_writes_only_roadcalls_own_files():
    files = backup.checked(SAMPLE)
    again = {f"backup/{name}": data for name, data in {"backup.json": '{"version": 1}', **files}.items()}
    assert backup.checked(zipped(again | {"__MACOSX/._our-pack.csv": "x", "../notes.txt": "x"})) == files


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a whole"),
        (SAMPLE[:-30], "not a whole"),
        (zipped({"holiday.jpg": "x"}), "not a whole"),
        (zipped({"backup.json": json.dumps({"version": 2})}), "newer Roadcall"),
        (changed(**{"journal.sqlite3": "x" * 5000}), "damaged"),
        (changed(**{"settings.toml": "volume = 99"}), "damaged"),
    ],
    ids=range(6),
)
def test_a_bad_one_is_refused_with_its_cause(data, cause):
    with pytest.raises(RoadcallError, match=cause):
        backup.checked(data)
