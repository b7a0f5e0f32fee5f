"""The results, as Markdown tables."""

from collections.abc import Callable, Iterable, Iterator
from statistics import fmean

from audio_fixtures.crowd import NEXT_TO, OVER
from benchmarks.hearing.listeners import Outcome
from benchmarks.hearing.trials import Trial
from benchmarks.markdown import heading, interval, row

Results = dict[str, list[Outcome]]
Choice = Callable[[Trial], bool]


def _group(*names: str) -> Choice:
    return lambda trial: trial.group in names


def _usual(trial: Trial) -> bool:
    return trial.group == "calls" and trial.snr_db > 0


ROWS: dict[str, Choice] = {
    'Real "stop" and "go"': _group("plays"),
    "Other real short words, not played": _group("words"),
    "Real children's digits": _group("digits"),
    "Real men's pairs of digits, 8 kHz": _group("plates"),
    "Calls, 20 to 5 dB": _usual,
    "Calls, 0 dB": lambda trial: trial.group == "calls" and trial.snr_db == 0,
    "Calls over a radio": _group("radio"),
    "Calls next to talk": _group(*NEXT_TO),
    "Calls over talk": _group(*OVER),
    'Real "stop" and "go" next to talk': _group(*(f"real {name}" for name in NEXT_TO)),
    'Real "stop" and "go" over talk': _group(*(f"real {name}" for name in OVER)),
    "Sentences that mention a vehicle, ignored": _group("mentions"),
    "Awkward names": _group("names"),
    "Free phrasing": _group("free"),
    "Near misses, ignored or asked about": _group("near"),
    "Saved utterances": _group("saved"),
}


def own(outcomes: list[Outcome]) -> Iterator[str]:
    yield from heading("", "Clips", "Right", "Wrong", "Asked first")
    for label, wanted in ROWS.items():
        if some := [outcome for outcome in outcomes if wanted(outcome.trial)]:
            right, *others = (sum(getattr(each, name) for each in some) for name in ("right", "wrong", "asked"))
            yield row(label, len(some), interval(right, len(some)), *(f"{count / len(some):.1%}" for count in others))


def beside(results: Results) -> Iterator[str]:
    """Each cell is the share wholly right, then the share acted on with a wrong meaning."""
    yield from heading("Right / wrong", "Clips", *results)
    for label, wanted in ROWS.items():
        columns = [[outcome for outcome in outcomes if wanted(outcome.trial)] for outcomes in results.values()]
        if all(columns):
            rights = (interval(sum(o.right for o in each), len(each)) for each in columns)
            cells = (
                f"{right} / {fmean(o.wrong for o in each):.1%}" for right, each in zip(rights, columns, strict=True)
            )
            yield row(label, len(columns[0]), *cells)
    yield row("CPU seconds a clip", "", *(f"{fmean(o.cpu_s for o in each):.2f}" for each in results.values()))


def misses(outcomes: Iterable[Outcome]) -> Iterator[str]:
    for outcome in outcomes:
        if not outcome.right:
            trial, line = outcome.trial, outcome.trial.line
            yield f"{trial.group} {trial.snr_db} dB, {line.voice} {line.manner}: {line.say!r} as {outcome.heard!r}"
