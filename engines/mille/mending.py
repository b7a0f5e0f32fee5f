"""Bringing the game back in line with a table of real cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engines.mille import events as ev
from engines.mille.cards import HAZARDS, SAFETY, Card
from engines.mille.legality import Discard, Play, Reason
from engines.mille.rules import Events, following, judge, judge_table, replay, turn_of
from engines.mille.state import Game, Phase
from engines.refusal import Refusal

SHORTEST_CARD = 25


@dataclass(frozen=True, slots=True)
class Correction:
    kept: int  # so many events stand, and `events` take the place of the rest
    events: Events
    slip: ev.CardPlayed
    void: tuple[ev.CardPlayed, ...]  # later plays that can no longer stand


def unannounced(game: Game, move: Play | Discard) -> Events:
    """A turn that was taken without a word. Whoever is on turn now still is."""
    began = turn_of(game, move.player)
    played = judge(replay([began], game), move)
    after = replay([began, played], game)
    sequel = following(after, played) if _arrives(after, played) else (turn_of(after, game.table.turn),)
    return (began, played, *sequel)


def set_miles(game: Game, player: str, miles: int) -> Events:
    if miles % SHORTEST_CARD or not 0 <= miles < game.table.trip:
        raise Refusal(Reason.NO_SUCH_MILES, trip=game.table.trip)
    return (ev.MilesSet(player, miles),)


def correct(
    history: Sequence[ev.Event], player: str | None, was: Card | None, card: Card, target: str | None
) -> Correction:
    """Play the latest round again, with `card` in the place of the last play that fits `player` and `was`.

    A later play that the table no longer allows becomes a discard, so that turns and draws stay as they were.
    """
    plays = [(at, event) for at, event in enumerate(history) if isinstance(event, ev.CardPlayed)]
    last = plays[-1][0] if plays else 0
    dealt = max((at for at, event in enumerate(history[:last]) if isinstance(event, ev.Dealt)), default=0)
    fitting = [
        (at, each) for at, each in plays if at > dealt and player in (None, each.player) and was in (None, each.card)
    ]
    if not fitting:
        raise Refusal(Reason.NOT_PLAYED if was else Reason.NOTHING_PLAYED, card=was)
    kept, slip = fitting[-1]
    game = replay(history[:kept])
    target = target or (slip.target if isinstance(slip, ev.Attacked) and card in HAZARDS else None)
    discarded = isinstance(slip, ev.Discarded) and slip.card
    move = Discard(slip.player, card) if discarded else Play(slip.player, card, target)
    played = judge(replace(game, table=replace(game.table, phase=Phase.PLAY, turn=slip.player)), move)
    events: list[ev.Event] = []
    void: list[ev.CardPlayed] = []
    for at, old in enumerate(history[kept:], kept):
        if not isinstance(old, ev.CardPlayed):
            events.append(old)
            game = ev.apply(game, old)
            continue
        if at > kept:
            played = _again(game, old)
            void += [old] if type(played) is not type(old) else []
        events.append(played)
        game, rest = ev.apply(game, played), history[at + 1 :]
        arrived = bool(rest) and isinstance(rest[0], ev.ExtensionOffered | ev.RoundScored)
        ends_differently = _arrives(game, played) and not arrived
        scored = any(isinstance(event, ev.RoundScored) for event in rest)
        if ends_differently or (at == last and (at == kept or arrived or scored)):
            void += [event for event in rest if isinstance(event, ev.Drove | ev.Remedied | ev.Attacked | ev.Protected)]
            unrelated = [event for event in rest if isinstance(event, ev.Arranged)]
            events += [*unrelated, *following(replay(unrelated, game), played)]
            break
    return Correction(kept, tuple(events), slip, tuple(void))


def _again(game: Game, old: ev.CardPlayed) -> ev.CardPlayed:
    table = game.table
    if isinstance(old, ev.Discarded):
        return old
    try:
        new = judge_table(table, Play(old.player, old.card, old.target if isinstance(old, ev.Attacked) else None))
    except Refusal:
        return ev.Discarded(old.player, old.card)
    blocks = table.may_coup and table.last_hazard and SAFETY[table.last_hazard] is old.card
    if isinstance(old, ev.Protected) and isinstance(new, ev.Protected) and old.coup and blocks:
        return replace(new, coup=True, stalled=old.stalled)
    return new


def _arrives(game: Game, played: ev.CardPlayed) -> bool:
    return isinstance(played, ev.Drove) and game.table.car(played.player).miles >= game.table.trip
