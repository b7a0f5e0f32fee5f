"""Turning the game into what one screen shows, be it a passenger's page or the screen of a phone that referees."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain

from grammars.meaning import Intent, Meaning
from grammars.sentences import joined
from roadcall.conversation.conversation import Conversation
from roadcall.conversation.length import what_is_left
from roadcall.conversation.reply import Reply
from roadcall.games import GAMES, title
from roadcall.pages.answers import question_on_page
from roadcall.pages.seating import people_in
from roadcall.rules.onlooker import Json, Offers, Onlooker, colours, sitting_out, standings
from roadcall.rules.questions import Question
from roadcall.rules.referee import AnyReferee

LONGEST_HEARD = 200  # characters
# The keys of a view that hold Roadcall's own words, which change with the family's English.
WORDED = frozenset({"name", "label", "advice", "reason", "prompt", "note", "does", "about", "wording", "facts"})


class Views:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._heard = self._said = self._trip = ""
        self._trip_at: object = None

    def note(self, reply: Reply) -> None:
        if reply.reading and reply.reading.text:
            self._heard = reply.reading.text[:LONGEST_HEARD]
        self._said = reply.said or self._said

    def of(self, player: str | None = None, calling: bool = False, salt: str = "") -> tuple[Json, Offers]:
        """The view from a player's seat, the caller's, or neither, and the taps that are on it."""
        conversation = self._conversation
        referee = None if conversation.setting_up else conversation.referee
        # No tap is offered during a pause: it would do nothing, and yet name its card in the terminal.
        offers = Offers(self.voice_of(player, calling) or "A phone", salt, allowed=not conversation.paused)
        if referee and referee.players:
            me = player if player in (*people_in(referee), *referee.resting) else None
            offers.allowed &= bool(me or calling)
            view = self._game(referee, me, calling, offers)
        else:
            view = {"stage": "lobby", "question": self._question(player, calling, offers)}
        return self._worded(view) | {"heard": self._heard, "said": self._said}, offers

    def tap(self, tap: str, by: str | None, on_offer: Callable[[], Offers]) -> bool:
        """False if the game has moved on."""
        offers = on_offer()
        offered, moment = offers.taps.get(tap), offers.moments.get(tap)

        def is_stale() -> bool:
            """A tap waits for speech that began before it, and that may take its button away."""
            return not (offered and on_offer().has(offered[1], moment))

        question = moment if isinstance(moment, Question) else None
        return offered is not None and self._conversation.tap(*offered, by, question, is_stale)

    def voice_of(self, player: str | None, calling: bool) -> str | None:
        """Whose words a tap from this seat stands for."""
        referee = self._conversation.referee
        return player or (referee.current_lineup.caller if referee and calling else None)

    def _game(self, referee: AnyReferee, me: str | None, calling: bool, offers: Offers) -> Json:
        conversation, paint = self._conversation, colours(referee)
        playing = me if me in referee.players else None
        undone = conversation.next_undone if calling else ""
        view: Json = {
            "stage": "paused" if conversation.paused else "over" if referee.over else "playing",
            "game": referee.lineup.game,
            "title": joined(title(referee.lineup.game)),
            "me": me,
            "winners": referee.winners,
            "result": {"colours": [paint.get(name, "grey") for name in referee.winners], "together": False},
            "trip": self._trip_summary(),
            "tally": standings(referee),
            "length": "" if referee.over else what_is_left(referee),
            "number": conversation.game_id,
            "undo": offers(f"Undo: {undone}", Meaning(Intent.UNDO, count=1), conversation.moves) if undone else [],
            "question": self._question(me, calling, offers) if me or calling else None,
            "next": self._what_next(referee, offers) if me or calling else [],
        }
        onlooker = Onlooker(playing, calling, offers, conversation.now, conversation.moves)
        view |= GAMES[referee.lineup.game].page(referee, onlooker)
        if me and not playing and not referee.over:
            view["hand"] = sitting_out(me, offers)
        return view

    def _question(self, player: str | None, calling: bool, offers: Offers) -> Json | None:
        question, referee = self._conversation.question, self._conversation.referee
        if not (question and question.wording) or self._conversation.paused:
            return None
        mine = calling if question.for_caller else question.who in (None, self.voice_of(player, calling))
        return question_on_page(question, referee.names if referee else (), offers) if mine else None

    def _what_next(self, referee: AnyReferee, offers: Offers) -> list[dict[str, str]]:
        moment = self._conversation.moves
        if self._conversation.paused:
            return replace(offers, allowed=True)("Carry on", Meaning(Intent.CARRY_ON), moment, "go")
        if not referee.over:
            return []
        others = [game for game in GAMES if game != referee.lineup.game]
        changes = (offers(f"Change game: {title(game)}", Meaning(Intent.GAME, game=game), moment) for game in others)
        return [*offers("Play again", Meaning(Intent.PLAY_AGAIN), moment, "go"), *chain(*changes)]

    def _worded(self, view: Json) -> Json:
        def worded(key: str, part: object) -> object:
            if isinstance(part, dict):
                return self._worded(part)
            if isinstance(part, list):
                return [worded(key, each) for each in part]
            if key == "art" and (english := self._conversation.settings.english) != "british":
                return f"{part}{'&' if '?' in str(part) else '?'}english={english}"
            return self._conversation.worded(part) if isinstance(part, str) and key in WORDED else part

        return {key: worded(key, part) for key, part in view.items()}

    def _trip_summary(self) -> str:
        """It is read from the journal, so it is kept until a game starts or ends."""
        moment = (self._conversation.game_id, self._conversation.over)
        if moment != self._trip_at:
            self._trip_at, self._trip = moment, self._conversation.trip_summary()
        return self._trip
