"""Taking back the game's last step ("undo") or the last line ("not you"), and saying all that has moved."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from engines.length import Length
from grammars.meaning import Intent, Meaning
from grammars.sentences import counted, joined
from grammars.sentences.trip import SAY
from roadcall.conversation import length
from roadcall.conversation.clock import Clock
from roadcall.conversation.moved import Position, put_back, with_what_moved
from roadcall.conversation.permission import Permission
from roadcall.conversation.recent import Recent
from roadcall.conversation.rulings import Rulings
from roadcall.conversation.secrecy import Secrecy
from roadcall.conversation.trip import Trip
from roadcall.rules.questions import Response, yes_or_no
from roadcall.rules.referee import AnyReferee, shared
from roadcall.storage.journal.saved_game import SavedGame, Step
from roadcall.storage.store import Change, Facts, net

MOST_UNDONE = 20  # in one breath
WITHDRAWN_WITHIN_S = 30.0


class _Line(NamedTuple):
    change: Change
    followed_by: list[Change]  # what the passing of time has changed since


class TakingBack:
    def __init__(self, trip: Trip, clock: Clock, permission: Permission, rulings: Rulings, secrecy: Secrecy) -> None:
        self._store, self._trip, self._clock, self._secrecy = trip.store, trip, clock, secrecy
        self._permission, self._rulings = permission, rulings
        self._line: Recent[_Line] = Recent(clock, WITHDRAWN_WITHIN_S)
        self._withdrawal: Change | None = None

    def note(self, change: Change, asked: bool) -> None:
        """A change has been saved. One that nobody `asked` for stands or falls with the line before it."""
        if change is self._withdrawal:  # a second "not you" must not bring the line back
            self.forget()
        elif asked:
            self._line.keep(_Line(change, []))
        elif line := self._line.latest:
            line.followed_by.append(change)

    def forget(self) -> None:
        self._line.forget()

    @property
    def changed_a_setting(self) -> bool:
        """Whether the last line did."""
        line = self._line.latest
        return bool(line and any(each.undoable and each.key.startswith("setting ") for each in line.change.writes))

    def next_undone(self) -> str:
        """A few words for what "undo" would take back. Empty at the deal."""
        step, game = self._store.last_step(), self._store.game
        return _name(game.referee, step) if step and game else ""

    def undo(self, count: int, speaker: str | None) -> Response:
        """Take back the last step, or so many moves. Only the earliest is named."""
        store, game = self._store, self._store.game
        assert game
        store.end_step()
        moves = _moves(game.steps[1:])[-min(count, MOST_UNDONE) :]
        steps = moves if count > 1 else [step for step in [store.last_step()] if step]
        if not steps:
            return Response(SAY("nothing-to-undo"), remind=True)
        step, referee = steps[0], game.referee
        earlier = game.steps[game.place_of(step) - 1]
        what = SAY("undo", what=counted(len(steps), "move") if count > 1 else _name(referee, step))
        makers = {each.by for each in steps if each.is_a_move}
        again = Meaning(Intent.UNDO, count=count if count > 1 else None)
        if objection := self._permission.to_reversing(referee, makers, earlier.scores, speaker, what, again):
            return objection
        undone = _events(game.steps[game.place_of(step) :]) if step.is_a_move and not step.lineup else []
        said = SAY("went-back", moves=counted(len(steps), "move")) if count > 1 else ""
        return self._secrecy.going_back(referee, undone, what, partial(self._drop, game, step, said))

    def _drop(self, game: SavedGame, step: Step, said: str) -> Response:
        referee, before, history = game.referee, Position.of(game.referee), game.referee.history
        facts = self._store.drop(step)
        if "game" in facts or not step.is_a_move:
            said = SAY("undone")
        elif step.replaced:
            said = joined(said, SAY("correction-undone"))
        elif isinstance(step.events[0], Length):
            said = joined(said, SAY("undone"), length.what_is_left(referee) or SAY("length.none"))
        else:
            said = joined(said, referee.rewound(history[len(referee.history) :]))
        return Response(self._account(said, game, before, facts), remind=True)

    def undo_named(self, named: Sequence[str], speaker: str | None) -> Response:
        """Undo the move that these cards and players are in. Later moves go with it, so it asks first."""
        game = self._store.game
        assert game
        moves = _moves(game.steps[1:])[::-1][:MOST_UNDONE]
        back = next((count for count, step in enumerate(moves, 1) if game.referee.is_about(step.events, named)), 0)
        if back == 1 or not moves:
            return self.undo(1, speaker)
        wording = SAY("undo-since" if back else "undo-instead", moves=counted(back, "move"), what=self.next_undone())
        return Response(question=yes_or_no(wording, partial(self.undo, back or 1, speaker)))

    def withdraw(self, speaker: str | None) -> Response:
        """Take back all that the last line changed. Somebody who may not do that takes back their own last line."""
        line, game = self._line.latest, self._store.game
        self._withdrawal = self._store.change
        if line is None:
            return Response(SAY("sorry"))
        if game and (steps := line.change.steps.get(game.id)) and _moves(steps) != _moves(game.steps):
            what, agreed = SAY("undo", what=self.next_undone()), partial(self._reverse, line)
            objection = self._permission.to_reversing(
                game.referee, {line.change.by}, steps[-1].scores, speaker, what, agreed
            )
            if objection:
                own = self._rulings.withdraw(game, str(speaker))
                return replace(own, text=joined(SAY("sorry"), own.text)) if own else objection
            kept = shared(steps, game.steps)
            undone = _events((*game.steps[kept:], *steps[kept:]))  # taking back an undo makes its move again
            return self._secrecy.going_back(game.referee, undone, what, agreed)
        return self._reverse(line)

    def _reverse(self, line: _Line) -> Response:
        store, game, self._withdrawal = self._store, self._store.game, self._store.change
        before, history = (Position.of(game.referee), game.referee.history) if game else (None, ())
        changes = [line.change, *line.followed_by]
        for change in reversed(changes):
            store.go_back(change)
        self._rulings.forget()
        facts, said = net(write for change in changes for write in change.writes), SAY("sorry")
        if game is None or before is None:
            return Response(joined(said, put_back(store, facts), _settings(facts)))
        if game.steps and "game" not in facts and (kept := shared(history, game.referee.history)) < len(history):
            said = joined(said, game.referee.rewound(history[kept:]) if kept == len(game.referee.history) else "")
        elif game.steps and "game" not in facts and game.referee.history != history:
            said = joined(said, SAY("adjust.undone"))
        return Response(self._account(said, game, before, facts), remind=bool(facts.get("lobby")))

    def _account(self, said: str, game: SavedGame, before: Position, facts: Facts) -> str:
        """The game's steps have been put back. Put back the facts too, and say how things stand."""
        store, referee = self._store, game.referee
        said = joined(said, put_back(store, facts), _settings(facts))
        if store.game is not game:
            return joined(said, self._trip.welcome() if store.game else "")
        if referee.state is before.state:
            return said
        if not referee.over:
            store.set("arrived", False, undoable=False)
        said = with_what_moved(said, referee, before)
        if self._secrecy.shuffle(before.state):
            store.end_step(minor=True)
            said = joined(said, SAY("secret.shuffled"))
        if length.should_end(referee, self._clock.of(game)):
            length.lift(referee, points_too=referee.scores == before.scores)
            store.end_step(minor=True)
            said = joined(said, "" if referee.is_at_limit else SAY("length.lifted"))
        following = referee.standing() if referee.over else referee.prompt()
        return said if following in said else joined(said, following)


def _moves(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if step.is_a_move and not step.minor]


def _events(steps: Sequence[Step]) -> list[object]:
    return [event for step in steps for event in (*step.replaced, *step.events)]


def _settings(facts: Facts) -> str:
    return SAY("adjust.undone") if any(key.startswith("setting ") for key in facts) else ""


def _name(referee: AnyReferee, step: Step) -> str:
    if "game" in step.facts:
        return SAY("change-of-game")
    if step.replaced:
        return SAY("correction")
    if step.events:
        return SAY("length.name") if isinstance(step.events[0], Length) else referee.describe(step.events)
    hands = [is_secret for key, (_, is_secret) in step.facts.items() if key.startswith("secret ")]
    return SAY("hiding-a-hand" if hands[0] else "opening-a-hand") if hands else SAY("setting")
