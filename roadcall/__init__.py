"""An offline, hands-free voice referee for card games on car journeys."""

from engines.length import Length
from grammars.meaning import Expecting, Intent, Meaning
from grammars.phrasebook import Phrases
from grammars.sentences import Book, counted, joined, listed
from roadcall.api import Journey, play, resume
from roadcall.conversation.reply import Reply
from roadcall.errors import RoadcallError
from roadcall.games import register
from roadcall.rules.decks import Decks
from roadcall.rules.face import Face
from roadcall.rules.game import Game
from roadcall.rules.onlooker import Onlooker, scoreboard
from roadcall.rules.questions import Question, Response
from roadcall.rules.referee import Engine, Referee

__all__ = [
    "Book",
    "Decks",
    "Engine",
    "Expecting",
    "Face",
    "Game",
    "Intent",
    "Journey",
    "Length",
    "Meaning",
    "Onlooker",
    "Phrases",
    "Question",
    "Referee",
    "Reply",
    "Response",
    "RoadcallError",
    "counted",
    "joined",
    "listed",
    "play",
    "register",
    "resume",
    "scoreboard",
]
