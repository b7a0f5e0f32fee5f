"""An offline, hands-free voice referee for card games on car journeys."""

from grammars import Expecting, Intent, Meaning
from grammars.games.phrases import Phrases
from grammars.sentences import Book
from roadcall.api import Journey, play, resume
from roadcall.errors import RoadcallError
from roadcall.game import Game
from roadcall.games import register
from roadcall.questions import Question, Response
from roadcall.referee import Engine, Referee
from roadcall.reply import Reply

__all__ = [
    "Book",
    "Engine",
    "Expecting",
    "Game",
    "Intent",
    "Journey",
    "Meaning",
    "Phrases",
    "Question",
    "Referee",
    "Reply",
    "Response",
    "RoadcallError",
    "play",
    "register",
    "resume",
]
