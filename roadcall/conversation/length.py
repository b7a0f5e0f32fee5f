"""Setting how long a game lasts, saying how much of it is left, and ending it at its limit."""

import math
from dataclasses import replace

from engines.length import Length
from grammars.meaning import Meaning
from grammars.sentences import counted, joined, listed
from grammars.sentences.trip import SAY
from roadcall.rules.questions import Response
from roadcall.rules.referee import AnyReferee

WARNING_S = 120.0
WARNING_SHARE = 0.25  # of a game that is too short for that
LAST_ROUND_MINUTES = 5  # in a game that has no rounds


def change(referee: AnyReferee, meaning: Meaning) -> Response:
    length, count = referee.length, meaning.count
    if length is None:
        return Response(SAY("length.never"))
    if meaning.about == "miles" and not referee.has_rounds:
        return Response(SAY("length.not-here"))
    if referee.over:
        return Response(SAY("another"))
    lifted, about = "", meaning.about
    seconds = 60 * (count or 0) + (meaning.get("seconds") or 0)
    sign = -1 if about == "less" else 1
    if about in ("more", "less") and meaning.part == "points" and count:
        if not length.points:
            return Response(SAY("length.no-target"))
        about, count = "points", length.points + sign * count
    match about:
        case "none":
            length = _without(referee, meaning.part)
            lifted = SAY("length.no-time-limit") if meaning.part == "minutes" and length != Length() else ""
        case "last-round" if referee.has_rounds:
            length = replace(length, last_round=True)
        case "last-round":
            length = replace(length, minutes=LAST_ROUND_MINUTES, from_s=referee.played_s, last_round=True)
        case "more" | "less" if not seconds:
            return Response(SAY("length.how-much"))
        case "less" if not length.minutes:
            return Response(SAY("length.no-time-limit"))
        case "less" if seconds >= length.left_s(referee.played_s):
            return Response(joined(SAY("length.too-little"), what_is_left(referee)))
        case "more" | "less" if length.minutes:  # the start moves, so that a rematch is as long as was first agreed
            overrun_s = max(0.0, -length.left_s(referee.played_s))
            length = replace(length, from_s=length.from_s + overrun_s + sign * seconds)
        case "minutes" | "more" if seconds > 0:  # whole minutes are stored, so the rest is taken as already played
            minutes = math.ceil(seconds / 60)
            from_s = referee.played_s + seconds - 60 * minutes
            length = replace(_without(referee, "minutes"), minutes=minutes, from_s=from_s)
        case _ if not count or count < 0:
            return Response(SAY("length.how-many"))
        case "miles":
            length = replace(length, miles=count, last_round=True)
        case _:
            leader = max(referee.scores, key=referee.scores.__getitem__)
            if referee.scores[leader] >= count:
                return Response(SAY("length.passed", player=leader, score=f"{referee.scores[leader]:,}"))
            length = replace(length, points=count)
    if objection := referee.objection_to(length):
        return Response(objection)
    referee.record([length])
    return Response(joined(lifted, what_is_left(referee, bool(seconds % 60)) or SAY("length.none")))


def what_is_left(referee: AnyReferee, exactly: bool = False) -> str:
    """Empty if no length has been set."""
    length = referee.length or Length()
    return joined(
        SAY("length.points", points=counted(length.points, "point")) if length.points else "",
        SAY("length.miles", miles=f"{length.miles:,}") if length.miles else "",
        SAY("length.last-round") if length.last_round and referee.has_rounds else "",
        _time_left(length.left_s(referee.played_s), exactly) if length.minutes else "",
    )


def for_a_rematch(referee: AnyReferee) -> Length:
    """The same length again, but "make this the last round" was about one game."""
    length = referee.length or Length()
    if length.last_round and not referee.has_rounds:
        earlier = (each for each in reversed(referee.history) if isinstance(each, Length) and not each.last_round)
        length = replace(length, minutes=next(earlier, Length()).minutes)
    return replace(length, from_s=0.0, last_round=bool(length.miles))


def warning(referee: AnyReferee, since_s: float, now: float) -> str:
    """What has fallen due since so many seconds of play. Each thing is said once, as its moment passes."""
    length = referee.length
    if not length or not length.minutes:
        return ""
    before_s, left_s = length.left_s(since_s), length.left_s(referee.played_s)
    if before_s > 0 >= left_s:
        return joined(SAY("length.time-up"), "" if referee.is_settled(now) else referee.last_chance())
    warning_s = min(WARNING_S, WARNING_SHARE * 60 * length.minutes)
    return _time_left(left_s) if before_s > warning_s >= left_s else ""


def should_end(referee: AnyReferee, now: float) -> bool:
    return not referee.over and referee.is_at_limit and referee.is_settled(now)


def lift(referee: AnyReferee, points_too: bool) -> None:
    """Take away the limits that have been reached, so that the family can play on."""
    assert referee.length
    if referee.length.left_s(referee.played_s) <= 0:
        referee.record([_without(referee, "minutes")])
    if points_too and referee.is_at_limit:
        referee.record([_without(referee, "points")])


def _without(referee: AnyReferee, part: str | None) -> Length:
    """The game's length without one of its limits, or without all of them."""
    length = referee.length or Length()
    match part:
        case "minutes":
            return replace(length, minutes=None, from_s=0.0, last_round=length.last_round and referee.has_rounds)
        case "points":
            return replace(length, points=None)
        case "miles":
            return replace(length, miles=None, last_round=length.last_round and not length.miles)
    return Length()


def _time_left(left_s: float, exactly: bool = False) -> str:
    if exactly:
        parts = zip(divmod(math.ceil(left_s), 60), ("minute", "second"), strict=True)
        return SAY("length.minutes", minutes=listed([counted(count, unit) for count, unit in parts if count]))
    if left_s < 45:
        return SAY("length.seconds") if left_s > 0 else SAY("length.time-up")
    return SAY("length.minutes", minutes=counted(round(left_s / 60), "minute"))
