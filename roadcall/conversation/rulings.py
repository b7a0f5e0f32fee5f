"""Passing moves to the referee, and ruling on one again when it is put right, or somebody else said it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from grammars.grammar import Grammar
from grammars.meaning import Intent, Meaning
from grammars.sentences import joined
from grammars.sentences.trip import SAY
from roadcall.conversation import length
from roadcall.conversation.clock import Clock
from roadcall.conversation.doubts import plainly
from roadcall.conversation.moved import Position, put_back, with_what_moved
from roadcall.conversation.permission import Permission
from roadcall.conversation.recent import Recent
from roadcall.conversation.secrecy import Secrecy
from roadcall.rules.questions import Response, Urgency, combined
from roadcall.rules.referee import AnyReferee
from roadcall.storage.journal.saved_game import SavedGame
from roadcall.storage.store import Facts, Store, Write, net

REMEMBERED = 60
NAMED_WITHIN_S = 300.0
UNNAMED_WITHIN_S = 60.0


@dataclass(frozen=True, slots=True, eq=False)
class _Ruling:
    meanings: Sequence[Meaning]
    speaker: str | None
    mover: str | None  # whose move it was, in a game that has turns
    at: float
    after: int  # so many events of the game
    facts: Facts  # what else it changed
    response: Response
    was_due: bool


class Rulings:
    def __init__(
        self, store: Store, clock: Clock, permission: Permission, secrecy: Secrecy, grammar: Callable[[], Grammar]
    ) -> None:
        self._grammar = grammar
        self._recent: Recent[_Ruling] = Recent(clock, NAMED_WITHIN_S, REMEMBERED)
        self._store, self._clock, self._permission, self._secrecy = store, clock, permission, secrecy
        self._history: Sequence[object] = ()  # as the latest ruling left it

    def make(self, game: SavedGame, meanings: Sequence[Meaning], speaker: str | None, now: float) -> Response:
        referee, first = game.referee, meanings[0]
        wrong = self._latest(game, lambda old: first.amends and _is_amended(old, first), named=bool(first.player))
        correcting = bool(wrong and speaker != wrong.speaker)
        if objection := self._permission.to_saying(referee, meanings, speaker, correcting):
            return objection
        if wrong:
            return self._again(referee, wrong, [*wrong.meanings[: -len(meanings)], *meanings], speaker)
        return self._make(referee, meanings, speaker, now)

    def remake(self, game: SavedGame, name: str, corrector: str | None) -> tuple[Meaning | None, Response]:
        """Rule again on the last thing for which it mattered who spoke."""
        referee = game.referee
        if not (wrong := self._latest(game, lambda ruling: _may_be_from(referee, ruling, name))):
            return None, Response(SAY("voices.nothing-to-correct"))
        meanings = [_as_said_by(referee, meaning, name) for meaning in wrong.meanings]
        if meanings[0].intent is Intent.OPEN_HAND:  # anybody may hide a hand again, but only its owner opens one
            said = put_back(self._store, wrong.facts, undoable=True)
            response = self.make(game, meanings, corrector, wrong.at)
            return None, replace(response, text=joined(said, response.text))
        # Taking a ruling away, and making another, each need the right to have said it.
        for changed in (meanings, wrong.meanings):
            if objection := self._permission.to_saying(referee, changed, corrector, correcting=True):
                return None, objection
        response = self._again(referee, wrong, meanings, name)
        return wrong.meanings[0], replace(response, text=joined(SAY("voices.corrected", player=name), response.text))

    def withdraw(self, game: SavedGame, speaker: str) -> Response | None:
        """Take away this speaker's last ruling, though others have spoken since. None if there is none."""
        own = self._latest(game, lambda ruling: ruling.speaker == speaker)
        return self._again(game.referee, own, (), speaker) if own else None

    def forget(self) -> None:
        self._recent.forget()

    def _latest(self, game: SavedGame, fits: Callable[[_Ruling], bool], named: bool = False) -> _Ruling | None:
        if game.referee.history is not self._history:  # an undo, a failure to save or another game has come between
            self.forget()
        near = (old for old in self._recent.all[::-1] if named or self._clock.of(game) - old.at <= UNNAMED_WITHIN_S)
        return next(filter(fits, near), None)

    def _again(self, referee: AnyReferee, wrong: _Ruling, meanings: Sequence[Meaning], speaker: str | None) -> Response:
        """Put these meanings in the place of a ruling, and rule again on all that has been said since, as one step."""
        undone = referee.history[wrong.after :]
        if len(self._secrecy.movers(referee, undone)) > 1:  # each would have to make their move again
            return Response(SAY("secret.no-correction"))
        phrase = plainly(meanings[-1], self._grammar()) if meanings else SAY("undo", what=SAY("last-move"))
        return self._secrecy.going_back(referee, undone, phrase, partial(self._redo, referee, wrong, meanings, speaker))

    def _redo(self, referee: AnyReferee, wrong: _Ruling, meanings: Sequence[Meaning], speaker: str | None) -> Response:
        if wrong not in self._recent.all:  # forgotten while its owner was asked
            return Response(SAY("cannot"))
        later, before = self._recent.all[self._recent.all.index(wrong) + 1 :], Position.of(referee)
        was = referee.history[wrong.after : later[0].after if later else None]
        later = [old for old in later if old.meanings[0].intent not in (Intent.ASK, Intent.OPEN_HAND)]
        later = [old for old in later if not old.response.for_owner]
        self._recent.forget(len(self._recent.all) - self._recent.all.index(wrong))
        undone = referee.history[wrong.after :]
        referee.rewind(wrong.after)
        self._secrecy.shuffle(before.state)
        rewound, self._history = Position.of(referee), referee.history
        facts = net(Write(key, *old.facts[key], True) for old in (wrong, *later) for key in old.facts)
        responses = [Response(put_back(self._store, facts, undoable=True))]
        responses += [self._make(referee, meanings, speaker, wrong.at)] if meanings else []
        amends = wrong.mover and any(meaning.amends and not meaning.extends for meaning in meanings)
        refused = not (responses[-1].question or _is_a_move(referee, referee.history[wrong.after :]))
        if amends and refused and _is_a_move(referee, was):
            responses.append(self._let_stand(referee, wrong))
        for old in later:  # a move that was due then, and is not now, rested on the mistake
            allowed = not self._permission.to_saying(referee, old.meanings, old.speaker)
            if allowed and (not old.was_due or referee.expects(old.meanings[0], old.at)):
                new = self._make(referee, old.meanings, old.speaker, old.at)
                responses += [new] if new.text != old.response.text else []
        self._store.end_step(minor=any(meaning.extends for meaning in meanings))  # a call said in two halves is one
        response = combined(responses)
        said = referee.without_old_news(response.text, undone)
        return replace(response, text=with_what_moved(said, referee, before, rewound), urgency=Urgency.RULING)

    def _let_stand(self, referee: AnyReferee, ruling: _Ruling) -> Response:
        """Make a move again, since what was to take its place has been refused."""
        self._recent.forget(1)
        referee.rewind(ruling.after)
        self._make(referee, ruling.meanings, ruling.speaker, ruling.at)
        return Response(SAY("move-stands", move=referee.describe(referee.history[ruling.after :])))

    def _make(self, referee: AnyReferee, meanings: Sequence[Meaning], speaker: str | None, at: float) -> Response:
        store, before, due = self._store, referee.history, bool(referee.expects(meanings[0], at))
        responses, first, mover = [], len(store.change.writes), referee.turn and (meanings[-1].player or referee.turn)
        self._secrecy.follow(referee, meanings)
        for of_length, group in groupby(meanings, lambda meaning: meaning.intent is Intent.LENGTH):
            run = list(group)
            responses += [length.change(referee, m) for m in run] if of_length else [referee.rule_on(run, at, speaker)]
        waiting = next(filter(None, (each.for_owner for each in responses)), None)
        if waiting:
            phrase = plainly(waiting[1], self._grammar())
            responses.append(Response(question=self._secrecy.put_to_owner(referee, waiting[0], phrase, waiting[1])))
        if length.should_end(referee, at):
            responses.append(Response(referee.finish()))
        response = replace(combined(responses), for_owner=waiting)
        for name, data in response.files.items():
            store.set(f"file {name}", data.decode("latin-1"))
        store.change_settings(response.settings)
        if referee.history[: len(before)] != before:  # the referee has itself gone back, to mend a slip
            self.forget()
        else:
            facts = net(store.change.writes[first:])
            self._recent.keep(_Ruling(meanings, speaker, mover, at, len(before), facts, response, due))
        self._history = referee.history
        return response


def _is_a_move(referee: AnyReferee, events: Sequence[object]) -> bool:
    return bool(events) and not referee.is_minor(events)


def _is_amended(ruling: _Ruling, by: Meaning) -> bool:
    last = ruling.meanings[-1]
    if by.extends:
        return last.but(player=by.extends.player) == by.extends
    return last.intent == by.intent and (not ruling.mover or by.player in (None, ruling.mover))


def _as_said_by(referee: AnyReferee, meaning: Meaning, name: str) -> Meaning:
    own = referee.as_said_by(meaning.but(player=None), name)
    return own if own.player else meaning


def _may_be_from(referee: AnyReferee, ruling: _Ruling, name: str) -> bool:
    personal = any(_as_said_by(referee, meaning, name).player == name for meaning in ruling.meanings)
    return personal or (ruling.speaker not in (None, name) and ruling.response.urgency is Urgency.RULING)
