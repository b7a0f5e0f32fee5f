"""Learning and forgetting voices, by voice."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from rapidfuzz import fuzz

from grammars.meaning import Expecting, Intent, Meaning
from grammars.reading import Reading
from grammars.sentences import joined, listed
from grammars.sentences.trip import SAY
from grammars.words import split
from roadcall.conversation.speakers import Speakers
from roadcall.rules.questions import Question, Response, Step, Voice, to_complete, yes_or_no
from roadcall.rules.referee import AnyReferee
from roadcall.storage.voice_prints import ENOUGH_S
from voice.prints.voice_print import VoicePrint
from voice.prints.voice_print import joined as as_one

LINES = ("practice.1", "practice.2", "practice.3")  # for each person to repeat
MOST_MISSES = 3  # after which the person is left for another time
RESEMBLES = 45  # out of 100; a small child need not be word-perfect, but the radio must not be learned
PATIENCE_S = 12.0


class Enrolment:
    """`decline` is called when the family turns the offer down."""

    def __init__(self, speakers: Speakers, referee: Callable[[], AnyReferee], decline: Callable[[], None]) -> None:
        self.has_sound = False
        self._speakers, self._voices, self._referee, self._decline = speakers, speakers.voices, referee, decline
        self._offered_at: object = None  # the game's state then; the offer is dropped once play begins
        self._waiting: list[str] = []
        self._heard: list[VoicePrint] = []
        self._misses = 0

    def offer(self) -> None:
        if not self._voices.names and len(self._referee().people) > 1:
            self._offered_at = self._referee().state

    def questions(self) -> Iterator[Question]:
        if self._waiting:
            yield self._line_to_repeat()
        elif self._offered_at is self._referee().state:
            offer = yes_or_no(SAY("voices.offer"), lambda: self._begin(self._referee().people), self._declined)
            yield replace(offer, short=SAY("voices.offer-short"), lives_s=PATIENCE_S, unanswered=self._drop_offer)
        else:
            self._offered_at = None

    def learn(self, meaning: Meaning, speaker: str | None) -> Response:
        """Without a name it is the speaker's own voice, or with "all" everyone's."""
        if not self.has_sound:
            return Response(SAY("voices.no-sound"))
        people = self._referee().people
        unknown = [name for name in people if not self._voices.knows(name)]
        if meaning.about == "all":
            return self._begin(unknown or people)
        # Somebody whose voice is not known yet may have been taken for another.
        name = meaning.player or (None if unknown else speaker)
        return self._begin([name]) if name else _whose(meaning)

    def forget(self, meaning: Meaning, speaker: str | None) -> Response:
        names = list(self._voices.seconds) if meaning.about == "all" else [meaning.player or speaker or ""]
        if names == [""] and self._voices.seconds:
            return _whose(meaning)
        self._speakers.doubt()
        forgotten = [name for name in names if self._voices.forget(name)]
        return Response(SAY("voices.forgotten", players=listed(forgotten)) if forgotten else SAY("voices.none-kept"))

    def _declined(self) -> Response:
        self._decline()
        return replace(self._drop_offer(), text=joined(SAY("voices.declined"), self._referee().prompt()))

    def _drop_offer(self) -> Response:
        self._offered_at = None
        return Response()

    def _begin(self, names: Sequence[str]) -> Response:
        self._offered_at, self._waiting, self._heard, self._misses = None, list(names), [], 0
        return Response(SAY("voices.begin"))

    def _line_to_repeat(self) -> Question:
        book, key = self._referee().declaration.sentences, LINES[len(self._heard) % len(LINES)]
        line = book.templates.get(key) or SAY(key)

        def takes(answer: Meaning) -> Sequence[Step] | None:
            steps: dict[str, list[Step]] = {Intent.NO: [self._leave_out], Intent.UNDO: [self._stop]}
            return steps.get(answer.intent)

        def hears(reading: Reading, voice: Voice | None) -> Step | None:
            resembles = fuzz.ratio(" ".join(split(reading.text)), " ".join(split(line))) >= RESEMBLES
            if voice and resembles:
                return partial(self._take, voice())
            if reading.meaning.intent in (Intent.NO, Intent.UNDO, Intent.PAUSE, Intent.REPEAT, Intent.QUIET):
                return None
            self._misses += 1
            return self._leave_out if self._misses == MOST_MISSES else lambda: Response(remind=True)

        facts = {"player": self._waiting[0], "line": line}
        first, later = SAY("voices.first-line", **facts), SAY("voices.next-line", **facts)
        question = Question(later if self._heard else first, Expecting.YES_NO, takes, first, hears=hears)
        return replace(question, lives_s=PATIENCE_S, unanswered=self._leave_out, about=(facts["player"], key))

    def _take(self, voice: VoicePrint) -> Response:
        self._heard.append(voice)
        if len(self._heard) < len(LINES) or as_one(self._heard).seconds < ENOUGH_S:
            return Response()
        name, learned = self._waiting[0], as_one(self._heard)
        if self._voices.sounds_unlike(name, learned):
            return self._next(SAY("voices.unlike", player=name))
        response = self._next(SAY("voices.learned", player=name))
        self._voices.learn(name, learned)
        self._speakers.mention_likeness()
        return response

    def _leave_out(self) -> Response:
        return self._next(SAY("voices.left-out", player=self._waiting[0]))

    def _stop(self) -> Response:
        del self._waiting[1:]
        return self._next(SAY("all-right"))

    def _next(self, said: str) -> Response:
        self._waiting, self._heard, self._misses = self._waiting[1:], [], 0
        return Response(said if self._waiting else joined(said, SAY("voices.done"), self._referee().reminder()))


def _whose(meaning: Meaning) -> Response:
    return Response(question=to_complete(meaning, SAY("voices.whose"), Expecting.PLAYER, player="player"))
