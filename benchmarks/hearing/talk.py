"""Hours of speech that is not for the game, played into a real game of each kind."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from audio_fixtures import cabin
from benchmarks.hearing import trials
from benchmarks.hearing.corpus import PLAYERS
from roadcall.conversation.conversation import Conversation
from roadcall.conversation.inbox import Utterance
from roadcall.conversation.reply import Reply
from roadcall.listening.ear import Ear
from roadcall.rules.lineup import Lineup
from roadcall.storage.settings import Settings
from voice.samples import RATE, Samples

SNR_DB = 10
USUAL_LEVEL = 0.05  # the usual level of talk, by which the noise is set when a sound has none
PIECE = 60 * RATE


@dataclass(frozen=True)
class Disturbance:
    minutes: float
    replies: list[Reply]
    moves: int  # times that the game changed at all
    score_changes: int
    core_share: float


def in_cabin(talk: Samples, split: str, audio: Path | None) -> Iterator[Samples]:
    loud = np.float32((cabin.level(talk[: 5 * PIECE]) or USUAL_LEVEL) * 10 ** (-SNR_DB / 20))
    for seed, at in enumerate(range(0, len(talk), PIECE)):
        piece = talk[at : at + PIECE]
        yield piece + trials.noise(trials.car(split, audio, seed), len(piece), seed) * loud


def overhear(game: str, pieces: Iterator[Samples]) -> Disturbance:
    with tempfile.TemporaryDirectory() as folder:
        lineup = Lineup(game, PLAYERS if game == "spotting" else ("Ben", "Mum", "Dad"))
        with closing(Conversation(Settings(), lineup, saved_in=Path(folder))) as conversation:
            conversation.open()
            ear, replies = Ear(conversation.settings, lambda: (conversation.grammar, conversation.context)), []
            conversation.subscribe(lambda reply: reply.reading and reply.said and replies.append(reply))
            seconds, cpu_s, moves, score_changes, referee = 0.0, 0.0, 0, 0, conversation.referee
            for piece in pieces:
                began = time.process_time()
                for heard in ear.feed(piece):
                    state, scores = referee.state, dict(referee.scores)
                    conversation.tick(heard.start_s, heard.start_s)
                    conversation.receive(Utterance(heard.proposal, None, heard.start_s, ended_s=heard.end_s))
                    moves += referee.state != state
                    score_changes += referee.scores != scores
                seconds, cpu_s = seconds + len(piece) / RATE, cpu_s + time.process_time() - began
    return Disturbance(seconds / 60, replies, moves, score_changes, cpu_s / seconds)
