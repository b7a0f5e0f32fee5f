"""Putting right what Roadcall missed or misheard, at a table of real cards."""

from collections.abc import Sequence
from dataclasses import replace

from engines.mille import events as ev
from engines.mille import mending
from engines.mille.cards import Card
from engines.mille.events import Event
from engines.mille.legality import Discard, Play
from engines.mille.state import Game, Phase
from grammars.meaning import Meaning
from grammars.mille import sentences as words
from grammars.sentences import listed
from roadcall.games.mille.advice import card_in
from roadcall.games.mille.step import Declined, Step
from roadcall.rules.questions import Question, yes_or_no

MOST_NAMED = 4  # of the plays that a correction would undo
HEAD_START_MILES = 100


def missed_play(step: Step, meaning: Meaning) -> None:
    card = card_in(meaning)
    if step.game.table.phase is not Phase.PLAY:
        step.release()
    player = step.seated(meaning.player or step.game.table.turn)
    if step.game.over:
        return
    move = Play(player, card, meaning.get("target")) if card and meaning.about == "missed" else Discard(player, card)
    if player != step.game.table.turn:
        _check_real(step)
        began, *rest = mending.unannounced(step.game, move)
        step.take_as_read([began])
        step.said.append(step.say("mend.missed", player=player))
        step.happen(rest)
    elif isinstance(move, Play):
        step.play(move.card, player, move.target)
    else:
        step.discard(card, player)


def miles(step: Step, player: str, total: int) -> None:
    """With dealt cards Roadcall cannot be out, so it only says where the car is."""
    car = step.game.table.car(step.seated(player))
    if car.miles == total or not step.game.physical:
        raise Declined(words.position(car))
    step.happen(mending.set_miles(step.game, player, total))


def head_start(step: Step, player: str, extra: int | None) -> None:
    car = step.game.table.car(step.seated(player))
    step.happen(mending.set_miles(step.game, player, car.miles + (extra or HEAD_START_MILES)))


def correction(step: Step, history: Sequence[Event], meaning: Meaning) -> mending.Correction:
    _check_real(step)
    was = Card(str(meaning.get("was")[0])) if meaning.get("was") else None
    return mending.correct(history, meaning.player, was, Card(str(meaning.get("card"))), meaning.get("target"))


def check_first(mend: mending.Correction, meaning: Meaning) -> Question | None:
    """The meaning comes back with `on` set, once the family has agreed to lose the later plays."""
    if meaning.on or not mend.void:
        return None
    named = [words.BOOK("undid.move", player=each.player, card=words.name(Card(str(each.card)))) for each in mend.void]
    more = [words.BOOK("mend.more", count=len(named) - MOST_NAMED)] if named[MOST_NAMED:] else []
    wording = words.BOOK("mend.would-void", plays=listed([*named[:MOST_NAMED], *more]))
    return replace(yes_or_no(wording, meaning.but(on=True)), short=words.BOOK("mend.would-void-short"))


def remake(step: Step, before: Game, mend: mending.Correction) -> None:
    """`step` stands just before the slip. Only what comes after the last card is told as it happens."""
    last = max(at for at, event in enumerate(mend.events) if isinstance(event, ev.CardPlayed))
    ending = next((at for at, event in enumerate(mend.events) if at > last and isinstance(event, ev.RoundScored)), None)
    step.take_as_read(mend.events[:ending])
    table, slip, played = step.game.table, mend.slip, mend.events[0]
    assert isinstance(played, ev.CardPlayed) and played.card
    changed = [car for car in table.cars if slip.player in car.crew or car not in before.table.cars]
    step.said += [step.say("mend.slip", player=slip.player, card=words.a(played.card)), *map(words.position, changed)]
    if ending is None:
        step.said.append(step.say.prompt(step.game))
    else:
        step.happen(mend.events[ending:])


def _check_real(step: Step) -> None:
    if not step.game.physical:
        raise Declined(step.say("refused.i-hold-the-cards"))
