"""What Roadcall says in the spotting game."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, starmap
from pathlib import Path

from engines.length import Length
from engines.refusal import Refusal
from engines.spotting import events as ev
from engines.spotting.cards import Card, Description, Sighting
from engines.spotting.replay import apply
from engines.spotting.state import FOR_THE_CALLER, HAND_SIZE, Claim, Holding, Offered, Reason, Road, Rule, State
from grammars.phrase_files import read_table
from grammars.sentences.book import Book, counted, joined, listed, paced, spelled
from grammars.spotting.phrases import COLOURS, KINDS

SAY = Book(read_table("sentences", Path(__file__).parent))
# Plates that carry a vehicle's age, newest first: by far the most often called.
COMMON_PLATES = [f"{year + half:02}" for year in range(27, 4, -1) for half in (0, 50)]


def kind_name(kind: str) -> str:
    return SAY.templates.get(f"kind.{kind}", kind.replace("-", " "))


def card_name(card: Card) -> str:
    return " ".join(filter(None, (card.colour, kind_name(card.kind), spelled(card.digit or ""))))


def description_name(card: Description) -> str:
    return card_name(Card(card.kind or "card", card.colour, card.digits))


def sighting_name(sighting: Sighting) -> str:
    if sighting.too_few_cones:
        return f"only {counted(sighting.cones or 0, 'cone')}"
    thing = " ".join(filter(None, (sighting.colour, kind_name(sighting.kind))))
    return f"{thing}, {spelled(sighting.digits)}" if sighting.digits else thing


def claimants(holdings: Sequence[Holding]) -> str:
    return listed(dict.fromkeys(holding.player for holding in holdings))


def claim_name(holdings: Sequence[Holding]) -> str:
    return f"{claimants(holdings)}'s {card_name(holdings[0].card)}"


def hand(state: State, player: str) -> str:
    cards = [with_article(card_name(card)) for card in state.seat(player).cards]
    if not cards:
        return SAY("no-cards", player=player)
    return SAY("hand", player=player, cards=f"{', '.join(cards[:-1])}, and {cards[-1]}" if cards[1:] else cards[0])


def hands(state: State) -> str:
    def briefly(player: str) -> str:
        cards = ", ".join(map(card_name, state.seat(player).cards))
        return SAY("hand-briefly", player=player, cards=cards) if cards else SAY("no-cards", player=player)

    return paced(*(briefly(seat.name) for seat in state.playing if seat.hand or not state.owed(seat.name)))


def scores(state: State) -> str:
    return joined(*(SAY("score", player=name, points=_points(state, score)) for name, score in _ranked(state)))


def summary(state: State) -> str:
    def line(name: str, score: int) -> str:
        key, cards = "score" if Rule.COUNT_CARDS in state.rules else "tally", len(state.seat(name).bank)
        return SAY(key, player=name, cards=counted(cards, "card"), points=_points(state, score))

    leaders = [name for name, score in state.scores.items() if score == max(state.scores.values())]
    result = SAY("tie", players=listed(leaders)) if leaders[1:] else SAY("wins", player=leaders[0])
    return joined(SAY("final"), *starmap(line, _ranked(state)), result if state.seats[1:] else "")


def ask_for_cards(state: State, player: str) -> str:
    owed = state.owed(player)
    if owed == 1 and state.seat(player).bank:
        return SAY("new-card-please", player=player)
    return SAY("name-your-cards" if owed == HAND_SIZE else "name-more-cards", player=player, cards=owed)


def query(state: State, claim: Claim, again: bool = False) -> str:
    """The question for the caller, or the reason why a claim does not count."""
    if claim.reason in FOR_THE_CALLER:
        key, caller = f"{'query-again' if again else 'query'}.{claim.reason}", state.caller or SAY("caller-unnamed")
        card, kind = card_name(claim.holdings[0].card), kind_name(claim.holdings[0].card.kind)
        return joined(SAY(key, players=claimants(claim.holdings), card=card, kind=kind, caller=caller))
    call = state.call(claim.call)
    return SAY("claim-refused", why=why(state, claim.reason, call.sighting if call else None))


def refusal(refused: Refusal) -> str:
    facts, key = dict(refused.facts), f"refusal.{refused.reason}"
    if isinstance(card := facts.get("card"), Description):
        facts["card"] = with_article(description_name(card))
    if isinstance(sighting := facts.get("sighting"), Sighting):
        facts["sighting"] = sighting_name(sighting)
    if isinstance(players := facts.get("players"), tuple):
        facts.update(players=listed(players), either=listed(players, "or"))
    if facts.get("player") and f"{key}-named" in SAY.templates:
        key += "-named"
    return joined(SAY(key, **facts))


def announce(before: State, events: Sequence[ev.Event], briefly: bool = False) -> str:
    """One reply for the events of one move."""
    states = list(accumulate(events, apply, initial=before))
    after = states[-1]
    overruled = any(isinstance(event, ev.Allowed | ev.TakenBack) for event in events)
    if events and isinstance(events[0], ev.Started | ev.HelpChanged):  # which tell of the cards that follow
        return _sentence(events[0], before, after, events, briefly)
    said = [
        _sentence(event, state, after, events, briefly)
        for event, state in zip(events, states, strict=False)
        if not (overruled and isinstance(event, ev.Called | ev.Queried))
    ]
    if before.pack and not after.pack and not after.over:
        said.append(SAY("pack-empty"))
    return joined(*said)


def deed(events: Sequence[ev.Event]) -> str:
    """A few words for one move."""
    if any(isinstance(event, ev.Ended) and event.arrived for event in events):
        return SAY("the-end")
    for event in events:
        if isinstance(event, ev.Won):
            return listed(f"{holding.player}'s {card_name(holding.card)}" for holding in event.holdings)
    first = events[0]
    if isinstance(first, ev.Called | ev.Detailed):
        return sighting_name(first.sighting)
    whose = first.claim.holdings[0] if isinstance(first, ev.Queried | ev.Disallowed) else first
    key = f"deed.{type(first).__name__}"
    return SAY(key if key in SAY.templates else "deed.other", player=getattr(whose, "player", ""))


def undone(state: State, events: Sequence[ev.Event]) -> str:
    """What an undo took away. `state` is the game as it is once more."""
    said = SAY("undone", what=deed(events))
    match events[0]:
        case ev.HelpChanged(player, rule):
            return joined(said, _help(state, player, rule))
        case ev.RoadChanged():
            return joined(said, road(state))
        case ev.RuleChanged(rule):
            return joined(said, SAY(f"rule-{'on' if rule in state.rules else 'off'}.{rule}"))
    return said


def taken_back(player: str, won: Iterable[Card], returned: Iterable[Card]) -> str:
    lost = (SAY("taken-back", player=player, card=card_name(card)) for card in won)
    return joined(*lost, *(SAY("returned", card=card_name(card)) for card in returned))


def refreshed(event: ev.Refreshed | ev.Extra, move: Sequence[ev.Event]) -> str:
    card = card_name(_as_held(event.player, event.card, move))
    if isinstance(event, ev.Extra):
        return joined(SAY("extra", player=event.player, card=card))
    return joined(SAY("refreshed", player=event.player, was=card_name(event.was), card=card))


def road(state: State) -> str:
    return joined(SAY(f"road.{state.road}") + ".", SAY(f"road-rule.{state.road}"))


def likely(state: State) -> Iterator[str]:
    """Replies that are likely to be wanted, the likeliest first."""
    held = [Holding(seat.name, card) for seat in state.seats for card in seat.cards]
    cards = dict.fromkeys((*(holding.card for holding in held), *state.pack, *state.box))
    for card in cards:
        yield joined(sighting_name(Sighting(card.kind, card.colour, "1" if card.digit else None)) + ".")
    for holding in held:
        yield joined(_won(state, holding, briefly=False))
    for card in cards:
        yield SAY("new-card", card=card_name(card))
    for kind in ("car", "van", "lorry"):
        yield from (joined(sighting_name(Sighting(kind, colour, "1")) + ".") for colour in COLOURS)
    yield from (joined(sighting_name(Sighting(kind)) + ".") for kind in KINDS)
    for plate in (*"0123456789", *COMMON_PLATES):
        yield joined(sighting_name(Sighting("car", "red", plate)) + ".")


def _sentence(event: ev.Event, state: State, after: State, move: Sequence[ev.Event], briefly: bool) -> str:
    match event:
        case ev.Started():
            caller = SAY("caller", caller=event.caller) if event.caller else ""
            helps = (_help(after, seat.name, rule) for seat in after.seats for rule in sorted(seat.helps))
            where = "" if after.road is Road.SINGLE else road(after)
            return joined(SAY("opening"), caller, where, *helps, hands(after))
        case ev.Declared(player):
            return hand(after, player)
        case ev.BorderTold(_, card, border):
            return SAY("border", card=card_name(card), points=_points(after, Card(card.kind, border=border).points))
        case ev.RealPackEmptied():
            return SAY("real-pack-empty")
        case ev.RoadChanged():
            return road(after)
        case ev.Called(refused=Reason.MISSED):
            return ""  # a player's call, which the question for the caller repeats
        case ev.Called(sighting, _, refused) if refused:
            return SAY("call-refused", sighting=sighting_name(sighting), why=why(state, refused, sighting))
        case ev.Called(sighting) | ev.Detailed(_, sighting):
            return sighting_name(sighting) + "."
        case ev.Withdrawn(_, sighting):
            return SAY("withdrawn", sighting=sighting_name(sighting))
        case ev.Queried(claim):
            return "" if claim.reason in FOR_THE_CALLER else query(state, claim)
        case ev.Allowed():
            return SAY("allowed")
        case ev.Disallowed(claim):
            return SAY("disallowed", players=claimants(claim.holdings))
        case ev.Won(holdings):
            shared = SAY("both" if len(holdings) == 2 else "all", players=claimants(holdings)) if holdings[1:] else ""
            return joined(shared, *(joined(_won(state, h, briefly), _new_card(h.player, move)) for h in holdings))
        case ev.TakenBack(player, card, _, returned):
            return taken_back(player, [card], [returned] if returned else [])
        case ev.Swapped(player, card):
            return joined(SAY("swapped", player=player, card=card_name(card)), _new_card(player, move))
        case ev.Refreshed() | ev.Extra():
            return refreshed(event, move)
        case ev.CardAdded(card):
            added = SAY("card-added", card=card_name(card), points=counted(after.worth(card), "point"))
            return joined(added, *_draws(after, move))
        case ev.TakenOut(cards):
            colours = {card.colour for card in cards}
            name = card_name(Card(cards[0].kind, colours.pop() if len(colours) == 1 else None))
            return joined(SAY("taken-out", cards=name), *_draws(after, move))
        case ev.Joined(player) | ev.Returned(player):
            greeting = SAY("joined" if isinstance(event, ev.Joined) else "back", player=player)
            return joined(greeting, hand(after, player) if after.seat(player).hand else "")
        case ev.SatOut(player):
            return SAY("sat-out", player=player)
        case ev.CallerChanged(caller):
            return SAY("caller", caller=caller)
        case ev.RuleChanged(rule, on):
            redealt = any(isinstance(other, ev.Drew | ev.NumberedBoxed) for other in move)
            return joined(SAY(f"rule-{'on' if on else 'off'}.{rule}"), hands(after) if redealt else "")
        case ev.Ended(arrived):
            return joined("" if arrived else SAY("last-card"), summary(after))
        case ev.HelpChanged(player, rule):
            return joined(_help(after, player, rule), hand(after, player) if move[1:] else "")
        case ev.PointsGiven(player, points):
            facts = {"points": counted(abs(points), "point"), "score": _points(after, after.scores[player])}
            return SAY("points-given" if points > 0 else "points-taken", player=player, **facts)
        case ev.Corrected(player):
            return joined(SAY("corrected"), hand(after, player))
        case ev.PackKept(path):
            return SAY("pack-kept", file=Path(path).name)
        case Length():
            return ""  # the conversation tells it, in the same words for every game
        case ev.Drew() | ev.NumberWaived() | ev.NumberedBoxed() | ev.NumberedUnboxed() | ev.ThingAdded() | Offered():
            return ""  # told as part of whatever caused them


def _help(state: State, player: str, rule: Rule) -> str:
    return SAY(f"help-{'on' if rule in state.seat(player).helps else 'off'}.{rule}", player=player)


def _won(state: State, holding: Holding, briefly: bool) -> str:
    unscored = Rule.COUNT_CARDS in state.rules or holding.card.border is None
    key = "won-plain" if unscored else "won-briefly" if briefly else "won"
    return SAY(key, player=holding.player, card=card_name(holding.card), points=counted(holding.card.points, "point"))


def _new_card(player: str, move: Sequence[ev.Event]) -> str:
    return SAY("new-card", card=drawn) if (drawn := _drawn(player, move)) else ""


def _draws(state: State, move: Sequence[ev.Event]) -> list[str]:
    return [SAY("draws", player=name, card=drawn) for name in state.players if (drawn := _drawn(name, move))]


def _drawn(player: str, move: Sequence[ev.Event]) -> str:
    cards = (event.card for event in move if isinstance(event, ev.Drew) and event.player == player)
    return listed(card_name(_as_held(player, card, move)) for card in cards)


def _as_held(player: str, card: Card, move: Sequence[ev.Event]) -> Card:
    return card.numberless if ev.NumberWaived(player, card) in move else card


def why(state: State, reason: Reason, sighting: Sighting | None) -> str:
    key = "why.oncoming-earlier" if (reason, state.road) == (Reason.ONCOMING, Road.SINGLE) else f"why.{reason}"
    plate, colour = (spelled(sighting.digits or ""), sighting.colour) if sighting else ("", "")
    return SAY(key, road=SAY(f"road.{state.road}"), plate=plate, colour=colour)


def _points(state: State, score: int) -> str:
    return counted(score, "card" if Rule.COUNT_CARDS in state.rules else "point")


def _ranked(state: State) -> list[tuple[str, int]]:
    return sorted(state.scores.items(), key=lambda entry: -entry[1])


def with_article(name: str) -> str:
    if name.endswith("s") and not name.endswith(("us", "ss")):
        return name
    return f"an {name}" if name.startswith(("a", "e", "i", "o", "u")) else f"a {name}"
