"""Train every head that is stale: `python -m training.reader [--all]`"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # threads would change the order of the sums, and so the result

import argparse
import sys
from dataclasses import replace

import numpy as np

from grammars.learned.head import Array, head_file, load_head
from roadcall import sentence_model
from training.reader.fitting import trained
from training.reader.rows import examples_folder, examples_for, fingerprint, games_with_examples, rows_for
from voice.downloads import models_folder
from voice.errors import VoiceError


def vectors_of(sentences: set[str]) -> dict[str, Array]:
    """Encoding takes longest, so the vectors are kept beside the models."""
    kept = models_folder() / f"example-vectors-{sentence_model.checksum()[:8]}.npz"
    vectors: dict[str, Array] = {}
    if kept.exists():
        with np.load(kept) as stored:
            vectors = dict(zip(stored["sentences"].tobytes().decode().split("\n"), stored["vectors"], strict=True))
    if missing := sorted(sentences - vectors.keys()):
        encode = sentence_model.SentenceEncoder(sentence_model.fetch())
        vectors |= {sentence: encode(sentence) for sentence in missing}
        draft = kept.with_suffix(f".{os.getpid()}.npz")
        np.savez(draft, sentences=np.frombuffer("\n".join(vectors).encode(), np.uint8), vectors=[*vectors.values()])
        draft.replace(kept)
    return vectors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="also those that are up to date")
    everything = parser.parse_args().all
    for game in games_with_examples():
        path, wanted = head_file(examples_folder(game)), fingerprint(game)
        if not everything and path.exists() and load_head(path).fingerprint == wanted:
            print(f"{path.parent.name} is up to date")
            continue
        examples = examples_for(game)
        rows = list(rows_for(game, examples))
        head, accuracy = trained(rows, vectors_of({row.sentence for row in rows}))
        replace(head, fingerprint=wanted).save(path)
        counts = f"{len(examples):,} examples, {len(head.labels)} labels"
        print(f"{path.parent.name}: {counts}, {accuracy:.1%} of held-out lines right", flush=True)


if __name__ == "__main__":
    try:
        main()
    except (ValueError, VoiceError) as error:
        sys.exit(str(error))
