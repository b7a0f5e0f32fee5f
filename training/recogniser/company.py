"""A turn among other people's, as the ear gives it to the recogniser: from its start, to some moment after its end."""

import random
from dataclasses import replace

import numpy as np

from audio_fixtures import cabin
from audio_fixtures.crowd import tight
from audio_fixtures.people import loudness
from training.recogniser.clips import Clip, Clips
from voice.samples import RATE, Samples

LONGEST_S = 5.5
NOTICED_S = 0.2  # of the next person's speech, before it must be marked


class Company:
    def __init__(self, clips: Clips, seed: int) -> None:
        self._clips, self._draw = clips, random.Random(seed)

    def draw(self) -> Clip:
        ways = {
            self._clips.draw: 30,
            self._going_on: 9,
            self._unfinished: 18,
            self._followed: 21,
            self._interrupted: 8,
            self._over_talk: 11,
            self._together: 3,
        }
        way = self._draw.choices(list(ways), list(ways.values()))[0]
        clip = way()
        return self._cutting_in(clip) if way != self._over_talk and self._draw.random() < 0.22 else clip

    def _going_on(self) -> Clip:
        """The same person says more, which is no change of speaker."""
        more = self._clips.by_the_same(clip := self._clips.draw())
        if len(clip.sound) + len(more.sound) > LONGEST_S * RATE or more is clip:
            return clip
        first = self._at(clip, 0)
        sound = _laid(first, self._at(more, self._draw.uniform(-3, 4)), len(first) + self._samples(0.05, 0.7))
        return Clip(sound, f"{clip.text.rstrip('.?! ')}. {more.text}", clip.names + more.names)

    def _followed(self) -> Clip:
        clip = self._clips.draw()
        first, second = self._at(clip, 0), self._at(self._clips.by_another(clip), self._draw.uniform(-6, 6))
        gap = self._samples(-0.45, 0) if self._draw.random() < 0.45 else self._samples(0, 0.5)
        start = max(len(first) * 2 // 3, len(first) + gap)
        return self._until_later(clip, _laid(first, second, start), start, len(first))

    def _interrupted(self) -> Clip:
        """A louder voice comes in mid-sentence."""
        talk, start = self._to_a_word(self._clips.sentence())
        sound = _laid(talk.sound, self._at(self._clips.by_another(talk), self._draw.uniform(3, 12)), start)
        return self._until_later(talk, sound, start, start)

    def _unfinished(self) -> Clip:
        """The ear looks before the turn is over, and that is no change of speaker either."""
        clip = self._clips.draw()
        clip, end = self._to_a_word(clip if " " in clip.text and self._draw.random() < 0.6 else self._clips.sentence())
        sound = clip.sound[: max(end + self._samples(0, 0.25), RATE // 2)]
        if over_talk := self._draw.random() < 0.35:
            talk = self._at(self._clips.sentence(), self._draw.uniform(-12, -4))
            sound = _laid(talk[len(talk) // 8 :][: len(sound)], sound, self._samples(0, 0.2))
        return replace(clip, sound=sound, cut=(over_talk, True))

    def _to_a_word(self, clip: Clip) -> tuple[Clip, int]:
        """With only its first words, and the sample at which they end. That is judged by how much has been sounded."""
        sound, words = self._at(clip, 0), clip.text.split()
        text, sounded = " ".join(words[: self._draw.randrange(1, len(words))]), np.cumsum(loudness(sound) > 0.12)
        end = 160 * int(np.searchsorted(sounded, sounded[-1] * len(text) / len(clip.text)))
        return replace(clip, sound=sound, text=text.rstrip(",")), end

    def _over_talk(self) -> Clip:
        """The turn of whoever has interrupted, with the sentence going on under it, and perhaps after it."""
        clip = self._clips.draw()
        lead, first = self._samples(0, 0.2), self._at(clip, 0)
        talk = self._at(self._clips.sentence(), self._draw.uniform(-12, -3))
        talk = talk[self._draw.randrange(len(talk) // 2) :]
        sound, end = _laid(talk, first, lead), lead + len(first)
        return self._until_later(replace(clip, cut=(True, False)), sound, end, end)

    def _together(self) -> Clip:
        one, other = self._clips.chorus()
        sound = _laid(self._at(one, 0), self._at(other, self._draw.uniform(-4, 2)), self._samples(0.01, 0.25))
        return replace(one, sound=sound, together=True)

    def _cutting_in(self, clip: Clip) -> Clip:
        """It begins with the last of the turn before, which has been heard already."""
        lead = self._samples(0, 0.22)
        tail = self._at(self._clips.by_another(clip), self._draw.uniform(-7, 2))[-1 - self._samples(0.05, 0.4) - lead :]
        sound = _laid(tail, clip.sound / cabin.level(clip.sound), lead)
        return replace(clip, sound=sound, next_at=clip.next_at and clip.next_at + lead, cut=(True, clip.cut[1]))

    def _until_later(self, clip: Clip, sound: Samples, next_at: int, end: int) -> Clip:
        until = min(len(sound), max(end, next_at) + self._samples(0.08, 0.7 if self._draw.random() < 0.6 else 1.8))
        marked = next_at if until - next_at > NOTICED_S * RATE else None
        return replace(clip, sound=sound[:until], next_at=marked, cut=(clip.cut[0], until < len(sound)))

    def _at(self, clip: Clip, db: float) -> Samples:
        sound = tight(clip.sound)
        return sound * np.float32(10 ** (db / 20) / cabin.level(sound))

    def _samples(self, least_s: float, most_s: float) -> int:
        return round(self._draw.uniform(least_s, most_s) * RATE)


def _laid(first: Samples, second: Samples, start: int) -> Samples:
    sound = np.pad(first, (0, max(0, start + len(second) - len(first))))
    sound[start : start + len(second)] += second
    return sound
