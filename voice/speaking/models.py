"""The Piper voices, and fetching them."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from voice.downloads import fetch_hub, hub_folder, is_whole, made_once, models_folder

REPO = "rhasspy/piper-voices"
# Piper adds random variation, and so never says a clause the same way twice. Tests and benchmarks turn that off.
STEADY = bool(os.environ.get("ROADCALL_STEADY_VOICE"))


@dataclass(frozen=True, slots=True)
class PiperModel:
    file: str
    length: float  # scales the length of each sound: both voices learned from audiobooks, and are slow for a referee

    @property
    def path(self) -> Path:
        return hub_folder(REPO) / self.file

    @property
    def name(self) -> str:
        return self.path.stem + ("-steady" if STEADY else "")

    def is_present(self, verify: bool = False) -> bool:
        return is_whole(hub_folder(REPO), self._files, verify=verify)

    def fetch(self, verify: bool = False) -> Path:
        return fetch_hub(REPO, self._files, verify=verify) / self.file

    def halved(self, verify: bool = False) -> Path:
        """The same voice in half the memory. It is made once, from the fetched files."""

        def fill(folder: Path) -> None:
            from voice.speaking.halving import halve

            halve(self.fetch(verify=True), folder / self.path.name)
            shutil.copy(f"{self.path}.json", folder)

        return made_once(models_folder() / f"{self.path.stem}-halved-v1", fill, verify=verify) / self.path.name

    @property
    def _files(self) -> tuple[str, str]:
        return self.file, f"{self.file}.json"


STANDARD = PiperModel("en/en_GB/cori/high/en_GB-cori-high.onnx", 0.88)
SMALL = PiperModel("en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx", 0.9)  # a tenth of the work
