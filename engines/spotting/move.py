"""The steps that moves share: recording events, dealing, banking and noticing the end."""

from collections import Counter
from collections.abc import Sequence

from engines.refusal import Refusal
from engines.spotting import events as ev
from engines.spotting.cards import Card
from engines.spotting.replay import apply
from engines.spotting.state import COMMON_IN_HAND, HAND_SIZE, Holding, Reason, Rule, Seat, State


class Move:
    """The events of one move so far, and the state that they lead to."""

    def __init__(self, state: State, *, even_after_last_card: bool = False) -> None:
        if state.arrived or (state.over and not even_after_last_card):
            raise Refusal(Reason.GAME_OVER)
        self.state = state
        self.events: list[ev.Event] = []

    def add(self, event: ev.Event) -> None:
        self.state = apply(self.state, event)
        self.events.append(event)

    def seat(self, player: str) -> Seat:
        if player not in self.state.players:
            raise Refusal(Reason.NOT_PLAYING, player=player)
        return self.state.seat(player)

    def seats(self, player: str | None) -> tuple[Seat, ...]:
        """The named player's seat, or those of everyone playing."""
        if player is None:
            return self.state.playing
        if self.seat(player).sitting_out:
            raise Refusal(Reason.SITTING_OUT, player=player)
        return (self.seat(player),)

    def bank(self, holdings: Sequence[Holding], call: int, now: float) -> None:
        self.add(ev.Won(tuple(holdings), call, now))
        self.deal()

    def deal(self, swapping: bool = False) -> None:
        """Fill the hands one card at a time, round the table."""
        for _ in range(HAND_SIZE):
            for seat in self.state.playing:
                if self.state.pack and len(seat.hand) < HAND_SIZE:
                    self.add(ev.Drew(seat.name, self._next_for(seat, swapping)))

    def _next_for(self, seat: Seat, swapping: bool) -> Card:
        """The highest card of the pack that suits this player, or else the one that comes nearest."""
        pack, even = self.state.pack, self.state.even_hands
        needs_common = even and (swapping or sum(card.is_common for card in seat.cards) < COMMON_IN_HAND)
        # A deck has most copies of what is passed most often, and a swap should end the wait.
        copies = Counter(pack if even and swapping else ())

        def unsuitability(card: Card) -> tuple[int, ...]:
            numbered = bool(card.digit) and Rule.NO_PLATES in seat.helps
            return numbered, needs_common and not card.is_common, needs_common and card in seat.cards, -copies[card]

        return min(pack, key=unsuitability)

    def done(self) -> list[ev.Event]:
        state = self.state
        if state.pack_empty and not any(seat.hand for seat in state.seats):
            self.add(ev.Ended(arrived=False))
        return self.events
