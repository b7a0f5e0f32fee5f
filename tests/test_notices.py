"""Whatever the wheel holds that was trained, or is somebody else's, has its licence and credit beside it."""

import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
WEIGHTS = {".onnx", ".safetensors", ".npy", ".npz", ".pt", ".bin", ".gguf", ".ttf", ".otf", ".woff", ".woff2"}
OTHERS = {"calibration.json", "english.txt"}
MIT = "The above copyright notice and this permission notice shall be included"


def needing_a_notice() -> list[Path]:
    packages = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    files = (path for package in packages for path in (ROOT / package).rglob("*"))
    return sorted(path for path in files if path.suffix in WEIGHTS or path.name in OTHERS)


def notice_of(path: Path) -> Path | None:
    """Its own, or its folder's if that names it."""
    for own in (path.with_suffix(".NOTICE"), path.with_suffix(".LICENSE")):
        if own.is_file():
            return own
    shared = path.with_name("NOTICE")
    return shared if shared.is_file() and path.name in shared.read_text("utf-8") else None


@pytest.mark.parametrize("path", needing_a_notice(), ids=lambda path: path.name)
def test_it_has_a_notice_that_the_wheel_declares(path: Path) -> None:
    notice = notice_of(path)
    assert notice, f"Write {path.with_suffix('.NOTICE')}"
    assert notice.relative_to(ROOT).as_posix() in PROJECT["project"]["license-files"]


@pytest.mark.parametrize(
    ("name", "credits"),
    [
        ("network.onnx", ["2022 OpenAI", MIT, "speechocean762", "Speech Commands", "CC BY 4.0", "averaged voice"]),
        ("base.en.safetensors", ["2022 OpenAI", MIT, "speechocean762", "Speech Commands", "CC BY 4.0"]),
        ("calibration.json", ["speechocean762", "CC BY 4.0"]),
        ("reader.safetensors", ["all-MiniLM-L6-v2", "CABNC", "CLINC150", "HWU64"]),
        ("silero_vad.onnx", ["Silero Team", MIT]),
        ("FredokaOne.ttf", ["Milena B Brandao", "SIL OPEN FONT LICENSE"]),
    ],
)
def test_a_notice_credits_what_went_in(name: str, credits: list[str]) -> None:
    [notice] = [notice_of(path) for path in needing_a_notice() if path.name == name]
    assert notice
    assert [credit for credit in credits if credit not in notice.read_text("utf-8")] == []
