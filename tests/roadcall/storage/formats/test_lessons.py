"""A journal with lessons, an extra card, coaching and a junior race. The sample is never rewritten."""

import shutil
from pathlib import Path

from engines.mille.events import Cleared
from engines.spotting.events import Extra


def test_both_games_go_on_and_no_lesson_comes_again(car, home):
    shutil.copytree(Path(__file__).with_name("lessons"), home)
    car.restart()
    state = car.referee.state
    assert (state.table.junior, state.coached) == (True, {"Isla", "Theo"})
    assert any(isinstance(event, Cleared) for event in car.referee.history)
    assert "Say okay" in car.say("okay")
    car.say("back to spotting")
    assert any(isinstance(event, Extra) for event in car.referee.history)
    said = car.say("lorry", "I've got a lorry")
    assert ("You keep those points" in said, "say: undo" in said) == (False, True)
