"""Small clips named for what they say, and the means to lay them into cabin noise."""

import re
import tomllib
import unicodedata
from pathlib import Path

import soundfile

from audio_fixtures.cabin import in_noise
from roadcall.games import GAMES
from voice.samples import Samples

__all__ = ["clip", "demo", "demo_clips", "demo_in_noise", "in_noise", "path_of"]

HERE = Path(__file__).parent
GAP_S = 2.5
COUP_GAP_S = 1.5  # a coup fourré must come before the next draw


def path_of(text: str) -> Path:
    """The clip that says this. Those under `nothing/` must mean nothing in either game."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower().replace("'", "")
    name = "-".join(re.findall(r"\w+", plain)) + ".ogg"
    return next(HERE.glob(f"*/{name}"), HERE / "calls" / name)


def clip(text: str) -> Samples:
    """Clean speech at 16 kHz, with no silence around it."""
    return soundfile.read(path_of(text), dtype="float32")[0]


def demo(game: str) -> dict:
    return tomllib.loads((GAMES[game].demo / f"{game}.toml").read_text("utf-8"))


def demo_clips(game: str) -> list[Samples]:
    return [clip(line) for line in demo(game)["lines"]]


def demo_in_noise(game: str, snr_db: float = 10, seed: int = 0) -> Samples:
    gaps = [COUP_GAP_S if line.startswith("Coup") else GAP_S for line in demo(game)["lines"][1:]]
    return in_noise(demo_clips(game), snr_db, gap_s=gaps, seed=seed)
