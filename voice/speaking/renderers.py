"""The two speech libraries. They run only inside the worker process."""

import json
import os
import re
import sys
import tempfile
from pathlib import Path

import numpy as np
import soundfile

from voice.listening.runtime import session
from voice.machine import threads
from voice.samples import Samples
from voice.speaking.models import STEADY

PIPER_NOISE, PIPER_TIMING_NOISE = (0, 0) if STEADY else (0.5, 0.4)  # below its defaults, so that separate clauses match
SYSTEM_WORDS_A_MINUTE = 170


class Piper:
    def __init__(self, model: str, length: float) -> None:
        import onnxruntime
        from piper import PiperConfig, PiperVoice
        from piper.phonemize_espeak import ESPEAK_DATA_DIR

        self._session = session(Path(model), threads(), optimise=False)  # that is slow to load, and gains nothing here
        config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
        os.chdir(ESPEAK_DATA_DIR.parent)  # eSpeak cannot open a long path, or on Windows one with an accent
        self._voice = PiperVoice(self._session, config, espeak_data_dir=Path(ESPEAK_DATA_DIR.name))
        self._length = length
        self._new_run = onnxruntime.RunOptions
        self._idle_run = self._new_run()
        self._voice.phonemize("Ready")  # which loads eSpeak

    def render(self, clause: str, idle: bool) -> tuple[Samples, int]:
        run = self._new_run()
        if idle:
            self._idle_run = run
        ids = self._voice.phonemes_to_ids([each for sentence in self._voice.phonemize(clause) for each in sentence])
        inputs = {
            "input": np.array([ids], np.int64),
            "input_lengths": np.array([len(ids)], np.int64),
            "scales": np.array([PIPER_NOISE, self._length, PIPER_TIMING_NOISE], np.float32),
        }
        return self._session.run(None, inputs, run)[0].ravel(), self._voice.config.sample_rate

    def interrupt(self) -> None:
        self._idle_run.terminate = True


class System:
    """pyttsx3, kept on the thread that made it and rendering to a file."""

    def __init__(self) -> None:
        import pyttsx3

        self._engine = pyttsx3.init()
        self._engine.setProperty("rate", SYSTEM_WORDS_A_MINUTE)
        if sys.platform == "win32":  # elsewhere the default is the user's choice, or eSpeak's British voice
            for voice in self._engine.getProperty("voices"):
                if re.search("en-gb", voice.id, re.IGNORECASE):
                    self._engine.setProperty("voice", voice.id)
                    break

    def render(self, clause: str, idle: bool) -> tuple[Samples, int]:
        with tempfile.TemporaryDirectory(prefix="roadcall-", ignore_cleanup_errors=True) as folder:
            path = Path(folder, "clause.aiff" if sys.platform == "darwin" else "clause.wav")
            # pyttsx3 starts busy and is idle ever after. The Windows and macOS drivers then end their loop before it
            # starts, and hang; while busy, eSpeak's returns before the file is written.
            self._engine.proxy.setBusy(sys.platform != "linux")
            self._engine.save_to_file(clause, str(path))
            self._engine.runAndWait()
            samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
        return samples.mean(axis=1), rate

    def interrupt(self) -> None:
        """Nothing to do: this engine is quick, so it never renders in the background."""
