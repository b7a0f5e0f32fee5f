"""The spotting game on a phone. Hands are open in this game, and only the pack is secret."""

from collections import Counter
from collections.abc import Mapping
from urllib.parse import urlencode

from engines import Refusal, spotting
from engines.spotting import Border, Card, Claim, Description, Holding, Reason, Road, Rule, State
from engines.spotting import events as ev
from engines.spotting.state import FOR_THE_CALLER
from grammars import COLOURS, Intent, Meaning
from grammars.sentences import counted, joined
from grammars.sentences import spotting as words
from roadcall.art import Face, spotting_face
from roadcall.games.spotting.referee import SpottingReferee
from roadcall.onlooker import Json, Onlooker, colours

LONGEST_KIND = 100
SHORT_REASONS = {
    Reason.MISSED: "Not called yet",
    Reason.LATE: "Too late",
    Reason.NEEDS_COLOUR: "No colour was called",
    Reason.NEEDS_PLATE: "No plate was called",
}


def view(referee: SpottingReferee, onlooker: Onlooker) -> Json:
    state, paint = referee.state, colours(referee)
    unit = "card" if Rule.COUNT_CARDS in state.rules else "point"
    banks = [
        {
            "name": seat.name,
            "colour": paint[seat.name],
            "score": counted(state.scores[seat.name], unit),
            "note": "Sitting out" if seat.sitting_out else counted(len(seat.bank), "card") + " won",
            "cards": [_card(card) | {"count": n} for card, n in Counter(win.held.card for win in seat.bank).items()],
        }
        for seat in sorted(state.seats, key=lambda seat: -state.scores[seat.name])
    ]
    return {
        "banks": banks,
        "facts": [_road_name(state.road), *([] if state.physical else [f"{counted(len(state.pack), 'card')} left"])],
        "hand": _hand(state, onlooker.player, onlooker) if onlooker.player and not state.over else None,
        "calling": _calling(state, onlooker) if onlooker.calling else None,
    }


def face(wanted: Mapping[str, str]) -> Face | None:
    kind, colour, digit, border = map(wanted.get, ("kind", "colour", "digit", "border"))
    named = kind and kind.strip(" -") and kind.isprintable() and len(kind) <= LONGEST_KIND
    if not (named and colour in (None, *COLOURS) and digit in (None, *"0123456789") and border in (None, *Border)):
        return None
    return spotting_face(Card(str(kind), colour, digit, Border(border) if border else None))


def _hand(state: State, player: str, onlooker: Onlooker) -> Json:
    seat = state.seat(player)
    if seat.sitting_out:
        back = onlooker.offer("I'm back", Meaning(Intent.JOIN, player), seat, "go")
        return {"prompt": "You're sitting out", "cards": [], "taps": back}
    cards = [_held(state, Holding(player, card), onlooker) for card in seat.cards]
    ready = any(card["ready"] for card in cards)
    prompt = "Tap it to claim!" if ready else "Say your new card" if state.owed(player) else "Look out for these"
    return {
        "prompt": prompt if cards or state.owed(player) else "No cards left",
        "urgent": ready,
        "cards": cards,
        "taps": [],
    }


def _held(state: State, holding: Holding, onlooker: Onlooker) -> Json:
    player, card, seat = holding.player, holding.card, state.seat(holding.player)
    # Calls come every few seconds and must not spoil a tap, so only a change to this player's own cards does.
    moment = (seat.hand, len(seat.bank))
    claim, name = _meaning(Intent.CLAIM, holding), words.card_name(card)
    if spotting.claimable(state, holding, onlooker.now):
        return _card(card) | {
            "ready": True,
            "instant": True,
            "taps": onlooker.offer(f"Claim {name}", claim, moment, "go"),
        }
    taps = []
    if any(holding in waiting.holdings for waiting in state.waiting(onlooker.now) if waiting.reason in FOR_THE_CALLER):
        reason = "Waiting for the caller"
    else:
        reason = _why_not(state, holding, onlooker.now)
        if not state.owed(player):  # while a real card is owed, naming one would be taken for picking it up
            taps += onlooker.offer(f"I saw one! Claim {name}", claim, moment, "go")
    try:
        spotting.swap(state, player, Description(*card.face))
        taps += onlooker.offer(f"Swap {name}", _meaning(Intent.SWAP, holding), moment)
    except Refusal:
        pass
    return _card(card) | {"ready": False, "reason": reason, "taps": taps}


def _why_not(state: State, holding: Holding, now: float) -> str:
    """What the referee would rule, if the card were claimed."""
    try:
        events = spotting.claim(state, holding.player, Description(*holding.card.face), now)
    except Refusal as refusal:
        return words.refusal(refusal)
    queries = (_reason(state, event.claim) for event in events if isinstance(event, ev.Queried))
    return next(queries, SHORT_REASONS[Reason.MISSED])


def _reason(state: State, claim: Claim) -> str:
    return SHORT_REASONS.get(claim.reason) or joined(words.query(state, claim).rpartition(": ")[2].rstrip("."))


def _calling(state: State, onlooker: Onlooker) -> Json:
    offer, claims = onlooker.offer, []
    for claim in () if state.over else state.waiting(onlooker.now):
        for holding in claim.holdings:
            asked = claim.reason in FOR_THE_CALLER
            taps = offer("Allow" if asked else "Allow anyway", _meaning(Intent.ALLOW, holding), claim, "go")
            taps += offer("Disallow", _meaning(Intent.DISALLOW, holding), claim, "stop") if asked else []
            claims.append(
                _card(holding.card) | {"player": holding.player, "reason": _reason(state, claim), "taps": taps}
            )
    wins = [(Holding(seat.name, win.held.card), win) for seat in state.seats for win in seat.bank[-1:]]
    newest = max((win.serial for _, win in wins), default=None)
    won = [
        _card(holding.card)
        | {"player": holding.player, "taps": offer("Take back", _meaning(Intent.TAKE_BACK, holding), win, "stop")}
        for holding, win in wins
        if win.serial == newest and not state.arrived
    ]
    roads = [
        {
            "road": road,
            "label": _road_name(road),
            "chosen": road is state.road,
            "taps": []
            if road is state.road or state.over
            else offer(_road_name(road), Meaning(Intent.ROAD, road=road.value), state.road),
        }
        for road in Road
    ]
    wanted = dict.fromkeys(card for seat in state.playing for card in seat.cards if not state.over)
    return {"claims": claims, "won": won, "roads": roads, "wanted": [_card(card) for card in wanted]}


def _meaning(intent: Intent, holding: Holding) -> Meaning:
    return Meaning(intent, holding.player, *holding.card.face)


def _road_name(road: Road) -> str:
    return joined(words.SAY(f"road.{road}"))


def _card(card: Card) -> Json:
    face = {"kind": card.kind, "colour": card.colour, "digit": card.digit, "border": card.border}
    return {
        "art": f"/art/spotting.svg?{urlencode({key: value for key, value in face.items() if value})}",
        "name": joined(" ".join(filter(None, (card.colour, words.kind_name(card.kind), card.digit)))),
        "about": joined(f"{card.border} border, {counted(card.points, 'point')}") if card.border else "",
    }
