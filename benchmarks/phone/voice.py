"""The phone's joined replies beside the computer's whole ones: how well a recogniser follows them, and their gaps."""

import argparse
import random
from contextlib import closing
from pathlib import Path

import numpy as np
import soxr
from rapidfuzz.distance import Levenshtein

from audio_fixtures import in_noise
from benchmarks.markdown import heading, row
from benchmarks.phone.built import index_in, voice_in
from benchmarks.phone.replies import replies
from roadcall.storage.settings import Settings
from voice.clauses import clauses
from voice.listening.recognizer import Hint
from voice.listening.whisper import Whisper, store
from voice.samples import RATE, Samples
from voice.speaking.models import SMALL, STANDARD
from voice.speaking.pieces import UNCUT, cover, plain_words
from voice.speaking.shaping import LOUDNESS, SPEECH_RATE
from voice.speaking.voice import Voice

SNR_DB = 15
FRAME = RATE // 200
SILENT = 0.05 * LOUDNESS


def longest_gap_ms(sound: Samples) -> float:
    """As the page plays it, with nothing above 8 kHz."""
    sound = soxr.resample(sound, SPEECH_RATE, RATE)
    levels = np.sqrt(np.square(sound[: len(sound) // FRAME * FRAME]).reshape(-1, FRAME).mean(axis=1))
    return 1000 * FRAME / RATE * (int(np.diff(np.flatnonzero(levels > SILENT)).max(initial=1)) - 1)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.phone.voice", description=__doc__)
    parser.add_argument("built", type=Path, help="a folder from scripts/phone")
    parser.add_argument("--small-voice", action="store_true", help="if it was built so")
    parser.add_argument("--replies", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    index, respelt = index_in(options.built), Settings().respellings

    def joined_clauses(text: str) -> list[str]:
        return [clause for clause in clauses(text, respelt, UNCUT) if cover(clause, index)[1:]]

    every = [text for text in dict.fromkeys(replies(800, options.seed)) if joined_clauses(text)]
    texts = random.Random(0).sample([text for text in every if len(text.split()) <= 16], options.replies)
    listener = Whisper(store.fetch(str(store.fetch_stock("base.en"))))  # which knows nothing of the games
    print(*heading("", "Replies", "Words", "Word errors", "Longest gap in a clause: median, 19 in 20"), sep="\n")
    with closing(Voice("piper", piper=SMALL if options.small_voice else STANDARD, pronounce=respelt)) as whole:
        pieces = voice_in(options.built)
        ways = {"Whole": (whole.speak, whole), "Joined": (lambda text: pieces.speak(text, pronounce=respelt), pieces)}
        for name, (speak, voice) in ways.items():
            words = errors = 0
            for text in texts:
                sound = soxr.resample(np.concatenate([each.samples for each in speak(text)]), SPEECH_RATE, RATE)
                heard = listener.transcribe(in_noise([sound], SNR_DB, margin_s=0.2), Hint())[0].text
                wrong = Levenshtein.distance(plain_words(text), plain_words(heard))
                words, errors = words + len(plain_words(text)), errors + wrong
                if wrong and options.misses:
                    print(f"  {text} -> {heard}")
            gaps = [longest_gap_ms(voice.sound_of(clause)) for text in texts for clause in joined_clauses(text)]
            print(
                row(
                    name,
                    len(texts),
                    words,
                    f"{errors / words:.1%}",
                    "{:.0f}, {:.0f} ms".format(*np.percentile(gaps, [50, 95])),
                )
            )


if __name__ == "__main__":
    main()
