"""The one loop from sound to reply, for a microphone, a phone and a recording."""

from collections.abc import Iterable, Sequence

from roadcall.conversation.conversation import Conversation
from roadcall.conversation.inbox import Utterance
from roadcall.conversation.reply import Reply
from roadcall.listening.ear import Ear, Heard
from roadcall.speaking.reply_queue import ReplyQueue, Spoken
from voice.samples import RATE, Samples

TICK_S = 0.1  # often enough to tell the conversation the time
BETWEEN_CLAUSES_S = 0.5  # speech that begins this soon after a clause may still be cutting into its reply
LETTERS_A_SECOND = 15  # for judging how long a reply lasts, where it is not heard


class EchoGuard:
    """Keeps Roadcall from hearing itself. This one does nothing, which suits sound with no replies in it."""

    def clean(self, sound: Samples, played: Samples | None) -> tuple[Samples, Samples | None]:
        """The sound to recognise, and another version in which to look for speech, if there is a better one."""
        return sound, None

    def chance_of_echo(self, heard: Heard, spoken: Sequence[Spoken]) -> float:
        return 0.0

    def give_way(self, talk_s: float) -> bool:
        """Somebody has been talking for this long, or is not if it is 0. Returns whether replies must wait for them."""
        return talk_s > 0


class Loop:
    """Takes sound block by block. The sound is its only clock, so a simulation can drive it too.

    `queue` holds the replies that are spoken where this sound is heard. A recording has none.
    """

    def __init__(
        self,
        conversation: Conversation,
        ear: Ear,
        queue: ReplyQueue | None = None,
        guard: EchoGuard | None = None,
        tick_s: float = 0.0,
    ) -> None:
        self.now_s = 0.0 if queue else conversation.elapsed_s  # a recording carries on from where the game has got to
        self._conversation, self._ear, self._queue, self._guard = conversation, ear, queue, guard or EchoGuard()
        self._lead_s = self.now_s - ear.settled_s  # how far the conversation's clock is ahead of the ear's
        self._tick_s, self._talk_s = tick_s, 0.0
        self._ticked_s = self._speaking_until_s = self.now_s

    def feed(self, sound: Samples, played: Samples | None = None) -> list[Reply]:
        """`played` is what the loudspeaker was given at the same moment, if that is known."""
        seconds = len(sound) / RATE
        self.now_s += seconds
        replies = self._hand_over(self._ear.feed(*self._guard.clean(sound, played)))
        self._talk_s = self._talk_s + seconds if self._ear.in_speech else 0.0
        if self._queue:
            self._queue.holding = self._guard.give_way(self._talk_s)
        self._note_speech(replies)
        if self.now_s - self._ticked_s >= self._tick_s:
            self._ticked_s, judged_s = self.now_s, self._lead_s + self._ear.settled_s
            replies += self._conversation.tick(judged_s, max(0.0, judged_s - self._speaking_until_s))
            self._note_speech(replies)
        return replies

    def flush(self) -> list[Reply]:
        """The sound has ended, so whatever was being said is finished."""
        return self._hand_over(self._ear.flush())

    def _hand_over(self, utterances: Iterable[Heard]) -> list[Reply]:
        return [reply for heard in utterances for reply in self._conversation.receive(self._as_utterance(heard))]

    def _as_utterance(self, heard: Heard) -> Utterance:
        spoken = self._queue.spoken if self._queue else ()
        last = next((each for each in reversed(spoken) if each.start_s <= heard.start_s), None)
        cuts_in = last is not None and heard.start_s < last.end_s + BETWEEN_CLAUSES_S
        return Utterance(
            heard.proposal,
            began_s=self._lead_s + heard.start_s,
            ended_s=self._lead_s + heard.end_s,
            after=last.reply if last else None,
            over_reply=cuts_in,
            voice=heard.voice,
            own_voice=self._guard.chance_of_echo(heard, spoken),
        )

    def _note_speech(self, replies: Sequence[Reply]) -> None:
        if self._queue and self._queue.busy:
            self._speaking_until_s = self.now_s
        elif not self._queue and (letters := sum(len(reply.said) for reply in replies)):
            self._speaking_until_s = self.now_s + letters / LETTERS_A_SECOND
