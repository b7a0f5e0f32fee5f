"""Which card some words name, and whether they claim it or say that it has just been picked up."""

from collections.abc import Sequence
from dataclasses import replace

from engines import Refusal
from engines.spotting import Border, Card, Description, Reason, Sighting, State, claimable
from engines.spotting.claims import described
from grammars import Intent, Meaning
from roadcall.decks.kinds import broad_kind

# Only these can show a colour without a number, so "black lorry" and "silver roof rack" name a border.
COLOURED_KINDS = frozenset({"car", "van"})


def description(meaning: Meaning) -> Description:
    return Description(meaning.kind, meaning.colour, meaning.digits)


def sighting(meaning: Meaning) -> Sighting:
    kind, oncoming = str(meaning.kind), meaning.side == "oncoming"
    return Sighting(kind, meaning.colour, meaning.digits, oncoming, meaning.cones, also=broad_kind(kind))


def real_card(meaning: Meaning) -> Card:
    if len(meaning.digits or "") > 1:
        raise Refusal(Reason.ONE_DIGIT)
    return Card(str(meaning.kind), meaning.colour, meaning.digits, Border(meaning.border) if meaning.border else None)


def colour_as_border(meaning: Meaning) -> Meaning:
    plain = meaning.kind == "bus" or (meaning.kind not in COLOURED_KINDS and not meaning.digits)
    if plain and not meaning.border and meaning.colour in (Border.BLACK, Border.SILVER):
        return replace(meaning, colour=None, border=meaning.colour)
    return meaning


def without_border(meaning: Meaning, state: State) -> Description:
    return description(colour_as_border(meaning) if state.physical else meaning)


def could_claim(state: State, claim: Meaning, now: float) -> set[str]:
    """The players for whom these words would win a card."""
    holdings = described(state, state.playing, description(claim))
    return {holding.player for holding in holdings if claimable(state, holding, now)}


def is_new_card(state: State, meaning: Meaning, player: str, now: float) -> bool:
    """Whether these words name a real card that the player has picked up, rather than claim one."""
    if not (state.physical and meaning.kind and player in state.players):
        return False
    if meaning.intent is not Intent.CLAIM:
        return meaning.intent is Intent.HOLDS
    winners = could_claim(state, colour_as_border(meaning), now)
    return bool(state.owed(player)) and not (player in winners if meaning.player else winners)


def declared(state: State, meanings: Sequence[Meaning], now: float) -> list[Meaning]:
    """The real cards that an utterance names, each with its player. Empty for anything else, such as a claim."""
    if not state.physical or not all(m.intent in (Intent.CLAIM, Intent.HOLDS) and m.kind for m in meanings):
        return []
    first = meanings[0]
    owing = (seat.name for seat in state.playing if state.owed(seat.name))
    player = next((m.player for m in meanings if m.player), None) or next(owing, "")
    # With no name given, a card that somebody holds is being claimed.
    held = first.intent is Intent.CLAIM and not first.player and described(state, state.playing, description(first))
    several = meanings[1:] and player in state.players and state.owed(player)
    if several or (is_new_card(state, first, player, now) and not held):
        return [replace(meaning, player=meaning.player or player) for meaning in meanings]
    return []
