"""The family's record, from the games in the journal."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime

from grammars.sentences import counted, joined, listed
from grammars.sentences.trip import SAY
from roadcall.games import GAMES, title
from roadcall.rules.spreadsheet import as_csv
from roadcall.storage.journal.entries import GameRecord

VERSION = 1
COLUMNS = ("game id", "trip", "started", "game", "finished", "player", "score", "won")
RUNNERS_UP = 3  # how many are read out after the leader
QUESTIONS = ("record", "last-game", "best")


def wins(records: Iterable[GameRecord]) -> Counter[str]:
    """Games won by each player, most first. A tie counts for each, unless nobody scored."""
    spellings: dict[str, str] = {}
    won = Counter(spellings.setdefault(name.casefold(), name) for record in records for name in winners(record))
    return Counter(dict(won.most_common()))


def winners(record: GameRecord) -> tuple[str, ...]:
    standing = record.standing
    return standing.winners if standing.over and any(standing.scores.values()) else ()


def answer(records: Sequence[GameRecord], about: str, player: str | None, game: str | None) -> str:
    """To one of `QUESTIONS`. Scores are compared only within one game."""
    finished = [record for record in records if winners(record)]
    if about == "record":
        return spoken_record(records, player)
    if about == "last-game":
        return _result(finished[-1]) if finished else SAY("record.none")
    game = game or next((record.lineup.game for record in reversed(finished)), "")
    scores = [
        (score, name)
        for record in finished
        for name, score in record.standing.scores.items()
        if record.lineup.game == game and (player or name).casefold() == name.casefold()
    ]
    if not scores:
        return SAY("record.no-best")
    score, name = max(scores)
    return SAY("record.best", player=name, game=title(game), score=f"{score:,}")


def spoken_record(records: Iterable[GameRecord], player: str | None = None) -> str:
    won = wins(records)
    if player:
        count = sum(count for name, count in won.items() if name.casefold() == player.casefold())
        return SAY("record.one", player=player, games=counted(count, "game"))
    if not won:
        return SAY("record.none")
    best = _highest(won)
    games = counted(won[best[0]], "game")
    first = SAY("record.level" if best[1:] else "record.most", player=best[0], players=listed(best), games=games)
    others = [SAY("record.other", player=name, count=count) for name, count in won.items() if name not in best]
    return joined(first, *others[:RUNNERS_UP])


def spoken_trip(earlier: Sequence[GameRecord], last: GameRecord) -> str:
    """The trip's other games, and who won most of them all. Empty when there was only one."""
    results = [result for record in earlier if (result := _result(record))]
    if not results:
        return ""
    best = _highest(wins([*earlier, last]))
    decided = sum(bool(winners(record)) for record in (*earlier, last))
    key = "summary.champions" if best[1:] else "summary.champion"
    champion = SAY(key, player=best[0], players=listed(best)) if decided > 1 else ""
    return joined(SAY("summary.earlier"), *results, champion)


def as_json(records: Sequence[GameRecord]) -> dict[str, object]:
    games = [
        {
            "id": record.id,
            "trip": record.standing.trip,
            "started": started(record).isoformat(),
            "game": record.lineup.game,
            "finished": record.standing.over,
            "scores": record.standing.scores,
            "winners": winners(record),
        }
        for record in records
    ]
    return {"version": VERSION, "games": games, "wins": dict(wins(records))}


def as_row(record: GameRecord) -> dict[str, object]:
    """For a list on a page."""
    standing = record.standing
    return {
        "title": joined(title(record.lineup.game)),
        "started": started(record).isoformat(),
        "finished": standing.over,
        "scores": [*standing.scores.items()],
        "winners": winners(record),
    }


def as_spreadsheet(records: Sequence[GameRecord]) -> str:
    """One row for each player of each game."""
    rows: list[Sequence[object]] = [COLUMNS]
    for record in records:
        standing = record.standing
        game = (record.id, standing.trip, started(record).isoformat(), record.lineup.game, _yes(standing.over))
        rows += [(*game, name, score, _yes(name in winners(record))) for name, score in standing.scores.items()]
    return as_csv(rows)


def started(record: GameRecord) -> datetime:
    return datetime.fromtimestamp(int(record.started)).astimezone()


def _result(record: GameRecord) -> str:
    standing, game = record.standing, title(record.lineup.game)
    best = winners(record) if standing.over else _highest(Counter(standing.scores))
    if not best:
        return "" if standing.over else SAY("summary.kept", game=game)
    teams = GAMES[record.lineup.game].partners([*standing.scores]) if record.lineup.game in GAMES else ()
    shared = "summary.pair-won" if {*best} in map(set, teams) else "summary.tied"
    key = "summary.kept-leader" if not standing.over else shared if best[1:] else "summary.won"
    return SAY(key, game=game, player=best[0], players=listed(best), score=f"{standing.scores[best[0]]:,}")


def _highest(counts: Counter[str]) -> list[str]:
    return [name for name, count in counts.items() if count and count == max(counts.values())]


def _yes(fact: bool) -> str:
    return "yes" if fact else "no"
