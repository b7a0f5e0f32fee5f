"""Moves that arrange the game: the deal, real cards, swaps, seats, rules and the end."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from engines.refusal import Refusal
from engines.spotting import events as ev
from engines.spotting.cards import Border, Card, Description, Thing
from engines.spotting.claims import described
from engines.spotting.move import Move
from engines.spotting.state import CALLS_BEFORE_SWAP, HAND_SIZE, HELPS, MAX_PLAYERS, Holding, Reason, Road, Rule, State


def start(
    players: Sequence[str],
    pack: Sequence[Card],
    *,
    rules: Iterable[Rule] = (),
    caller: str | None = None,
    physical: bool = False,
    things: Sequence[Thing] = (),
    helps: Iterable[tuple[str, Rule]] = (),
    even_hands: bool = False,
    carried: Iterable[ev.Event] = (),
) -> list[ev.Event]:
    """Deal from a shuffled pack. In a physical game the pack only says which border each card is likely to have."""
    if len(players) > MAX_PLAYERS:
        raise Refusal(Reason.CAR_FULL)
    move = Move(State())
    move.add(ev.Started(tuple(players), tuple(pack), tuple(rules), caller, physical, tuple(things), even_hands))
    for player, rule in helps:
        move.add(ev.HelpChanged(player, rule, on=True))
    if not physical:
        if Rule.NO_PLATES in move.state.rules:
            move.add(ev.NumberedBoxed())
        if not players or len(move.state.pack) < len(players):
            raise Refusal(Reason.TOO_FEW_CARDS)
        move.deal()
    for event in carried:  # after the deal, so that a card which the family added is not always the first player's
        move.add(event)
    move.deal()
    return move.done()


def declare(state: State, player: str, card: Card) -> list[ev.Event]:
    """A player names a real card that they have picked up."""
    move = Move(state)
    if not state.physical:
        raise Refusal(Reason.NOT_PHYSICAL)
    if len(move.seat(player).hand) >= HAND_SIZE:
        raise Refusal(Reason.HAND_FULL, player=player)
    move.add(ev.Declared(player, replace(card, border=card.border or _known_border(state, card))))
    return move.done()


def add_thing(state: State, kind: str) -> list[ev.Event]:
    """Nothing says whether it is a vehicle or scenery, so it counts on either side of the road."""
    move = Move(state)
    move.add(ev.ThingAdded(Thing(kind, either_side=True)))
    return move.done()


def add_card(state: State, card: Card) -> list[ev.Event]:
    """With no border said, it has the one that the deck gives it, or gold if it is new."""
    move = Move(state)
    usual = next((other.border for other in state.deck if other.face == card.face), Border.GOLD)
    move.add(ev.CardAdded(replace(card, border=card.border or usual)))
    move.deal()
    return move.done()


def take_out(state: State, card: Description) -> list[ev.Event]:
    """Every card that shows this leaves the game, and whoever held one draws another."""
    move = Move(state)
    known = dict.fromkeys((*state.deck, *state.pack, *(held.printed for seat in state.seats for held in seat.hand)))
    if not (cards := tuple(each for each in known if card.shown_on(each, state.strict))):
        raise Refusal(Reason.NOT_IN_DECK, card=card)
    move.add(ev.TakenOut(cards))
    move.deal()
    if not move.state.deck or not (state.physical or any(seat.hand for seat in move.state.seats)):
        raise Refusal(Reason.TOO_FEW_CARDS)
    return move.done()


def correct(state: State, player: str | None, was: Description, card: Card | None) -> list[ev.Event]:
    """A real card was named or heard wrongly. It is the newest that fits `was`."""
    move = Move(state)
    if not state.physical:
        raise Refusal(Reason.NOT_PHYSICAL)
    holdings = described(state, move.seats(player), was)
    if not holdings:
        raise Refusal(Reason.NOT_HELD, player=player, card=was)
    if len(players := tuple(dict.fromkeys(holding.player for holding in holdings))) > 1:
        raise Refusal(Reason.WHO, players=players)
    wrong = ([holding for holding in holdings if was.names(holding.card)] or holdings)[-1]
    card = card and replace(card, border=card.border or _known_border(state, card))
    move.add(ev.Corrected(wrong.player, wrong.card, card))
    return move.done()


def tell_border(state: State, holding: Holding, border: Border) -> list[ev.Event]:
    move = Move(state)
    move.add(ev.BorderTold(holding.player, holding.card, border))
    return move.done()


def empty_real_pack(state: State) -> list[ev.Event]:
    move = Move(state)
    if not state.physical:
        raise Refusal(Reason.NOT_PHYSICAL)
    move.add(ev.RealPackEmptied())
    return move.done()


def swap(state: State, player: str | None, card: Description) -> list[ev.Event]:
    """Put a card that has sat through enough calls under the pack, and draw another."""
    move = Move(state)
    holdings = described(state, move.seats(player), card)
    if not holdings:
        raise Refusal(Reason.NOT_HELD, player=player, card=card)
    holdings = [holding for holding in holdings if card.names(holding.card)] or holdings
    to_go = {holding: _calls_until_swap(state, holding) for holding in holdings}
    ready = [holding for holding in holdings if not to_go[holding]]
    if not ready:
        raise Refusal(Reason.TOO_SOON_TO_SWAP, calls=min(to_go.values()))
    if state.pack_empty:
        raise Refusal(Reason.PACK_EMPTY)
    if len({holding.card.face for holding in ready}) > 1:
        raise Refusal(Reason.WHICH_CARD, player=player)
    if len(players := tuple(dict.fromkeys(holding.player for holding in ready))) > 1:
        raise Refusal(Reason.WHO, players=players)
    move.add(ev.Swapped(ready[0].player, ready[0].card))
    move.deal(swapping=True)
    return move.done()


def change_road(state: State, road: Road) -> list[ev.Event]:
    move = Move(state)
    move.add(ev.RoadChanged(road))
    return move.done()


def change_caller(state: State, caller: str) -> list[ev.Event]:
    move = Move(state)
    move.add(ev.CallerChanged(caller))
    return move.done()


def change_rule(state: State, rule: Rule, on: bool) -> list[ev.Event]:
    move = Move(state)
    move.add(ev.RuleChanged(rule, on))
    if rule is Rule.NO_PLATES and not state.physical:
        move.add(ev.NumberedBoxed() if on else ev.NumberedUnboxed())
        move.deal()
        if not any(seat.hand for seat in move.state.seats):
            raise Refusal(Reason.TOO_FEW_CARDS)
    return move.done()


def change_help(state: State, player: str, rule: Rule, on: bool) -> list[ev.Event]:
    move = Move(state)
    move.seat(player)
    if rule not in HELPS:
        raise Refusal(Reason.NOT_A_HELP)
    move.add(ev.HelpChanged(player, rule, on))
    return move.done()


def give_points(state: State, player: str, points: int) -> list[ev.Event]:
    move = Move(state)
    move.add(ev.PointsGiven(move.seat(player).name, points))
    return move.done()


def join(state: State, player: str) -> list[ev.Event]:
    """A new player is dealt in, or one who sat out takes up their hand again."""
    move = Move(state)
    if player in state.players:
        if not state.seat(player).sitting_out:
            raise Refusal(Reason.ALREADY_PLAYING, player=player)
        move.add(ev.Returned(player))
    elif len(state.seats) >= MAX_PLAYERS:
        raise Refusal(Reason.CAR_FULL)
    elif not state.physical and not state.pack:
        raise Refusal(Reason.PACK_EMPTY)
    else:
        move.add(ev.Joined(player))
    move.deal()
    return move.done()


def sit_out(state: State, player: str) -> list[ev.Event]:
    """A player keeps their hand and their points, but wins nothing until they return."""
    move = Move(state)
    if move.seats(player) == state.playing:
        raise Refusal(Reason.LAST_PLAYER, player=player)
    move.add(ev.SatOut(player))
    return move.done()


def arrive(state: State) -> list[ev.Event]:
    move = Move(state)
    move.add(ev.Ended(arrived=True))
    return move.events


def _calls_until_swap(state: State, holding: Holding) -> int:
    since = min(held.since for held in state.seat(holding.player).hand if held.card == holding.card)
    return max(0, CALLS_BEFORE_SWAP - (state.calls_made - since))


def _known_border(state: State, card: Card) -> Border | None:
    """The border that this card had when it last turned up, or else in the deck, unless the deck has several."""
    seen = [held.card for seat in state.seats for held in (*(win.held for win in seat.bank), *seat.hand)]
    for cards in (seen, state.box):
        borders = {other.border for other in cards if other.face == card.face and other.border}
        if borders:
            return borders.pop() if len(borders) == 1 else None
    return None
