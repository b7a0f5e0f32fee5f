"""A car for tests to talk in: the real conversation and journal, on a virtual clock."""

from dataclasses import replace
from typing import NamedTuple

from grammars.meaning import Meaning
from grammars.plain import costliest
from grammars.proposal import Candidate, Proposal
from roadcall.conversation.conversation import Conversation
from roadcall.conversation.host import Host
from roadcall.conversation.inbox import Utterance
from roadcall.rules.lineup import Cards, Lineup
from roadcall.storage.settings import load_settings

FILLER = "white lorry 2"


class Meant(NamedTuple):
    """Something said, with its meaning given and not read. With `learned`, the learned reader proposed it."""

    text: str
    meanings: tuple
    rival: Meaning | None = None
    unsure: bool = False
    learned: bool = False

    def proposal(self, book):
        first = Candidate(self.meanings, costliest(book, self.meanings), guessed=self.unsure, learned=self.learned)
        rivals = [replace(first, meanings=(self.rival,))] if self.rival else []
        return Proposal(self.text, (first, *rivals), learned=self.learned)


class Car:
    def __init__(self):
        self.conversation = None
        self.replies = []
        self.now = None  # typed input, until time is made to pass
        self.microphone_s = None
        self.first_time = False  # whether the family is taught

    def start(self, game, players=("Alice", "Ben"), stack=None, rules=(), cards="dealt", bots=None, **more):
        bots = bots or {}
        players = (*players, *(name for name in bots if name not in players))
        stack = None if stack is None else tuple(stack)
        lineup = Lineup(
            game, players, rules=tuple(rules), cards=Cards(cards), bots=tuple(bots.items()), stack=stack, **more
        )
        return self._open(lineup)

    def deal(self, then=(), rules=(), caller=None, **hands):
        """Spotting with these cards in hand and `then` on top of the pack. Every other card is a white lorry 2."""
        rounds = [cards[place] if place < len(cards) else FILLER for place in range(4) for cards in hands.values()]
        return self.start("spotting", hands, [*rounds, *then, *[FILLER] * 12], rules, caller=caller)

    def switch_on(self):
        """Bare `roadcall`."""
        return self._open()

    def restart(self):
        """`roadcall resume`."""
        return self._open(resume=True)

    def say(self, *lines):
        """Say each line, and return the answer to the last. "Mum: caravan" is in Mum's voice."""
        for line in lines:
            first = len(self.replies)
            speaker, _, text = line.rpartition(": ")
            self.conversation.say(text, self.now, speaker=speaker or None)
        return self._said_since(first)

    def hear(self, said, speaker=None):
        first = len(self.replies)
        proposal = said.proposal(self.conversation.grammar.book) if isinstance(said, Meant) else said
        self.conversation.receive(Utterance(proposal, speaker, began_s=self.now))
        return self._said_since(first)

    def wait(self, seconds):
        """Stay silent, and return whatever Roadcall says unasked."""
        first = len(self.replies)
        self.conversation.wait(seconds)
        self.now = self.conversation.elapsed_s
        return self._said_since(first)

    def settings(self):
        return replace(load_settings(), teach=self.first_time)

    def stop(self):
        if self.conversation:
            self.conversation.close()
        self.conversation = None

    @property
    def scores(self):
        return dict(self.referee.scores)

    @property
    def referee(self):
        return self.conversation.referee

    @property
    def over(self):
        return self.replies[-1].over

    def _open(self, lineup=None, resume=False):
        self.stop()
        first, self.now = len(self.replies), None
        self.conversation = Conversation(self.settings(), lineup, resume=resume)
        self.conversation.subscribe(self.replies.append)
        self.conversation.open(Host(self.microphone_s))
        return self._said_since(first)

    def _said_since(self, first):
        self.conversation.flush()
        return " ".join(reply.said for reply in self.replies[first:] if reply.said)
