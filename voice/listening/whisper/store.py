"""Where converted Whisper models are kept, and getting them there."""

import shutil
import sys
from hashlib import sha256
from pathlib import Path

from voice.downloads import alone_in, fetch_hub, hub_folder, is_whole, models_folder, record
from voice.errors import VoiceError

SIZES = ("tiny", "tiny.en", "base", "base.en", "small", "small.en", "medium", "medium.en")
FORMAT = 1  # of the converted folder; raising it converts afresh
SOURCES = ("config.json", "tokenizer.json", "model.safetensors")


def folder_of(model: str) -> Path:
    """Where a size, or a folder holding OpenAI's files, is kept once converted."""
    if model in SIZES:
        return models_folder() / f"whisper-{model}-v{FORMAT}"
    source = Path(model).expanduser().resolve()
    if missing := [name for name in SOURCES if not (source / name).is_file()]:
        raise VoiceError(
            f"{model} is not a Whisper model: it is no size ({', '.join(SIZES)}), and no folder holding {missing[0]}. "
            f"Give --model a size, or a folder with {', '.join(SOURCES)} from huggingface.co/openai."
        )
    weights = (source / SOURCES[-1]).stat()
    stamp = sha256(f"{source}|{weights.st_size}|{weights.st_mtime_ns}".encode()).hexdigest()[:12]
    return models_folder() / f"whisper-own-{stamp}-v{FORMAT}"


def fetch(model: str, *, verify: bool = False) -> Path:
    """The converted model. If it is missing or damaged it is made again, and appears whole or not at all."""
    folder = folder_of(model)
    if is_whole(folder, verify=verify):
        return folder
    with alone_in(folder):
        if not is_whole(folder, verify=verify):
            repo = f"openai/whisper-{model}"
            _convert(fetch_hub(repo, SOURCES, verify=verify) if model in SIZES else Path(model).expanduser(), folder)
            if model in SIZES:
                shutil.rmtree(hub_folder(repo), ignore_errors=True)  # three times the size, and no longer needed
    return folder


def _convert(source: Path, folder: Path) -> None:
    from safetensors import SafetensorError

    from voice.listening.whisper.convert import convert

    print("Preparing Whisper for this computer. This happens once.", file=sys.stderr)
    draft = folder.with_name(f"{folder.name}.converting")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    try:
        convert(source, draft)
        record(draft, [path.name for path in draft.iterdir()])
        shutil.rmtree(folder, ignore_errors=True)
        draft.replace(folder)
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise VoiceError(
            f"The Whisper model in {source} is damaged or of another kind ({error}). "
            "Download it again, or leave out --model."
        ) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
