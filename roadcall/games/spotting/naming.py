"""Which card some words name, and whether they claim it or say that it has just been picked up."""

from collections.abc import Sequence

from engines.refusal import Refusal
from engines.spotting.cards import Border, Card, Description, Sighting
from engines.spotting.claims import claimable, described
from engines.spotting.state import Holding, Reason, State
from grammars.meaning import Meaning
from grammars.spotting.phrases import Says
from roadcall.games.spotting.decks.kinds import broad_kind

# Only these can show a colour without a number, so "black lorry" and "silver roof rack" name a border.
COLOURED_KINDS = frozenset({"car", "van"})


def naming(intent: str, holding: Holding) -> Meaning:
    kind, colour, digit = holding.card.face
    return Meaning(intent, holding.player, kind=kind, colour=colour, digits=digit)


def description(meaning: Meaning) -> Description:
    return Description(meaning.get("kind"), meaning.get("colour"), meaning.get("digits"))


def sighting(meaning: Meaning) -> Sighting:
    kind, colour, digits, side, cones = map(meaning.get, ("kind", "colour", "digits", "side", "cones"))
    return Sighting(kind, colour, digits, side == "oncoming", cones, broad_kind(kind))


def real_card(meaning: Meaning) -> Card:
    meaning = colour_as_border(meaning)
    said, border = description(meaning), meaning.get("border")
    if len(said.digits or "") > 1:
        raise Refusal(Reason.ONE_DIGIT)
    return Card(str(said.kind), said.colour, said.digits, Border(border) if border else None)


def colour_as_border(meaning: Meaning) -> Meaning:
    plain = meaning.get("kind") == "bus" or (meaning.get("kind") not in COLOURED_KINDS and not meaning.get("digits"))
    if plain and not meaning.get("border") and meaning.get("colour") in (Border.BLACK, Border.SILVER):
        return meaning.but(colour=None, border=meaning.get("colour"))
    return meaning


def could_claim(state: State, claim: Meaning, now: float) -> set[str]:
    """The players for whom these words would win a card."""
    holdings = described(state, state.playing, description(claim))
    return {holding.player for holding in holdings if claimable(state, holding, now)}


def is_new_card(state: State, meaning: Meaning, player: str, now: float) -> bool:
    """Whether these words name a real card that the player has picked up, rather than claim one."""
    if not (state.physical and meaning.get("kind") and player in state.players):
        return False
    if meaning.intent != Says.CLAIM:
        return meaning.intent == Says.HOLDS
    winners = could_claim(state, colour_as_border(meaning), now)
    return bool(state.owed(player)) and not (player in winners if meaning.player else winners)


def declared(state: State, meanings: Sequence[Meaning], now: float) -> list[Meaning]:
    """The real cards that an utterance names, each with its player. Empty for anything else, such as a claim."""
    if not state.physical or not all(m.intent in (Says.CLAIM, Says.HOLDS) and m.get("kind") for m in meanings):
        return []
    first = meanings[0]
    player = next((m.player for m in meanings if m.player), None) or next(iter(state.owing), "")
    # With no name given, a card that somebody holds is being claimed.
    held = first.intent == Says.CLAIM and not first.player and described(state, state.playing, description(first))
    several = meanings[1:] and player in state.players and state.owed(player)
    if several or (is_new_card(state, first, player, now) and not held):
        return [meaning.but(player=meaning.player or player) for meaning in meanings]
    return []
