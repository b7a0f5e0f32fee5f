"""All that follows from one utterance, up to the next thing that a person must decide."""

from collections.abc import Iterable
from itertools import chain

from engines.mille import rules
from engines.mille.bots.player import Level, choose, least_useful
from engines.mille.cards import Card
from engines.mille.events import CoachingChanged, Event, LevelChanged, PointsGiven, Protected, TurnBegan
from engines.mille.legality import Coup, Discard, Extend, Pass, Play, Reason, coup_safety
from engines.mille.state import Game, Phase, Rule
from engines.refusal import Refusal
from grammars.meaning import COMPUTER
from grammars.mille.narrator import Narrator
from grammars.sentences import joined
from roadcall.games.mille.advice import Adviser
from roadcall.games.mille.coach import Coach
from roadcall.games.mille.opening import levels
from roadcall.rules.referee import Referee


class Declined(Exception):
    """The rest of the utterance is dropped, and this is said."""


class NeedsOwner(Exception):
    """The move is for a secret hand, and nothing shows that its owner made it."""

    def __init__(self, owner: str) -> None:
        self.owner = owner


class Step:
    """Works on its own copy of the game, and collects the events and the sentences."""

    def __init__(self, referee: Referee[Game, Event]) -> None:
        self.game = referee.state
        self.events: list[Event] = []
        self.said: list[str] = []
        self._lineup, self._secret, self._proved = referee.lineup, referee.secret, referee.proved
        self._brief, self._read_backs = referee.fewer_words, referee.read_backs
        self._mover: str | None = None
        self._goes_again, self._time_up = False, self.game.length.left_s(referee.played_s) <= 0
        self._prompts = True

    @property
    def computers(self) -> dict[str, Level]:
        """The computer's own seats, and the dealt hands that it minds for others."""
        minded = dict.fromkeys(() if self.game.physical else self.game.away | self.game.played_out, Level.NORMAL)
        return {**minded, **levels(self._lineup, self.game)}

    @property
    def say(self) -> Narrator:
        return Narrator(frozenset(self.computers), self._secret, self._brief, self._read_backs, self._prompts)

    @property
    def adviser(self) -> Adviser:
        return Adviser(self.game, self.say, self._lineup.seed)

    @property
    def coach(self) -> Coach:
        return Coach(self.game, self.say, self._lineup.seed)

    @property
    def callers(self) -> list[str]:
        """The people who may call Coup Fourré, the one who was named first."""
        table, absent = self.game.table, self.computers.keys() | self.game.away
        hit = [player for player in table.seats if coup_safety(table, player) and player not in absent]
        return sorted(hit, key=lambda player: player != table.last_victim)

    def take_as_read(self, events: Iterable[Event]) -> None:
        """Take these events without telling of them."""
        self.events += (events := tuple(events))
        self.game = rules.replay(events, self.game)

    def happen(self, events: Iterable[Event]) -> None:
        """Take these events, then deal and play for the computer until a person is needed."""
        while events := tuple(events):
            events = self._cut_short(events) if self._time_up else events
            before, self.game = self.game, rules.replay(events, self.game)
            self.said.append(self.say.tell(before, events))  # told afterwards, when it is known whose hands are hidden
            self.events += events
            events = self._unasked()

    def release(self) -> None:
        """Nobody has called Coup Fourré, or Extension."""
        self.happen(rules.make(self.game, Pass()))

    def carry_on(self) -> None:
        """Somebody who is known to be another cannot give up a secret hand's coup."""
        callers = self.callers if self.game.table.phase is Phase.COUP else []
        if self._proved not in (None, *callers) and any(map(self._is_closed, callers)):
            raise Declined(self.say("refused.held"))
        self.release()

    def end_idle_wait(self, player: str) -> None:
        """The next player wants to get on, and everybody knows that there is no coup to call."""
        game = self.game
        if game.table.phase is not Phase.COUP or player != self._next_person():
            return
        all_open = all(self.say.is_open(game, caller) for caller in self.callers)
        if all_open and not any(coup_safety(game.table, caller) in game.hands[caller] for caller in self.callers):
            self._release_unprompted()

    def play(self, card: Card, player: str | None, target: str | None) -> None:
        """Naming the safety in time is a coup, unless it is known to be in another hand."""
        hands = self.game.hands
        for caller in self.callers:
            held = card in hands[caller] or None in hands[caller] or self._is_closed(caller)
            if held and card is coup_safety(self.game.table, caller) and player in (None, caller):
                return self.coup(card, caller)
        return self._move(Play(self._take_turn(player), card, target))

    def discard(self, card: Card | None, player: str | None) -> None:
        self._move(Discard(self._take_turn(player), card))

    def discard_any(self, player: str | None) -> None:
        """The card that the hard computer player would miss least. A real card is the player's own to choose."""
        player = self._take_turn(player)
        is_theirs = player == self.game.table.turn and not self.game.physical
        self._move(Discard(player, least_useful(self.game.view(player)) if is_theirs else None))

    def take_suggestion(self, player: str) -> None:
        if (self.game.table.turn, self.game.table.phase) == (player, Phase.PLAY) and not self.game.physical:
            self._check_owner(player)
            self._move(self.coach.move(player))

    def change_coaching(self, player: str, on: bool) -> None:
        self._check_person(player, seated=False)
        if player not in self.game.players:
            raise Refusal(Reason.NOT_PLAYING, player=player)
        self.happen([CoachingChanged(player, on)])

    def coup(self, card: Card | None, player: str | None) -> None:
        game, callers = self.game, self.callers
        self._check_person(player)
        holders = [caller for caller in callers if coup_safety(game.table, caller) in game.hands[caller]]
        holders = [caller for caller in holders if not self._is_closed(caller)]
        player = player or next(chain(holders, filter(self._is_closed, callers), callers), game.table.turn)
        if not self._make(Coup(player, card)):
            self.said.append(self.say.no_coup(game.table))
            # The wait goes on while, as far as everyone knows, a coup may still be called.
            if not holders and all(self.say.is_open(game, caller) for caller in callers):
                self.release()

    def extend(self, player: str | None) -> None:
        self._check_person(player)
        self.happen(rules.make(self.game, Extend(player or self.game.table.turn)))

    def join(self, player: str) -> None:
        returning = player in self.game.players
        if player == COMPUTER and not returning and self.game.physical:
            raise Declined(self.say("refused.computer-real"))
        self.happen(rules.join(self.game, player, self._lineup.seed))
        if returning:
            self.said += [self.say.hand(self.game, player), self.say.prompt(self.game)]

    def sit_out(self, player: str) -> None:
        self._check_person(player, seated=False)
        if set(self.game.table.seats) - self.computers.keys() == {player}:
            raise Refusal(Reason.TOO_FEW_LEFT)
        events = rules.sit_out(self.game, player)
        self._check_owner(player)
        self.happen(events)

    def new_hand(self, player: str, aloud: bool) -> None:
        if self.game.table.phase is Phase.COUP and player in self.callers:  # or a new card could block the hazard
            self.release()
        self.happen(rules.new_hand(self.game, player, aloud))

    def change_rule(self, rule: Rule, on: bool) -> None:
        if (rule in self.game.table.rules) == on:
            raise Declined(self.say.rule(rule, on))
        self.happen(rules.change_rule(self.game, rule, on, self._lineup.seed, self.say.may_deal_again(self.game)))

    def skip(self, player: str | None) -> None:
        """With no name, it is a pass: on whatever is being waited for, or else on the turn."""
        table = self.game.table
        if not player and table.phase is not Phase.PLAY:
            self.carry_on()
        elif not player and self.game.physical:
            self.discard(None, None)  # with a real pack, they have drawn and must put something down
        else:
            self._check_owner(player := self.seated(player or table.turn))
            self.happen(rules.skip(self.game, player))

    def skip_to(self, player: str) -> None:
        if self.game.table.phase is not Phase.PLAY:
            self.carry_on()
        if self.game.table.turn == self.seated(player):
            raise Declined(self.say.prompt(self.game))
        for _ in self.game.table.seats:
            if self.game.table.turn != player and self.game.table.phase is Phase.PLAY:
                self.skip(self.game.table.turn)

    def give_points(self, player: str, points: int) -> None:
        self.happen([PointsGiven(self.game.table.car(self.seated(player)).crew, points)])

    def change_level(self, how: str) -> None:
        order, now = list(Level), levels(self._lineup, self.game)
        if not now:
            raise Declined(self.say("refused.no-computer"))
        for player, level in now.items():
            place = order.index(level) + {"easier": -1, "harder": 1}.get(how, 0)
            new = Level(how) if how in order else order[min(max(place, 0), len(order) - 1)]
            if new is level:
                self.said.append(self.say("level-already", player=player, level=level))
            else:
                self.happen([LevelChanged(player, new.value)])

    def seated(self, player: str) -> str:
        if player not in self.game.table.seats:
            raise Refusal(Reason.NOT_PLAYING, player=player)
        return player

    def _cut_short(self, events: tuple[Event, ...]) -> tuple[Event, ...]:
        """Time is up, so the game ends as soon as everybody has had as many turns."""
        after = rules.replay(events, self.game)
        if after.over or not rules.is_even(after):
            return events
        events = events[:-1] if isinstance(events[-1], TurnBegan) else events
        return events + rules.end_early(rules.replay(events, self.game))

    def _unasked(self) -> tuple[Event, ...]:
        game, computers, seed = self.game, self.computers, self._lineup.seed
        table = game.table
        if table.phase is Phase.DEAL:
            return rules.deal(game, seed)
        if table.phase is Phase.COUP and game.physical and not self._time_up:
            return rules.make(game, Pass())  # the coup stays open
        if table.phase is Phase.COUP:
            # The computer makes up its mind at once, so the draw is held only for people.
            hit = (player for player in computers if player in table.seats and coup_safety(table, player))
            calls = (choose(game.view(player)) for player in hit)
            if call := next((call for call in calls if isinstance(call, Coup)), None if self.callers else Pass()):
                return rules.make(game, call)
        elif table.turn in computers and not game.over:
            return rules.make(game, choose(game.view(table.turn), computers[table.turn], seed))
        return ()

    def _check_person(self, player: str | None, seated: bool = True) -> None:
        if player in self.game.away:
            raise Declined(self.say("refused.away", player=player))
        if player in self.computers:
            raise Declined(
                self.say(f"refused.{'played-out' if player in self.game.played_out else 'computer'}", player=player)
            )
        if player and seated:
            self.seated(player)

    def _is_closed(self, player: str) -> bool:
        """Whether this hand is a secret from whoever is speaking."""
        is_a_person = player not in levels(self._lineup, self.game)
        return is_a_person and player in self._secret and player != self._proved and not self.game.physical

    def _check_owner(self, player: str) -> None:
        if self._is_closed(player):
            raise NeedsOwner(player)

    def _take_turn(self, player: str | None) -> str:
        """Whose move this is. The next player's move ends the wait for a call."""
        self._check_person(player)
        # One breath is one player, so "100, and discard 25" cannot spend the next player's turn.
        player, table, rounds = player or self._mover, self.game.table, len(self.game.sheets)
        if player and player == self._mover and not self._goes_again:
            raise Declined(self.say("refused.one-card"))
        if table.phase is Phase.COUP and player not in (None, self._next_person()):
            raise Declined(self.say("refused.held"))
        if table.phase is Phase.COUP and (following := self._next_person()):
            self._check_owner(following)
        if table.phase in (Phase.COUP, Phase.EXTENSION):
            self._release_unprompted()
            # They spoke before hearing of another hazard, or of a new hand.
            if self.game.table.phase is not Phase.PLAY or (len(self.game.sheets) > rounds and not self.game.physical):
                raise Declined("" if self.game.over else self.say("move-dropped"))
        return player or self.game.table.turn

    def _release_unprompted(self) -> None:
        """The player has spoken already, so their draw is told without saying what to do next."""
        self._prompts = False
        self.release()
        self._prompts = True

    def _next_person(self) -> str | None:
        game, absent = self.game, self.computers.keys() | self.game.away
        waiting = game.table.clockwise(game.table.turn)
        return next((seat for seat in waiting if seat not in absent and (game.pack or game.hands[seat])), None)

    def _make(self, move: Play | Discard | Coup) -> bool:
        """False if an open hand lacks the card."""
        try:
            events = rules.make(self.game, move)
        except Refusal as refusal:
            if refusal.reason is not Reason.NOT_HELD:
                raise
            self._check_owner(move.player)
            if move.player in self._secret:
                raise Declined(self.say("refused.not-held-secret", player=move.player)) from None
            return False
        self._check_owner(move.player)
        self._mover, self._goes_again = move.player, isinstance(events[0], Protected)
        self.happen(events)
        return True

    def _move(self, move: Play | Discard) -> None:
        game, player = self.game, move.player
        if isinstance(move, Play) and player in self._secret and player == game.table.turn:
            rules.judge_table(game.table, move)  # first, so that the reason is the same whatever the hand holds
        if not self._make(move):
            why = self.say.refusal(Refusal(Reason.NOT_HELD, card=move.card), player)
            way_out = self.adviser.choices(player) if isinstance(move, Play) else self.say.hand(game, player)
            raise Declined(joined(why, "" if self._brief else way_out))
