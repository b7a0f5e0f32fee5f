"""Setting a game up by voice: which game, who is playing, who is calling, and who holds the cards."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from grammars.meaning import COMPUTER, ME, Expecting, Intent, Meaning
from grammars.sentences import joined, listed
from grammars.sentences.trip import SAY
from roadcall import games
from roadcall.conversation.trip import Trip
from roadcall.errors import RoadcallError
from roadcall.games import title
from roadcall.rules.lineup import Cards, Lineup
from roadcall.rules.questions import Question, Response, Step, Urgency
from roadcall.storage.journal.entries import GameRecord

COMPUTER_LEVEL = "normal"
OWN_CARDS = "own-cards"


class Stage(Enum):
    OFFER = auto()
    GAME = auto()
    NAMES = auto()
    OWN_NAME = auto()  # of whoever said "me"
    READ_BACK = auto()
    CALLER = auto()
    CARDS = auto()
    DONE = auto()


SEATED = (Stage.READ_BACK, Stage.CALLER, Stage.CARDS)
QUESTIONS = {  # in full, and when put again
    Stage.OFFER: (Expecting.YES_NO, "lobby.offer", "lobby.offer-short"),
    Stage.GAME: (Expecting.GAME, "lobby.which-game", "lobby.which-game-short"),
    Stage.NAMES: (Expecting.NAMES, "lobby.who", "lobby.who"),
    Stage.OWN_NAME: (Expecting.NAMES, "lobby.own-name", "lobby.own-name-short"),
    Stage.READ_BACK: (Expecting.YES_NO, "lobby.read-back", "lobby.read-back-short"),
    Stage.CALLER: (Expecting.NAMES, "lobby.who-calls", "lobby.who-calls-short"),
    Stage.CARDS: (Expecting.YES_NO, "lobby.real-cards", "lobby.real-cards-short"),
}


class Lobby:
    def __init__(self, trip: Trip, deck: str | None) -> None:
        self._trip = trip
        self._deck = deck
        self._offer = None if trip.game else next(iter(trip.waiting()), None)
        self._passed_over: frozenset[int] = frozenset()  # the games that have been offered before this one
        latest = next(reversed(trip.store.records()), None)
        self._family = trip.game.referee.current_lineup if trip.game else _players_of(latest)
        self._draft = Lineup("", (), seed=random.getrandbits(32))
        self._recognised: str | None = None  # one of that family, by their voice
        self._told: frozenset[Stage] = frozenset()  # what need not be asked
        self.stage = Stage.OFFER if self._offer else Stage.GAME

    @property
    def done(self) -> bool:
        return self.stage is Stage.DONE

    @property
    def game(self) -> str | None:
        """Whose phrases to listen for."""
        if self.stage is Stage.OFFER and self._offer:
            return self._offer.lineup.game
        return self._draft.game if self.stage in SEATED else None

    @property
    def names(self) -> tuple[str, ...]:
        known = _players_of(self._offer) if self.stage is Stage.OFFER else self._family
        return self._draft.players if self.stage in SEATED else known.players if known else ()

    def recognise(self, speaker: str) -> None:
        if self.stage in (Stage.OFFER, Stage.GAME) and self._family:
            self._recognised = speaker if speaker in (*self._family.players, self._family.caller) else self._recognised

    def question(self) -> Question:
        def takes(meaning: Meaning) -> Sequence[Step] | None:
            answers = meaning.intent in (Intent.YES, Intent.NO) and expecting in (Expecting.YES_NO, Expecting.NAMES)
            return [meaning] if answers else None

        greeted = self.stage is Stage.NAMES and self._recognised
        expecting, *keys = QUESTIONS.get(self.stage, QUESTIONS[Stage.READ_BACK])
        if greeted or (self.stage is Stage.NAMES and self._family):
            keys = ["lobby.who-known", "lobby.who-known-short"] if greeted else ["lobby.who-again", "lobby.who"]
        facts = {"players": listed(self.names), "game": title(self.game or ""), "speaker": self._recognised}
        full, short = (SAY(key, games=", or ".join(map(title, games.GAMES)), **facts) for key in keys)
        return Question(full, expecting, takes, short, lives_s=math.inf, about=self._offer and self._offer.id)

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
        if self.stage in SEATED or (self.stage is Stage.OFFER and not self._trip.game):
            self._told |= {*SEATED}
            return self._answer(Meaning(Intent.CARRY_ON))
        if self._trip.game:
            self.stage = Stage.DONE
        return Response(remind=True)

    def _answer(self, meaning: Meaning) -> Response:
        return self.hear(meaning) or Response()

    def go_back(self) -> str:
        self.stage = Stage.DONE
        return self._trip.welcome()

    def _step(self, meaning: Meaning) -> str | None:
        draft, stage = self._draft, self.stage
        match meaning.intent:
            case Intent.YES | Intent.CARRY_ON if stage is Stage.OFFER and self._offer:
                return self._resume(self._offer)
            case Intent.SAME_PLAYERS if stage is Stage.OFFER and self._offer and draft.game:
                return self._resume(self._offer)
            case Intent.NO if stage is Stage.OFFER and self._trip.game:
                return self.go_back()
            case Intent.NO if stage is Stage.OFFER and draft.game:
                self.stage = Stage.GAME
                return self._choose(draft.game)
            case Intent.GAME if meaning.about == "earlier":
                if not self._offer_next([r for r in self._trip.unfinished() if meaning.game in (None, r.lineup.game)]):
                    self.stage = Stage.DONE if self._trip.game else Stage.GAME
                    return SAY("lobby.none-earlier")
            case Intent.YES | Intent.NO if stage is Stage.CARDS:
                return self._step(Meaning(Intent.RULE, rule=OWN_CARDS, on=meaning.intent is Intent.YES))
            case Intent.PLAYERS if stage is Stage.CALLER and meaning.names:
                return self._step(Meaning(Intent.CALLER, meaning.names[0]))
            case Intent.NO | Intent.CARRY_ON if stage in (Stage.CALLER, Stage.CARDS):
                self._told |= {stage}
                return self._go_on()
            case Intent.UNDO if stage in (Stage.CALLER, Stage.CARDS):
                self.stage, self._told, self._draft = Stage.READ_BACK, frozenset(), replace(draft, caller=None)
            case Intent.YES | Intent.CARRY_ON if stage is Stage.READ_BACK:
                return self._go_on()
            case Intent.YES if stage is Stage.NAMES and self._family:
                return self._step(Meaning(Intent.SAME_PLAYERS))
            case Intent.YES:
                pass
            case Intent.NO if stage is Stage.NAMES and self._recognised:
                self._recognised = None
            case Intent.NO | Intent.UNDO if stage in (Stage.READ_BACK, Stage.OWN_NAME):
                self.stage = Stage.NAMES
            case Intent.UNDO | Intent.CARRY_ON if self._trip.game:
                return self.go_back()
            case Intent.GAME if (game := self._trip.game) and game.referee.lineup.game == meaning.game:
                return self._choose(meaning.game) if game.referee.over else self.go_back()
            case Intent.PLAY_AGAIN if stage is Stage.GAME and self._family:
                self._draft = replace(draft, game=self._family.game)
                return self._step(Meaning(Intent.SAME_PLAYERS))
            case Intent.NO | Intent.UNDO | Intent.PLAY_AGAIN:
                self.stage, self._draft = Stage.GAME, replace(draft, game="", players=())
            case Intent.GAME:
                return self._choose(meaning.game)
            case Intent.PLAYERS if stage is Stage.OWN_NAME and meaning.names and len(meaning.names) == 1:
                return self._seat(with_own_name(draft.players, meaning.names[0]))
            case Intent.PLAYERS if stage in SEATED and meaning.names == draft.players:
                return self._go_on()
            case Intent.PLAYERS if meaning.names:
                return self._seat(meaning.names)
            case Intent.SAME_PLAYERS if not self._family:
                return SAY("lobby.nobody-remembered")
            case Intent.SAME_PLAYERS if self._family:
                self._draft = replace(draft, bots=self._family.bots, caller=draft.caller or self._family.caller)
                said = self._seat(self._family.players)
                return joined(said, self._go_on() if self.stage is Stage.READ_BACK else "")
            case Intent.JOIN if meaning.player and stage is not Stage.OFFER:
                return self._seat(list(dict.fromkeys((*draft.players, meaning.player))))
            case Intent.SIT_OUT if stage is Stage.READ_BACK and len(draft.players) > 1:
                self._seat([name for name in draft.players if name != meaning.player])
            case Intent.CALLER if meaning.player == ME and len(draft.players) != 1:
                return SAY("lobby.caller-name")
            case Intent.CALLER if meaning.player and stage is not Stage.OFFER:
                caller = draft.players[0] if meaning.player == ME else meaning.player
                self._draft = replace(draft, caller=caller)
                self._told |= {Stage.CALLER}
                return self._go_on() if stage is Stage.CALLER else SAY("lobby.caller", caller=caller)
            case Intent.RULE if meaning.rule and meaning.player and stage in SEATED:
                return self._help(meaning.player, meaning.rule, meaning.on is not False)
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
        waiting = [record for record in self._trip.waiting() if record.lineup.game == game]
        if waiting and self.stage is Stage.OFFER:
            return self._resume(waiting[0])
        self._draft = replace(self._draft, game=game or "")
        if not self._trip.game and self._offer_next(waiting):
            return ""
        self.stage = Stage.NAMES if game else Stage.GAME
        if game and self._draft.players:
            return self._seat(self._draft.players)
        return ""

    def _offer_next(self, records: Sequence[GameRecord]) -> bool:
        """Offer the first of these games that has not been offered yet. False if there is none."""
        self._passed_over |= {self._offer.id} if self._offer else set()
        self._offer = next((record for record in records if record.id not in self._passed_over), None)
        self.stage = Stage.OFFER if self._offer else self.stage
        return self._offer is not None

    def _seat(self, names: Sequence[str]) -> str:
        """Gives the reason, if the computer or the family's deck has to be left out."""
        levels = {COMPUTER: COMPUTER_LEVEL, **dict(self._draft.bots)}
        bots = tuple((name, levels[name]) for name in names if name in levels)
        self._draft = replace(self._draft, players=tuple(names), bots=bots)
        if ME in names or not self._draft.game:
            self.stage = Stage.OWN_NAME if ME in names else Stage.GAME
            return ""
        lineup, trouble = games.with_a_readable_deck(self._lineup())
        self._deck = None if trouble else self._deck
        self._draft = replace(self._draft, players=lineup.players, bots=lineup.bots)
        self.stage = Stage.READ_BACK
        return joined(trouble, games.named(lineup.game).sentences("no-computer") if bots and not lineup.bots else "")

    def _help(self, player: str, rule: str, on: bool) -> str:
        draft = self._draft
        if rule not in games.named(draft.game).helps:
            return SAY("lobby.other-game")
        helps = {*draft.helps, (player, rule)} if on else {*draft.helps} - {(player, rule)}
        self._draft = replace(draft, helps=tuple(sorted(helps)))
        return SAY("lobby.help-on" if on else "lobby.help-off", rule=rule.replace("-", " "), player=player)

    def _rule(self, rule: str, on: bool) -> str:
        draft = self._draft
        if rule == OWN_CARDS:
            self._draft = replace(draft, cards=Cards.PHYSICAL if on else Cards.DEALT)
            self._told |= {Stage.CARDS}
            said = SAY("lobby.own-cards" if on else "lobby.dealt-cards")
            return joined(said, self._go_on() if self.stage is Stage.CARDS else "")
        if draft.game and rule not in games.named(draft.game).rules:
            return SAY("lobby.other-game")
        self._draft = replace(draft, rules=tuple(sorted({*draft.rules, rule} if on else {*draft.rules} - {rule})))
        return SAY("lobby.rule-on" if on else "lobby.rule-off", rule=rule.replace("-", " "))

    def _lineup(self) -> Lineup:
        game = games.named(self._draft.game)
        rules = tuple(rule for rule in self._draft.rules if rule in game.rules)
        return game.for_family(
            replace(
                self._draft,
                rules=rules,
                helps=tuple(each for each in self._draft.helps if each[1] in game.helps),
                deck=self._deck if game.takes_a_deck else None,
            )
        )

    def _go_on(self) -> str:
        """Ask what has not been told or remembered, and then deal. Changing game on the way asks nothing."""
        draft, game = self._draft, games.named(self._draft.game)
        if last := self._last_time():
            caller = draft.caller if Stage.CALLER in self._told else draft.caller or last.caller
            cards = draft.cards if Stage.CARDS in self._told or draft.bots else last.cards
            self._draft = replace(draft, caller=caller, cards=cards)
        elif not self._trip.game:
            wanted = {
                Stage.CALLER: game.has_a_caller and not draft.caller,
                Stage.CARDS: game.has_real_cards and not draft.bots,
            }
            if unknown := [stage for stage in wanted if wanted[stage] and stage not in self._told]:
                self.stage = unknown[0]
                return ""
        return self._start()

    def _last_time(self) -> Lineup | None:
        """How these people last played this game."""
        lineups = (_players_of(record) for record in reversed(self._trip.store.records()))
        draft = self._draft
        return next(
            (each for each in lineups if each and each.game == draft.game and {*each.players} == {*draft.players}), None
        )

    def _start(self) -> str:
        said = self._trip.start(self._lineup())
        self.stage = Stage.DONE
        return said

    def _resume(self, record: GameRecord) -> str:
        self._trip.take_up(record)
        return self.go_back()


def with_own_name(names: Sequence[str], own: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(own if name == ME else name for name in names))


def _players_of(record: GameRecord | None) -> Lineup | None:
    """A saved game's lineup, with anyone who joined later."""
    return replace(record.lineup, players=tuple(record.standing.scores)) if record else None
