"""The results, as Markdown tables and a plot."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from statistics import fmean

from benchmarks.hearing.listeners import Outcome
from benchmarks.hearing.trials import SNRS_DB, Trial

Results = dict[str, list[Outcome]]
Choice = Callable[[Trial], bool]


def _usual(trial: Trial) -> bool:
    return trial.group == "calls" and trial.snr_db > 0


SHARED: dict[str, Choice] = {
    "Calls, 20 to 5 dB": _usual,
    "Calls, 0 dB": lambda trial: trial.group == "calls" and trial.snr_db == 0,
    "Real children's digits, as recorded": lambda trial: trial.group == "digits" and trial.snr_db is None,
    "Real children's digits, 10 dB": lambda trial: trial.group == "digits" and trial.snr_db == 10,
    "Saved utterances": lambda trial: trial.group == "saved",
}
OWN: dict[str, Choice] = {
    "Calls, 20 to 5 dB": _usual,
    **{f"Calls, {db} dB": lambda trial, db=db: trial.group == "calls" and trial.snr_db == db for db in SNRS_DB},
    **{
        f"{label}, 20 to 5 dB": lambda trial, manner=manner: _usual(trial) and trial.line.manner == manner
        for manner, label in (("adult", "Adults"), ("child", "Child-pitched"), ("shout", "Shouted"))
    },
    "Calls over a radio": lambda trial: trial.group == "radio",
    "Awkward names, 10 dB": lambda trial: trial.group == "names",
    "Free phrasing, 10 dB": lambda trial: trial.group == "free",
    "Chatter ignored, 10 dB": lambda trial: trial.group == "chatter",
}


def table(results: Results, rows: dict[str, Choice]) -> Iterator[str]:
    """Each cell is the share wholly right, then the share acted on with a wrong meaning."""
    yield row("Right / wrong", "Clips", *results)
    yield "|---" * (len(results) + 2) + "|"
    for label, wanted in rows.items():
        columns = [[outcome for outcome in outcomes if wanted(outcome.trial)] for outcomes in results.values()]
        if all(columns):
            cells = (f"{fmean(o.right for o in each):.1%} / {fmean(o.wrong for o in each):.1%}" for each in columns)
            yield row(label, len(columns[0]), *cells)
    yield row("CPU seconds a clip", "", *(f"{fmean(o.cpu_s for o in each):.2f}" for each in results.values()))


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def misses(outcomes: Iterable[Outcome]) -> Iterator[str]:
    for outcome in outcomes:
        if not outcome.right:
            trial, line = outcome.trial, outcome.trial.line
            yield f"{trial.group} {trial.snr_db} dB, {line.voice} {line.manner}: {line.say!r} as {outcome.heard!r}"


def plot(results: Results, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for name, outcomes in results.items():
        calls = [outcome for outcome in outcomes if outcome.trial.group == "calls"]
        right = [100 * fmean(o.right for o in calls if o.trial.snr_db == db) for db in SNRS_DB]
        axes.plot(SNRS_DB, right, "o-" if name.startswith("Roadcall") else "s--", label=name)
    axes.set(xlabel="Speech above cabin noise (dB)", ylabel="Calls wholly right (%)", xticks=SNRS_DB, ylim=(None, 101))
    axes.invert_xaxis()
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=110)
