"""The steps that moves share: recording events, dealing, banking and noticing the end."""

from collections import Counter
from collections.abc import Sequence

from engines.refusal import Refusal
from engines.spotting import events as ev
from engines.spotting.cards import Card
from engines.spotting.odds import chance
from engines.spotting.replay import apply
from engines.spotting.state import COMMON_IN_HAND, HAND_SIZE, Holding, Reason, Rule, Seat, State

LOOK_AHEAD = 4  # cards. A draw is the best of so many, so it leans towards the road and is still a surprise.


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
        """Of the cards that suit this player best, the highest, or one near it that is likelier on this road."""
        state = self.state
        pack, even = state.pack, state.even_hands
        if added := next((card for card in state.added if card in pack), None):
            return added
        gone = [event.card for event in self.events if isinstance(event, ev.Swapped)]
        gone += [win.held.printed for win in seat.bank[-1:]]
        needs_common = even and (swapping or sum(card.is_common for card in seat.cards) < COMMON_IN_HAND)
        leaning = state.follows_the_road and state.calls_made > 0  # so a seed's first deal is the same on any road
        # A deck has most copies of what is passed most often, and a swap should end the wait.
        copies = Counter(pack if even and swapping and not leaning else ())

        def unsuitability(card: Card) -> tuple[int, ...]:
            is_stale = even and any(card.face == each.face for each in gone)
            is_alike = even and any(map(card.is_like, seat.cards))
            return is_stale, is_alike, needs_common and not card.is_common, -copies[card]

        def promise(card: Card) -> float:
            return chance(state, card.numberless if Rule.NO_PLATES in seat.helps else card, seat.cards) * card.points

        top = min(pack, key=unsuitability)
        if not leaning or state.is_own(top):  # the family wants to see its own cards, however rare
            return top
        suitable = [card for card in dict.fromkeys(pack) if unsuitability(card) == unsuitability(top)]
        return max(suitable[:LOOK_AHEAD], key=promise)

    def done(self, *last: ev.Event) -> list[ev.Event]:
        """All the move's events: those so far, these `last`, and what follows by itself."""
        for event in last:
            self.add(event)
        for seat in self.state.seats:
            for card in dict.fromkeys(seat.cards) if Rule.NO_PLATES in seat.helps else ():
                # A real card keeps its number until its border has been asked for.
                if card.digit and (card.border or Rule.COUNT_CARDS in self.state.rules):
                    self.add(ev.NumberWaived(seat.name, card))
        if self.state.pack_empty and not any(seat.hand for seat in self.state.seats):
            self.add(ev.Ended(arrived=False))
        return self.events
