"""Pub cricket has a page and a length from its own package alone, and its first release still runs."""

import ast
import sys
from dataclasses import replace
from importlib import util
from pathlib import Path
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

import roadcall
from grammars.games import PHRASES
from roadcall.games import GAMES
from tests.roadcall.pages.test_in_a_browser import tap
from tests.roadcall.pages.test_small_screens import examine

EXAMPLE = Path(roadcall.__file__).parents[1] / "examples/pub-cricket/pub_cricket/__init__.py"
RELEASED = Path(__file__).with_name("released") / "pub_cricket.py"  # as it was published, so never edit it
SMALL = {"width": 360, "height": 640}


@pytest.fixture(autouse=True)
def _registry():
    with patch.dict(GAMES), patch.dict(PHRASES):
        yield


def register(path, **changes):
    spec = util.spec_from_file_location("pub_cricket", path)
    with patch.dict(sys.modules, pub_cricket=util.module_from_spec(spec)):
        spec.loader.exec_module(sys.modules["pub_cricket"])
        roadcall.register(replace(sys.modules["pub_cricket"].GAME, **changes))


def test_the_example_imports_only_public_names():
    nodes = [*ast.walk(ast.parse(EXAMPLE.read_text()))]
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    assert {node.module.partition(".")[0] for node in imports} - sys.stdlib_module_names == {"roadcall"}
    names = {alias.name for node in imports if node.module.startswith("roadcall") for alias in node.names}
    names |= {node.attr for node in nodes if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "roadcall"}
    assert names <= {*roadcall.__all__}


def test_it_is_played_to_twenty_with_its_own_buttons(car, open_page):
    register(EXAMPLE)
    car.start("pub-cricket", ["Ida", "Bo"])
    ida, watcher = open_page("Ida", viewport=SMALL), open_page("Just watch")
    car.say("first to twenty")
    examine(ida, "First to 20 points", ".legs button")
    assert ida.locator(".legs .buttons").evaluate("keypad => getComputedStyle(keypad).display") == "grid"
    for legs, said in [("4 legs", "Ida has 4"), ("No legs", "Ida is out"), ("12 legs", "Bo has 12")]:
        tap(ida, legs, exact=True)
        expect(ida.locator("#said")).to_contain_text(said)
    expect(ida.get_by_role("heading", name="Bo is batting")).to_be_visible()
    expect(ida.locator(".tally li")).to_have_text(["Ida4", "Bo12"])
    expect(watcher.locator(".facts")).to_have_text("Bo is batting")
    tap(ida, "8 legs")
    for page in (ida, watcher):
        expect(page.get_by_role("heading", name="Bo wins!")).to_be_visible()
    assert car.scores == {"Ida": 4, "Bo": 20}


def test_its_time_runs_out_across_a_restart(car):
    register(EXAMPLE)
    car.start("pub-cricket", ["Ida", "Bo"])
    car.say("play for ten minutes", "four legs")
    car.wait(300)
    assert "5 minutes" in car.restart()
    assert "Time's up. Ida, 4. Bo, 0. Ida won." in car.wait(310)


def test_somebody_who_only_watches_is_offered_none_of_its_buttons(car):
    register(EXAMPLE)
    car.start("pub-cricket", ["Ida", "Bo"])
    assert car.phone().taps == {}
    assert car.phone("Bo").tap("2 legs") == "2 runs. Ida has 2."


def test_a_games_broken_script_and_style_spoil_no_other_game(car, browser, tmp_path):
    (script := tmp_path / "page.js").write_text("this is no JavaScript")
    (style := tmp_path / "page.css").write_text("* { display: none }")
    register(EXAMPLE, script=script, style=style)
    car.race(Alice=[], Ben=[])
    with browser.new_page() as page:
        page.goto(f"{car.invitation.url}/#{car.invitation.code}")
        page.get_by_role("button", name="Just watch").press("Enter")
        expect(page.get_by_role("heading", name="The road to")).to_be_visible()


def test_the_released_example_plays_resumes_and_shows_a_plain_scoreboard(car, open_page):
    register(RELEASED)
    car.start("pub-cricket", ["Ida", "Bo"])
    assert car.say("four legs", "no legs") == "Ida is out. Bo is batting."
    assert car.restart() == "Back to pub cricket. Ida, 4. Bo, 0. Bo is batting."
    car.say("two legs")
    expect(open_page("Ida").locator(".standing")).to_have_text(["Ida4", "Bo2"])


def test_a_game_that_the_released_example_saved_can_be_given_a_length_by_the_new_one(car):
    register(RELEASED)
    car.start("pub-cricket", ["Ida", "Bo"])
    car.say("four legs")
    car.stop()
    register(EXAMPLE)
    car.restart()
    assert "Ida, 6. Bo, 0. Ida won." in car.say("first to six", "two legs")
