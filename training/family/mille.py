"""The family plays Mille Bornes: a turn, and all that is said round it."""

from collections.abc import Iterator

from engines.mille.cards import CURES, HAZARDS, MILES, REMEDY, SAFETIES, SAFETY, Card, box
from engines.mille.legality import Play, coup_safety, needed, plays
from engines.mille.state import Game, Phase
from grammars.meaning import Intent, Meaning
from grammars.mille.phrases import Says
from training.family.family import DRIVER, PARENT, Family
from training.family.lines import Said

NAMES = {
    "25": ("twenty-five", "25"),
    "50": ("fifty", "50"),
    "75": ("seventy-five", "75"),
    "100": ("a hundred", "a hundred", "100", "one hundred"),
    "200": ("two hundred", "200"),
    "roll": ("green light",),
    "stop": ("red light",),
    "gasoline": ("petrol",),
    "out-of-gas": ("out of petrol",),
    "flat-tire": ("puncture", "puncture", "flat tyre"),
    "spare-tire": ("spare tyre",),
    "puncture-proof": ("puncture-proof",),
}
OF_PLAYERS = ("wish", "plan", "threaten", "count", "recall", "ask-around")
OF_GROWN_UPS = ("explain", "road", "road", "fumble")


def play(family: Family) -> Iterator[Said]:
    last: Card | None = None
    while not family.car.over:
        if _game(family).table.phase is Phase.EXTENSION:
            yield Said(_turn(family), "No", Intent.NO, Meaning(Intent.NO))
            continue
        yield from _before_a_turn(family, last)
        if not family.car.over:
            move = _choose(family, player := _turn(family), last)
            yield from _take_turn(family, player, move, last)
            last = move.card if isinstance(move, Play) else None


def _game(family: Family) -> Game:
    assert family.car.referee
    game: Game = family.car.referee.state
    return game


def _turn(family: Family) -> str:
    assert family.car.referee
    return str(family.car.referee.table["turn"])


def _blanks(family: Family, card: Card, player: str) -> dict[str, str]:
    def name(card: Card) -> str:
        return family.draw.choice(NAMES.get(card, [card.replace("-", " ")]))

    table = _game(family).table
    hazards = [each for each in sorted(HAZARDS) if card in (each, REMEDY[each], SAFETY[each])]
    hazard = family.draw.choice(hazards or sorted(HAZARDS))
    return {
        "name": player,
        "rival": family.draw.choice([seat for seat in table.seats if seat != player]),
        "card": name(card),
        "miles": name(card if card in MILES else family.draw.choice(list(MILES))),
        "hazard": name(hazard),
        "cure": name(REMEDY[hazard]),
        "safety": name(SAFETY[hazard]),
        "total": str(table.car(player).miles or 25 * family.draw.randint(4, 30)),
    }


def _hand(family: Family, player: str) -> list[Card]:
    """Real cards are made up as they are needed, from those that nobody has seen."""
    game = _game(family)
    if not game.physical:
        return [card for card in game.hands[player] if card]
    unseen = game.view(player).unseen
    cards = [card for card in dict.fromkeys(box()) for _ in range(unseen[card])]
    return family.draw.sample(cards, min(9, len(cards)))


def _choose(family: Family, player: str, last: Card | None) -> Play | Card:
    """A play, or the card to throw away. Now and then a child tries a card that cannot go."""
    table, hand = _game(family).table, _hand(family, player) or [Card.ROLL]
    legal = [each for card in hand for each in plays(table, player, card)]
    if family.sometimes(0.05) and (card := family.draw.choice(hand)) in MILES:
        return Play(player, card)
    wanted = needed(table.car(player)) or (last if last in MILES else None)
    useful = [each for each in legal if each.card is wanted] or legal
    return family.draw.choice(useful) if useful and family.sometimes(0.93) else family.draw.choice(hand)


def _before_a_turn(family: Family, last: Card | None) -> Iterator[Said]:
    player, seats = _turn(family), _game(family).table.seats
    talker = family.draw.choice(seats)
    card = needed(_game(family).table.car(talker)) if family.sometimes(0.4) else None
    blanks = _blanks(family, card or family.draw.choice(box()), talker)
    moment = family.draw.choice(OF_PLAYERS + OF_GROWN_UPS)
    yield from family.remarks(blanks, (f"mille.{moment}", talker if moment in OF_PLAYERS else family.grown_up()))
    if family.sometimes(0.5):
        yield from family.between_moves()
    if family.sometimes(0.12):
        moment, about = family.draw.choice((("ask-card", "card"), ("ask-turn", "status"), ("ask-last", "last")))
        blanks = _blanks(family, last or Card.ROLL, talker)
        yield from family.says(f"mille.{moment}", family.anyone(talker), blanks, Meaning(Intent.ASK, about=about))
    if talker not in (player, PARENT) and family.sometimes(0.1):  # too soon, and they should be told so
        early = Meaning(Says.PLAY, talker, card=Card.ROLL.value)
        moment = "mille.go" if family.is_known else "mille.play-for"
        yield from family.says(moment, talker, _blanks(family, Card.ROLL, talker), early)
    if player != PARENT and family.sometimes(0.12):
        blanks = _blanks(family, Card.ROLL, player)
        yield from family.says("mille.stuck", player, blanks, Meaning(Intent.ASK, player, about="options"))


def _take_turn(family: Family, player: str, move: Play | Card, last: Card | None) -> Iterator[Said]:
    card, helper = move.card if isinstance(move, Play) else move, DRIVER if player == PARENT else PARENT
    blanks = _blanks(family, card, player)
    musing = ("drawn", player), ("ponder", player), ("advise", helper), ("hurry", family.anyone(player))
    moment, speaker = family.draw.choice(musing)
    yield from family.remarks(blanks, (f"mille.{moment}", speaker))
    if family.car.over or _turn(family) != player:
        return
    before = _game(family)
    if not isinstance(move, Play):
        unnamed = before.physical and family.sometimes(0.4)
        meant = Meaning(Says.DISCARD, player, card=None if unnamed else card.value)
        yield from family.says("mille.discard-unnamed" if unnamed else "mille.discard", player, blanks, meant)
    else:
        meant = Meaning(Says.PLAY, player, card=card.value, target=move.target)
        blanks |= {"rival": move.target} if move.target else {}
        if player != PARENT and not move.target and family.sometimes(0.08):
            yield from family.says("mille.play-for", PARENT, blanks, meant)
        else:
            yield from family.says(f"mille.{_moment_of(family, card, last)}", player, blanks, meant)
    if _game(family) is before or family.car.over:
        return
    if isinstance(move, Play) and move.target:
        yield from _after_a_hazard(family, player, move.target, blanks)
        return
    yield from family.after_a_reply()
    follower = _turn(family) if _turn(family) != player and family.sometimes(0.6) else family.anyone(player)
    moment = "mille.echo" if isinstance(move, Play) and card in MILES else "mille.remark"
    boast = [("mille.boast", player)] if isinstance(move, Play) else []
    yield from family.remarks(blanks, (moment, follower), (moment, family.anyone(player)), *boast)


def _moment_of(family: Family, card: Card, last: Card | None) -> str:
    if card in MILES:
        return "drive-too" if card is last and family.sometimes(0.5) else "drive"
    if card is Card.ROLL:
        return "go"
    return "protect" if card in SAFETIES else "cure" if card in CURES else "attack"


def _after_a_hazard(family: Family, player: str, victim: str, blanks: dict[str, str]) -> Iterator[Said]:
    blanks = blanks | {"name": victim, "rival": player}
    wail, gloat = ("mille.wail", victim), ("mille.gloat", family.anyone(victim))
    if _game(family).physical:  # with dealt cards, the next draw soon ends the chance
        yield from family.remarks(blanks, wail, gloat)
    game = _game(family)
    safety = coup_safety(game.table, victim)
    if safety and (
        game.view(victim).unseen[safety] and family.sometimes(0.4) if game.physical else safety in game.hands[victim]
    ):
        yield from family.says("mille.coup", victim, blanks, Meaning(Says.COUP, victim))
        yield from family.remarks(blanks | {"card": blanks["safety"]}, ("mille.remark", player))
    elif not game.physical:
        yield from family.remarks(blanks, wail, gloat)
