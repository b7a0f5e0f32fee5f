"""The phone's Python, given the messages that its page sends."""

import json
from base64 import b64decode
from unittest.mock import Mock

import numpy as np
import pytest

from roadcall.hosts.browser.app import App
from roadcall.listening import models
from roadcall.storage.settings import Settings, save_settings
from voice.samples import RATE

SPOTTING = ("spotting", "Alice and Ben", "yes", "nobody", "no")
MILLE = ("Mille Bornes", "Alice and Ben", "yes", "no")


class Page:
    def __init__(self, *lines, **settings):
        save_settings({"teach": False, **settings})
        self.app = App(models.load(Settings()), lambda text, settings: iter(()), Mock(late_s=lambda: 0.0))
        self.view = None
        self.send("open", False)
        self.type(*lines)

    def send(self, kind, value=None):
        answer = json.loads(self.app.answer(kind, value))
        self.view = json.loads(self.app.follow_up()).get("view", self.view)
        return answer

    def type(self, *lines):
        return [self.send("typed", line)["lines"][-1]["said"] for line in lines][-1]

    def wait(self, seconds):
        return [self.send("sound", np.zeros((2, RATE // 4), np.float32)) for _ in range(4 * seconds)]

    def cards(self, player):
        return next(hand["cards"] for hand in self.view["hands"] if hand["player"] == player)

    def file(self, kind):
        return b64decode(self.send(kind)["file"]["base64"])


@pytest.mark.parametrize("settings", [{}, {"wake_word": "referee"}], ids=["plain", "wake word"])
def test_undo_at_a_question_withdraws_the_question_and_leaves_the_points(settings):
    page = Page(*SPOTTING, "give Alice five points", "we're here", **settings)
    line = page.send("undo")["lines"][-1]
    assert (line["scores"]["Alice"], line["over"], page.view["question"]) == (5, False, None)


@pytest.mark.parametrize(
    "lines",
    [[], ["give Alice five points"], ["give Alice five points", "fewer words"], ["we're here", "yes"]],
    ids=", ".join,
)
def test_the_undo_button_does_what_the_word_does(monkeypatch, tmp_path, lines):
    def outcome(folder, *message):
        monkeypatch.setenv("ROADCALL_HOME", str(tmp_path / folder))
        page = Page(*SPOTTING, *lines)
        line = page.send(*message)["lines"][-1]
        return line["said"].split(".")[0], line["scores"], line["over"], page.send("shelf")["shelf"]["settings"]

    assert outcome("tapped", "undo") == outcome("said", "typed", "undo")


def test_a_card_is_ready_only_while_it_can_be_claimed_and_a_second_tap_does_nothing():
    page = Page(*SPOTTING)
    page.send("load deck", b"kind,border,count\ncaravan,gold,40\n")
    page.type("play again", "yes", "caravan")
    [tap] = page.cards("Ben")[0]["taps"]
    assert page.send("tap", tap["id"])["lines"][-1]["scores"] == {"Alice": 0, "Ben": 3}
    assert page.send("tap", tap["id"]) == {"notice": "The game has moved on."}
    assert page.cards("Alice")[0]["ready"]
    page.wait(25)
    assert not page.cards("Alice")[0]["ready"]


def test_no_hand_can_be_hidden_by_voice_or_by_a_button():
    page = Page(*MILLE)
    assert page.type("hide my hand").startswith("We all share this phone")
    assert [(len(hand["cards"]), hand["more"]) for hand in page.view["hands"]] == [(7, []), (6, [])]


def test_the_time_left_runs_down_and_is_not_given_back_when_the_page_is_lost():
    page = Page(*SPOTTING, "play for three minutes")
    before, answers = page.view["length"], page.wait(100)
    assert page.view["length"] != before
    assert sum("save" in answer for answer in answers) >= 9
    assert page.send("leave") == {"save": True}


def test_a_trouble_is_spoken_and_leaves_the_question_on_the_screen():
    page = Page("spotting")
    assert page.send("announce", "I can't hear.")["lines"][0]["said"] == "I can't hear."
    assert page.view["said"] == "Who is playing?"


def test_after_the_end_of_a_trip_the_game_can_still_be_taken_back():
    page = Page(*SPOTTING, "give Alice five points", "we're here", "yes")
    assert page.wait(12)[-1] == {"finished": True}
    assert "finished" not in page.send("undo")
    assert page.view["stage"] == "playing"


def test_a_setting_holds_at_once_and_a_bad_one_is_refused_with_its_cure():
    page = Page(*SPOTTING)
    assert page.send("settings", {"english": "american", "volume": "1.5"})["shelf"]["settings"]["volume"] == 1.5
    assert page.type("lorry") == "Truck."
    assert "Cerys=Kerriss" in page.send("settings", {"pronounce": "Xiu"})["notice"]
    assert "setup" not in page.type("talk British", "talk American")


def test_a_saved_deck_loads_again_and_a_bad_one_changes_nothing():
    page = Page(*SPOTTING)
    deck = page.file("save deck") + b"tractor,,,gold,1,,\n"
    assert page.send("load deck", deck)["notice"].startswith("71 cards")
    notice = page.send("load deck", b"kind,border\ncar,mauve\n")["notice"]
    assert ("mauve" in notice, "/" in notice, b"tractor" in page.file("save deck")) == (True, False, True)
