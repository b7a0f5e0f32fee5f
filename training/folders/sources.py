"""The public repositories, and where each keeps what is taken from it."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple


class Source(NamedTuple):
    repository: str  # on GitHub
    pattern: str
    commit: str = ""  # pinned, if later commits may lack the files

    def folder(self, clones: Path) -> Path:
        return clones / self.repository.partition("/")[2]

    def files(self, clones: Path) -> list[Path]:
        """The files, in the same order on every machine, with KB0_2 before KB0_10."""
        found = self.folder(clones).glob(self.pattern)
        return sorted(found, key=lambda path: re.sub(r"(?<=_)\d+(?=\.)", lambda n: n[0].zfill(9), path.as_posix()))

    def remedy(self, clones: Path) -> str:
        folder = shlex.quote(str(self.folder(clones)))
        clone = f"git clone https://github.com/{self.repository} {folder}"
        clone += f" && git -C {folder} checkout {self.commit}" if self.commit else ""
        return (
            f"# {folder} has no {self.pattern}. Move it away, then:\n{clone}" if self.folder(clones).exists() else clone
        )


SENTENCES = Source("jimbozhang/speechocean762", "WAVE/SPEAKER*/*.WAV")
WORDS = Source("thegtagamer/PICO-tinyML-benchmark", "MLTK_keyworkSpotting/dataset/*/*_nohash_*.wav")
DIGITS = Source("Jakobovski/free-spoken-digit-dataset", "recordings/?_*_*.wav")
ORDERS = Source("Picovoice/speech-to-intent-benchmark", "data/speech/clean/*.wav")
MEETINGS = Source("pyannote/pyannote-audio", "tests/data/[dt]*.wav")
FREE_TALK = Source("TEN-framework/ten-vad", "testset/*.wav")
OUTBURSTS = Source("karolpiczak/ESC-10", "00[146] - */*.ogg")
RAIN = Source("remvze/moodist", "public/sounds/rain/rain-on-car-roof.mp3")
WIPERS = Source("remvze/moodist", "public/sounds/things/windshield-wipers.mp3")
CRUISING = Source("AndyCr15/WhiteNoise", "app/src/main/res/raw/car.mp3")
ELECTRIC = Source(
    "trynoice/android-app", "app/src/main/assets/electric_car_0.mp3", "08b4939935b004ee417b8bda6cd8a51b1fbce95e"
)
CONVERSATIONS = Source("saulalbert/CABNC", "data/cabnc_chat-v0.1/*.cha")
ANSWERS = Source("clinc/oos-eval", "data/data_small.json")
VOLUME = Source("xliuhw/NLU-Evaluation-Data", "CrossValidation/autoGene*/*/*/KFold_1/trainset/audio_volume_[du]*.csv")
ALL = [each for each in list(globals().values()) if isinstance(each, Source)]
