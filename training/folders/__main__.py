"""Build the folders of recordings and talk from clones of their public sources. Nothing is downloaded."""

import argparse
from pathlib import Path

import soundfile

from training.folders import audio, sources, talk
from voice.errors import VoiceError


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.folders", description=__doc__)
    parser.add_argument("clones", type=Path, help="the folder that holds the clones")
    parser.add_argument("out", type=Path, help="where to write the folders `audio` and `talk`")
    options = parser.parse_args(arguments)
    if missing := {
        each.repository: each.remedy(options.clones) for each in sources.ALL if not each.files(options.clones)
    }:
        raise SystemExit("\n".join(["Some sources are missing. These commands fetch them:", *missing.values()]))
    try:
        talk.build(options.clones, options.out / "talk")
        audio.build(options.clones, options.out / "audio")
    except (OSError, VoiceError, soundfile.SoundFileError) as error:
        raise SystemExit(f"The folders are unfinished. {error}") from None
    except (KeyError, ValueError) as error:
        raise SystemExit(f"The folders are unfinished. A clone is not laid out as expected: {error!r}") from None
    print(f"Wrote {options.out / 'audio'} and {options.out / 'talk'}.")


if __name__ == "__main__":
    main()
