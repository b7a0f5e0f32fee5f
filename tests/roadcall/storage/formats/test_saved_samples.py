"""Version 1 of each format, as it was first written. The samples are never rewritten."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from engines.spotting.cards import Thing
from roadcall.games.spotting.decks.reader import load_deck
from roadcall.pages.seats import load_seats
from roadcall.storage.journal.journal import Journal
from roadcall.storage.journal.saved_game import SavedGame
from roadcall.storage.settings import Settings, load_settings


@pytest.fixture(autouse=True)
def version_1(home):
    shutil.copytree(Path(__file__).with_name("1"), home)


def test_every_game_in_the_journal_replays_to_its_scores(home):
    scores = []
    with closing(Journal(home)) as journal:
        for record in sorted(journal.games(), key=lambda record: record.id):
            with closing(SavedGame.open(journal, record)) as game:
                scores.append(dict(game.referee.scores))
        assert journal.notices == []
    assert scores == [
        {"Alice": 3, "Ben": 3},
        {"Alice": 8, "Ben": 4, "Priya": 7},
        {"Alice": 13, "Ben": 4, "Priya": 0},
        {"Alice": 2400, "Robo": 2600},
    ]


def test_the_unfinished_game_resumes_and_can_be_undone(car):
    car.restart()
    assert sorted(car.referee.state.hands["Alice"]) == [
        "100",
        "100",
        "repairs",
        "roll",
        "roll",
        "spare-tire",
        "speed-limit",
    ]
    assert "The round is not over" in car.say("Alice: undo")


def test_settings():
    assert load_settings() == Settings(microphone="USB", volume=1.4, fewer_words=True)


def test_deck(home):
    deck = load_deck(home / "deck.csv")
    assert (len(deck.cards), deck.things) == (12, (Thing("tractor", ("digger", "farm tractor"), True),))


def test_seats(home):
    seats = load_seats(home)
    assert (seats.code, seats.phones[0].player) == ("7358", "Alice")
