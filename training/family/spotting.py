"""The family plays spotting: something passes, and all that is said of it."""

import random
from collections.abc import Iterator
from dataclasses import replace

from engines.spotting.cards import Card, Fit, Sighting, fit
from engines.spotting.state import State
from grammars.meaning import Intent, Meaning
from grammars.spotting.phrases import COLOURS, Says
from grammars.spotting.sentences import kind_name
from training.family.family import DRIVER, PARENT, Family
from training.family.lines import Said

KINDS = (
    "caravan",
    "campervan",
    "tanker",
    "motorbike",
    "lorry",
    "roadworks",
    "petrol-station",
    "roof-rack",
    "emergency",
)
SEEN_AS = {"emergency": ("ambulance", "police car", "fire engine"), "lorry": ("lorry", "lorry", "truck")}
PLURALS = {"lorry": "lorries", "bus": "buses", "roadworks": "roadworks"}
DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
OF_CHILDREN = ("wish", "wish", "recite", "moan", "squabble", "what-if")
OF_ANYONE = ("look-out", "none-about", "recall", "ask-around", "traffic", "explain", "what-if")


def play(family: Family) -> Iterator[Said]:
    yield from _name_cards(family)
    for child in family.children:
        yield from family.remarks(_blanks(family, _card_of(family, child), child), ("spotting.dealt", child))
    while not family.car.over:
        yield from _idle(family)
        yield from family.between_moves()
        yield from family.draw.choices((_win, _pass_by, _near_miss, _spot, _argue), (5, 3, 1, 3, 2))[0](family)
        yield from _name_cards(family)


def varied_pack(draw: random.Random) -> tuple[str, ...]:
    """The usual pack is mostly cars, and people talk more of the rest."""
    cards = [*map(kind_name, KINDS), "red car 7", "white van 2", "blue car 1", "grey car 6", "bus 6"]
    return tuple(draw.choices(cards, k=60))


def _state(family: Family) -> State:
    assert family.car.referee
    state: State = family.car.referee.state
    return state


def _card_of(family: Family, child: str) -> Card:
    return family.draw.choice(_state(family).seat(child).cards or [Card("caravan")])


def _blanks(family: Family, card: Card, child: str, plate: str = "") -> dict[str, str]:
    thing = family.draw.choice(SEEN_AS.get(card.kind, [kind_name(card.kind)]))
    details = {"colour": card.colour, "digit": card.digit and family.draw.choice((card.digit, DIGITS[int(card.digit)]))}
    other = family.draw.choice([kind for kind in KINDS if kind != card.kind and kind not in _open_kinds(family)])
    plate = plate and family.draw.choice((f", plate {plate}", f", {plate}", f" {plate}", f", {plate} plate"))
    return {key: value for key, value in details.items() if value} | {
        "name": child,
        "thing": thing,
        "things": PLURALS.get(thing, f"{thing}s"),
        "card": " ".join(filter(None, (card.colour, thing, details["digit"]))),
        "call": " ".join(filter(None, (card.colour, thing))) + plate,
        "other": kind_name(other),
    }


def _open_kinds(family: Family) -> set[str]:
    state = _state(family)
    return {call.sighting.kind for call in state.calls[-4:] if state.is_open(call, family.car.now)}


def _call(family: Family, moment: str, speaker: str, card: Card, child: str, plate: str = "") -> Iterator[Said]:
    """Only a line that gives the whole call is any use for a card with a number."""
    blanks = _blanks(family, card, child, plate)
    meant = Meaning(Says.SIGHTING, kind=card.kind, colour=card.colour, digits=plate or None)
    yield from family.says(moment, speaker, blanks | ({"thing": blanks["call"]} if card.colour or plate else {}), meant)


def _announce(family: Family, card: Card, child: str, plate: str) -> Iterator[Said]:
    moment = "spotting.call-breaking-off" if family.sometimes(0.25) else "spotting.call"
    yield from _call(family, moment, PARENT, card, child, plate)


def _plate(family: Family, digit: str | None) -> str:
    return family.draw.choice((digit, f"{family.draw.choice('1267')}{digit}")) if digit else ""


def _holders(family: Family) -> list[tuple[str, Card]]:
    """Who could win the last call, and with which card."""
    state = _state(family)
    return [
        (seat.name, held.card)
        for call in state.calls[-1:]
        for seat in state.playing
        for held in seat.hand
        if fit(held.card, call.sighting) is Fit.MATCH and held.since <= call.number and seat.name not in call.winners
        if state.is_open(call, family.car.now + 6) and not call.refused
    ]


def _idle(family: Family) -> Iterator[Said]:
    for _ in range(2):
        child = family.child()
        blanks = _blanks(family, _card_of(family, child), child)
        moment = family.draw.choice(OF_CHILDREN + OF_ANYONE)
        speaker = child if moment in OF_CHILDREN else family.grown_up() if moment == "explain" else family.anyone(child)
        yield from family.remarks(blanks, (f"spotting.{moment}", speaker))
    if family.sometimes(0.06):
        yield from family.says("spotting.ask-cards", child, blanks, Meaning(Intent.ASK, child, about="hand"))


def _pass_by(family: Family) -> Iterator[Said]:
    """Something that nobody holds."""
    car = Card(family.draw.choice(("car", "car", "van")), family.draw.choice(COLOURS), family.draw.choice("3458"))
    card, child = car if family.sometimes(0.3) else Card(family.draw.choice(KINDS)), family.child()
    held = (each for seat in _state(family).seats for each in seat.cards)
    if any(fit(each, Sighting(*card.face)) is Fit.MATCH for each in held):
        return
    yield from _announce(family, card, child, _plate(family, card.digit))
    yield from family.after_a_reply()
    blanks = _blanks(family, card, child)
    if own := [each for each in _state(family).seat(child).cards if each.kind != card.kind]:
        blanks["other"] = kind_name(family.draw.choice(own).kind)
    yield from family.remarks(blanks, ("spotting.not-mine", child), ("spotting.wonder", family.anyone(PARENT)))
    if not card.digit and family.sometimes(0.2):
        yield from _call(family, "spotting.call-another", PARENT, card, child)


def _near_miss(family: Family) -> Iterator[Said]:
    card = _card_of(family, child := family.child())
    if card.digit:
        yield from _announce(family, card, child, family.draw.choice(("3", "58", "44", "9")))
        if family.sometimes(0.3):  # a claim that is wrong should be told why
            yield from family.says("spotting.claim", child, _blanks(family, card, child), Meaning(Says.CLAIM, child))
        yield from family.remarks(_blanks(family, card, child), ("spotting.near-miss", child))


def _win(family: Family) -> Iterator[Said]:
    card = _card_of(family, child := family.child())
    yield from _announce(family, card, child, _plate(family, card.digit))
    blanks, claim = _blanks(family, card, child), Meaning(Says.CLAIM, child)
    moment = family.draw.choices(("claim", "claim-by-name", "claim-prompted", "claim-for", ""), (5, 3, 2, 1, 1))[0]
    if moment == "claim-prompted":
        yield from family.says("spotting.nudge", DRIVER, blanks)
        yield from family.remarks(blanks, ("spotting.nudge", DRIVER), ("any.agree", child))
    elif family.sometimes(0.2) and len(dict(_holders(family))) == 1:
        yield from family.remarks(blanks, ("spotting.not-mine", family.child(child)))
    if not moment or (child, card) not in _holders(family):
        return
    before = _state(family).seat(child)
    yield from family.says(
        f"spotting.{moment}", family.anyone(child) if moment == "claim-for" else child, blanks, claim
    )
    if _state(family).seat(child).bank == before.bank or family.car.over:
        return
    for second, _ in _holders(family)[:1]:
        yield from family.says("spotting.claim-too", second, blanks | {"rival": child}, Meaning(Says.CLAIM, second))
        return
    if family.sometimes(0.12):
        yield from family.says("spotting.overrule", PARENT, blanks, Meaning(Says.TAKE_BACK, child))
        yield from family.remarks(blanks, ("spotting.ruled", child), ("spotting.ruled", family.anyone(child)))
        return
    yield from _celebrate(family, child, blanks)


def _celebrate(family: Family, child: str, blanks: dict[str, str]) -> Iterator[Said]:
    yield from family.after_a_reply()
    cheers = ("spotting.cheer", child), ("spotting.envy", family.child(child)), ("spotting.praise", family.grown_up())
    yield from family.remarks(blanks, *family.draw.sample(cheers, family.draw.randint(0, 2)))
    if (hand := _state(family).seat(child).hand) and not _state(family).physical:
        yield from family.remarks(_blanks(family, hand[-1].card, child), ("spotting.new-card", child))
    yield from family.remarks(blanks, *family.draw.sample(cheers, 1))


def _spot(family: Family) -> Iterator[Said]:
    """A child sees it first. Roadcall asks the caller, if it knows that the voice is not hers."""
    card = _card_of(family, child := family.child())
    if card.kind in _open_kinds(family):
        return
    blanks = _blanks(family, card, child)
    if not card.colour and family.sometimes(0.5):
        yield from _call(family, "spotting.spot", child, card, child)
    else:
        claim = Meaning(Says.CLAIM, child, kind=card.kind, colour=card.colour, digits=card.digit)
        yield Said(child, f"Roadcall, {child} has a {blanks['card']}", Says.CLAIM, claim)
    waiting = ("spotting.plead", child), ("spotting.object", family.child(child)), ("spotting.hesitate", PARENT)
    if family.car.question and family.car.question.who == PARENT:
        yield from family.remarks(blanks, *waiting)
    if family.car.question and family.car.question.who == PARENT:
        ruling = family.draw.choice((Says.ALLOW, Says.DISALLOW))
        yield from family.says(f"spotting.{ruling}", PARENT, blanks, Meaning(ruling, child, kind=card.kind))
        yield from family.remarks(blanks, ("spotting.ruled", child), ("spotting.ruled", family.anyone(child)))


def _argue(family: Family) -> Iterator[Said]:
    """About something that happened a while ago."""
    state, now, child = _state(family), family.car.now, family.child()
    won = [win.held.card for win in state.seat(child).bank if 25 < now - win.at < 280]
    called = {call.sighting.kind for call in state.calls if 25 < now - call.at < 280 and not call.winners}
    missed = [card for card in state.seat(child).cards if card.kind in called and not card.digit]
    for cards, moment, ruling in ((missed, "give-earlier", Says.ALLOW), (won, "take-earlier", Says.TAKE_BACK)):
        if not cards or (card := cards[-1]).kind in _open_kinds(family):
            continue
        blanks = _blanks(family, card, child)
        yield from family.remarks(blanks, ("spotting.squabble", child), ("spotting.squabble", family.child(child)))
        if family.sometimes(0.5):
            yield from family.says("spotting.ask-why", family.anyone(), blanks, Meaning(Intent.ASK, about="why"))
        if family.sometimes(0.8):
            yield from family.says(f"spotting.{moment}", PARENT, blanks, Meaning(ruling, child, kind=card.kind))
            yield from family.remarks(blanks, ("spotting.ruled", child))
        return


def _name_cards(family: Family) -> Iterator[Said]:
    """With a real pack. A card that Roadcall has missed is named again, at most once."""
    for _ in range(sum(map(_state(family).owed, family.children)) + 1):
        state = _state(family)
        owing = sorted(filter(state.owed, family.children), key=lambda name: not state.seat(name).bank)
        for child in owing[:1]:
            card = replace(family.draw.choice(state.deck), border=None)
            meant = Meaning(Says.HOLDS, child, kind=card.kind, colour=card.colour, digits=card.digit)
            yield from family.says("spotting.name-card", child, _blanks(family, card, child), meant)
