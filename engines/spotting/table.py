"""Moves that arrange the game: the deal, real cards, swaps, seats, rules and the end."""

from collections.abc import Iterable
from dataclasses import replace

from engines.refusal import Refusal
from engines.spotting import events as ev
from engines.spotting.cards import Border, Card, Description
from engines.spotting.claims import best_named, held_by, only_one_player
from engines.spotting.move import Move
from engines.spotting.state import CALLS_BEFORE_SWAP, HAND_SIZE, HELPS, MAX_PLAYERS, Holding, Reason, Rule, State


def start(started: ev.Started, helps: Iterable[tuple[str, Rule]], carried: Iterable[ev.Event]) -> list[ev.Event]:
    """Deal from a shuffled pack. In a physical game the pack only says which border each card is likely to have."""
    move = Move(State())
    move.add(started)
    for player, rule in helps:
        move.add(ev.HelpChanged(player, rule, on=True))
    if not started.physical:
        if Rule.NO_PLATES in move.state.rules:
            move.add(ev.NumberedBoxed())
        if len(move.state.pack) < len(started.players):
            raise Refusal(Reason.TOO_FEW_CARDS)
        move.deal()
    for event in carried:  # after the deal, so that a card which the family added is not always the first player's
        move.add(event)
    move.deal()
    return move.done()


def declare(state: State, player: str, card: Card) -> list[ev.Event]:
    """A player names a real card that they have picked up."""
    move = _with_real_cards(state)
    if len(move.seat(player).hand) >= HAND_SIZE:
        raise Refusal(Reason.HAND_FULL, player=player)
    return move.done(ev.Declared(player, _with_border(state, card)))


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
    move = _with_real_cards(state)
    holdings = held_by(move, player, was)
    only_one_player(holdings)
    wrong = best_named(holdings, was)[-1]
    return move.done(ev.Corrected(wrong.player, wrong.card, card and _with_border(state, card)))


def empty_real_pack(state: State) -> list[ev.Event]:
    return _with_real_cards(state).done(ev.RealPackEmptied())


def swap(state: State, player: str | None, card: Description) -> list[ev.Event]:
    """Put a card that has sat through enough calls under the pack, and draw another."""
    move = Move(state)
    to_go = {holding: _calls_until_swap(state, holding) for holding in best_named(held_by(move, player, card), card)}
    ready = [holding for holding, calls in to_go.items() if not calls]
    if not ready:
        raise Refusal(Reason.TOO_SOON_TO_SWAP, calls=min(to_go.values()))
    if state.pack_empty:
        raise Refusal(Reason.PACK_EMPTY)
    if len({holding.card.face for holding in ready}) > 1:
        raise Refusal(Reason.WHICH_CARD, player=player)
    only_one_player(ready)
    move.add(ev.Swapped(ready[0].player, ready[0].card))
    move.deal(swapping=True)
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
    return move.done(ev.HelpChanged(player, rule, on))


def give_points(state: State, player: str, points: int) -> list[ev.Event]:
    move = Move(state)
    return move.done(ev.PointsGiven(move.seat(player).name, points))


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
    return move.done(ev.SatOut(player))


def arrive(state: State) -> list[ev.Event]:
    move = Move(state)
    move.add(ev.Ended(arrived=True))
    return move.events


def _calls_until_swap(state: State, holding: Holding) -> int:
    since = min(held.since for held in state.seat(holding.player).hand if held.card == holding.card)
    return max(0, CALLS_BEFORE_SWAP - (state.calls_made - since))


def _with_real_cards(state: State) -> Move:
    move = Move(state)
    if not state.physical:
        raise Refusal(Reason.NOT_PHYSICAL)
    return move


def _with_border(state: State, card: Card) -> Card:
    """Unless one was said, the border that it had when it last turned up, or else in the deck, if that is just one."""
    for cards in ([card], state.turned_up, state.box):
        if borders := {other.border for other in cards if other.face == card.face and other.border}:
            return replace(card, border=borders.pop() if len(borders) == 1 else None)
    return card
