"""An offline, hands-free voice referee for card games on car journeys."""

from grammars.meaning import Expecting, Intent, Meaning
from grammars.phrasebook import Phrases
from grammars.sentences import Book
from roadcall.api import Journey, play, resume
from roadcall.conversation.reply import Reply
from roadcall.errors import RoadcallError
from roadcall.games import register
from roadcall.rules.decks import Decks
from roadcall.rules.game import Game
from roadcall.rules.questions import Question, Response
from roadcall.rules.referee import Engine, Referee

__all__ = [
    "Book",
    "Decks",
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
