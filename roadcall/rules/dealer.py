"""What the conversation needs from a game whose hands can be secret."""

from abc import abstractmethod
from collections.abc import Sequence

from roadcall.rules.referee import Event, Referee, State


class Dealer(Referee[State, Event]):
    """It lets nobody but `proved` move for a secret hand, and answers anybody else with `Response.for_owner`."""

    @abstractmethod
    def deal_new_hand(self, player: str, aloud: bool) -> str:
        """For a player who cannot prove that the old one is theirs. No old card may be told."""

    @abstractmethod
    def new_hands(self, player: str) -> int:
        """How many this player has had since the deal."""

    @abstractmethod
    def may_hide(self, player: str) -> bool: ...

    @abstractmethod
    def shuffle(self, left: State, number: int) -> bool:
        """If going back from `left` has put a drawn card back. Each `number` gives another order."""

    @abstractmethod
    def movers(self, events: Sequence[Event]) -> set[str]:
        """The players for whose hands these events were moves."""

    @abstractmethod
    def given_new_hands(self, events: Sequence[Event]) -> set[str]: ...
