"""Setting a game up by voice: which game, and who is playing."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from grammars import Expecting, Intent, Meaning
from grammars.meaning import ME
from grammars.sentences import joined, listed
from grammars.sentences.trip import SAY
from roadcall import games
from roadcall.conversation.trip import Trip
from roadcall.errors import RoadcallError
from roadcall.games import title
from roadcall.journal import GameRecord
from roadcall.lineup import Cards, Lineup
from roadcall.questions import Question, Response, Step
from roadcall.reply import Urgency

COMPUTER = "Computer"
COMPUTER_LEVEL = "normal"
OWN_CARDS = "own-cards"
GIVE_UP_S = 60.0  # of quiet, after which the game that was being played goes on


class Stage(Enum):
    OFFER = auto()
    GAME = auto()
    NAMES = auto()
    OWN_NAME = auto()  # of whoever said "me"
    READ_BACK = auto()
    DONE = auto()


class Lobby:
    def __init__(self, trip: Trip, deck: str | None) -> None:
        self._trip = trip
        self._deck = deck
        self._offer = None if trip.game else next(iter(trip.waiting()), None)
        self._family = trip.game.referee.current_lineup if trip.game else _players_of(trip.latest())
        self._draft = Lineup("", (), seed=random.getrandbits(32))
        self._recognised: str | None = None  # one of that family, by their voice
        self.stage = Stage.OFFER if self._offer else Stage.GAME

    @property
    def done(self) -> bool:
        return self.stage is Stage.DONE

    @property
    def game(self) -> str | None:
        """Whose phrases to listen for."""
        if self.stage is Stage.OFFER and self._offer:
            return self._offer.lineup.game
        return self._draft.game if self.stage is Stage.READ_BACK else None

    @property
    def names(self) -> tuple[str, ...]:
        known = _players_of(self._offer) if self.stage is Stage.OFFER else self._family
        return self._draft.players if self.stage is Stage.READ_BACK else known.players if known else ()

    def recognise(self, speaker: str) -> None:
        if self.stage in (Stage.OFFER, Stage.GAME) and self._family:
            self._recognised = speaker if speaker in (*self._family.players, self._family.caller) else self._recognised

    def question(self) -> Question:
        def takes(meaning: Meaning) -> Sequence[Step] | None:
            answers = meaning.intent in (Intent.YES, Intent.NO) and expecting in (Expecting.YES_NO, Expecting.NAMES)
            return [partial(self._answer, meaning)] if answers else None

        expecting, facts = Expecting.YES_NO, {"players": listed(self.names), "game": title(self.game or "")}
        match self.stage:
            case Stage.OFFER:
                full, short = "offer", "offer-short"
            case Stage.GAME:
                full, short, expecting = "which-game", "which-game-short", Expecting.GAME
            case Stage.NAMES if self._recognised:
                full, short, expecting, facts["speaker"] = (
                    "who-known",
                    "who-known-short",
                    Expecting.NAMES,
                    self._recognised,
                )
            case Stage.NAMES:
                full, short, expecting = "who-again" if self._family else "who", "who", Expecting.NAMES
            case Stage.OWN_NAME:
                full, short, expecting = "own-name", "own-name-short", Expecting.NAMES
            case _:
                full, short = "read-back", "read-back-short"
        full, short = (
            SAY(f"lobby.{key}", games=", or ".join(map(title, games.GAMES)), **facts) for key in (full, short)
        )
        question = Question(full, expecting, takes, short, lives_s=math.inf)
        if self._trip.game:
            return replace(question, lives_s=GIVE_UP_S, unanswered=lambda: Response(self._go_back()))
        return question

    def switch_to(self, game: str, names: tuple[str, ...] = ()) -> Response:
        """Start another game with these people, or else those who are playing now, and ask only if that cannot be."""
        self._draft = replace(self._draft, game=game)
        return self._answer(Meaning(Intent.PLAYERS, names=names) if names else Meaning(Intent.SAME_PLAYERS))

    def hear(self, meaning: Meaning) -> Response | None:
        """None if this is nothing to do with setting up."""
        try:
            said = self._step(meaning)
        except RoadcallError as error:
            self.stage = Stage.NAMES if self._draft.game else Stage.GAME
            said = str(error)
        urgency = Urgency.ANSWER if meaning.intent in (Intent.ASK, Intent.HELP) else Urgency.RULING
        return None if said is None else Response(said, urgency, remind=True)

    def give_way(self) -> Response:
        """Somebody has begun to play. That is as good as a yes, or else means that the last game goes on."""
        if self.stage in (Stage.OFFER, Stage.READ_BACK):
            return self._answer(Meaning(Intent.YES))
        if self._trip.game:
            self.stage = Stage.DONE
        return Response(remind=True)

    def _answer(self, meaning: Meaning) -> Response:
        return self.hear(meaning) or Response()

    def _go_back(self) -> str:
        self.stage = Stage.DONE
        return self._trip.welcome()

    def _step(self, meaning: Meaning) -> str | None:
        draft, stage = self._draft, self.stage
        match meaning.intent:
            case Intent.YES | Intent.CARRY_ON if stage is Stage.OFFER and self._offer:
                return self._resume(self._offer)
            case Intent.YES | Intent.CARRY_ON if stage is Stage.READ_BACK:
                return self._start()
            case Intent.YES if stage is Stage.NAMES and self._family:
                return self._step(Meaning(Intent.SAME_PLAYERS))
            case Intent.YES:
                pass
            case Intent.NO if stage is Stage.NAMES and self._recognised:
                self._recognised = None
            case Intent.NO | Intent.UNDO if stage in (Stage.READ_BACK, Stage.OWN_NAME):
                self.stage = Stage.NAMES
            case Intent.UNDO | Intent.CARRY_ON if self._trip.game:
                return self._go_back()
            case Intent.GAME if (game := self._trip.game) and game.referee.lineup.game == meaning.game:
                return self._choose(meaning.game) if game.referee.over else self._go_back()
            case Intent.PLAY_AGAIN if stage is Stage.GAME and self._family:
                self._draft = replace(draft, game=self._family.game)
                return self._step(Meaning(Intent.SAME_PLAYERS))
            case Intent.NO | Intent.UNDO | Intent.PLAY_AGAIN:
                self.stage, self._draft = Stage.GAME, replace(draft, game="", players=())
            case Intent.GAME:
                return self._choose(meaning.game)
            case Intent.PLAYERS if stage is Stage.OWN_NAME and meaning.names and len(meaning.names) == 1:
                self._seat(with_own_name(draft.players, meaning.names[0]))
            case Intent.PLAYERS if meaning.names:
                self._seat(meaning.names)
            case Intent.SAME_PLAYERS if not self._family:
                return SAY("lobby.nobody-remembered")
            case Intent.SAME_PLAYERS if self._family:
                self._draft = replace(draft, bots=self._family.bots, caller=draft.caller or self._family.caller)
                self._seat(self._family.players)
                return self._start() if self.stage is Stage.READ_BACK else ""
            case Intent.JOIN if meaning.player and stage is not Stage.OFFER:
                self._seat(list(dict.fromkeys((*draft.players, meaning.player))))
            case Intent.SIT_OUT if stage is Stage.READ_BACK and len(draft.players) > 1:
                self._seat([name for name in draft.players if name != meaning.player])
            case Intent.CALLER if meaning.player and stage is not Stage.OFFER:
                self._draft = replace(draft, caller=meaning.player)
                return SAY("lobby.caller", caller=meaning.player)
            case Intent.RULE if meaning.rule and stage is not Stage.OFFER:
                return self._rule(meaning.rule, meaning.on is not False)
            case Intent.ASK if meaning.about == "rules":
                asked = meaning.game or self.game or draft.game
                if asked:
                    return games.named(asked).sentences("rules")
                return joined(*(f"{title(game)}. {each.sentences('rules')}" for game, each in games.GAMES.items()))
            case Intent.HELP:
                return SAY("lobby.help")
            case _:
                return None
        return ""

    def _choose(self, game: str | None) -> str:
        if self.stage is Stage.OFFER:
            for record in self._trip.waiting():
                if record.lineup.game == game:
                    return self._resume(record)
        self._draft = replace(self._draft, game=game or "")
        self.stage = Stage.NAMES if game else Stage.GAME
        if game and self._draft.players:
            self._seat(self._draft.players)
        return ""

    def _seat(self, names: Sequence[str]) -> None:
        levels = {COMPUTER: COMPUTER_LEVEL, **dict(self._draft.bots)}
        bots = tuple((name, levels[name]) for name in names if name in levels)
        self._draft = replace(self._draft, players=tuple(names), bots=bots)
        if ME in names or not self._draft.game:
            self.stage = Stage.OWN_NAME if ME in names else Stage.GAME
            return
        lineup = self._lineup()
        games.check(lineup)
        self._draft = replace(self._draft, players=lineup.players, bots=lineup.bots)
        self.stage = Stage.READ_BACK

    def _rule(self, rule: str, on: bool) -> str:
        draft = self._draft
        if rule == OWN_CARDS:
            self._draft = replace(draft, cards=Cards.PHYSICAL if on else Cards.DEALT)
            return SAY("lobby.own-cards" if on else "lobby.dealt-cards")
        if draft.game and rule not in games.named(draft.game).rules:
            return SAY("lobby.other-game")
        self._draft = replace(draft, rules=tuple(sorted({*draft.rules, rule} if on else {*draft.rules} - {rule})))
        return SAY("lobby.rule-on" if on else "lobby.rule-off", rule=rule.replace("-", " "))

    def _lineup(self) -> Lineup:
        game = games.named(self._draft.game)
        rules = tuple(rule for rule in self._draft.rules if rule in game.rules)
        return game.for_family(replace(self._draft, rules=rules, deck=self._deck if game.takes_a_deck else None))

    def _start(self) -> str:
        said = self._trip.start(self._lineup())
        self.stage = Stage.DONE
        return said

    def _resume(self, record: GameRecord) -> str:
        self._trip.take_up(record)
        return self._go_back()


def with_own_name(names: Sequence[str], own: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(own if name == ME else name for name in names))


def _players_of(record: GameRecord | None) -> Lineup | None:
    """A saved game's lineup, with anyone who joined later."""
    return replace(record.lineup, players=tuple(record.standing.scores)) if record else None
