"""Where converted Whisper models are kept, and getting them there."""

import shutil
import sys
from functools import cache, partial
from hashlib import sha256
from pathlib import Path

from voice.downloads import fetch_hub, made_once, models_folder
from voice.errors import VoiceError
from voice.listening.whisper.pace import pace

SIZES = ("tiny", "tiny.en", "base", "base.en", "small", "small.en", "medium", "medium.en")
FORMAT = 1  # of the converted folder; raising it converts afresh
SOURCES = ("config.json", "tokenizer.json", "model.safetensors")
ADAPTERS = Path(__file__).with_name("adapters")
ADAPTER_FORMAT = 1
TUNED = "tuned"  # a file in each folder whose model has adapters merged into it


def folder_of(model: str, blockwise: bool | None = None) -> Path:
    """Where a size, or a folder holding OpenAI's files, is kept once converted."""
    tuning = f"-tuned-{_stamp(adapters)}" if (adapters := _adapters(model)) else ""
    kernel = "" if (pace().blockwise if blockwise is None else blockwise) else "-rows"
    return models_folder() / f"{_family(model)}{tuning}{kernel}-v{FORMAT}"


def is_tuned(folder: Path) -> bool:
    return (folder / TUNED).exists()


def fetch(model: str, *, verify: bool = False, blockwise: bool | None = None) -> Path:
    """The converted model. If it is missing or damaged it is made again, and appears whole or not at all."""
    blockwise = pace().blockwise if blockwise is None else blockwise
    return made_once(folder_of(model, blockwise), partial(_convert, model, blockwise, verify), verify=verify)


def fetch_stock(size: str, *, verify: bool = False) -> Path:
    """OpenAI's own files."""
    return fetch_hub(f"openai/whisper-{size}", SOURCES, verify=verify)


def _family(model: str) -> str:
    if model in SIZES:
        return f"whisper-{model}"
    source = Path(model).expanduser().resolve()
    if missing := [name for name in SOURCES if not (source / name).is_file()]:
        raise VoiceError(
            f"{model} is not a Whisper model: it is no size ({', '.join(SIZES)}), and no folder holding {missing[0]}. "
            f"Give --model a size, or a folder with {', '.join(SOURCES)} from huggingface.co/openai."
        )
    weights = (source / SOURCES[-1]).stat()
    return f"whisper-own-{sha256(f'{source}|{weights.st_size}|{weights.st_mtime_ns}'.encode()).hexdigest()[:12]}"


def _adapters(model: str) -> Path | None:
    path = ADAPTERS / f"{model}.safetensors"
    return path if model in SIZES and path.is_file() else None


@cache
def _stamp(adapters: Path) -> str:
    return sha256(adapters.read_bytes()).hexdigest()[:8]


def _convert(model: str, blockwise: bool, verify: bool, folder: Path) -> None:
    from safetensors import SafetensorError

    from voice.listening.whisper.convert import convert

    source = fetch_stock(model, verify=verify) if model in SIZES else Path(model).expanduser()
    print("Preparing Whisper for this computer. This happens once.", file=sys.stderr)
    try:
        convert(source, folder, adapters := _adapters(model), blockwise=blockwise)
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise VoiceError(
            f"The Whisper model in {source} is damaged or of another kind ({error}). "
            "Download it again, or leave out --model."
        ) from error
    if adapters:
        (folder / TUNED).write_text(f"{_stamp(adapters)}\n")
    if model in SIZES:
        shutil.rmtree(source, ignore_errors=True)  # twice the size, and no longer needed
