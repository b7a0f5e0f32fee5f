"""Events applied as facts. Nothing here judges, so a saved game opens whatever the rules have become."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, count
from typing import TypeVar, assert_never

from engines.length import Length
from engines.spotting import events as ev
from engines.spotting.cards import Card
from engines.spotting.state import Call, Held, Holding, Offered, Seat, State, Win

# With typed input no time passes and nothing lapses, so these bound the cost of a ruling.
CALLS_KEPT = 100
CLAIMS_KEPT = 12

Item = TypeVar("Item")


def apply(state: State, event: ev.Event) -> State:
    match event:
        case ev.Started():
            return State(
                seats=tuple(Seat(name) for name in event.players),
                pack=() if event.physical else event.pack,
                box=event.pack if event.physical else (),
                rules=frozenset(event.rules),
                things=event.things,
                caller=event.caller,
                physical=event.physical,
                even_hands=event.even_hands,
                deck=event.pack,
            )
        case ev.Drew(player, card):
            added = _without(state.added, card) if card in state.added else state.added
            return _picked_up(replace(state, pack=_without(state.pack, card), added=added), player, card)
        case ev.Declared(player, card):
            return _picked_up(state, player, card)
        case ev.BorderTold():
            return _border_told(state, event)
        case ev.RealPackEmptied():
            return replace(state, real_pack_empty=True)
        case ev.RoadChanged(road):
            return replace(state, road=road, road_since=state.road_since if road is state.road else state.calls_made)
        case ev.Called(sighting, at, refused):
            call = Call(state.calls_made, sighting, at, refused)
            return replace(state, calls=(*state.calls, call)[-CALLS_KEPT:], calls_made=state.calls_made + 1)
        case ev.Detailed(number, sighting):
            state = replace(state, claims=tuple(claim for claim in state.claims if claim.call != number))
            return _with_call(state, number, lambda call: replace(call, sighting=sighting))
        case ev.Withdrawn(number):
            claims = tuple(claim for claim in state.claims if claim.call != number)
            return replace(state, claims=claims, calls=tuple(call for call in state.calls if call.number != number))
        case ev.Queried(claim):
            others = _drop_claims(state, claim.holdings).claims
            claims = (*others, replace(claim, serial=state.serial))[-CLAIMS_KEPT:]
            return replace(state, claims=claims, serial=state.serial + 1)
        case ev.Allowed(claim) | ev.Disallowed(claim):
            return _drop_claims(state, claim.holdings)
        case ev.Won():
            return _won(state, event)
        case ev.TakenBack():
            return _taken_back(state, event)
        case ev.Swapped(player, card):
            state, held = _take(state, Holding(player, card))
            return state if state.physical else replace(state, pack=(*state.pack, held.printed))
        case ev.Refreshed():
            return _refreshed(state, event)
        case ev.Extra(player, card, out, at):
            state = _picked_up(replace(state, pack=_without(state.pack, out) if out else state.pack), player, card)
            return _with_seat(state, replace(state.seat(player), refreshed=(state.calls_made - 1, at)))
        case ev.NumberWaived(player, card):
            hand = state.seat(player).hand
            hand = tuple(replace(h, card=card.numberless, waived=card.digit) if h.card == card else h for h in hand)
            return _drop_claims(_with_seat(state, replace(state.seat(player), hand=hand)), (Holding(player, card),))
        case ev.CardAdded(card):
            box, pack = ((*state.box, card), state.pack) if state.physical else (state.box, (card, *state.pack))
            return replace(state, deck=(*state.deck, card), box=box, pack=pack, added=(*state.added, card))
        case ev.TakenOut(cards):
            return _taken_out(state, cards)
        case ev.PackKept(path):
            return replace(state, kept_in=path)
        case ev.Joined(player):
            return replace(state, seats=(*state.seats, Seat(player)))
        case ev.SatOut(player) | ev.Returned(player):
            return _with_seat(state, replace(state.seat(player), sitting_out=isinstance(event, ev.SatOut)))
        case ev.CallerChanged(caller):
            return replace(state, caller=caller)
        case ev.RuleChanged(rule, on):
            return replace(state, rules=state.rules | {rule} if on else state.rules - {rule})
        case ev.NumberedBoxed():
            return _numbered_boxed(state)
        case ev.NumberedUnboxed():
            return replace(state, pack=state.pack + state.box, box=())
        case ev.HelpChanged(player, rule, on):
            seat = state.seat(player)
            return _with_seat(state, replace(seat, helps=seat.helps | {rule} if on else seat.helps - {rule}))
        case ev.PointsGiven(player, points):
            return _with_seat(state, replace(state.seat(player), bonus=state.seat(player).bonus + points))
        case ev.ThingAdded(thing):
            return replace(state, things=(*state.things, thing))
        case ev.Corrected(player, was, card):
            state, held = _take(state, Holding(player, was))
            return _give(state, player, replace(held, card=card, waived=None)) if card else state
        case Length():
            return replace(state, length=event)
        case Offered():
            return replace(state, offers=(*state.offers, event))
        case ev.Ended():
            returned = () if state.physical else tuple(held.printed for seat in state.seats for held in seat.hand)
            seats = tuple(replace(seat, hand=()) for seat in state.seats)
            return replace(state, seats=seats, pack=state.pack + returned, claims=(), over=True, arrived=event.arrived)
        case _:
            assert_never(event)


def _without(items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def _with_seat(state: State, changed: Seat) -> State:
    return replace(state, seats=tuple(changed if seat.name == changed.name else seat for seat in state.seats))


def _with_call(state: State, number: int, change: Callable[[Call], Call]) -> State:
    return replace(state, calls=tuple(change(call) if call.number == number else call for call in state.calls))


def _drop_claims(state: State, holdings: tuple[Holding, ...]) -> State:
    claims = (replace(c, holdings=tuple(h for h in c.holdings if h not in holdings)) for c in state.claims)
    return replace(state, claims=tuple(claim for claim in claims if claim.holdings))


def _give(state: State, player: str, held: Held) -> State:
    seat = state.seat(player)
    return _with_seat(state, replace(seat, hand=(*seat.hand, held)))


def _picked_up(state: State, player: str, card: Card) -> State:
    return _give(state, player, Held(card, state.calls_made, _free_place(state.seat(player).hand)))


def _free_place(hand: Sequence[Held], wanted: int = 0) -> int:
    return next(place for place in chain([wanted], count()) if all(held.place != place for held in hand))


def _take(state: State, holding: Holding) -> tuple[State, Held]:
    """Take the oldest copy of a card from a hand, along with any claim made with it."""
    seat = state.seat(holding.player)
    held = seat.hand[seat.cards.index(holding.card)]
    return _drop_claims(_with_seat(state, replace(seat, hand=_without(seat.hand, held))), (holding,)), held


def _refreshed(state: State, event: ev.Refreshed) -> State:
    state, held = _take(state, Holding(event.player, event.was))
    state = _give(state, event.player, Held(event.card, state.calls_made, held.place))
    state = _with_seat(state, replace(state.seat(event.player), refreshed=(state.calls_made - 1, event.at)))
    return replace(state, pack=_without((*state.pack, held.printed), event.out))


def _taken_out(state: State, cards: tuple[Card, ...]) -> State:
    def rest(pile: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(card for card in pile if card not in cards)

    gone = tuple(Holding(seat.name, h.card) for seat in state.seats for h in seat.hand if h.printed in cards)
    seats = tuple(replace(seat, hand=tuple(h for h in seat.hand if h.printed not in cards)) for seat in state.seats)
    state = replace(state, seats=seats, pack=rest(state.pack), box=rest(state.box), deck=rest(state.deck))
    return _drop_claims(state, gone)


def _won(state: State, event: ev.Won) -> State:
    for holding in event.holdings:
        state, held = _take(state, holding)
        seat = state.seat(holding.player)
        bank = (*seat.bank, Win(held, event.call, event.at, state.serial))
        state = _with_seat(state, replace(seat, bank=bank, points=seat.points + held.card.points))
    winners = tuple(holding.player for holding in event.holdings)
    state = _with_call(state, event.call, lambda call: replace(call, winners=call.winners + winners))
    return replace(state, serial=state.serial + 1)


def _taken_back(state: State, event: ev.TakenBack) -> State:
    seat = state.seat(event.player)
    win = next(win for win in seat.bank if win.serial == event.serial)
    hand, state = seat.hand, replace(state, over=False)
    if event.returned:
        copies = (held for held in reversed(hand) if held.card == event.returned)
        returned = max(copies, key=lambda held: held.place == win.held.place)
        hand = _without(hand, returned)
        state = _drop_claims(state, (Holding(seat.name, event.returned),))
        if not state.physical:
            state = replace(state, pack=(returned.printed, *state.pack))
    bank, points = _without(seat.bank, win), seat.points - win.held.card.points
    back = replace(win.held, place=_free_place(hand, win.held.place))
    state = _with_seat(state, replace(seat, hand=(back, *hand), bank=bank, points=points))
    return _with_call(state, win.call, lambda call: call.barring(seat.name))


def _border_told(state: State, event: ev.BorderTold) -> State:
    def told(held: Held) -> Held:
        return replace(held, card=replace(held.card, border=event.border)) if held.card == event.card else held

    before, after = Holding(event.player, event.card), Holding(event.player, replace(event.card, border=event.border))
    claims = (replace(c, holdings=tuple(after if h == before else h for h in c.holdings)) for c in state.claims)
    seat = state.seat(event.player)
    bank = tuple(replace(win, held=told(win.held)) for win in seat.bank)
    seat = replace(seat, hand=tuple(map(told, seat.hand)), bank=bank, points=sum(win.held.card.points for win in bank))
    return _with_seat(replace(state, claims=tuple(claims)), seat)


def _numbered_boxed(state: State) -> State:
    in_play = (*state.pack, *(card for seat in state.seats for card in seat.cards))
    return replace(
        state,
        seats=tuple(replace(seat, hand=tuple(h for h in seat.hand if not h.card.digit)) for seat in state.seats),
        pack=tuple(card for card in state.pack if not card.digit),
        box=state.box + tuple(card for card in in_play if card.digit),
        claims=(),
    )
