"""How many labelled phrases are read rightly: `python -m benchmarks.phrases.accuracy [FILE]...`"""

import argparse
from collections import Counter
from pathlib import Path

from benchmarks.phrases.labelled import read_phrases

UNSEEN = Path(__file__).with_name("unseen")  # never tuned on: fix a miss here, and it must move to the tests
GROUPS = ("sighting", "claim", "mille", "other", "chatter")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(UNSEEN.iterdir()))
    for path in parser.parse_args().files:
        right: Counter[str] = Counter()
        total: Counter[str] = Counter()
        bent = 0
        for phrase in read_phrases(path):
            total[phrase.group] += 1
            if (reading := phrase.misreading()) is None:
                right[phrase.group] += 1
                continue
            bent += bool(reading.meanings)
            heard = "; ".join(" ".join(map(str, meaning.as_json().values())) for meaning in reading.meanings)
            print(f"  {'WRONG' if heard else 'missed'}  {phrase.say}  ->  {heard or reading.why}")
        groups = ", ".join(f"{group} {right[group]}/{total[group]}" for group in GROUPS if total[group])
        print(f"{path.name}: {right.total() / total.total():.1%} right ({groups}); {bent} given a wrong meaning")


if __name__ == "__main__":
    main()
