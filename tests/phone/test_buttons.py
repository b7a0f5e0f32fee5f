"""The phone's Python, given the messages that its page sends."""

import json
from contextlib import closing

import pytest

from roadcall.conversation.conversation import Conversation
from roadcall.hosts.browser.host import Host
from roadcall.listening import models
from roadcall.rules.lineup import Lineup
from roadcall.storage.settings import Settings


def outcome(folder, lines, *message, **settings):
    lineup = (
        Lineup("mille", ("Alice", "Ben"), seed=1) if "yes" in lines else Lineup("spotting", ("Alice", "Ben"), seed=1)
    )
    conversation = Conversation(Settings(**settings), lineup, saved_in=folder)
    with closing(Host(models.load(Settings()), conversation)) as host:
        host.answer("open", False)
        for line in lines:
            host.answer("typed", f"{settings.get('wake_word', '')} {line}")
        last = json.loads(host.answer(*message))["lines"][-1]
        return last["said"], last["scores"], last["over"], conversation.question is None, conversation.settings


@pytest.mark.parametrize("settings", [{}, {"wake_word": "referee"}], ids=["plain", "wake word"])
def test_undo_at_a_question_withdraws_the_question_and_leaves_the_points(tmp_path, settings):
    _, scores, over, settled, _ = outcome(tmp_path, ["give Alice five points", "we're here"], "undo", **settings)
    assert (scores["Alice"], over, settled) == (5, False, True)


@pytest.mark.parametrize(
    "lines",
    [
        [],
        ["give Alice five points"],
        ["give Alice five points", "we're here"],
        ["give Alice five points", "fewer words"],
        ["we're here", "yes"],
    ],
    ids=", ".join,
)
def test_the_undo_button_does_what_the_word_does(tmp_path, lines):
    assert outcome(tmp_path / "tapped", lines, "undo") == outcome(tmp_path / "said", lines, "typed", "undo")


def test_neither_the_undo_button_nor_the_word_ends_a_pause_or_takes_points(tmp_path):
    lines = ["give Alice five points", "pause"]
    tapped, typed = outcome(tmp_path / "tapped", lines, "undo"), outcome(tmp_path / "said", lines, "typed", "undo")
    assert (tapped[1:], typed[0][:7], typed[1]["Alice"]) == (typed[1:], "Paused.", 5)
