"""A journal whose entries have `facts` and `by`. The sample is never rewritten."""

import shutil
from pathlib import Path

from roadcall.storage.settings import load_settings


def test_each_saved_change_can_still_be_undone_by_whoever_may(car, home):
    shutil.copytree(Path(__file__).with_name("facts"), home)
    car.restart()
    assert (car.scores, load_settings().fewer_words) == ({"Isla": 3, "Theo": 0}, True)
    assert "Undone: keeping the pack." in car.say("undo")
    assert not (home / "our-pack.csv").exists()
    car.say("undo", "undo")
    assert not load_settings().fewer_words
    assert "Mum, undo Isla's caravan?" in car.say("Theo: undo")
