"""The spotting game on a phone. Hands are open in this game, and only the pack is secret."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from itertools import takewhile
from urllib.parse import urlencode

from engines.refusal import Refusal
from engines.spotting import claims, table
from engines.spotting import events as ev
from engines.spotting.cards import Border, Card, Description
from engines.spotting.state import FOR_THE_CALLER, HAND_SIZE, Claim, Holding, Reason, Road, Rule, Seat, State
from grammars.meaning import Meaning
from grammars.sentences import counted, joined
from grammars.spotting import sentences as words
from grammars.spotting.phrases import COLOURS, Says
from roadcall.games.spotting.faces import spotting_face
from roadcall.games.spotting.naming import naming
from roadcall.games.spotting.referee import SpottingReferee
from roadcall.rules.face import Face
from roadcall.rules.onlooker import Json, Onlooker, colours, sitting_out

LONGEST_KIND = 100
HELPS = {
    Rule.AUTO_CLAIM: "Roadcall does the claiming",
    Rule.NO_PLATES: "Cards without numbers",
    Rule.MORE_TIME: "A minute to claim",
}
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
            "note": _note(seat),
            "cards": [
                _card(state, card) | {"count": n} for card, n in Counter(win.held.card for win in seat.bank).items()
            ],
        }
        for seat in sorted(state.seats, key=lambda seat: -state.scores[seat.name])
    ]
    # At the end the hands go back in the pack, so its size would mean nothing.
    left = [] if state.physical or state.over else [f"{counted(len(state.pack), 'card')} left"]
    return {
        "banks": banks,
        "facts": [_road_name(state.road), *left],
        "hand": _hand(referee, onlooker.player, onlooker) if onlooker.player and not state.over else None,
        "calling": _calling(state, onlooker) if onlooker.calling else None,
    }


def face(wanted: Mapping[str, str]) -> Face | None:
    kind, colour, digit, border = map(wanted.get, ("kind", "colour", "digit", "border"))
    named = kind and kind.strip(" -") and kind.isprintable() and len(kind) <= LONGEST_KIND
    if not (named and colour in (None, *COLOURS) and digit in (None, *"0123456789") and border in (None, *Border)):
        return None
    return spotting_face(Card(str(kind), colour, digit, Border(border) if border else None), wanted.get("english"))


def _note(seat: Seat) -> str:
    won = "Sitting out" if seat.sitting_out else f"{counted(len(seat.bank), 'card')} won"
    bonus = f"{counted(abs(seat.bonus), 'point')} {'given' if seat.bonus > 0 else 'taken off'}" if seat.bonus else ""
    return ". ".join(filter(None, (won, bonus, _helps(seat))))


def _helps(seat: Seat) -> str:
    return ". ".join(HELPS[rule] for rule in sorted(seat.helps))


def _hand(referee: SpottingReferee, player: str, onlooker: Onlooker) -> Json:
    state = referee.state
    seat, owed = state.seat(player), state.owed(player)
    if seat.sitting_out:
        return sitting_out(player, onlooker.offer)
    in_place = sorted(seat.hand, key=lambda held: held.place)
    cards = [_held(referee, Holding(player, held.card), onlooker) | {"place": held.place} for held in in_place]
    ready = any(card["ready"] for card in cards)
    prompt = "Tap it to claim!" if ready else "Say your new card, or pick it" if owed else "Look out for these"
    return {
        "prompt": prompt if cards or owed else "No cards left",
        "urgent": ready,
        "note": _helps(seat),
        "cards": cards,
        "places": HAND_SIZE if state.physical else 0,  # real cards come and go, and each keeps its place
        "taps": [],
        "pictures": _pictures(state, seat, onlooker) if owed else [],
    }


def _pictures(state: State, seat: Seat, onlooker: Onlooker) -> list[Json]:
    """Every card that the family's pack is known to hold."""
    pictures = []
    known = {card.face: card for card in (*state.box, *state.turned_up) if card.border}.values()
    for card in sorted(known, key=lambda card: (words.kind_name(card.kind), card.colour or "", card.digit or "")):
        holds = naming(Says.HOLDS, Holding(seat.name, card)).but(border=card.border)
        pictures.append(_card(state, card) | {"taps": onlooker.offer(f"I have {words.card_name(card)}", holds, seat)})
    return pictures


def _held(referee: SpottingReferee, holding: Holding, onlooker: Onlooker) -> Json:
    state, player, card = referee.state, holding.player, holding.card
    # Calls come every few seconds and must not spoil a tap, so only a change to this player's own cards does.
    moment = (state.seat(player).hand, len(state.seat(player).bank))
    claim, name = naming(Says.CLAIM, holding), words.card_name(card)
    if onlooker.offer.allowed and claims.claimable(state, holding, onlooker.now):
        taps = onlooker.offer(f"Claim {name}", claim, moment, "go")
        return _card(state, card) | {"ready": True, "instant": True, "taps": taps}
    taps = []
    if not onlooker.offer.allowed:
        reason = "Paused"
    elif any(holding in waiting.holdings for waiting in state.for_the_caller(onlooker.now)):
        reason = "Waiting for the caller"
    else:
        reason = "The caller said no" if _was_disallowed(referee, holding) else _why_not(state, holding, onlooker.now)
        if not state.owed(player):  # while a real card is owed, naming one would be taken for picking it up
            taps += onlooker.offer(f"I saw one! Claim {name}", claim, moment, "go")
    with suppress(Refusal):
        table.swap(state, player, Description(*card.face))
        taps += onlooker.offer(f"Swap {name}", naming(Says.SWAP, holding), moment)
    if state.physical:
        taps += onlooker.offer(f"I haven't got {name}", Meaning(Says.MEND, player, was=card.face), moment)
    return _card(state, card) | {"ready": False, "reason": reason, "taps": taps}


def _was_disallowed(referee: SpottingReferee, holding: Holding) -> bool:
    """Whether the caller has disallowed this card, or taken it back, since the last call."""
    for event in takewhile(lambda event: not isinstance(event, ev.Called), reversed(referee.history)):
        if isinstance(event, ev.Disallowed) and holding in event.claim.holdings:
            return True
        if isinstance(event, ev.TakenBack) and holding == Holding(event.player, event.card):
            return True
    return False


def _why_not(state: State, holding: Holding, now: float) -> str:
    """What the referee would rule, if the card were claimed."""
    try:
        events = claims.claim(state, holding.player, Description(*holding.card.face), now)
    except Refusal as refusal:
        return words.refusal(refusal)
    asked = (event.claim for event in events if isinstance(event, ev.Queried))
    queries = (
        _reason(state, claim) for claim in asked if claim.reason is not Reason.DISALLOWED
    )  # that was another card
    return next(queries, SHORT_REASONS[Reason.MISSED])


def _reason(state: State, claim: Claim) -> str:
    return SHORT_REASONS.get(claim.reason) or joined(words.query(state, claim).rpartition(": ")[2].rstrip("."))


def _calling(state: State, onlooker: Onlooker) -> Json:
    offer, claims = onlooker.offer, []
    for claim in () if state.over else reversed(state.waiting(onlooker.now)):
        for holding in claim.holdings:
            asked, name = claim.reason in FOR_THE_CALLER, words.claim_name([holding])
            taps = offer(f"Allow {name}{'' if asked else ' anyway'}", naming(Says.ALLOW, holding), claim, "go")
            taps += offer(f"Disallow {name}", naming(Says.DISALLOW, holding), claim, "stop") if asked else []
            facts = {"key": f"{claim.serial} {name}", "player": holding.player, "reason": _reason(state, claim)}
            claims.append(_card(state, holding.card) | facts | {"taps": taps})
    wins = [(Holding(seat.name, win.held.card), win) for seat in state.seats for win in seat.bank[-1:]]
    newest, won = max((win.serial for _, win in wins), default=None), []
    for holding, win in wins:
        if win.serial == newest and not state.arrived:
            taps = offer(f"Take back {words.claim_name([holding])}", naming(Says.TAKE_BACK, holding), win, "stop")
            won.append(_card(state, holding.card) | {"player": holding.player, "taps": taps})
    roads = []
    for road in Road:
        name, chosen = _road_name(road), road is state.road
        taps = [] if chosen or state.over else offer(name, Meaning(Says.ROAD, road=road.value), state.road)
        roads.append({"road": road, "label": name, "chosen": chosen, "taps": taps})
    wanted = dict.fromkeys(card for seat in state.playing for card in seat.cards if not state.over)
    return {"claims": claims, "won": won, "roads": roads, "wanted": [_card(state, card) for card in wanted]}


def _road_name(road: Road) -> str:
    return joined(words.SAY(f"road.{road}"))


def _card(state: State, card: Card) -> Json:
    face = {"kind": card.kind, "colour": card.colour, "digit": card.digit, "border": card.border}
    return {
        "art": f"/art/spotting.svg?{urlencode({key: value for key, value in face.items() if value})}",
        "name": joined(" ".join(filter(None, (card.colour, words.kind_name(card.kind), card.digit)))),
        "about": joined(f"{card.border} border, {counted(state.worth(card), 'point')}") if card.border else "",
    }
