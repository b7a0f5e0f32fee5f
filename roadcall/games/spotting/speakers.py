"""What changes in spotting when it is known who spoke."""

from collections.abc import Callable, Sequence

from engines.spotting.state import Call, Rule, State
from grammars.meaning import Expecting, Intent, Meaning
from grammars.sentences import joined
from grammars.spotting import sentences as words
from grammars.spotting.phrases import Says
from roadcall.rules.questions import Question, Step, never_mind


def as_said_by(state: State, meaning: Meaning, speaker: str) -> Meaning:
    playing = speaker in state.players
    match meaning.intent:
        case _ if meaning.player:
            return meaning
        case Says.SIGHTING if playing and state.owed(speaker) and (speaker != state.caller or state.alone):
            return meaning.but(intent=Says.HOLDS, player=speaker)
        case Says.CLAIM | Says.HOLDS:
            # A grown-up may read out the real card that a child has been asked for.
            mine = playing or not any(map(state.owed, state.players))
        case Says.SWAP | Says.MEND:
            mine = playing and speaker != state.caller
        case _:
            mine = meaning.intent is Intent.OPEN_HAND or (playing and meaning.about in ("hand", "options", "missing"))
    return meaning.but(player=speaker) if mine else meaning


def only_spots(state: State, speaker: str) -> bool:
    return state.caller not in (None, speaker) and Rule.ANYONE_CALLS not in state.rules


def about_spot(state: Callable[[], State], call: Call, meaning: Meaning, player: str) -> Question:
    """Put a player's call to the caller. A claim on it brings a question of its own, which takes this one's place."""

    def takes(answer: Meaning) -> Sequence[Step] | None:
        if answer.player or answer.get("kind") not in (None, meaning.get("kind")):
            return None
        if answer.intent in (Intent.NO, Says.DISALLOW):
            return [never_mind]
        return [meaning] if answer.intent in (Intent.YES, Says.ALLOW) else None

    def still_open() -> bool:
        later = (each for each in state().calls if each.number > call.number)
        claimed = any(claim.call == call.number for claim in state().claims)
        return call in state().calls and not (claimed or any(each.sighting.is_a(call.sighting.kind) for each in later))

    caller, facts = state().caller, {"player": player, "sighting": words.sighting_name(call.sighting)}
    wording, short = (
        joined(words.SAY(key, caller=caller, **facts)) for key in ("query.spotted", "query-again.spotted")
    )
    buttons = tuple(f"{verb} {player}'s {facts['sighting']}" for verb in ("Allow", "Disallow"))
    return Question(
        wording, Expecting.YES_NO, takes, short, caller, about=call.number, still_open=still_open, buttons=buttons
    )
