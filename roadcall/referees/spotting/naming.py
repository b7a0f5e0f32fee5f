"""Which card some words name, and whether they claim it or say that it has just been picked up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engines.spotting import Border, Description, State, claimable
from engines.spotting.claims import described
from grammars import Expecting, Intent, Meaning

# Only these can show a colour without a number, so "black lorry" and "silver roof rack" name a border.
COLOURED_KINDS = frozenset({"car", "van"})


@dataclass(frozen=True, slots=True)
class Question:
    expecting: Expecting
    at: float
    player: str | None = None
    completes: Meaning | None = None  # what to try again with the answer filled in


def description(meaning: Meaning) -> Description:
    return Description(meaning.kind, meaning.colour, meaning.digits)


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


def declared(state: State, meanings: Sequence[Meaning], question: Question | None, now: float) -> list[Meaning]:
    """The real cards that an utterance names, each with its player. Empty for anything else, such as a claim."""
    if not state.physical or not all(m.intent in (Intent.CLAIM, Intent.HOLDS) and m.kind for m in meanings):
        return []
    asked = (question and question.player) or next((s.name for s in state.playing if state.owed(s.name)), None)
    first = meanings[0]
    player = first.player or asked
    if player is None or player not in state.players:
        return []
    if first.intent is Intent.CLAIM:
        seats = [seat for seat in state.playing if first.player in (None, seat.name)]
        holdings = described(state, seats, without_border(first, state))
        winning = any(claimable(state, holding, now) for holding in holdings)
        if not state.owed(player) or (winning and len(meanings) == 1):
            return []
        # With no name given, and no question put to anyone, a card that somebody holds is being claimed.
        if holdings and not first.player and not question and len(meanings) == 1:
            return []
    return [replace(meaning, player=meaning.player or player) for meaning in meanings]
