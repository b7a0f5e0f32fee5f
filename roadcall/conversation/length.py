"""Setting how long a game lasts, saying how much of it is left, and watching the time."""

from dataclasses import replace

from engines.length import Length
from grammars.meaning import Meaning
from grammars.sentences import counted, joined
from grammars.sentences.trip import SAY
from roadcall.rules.questions import Response
from roadcall.rules.referee import AnyReferee

WARNING_S = 120.0
WARNING_SHARE = 0.25  # of a game that is too short for that
LAST_ROUND_MINUTES = 5  # in a game that has no rounds


def change(referee: AnyReferee, meaning: Meaning) -> Response:
    length, count = referee.length, meaning.count
    if length is None or (meaning.about == "miles" and not referee.has_rounds):
        return Response(SAY("length.not-here"))
    if referee.over:
        return Response(SAY("another"))
    match meaning.about:
        case "none":
            length = Length()
        case "last-round" if referee.has_rounds:
            length = replace(length, last_round=True)
        case "last-round":
            length = replace(length, minutes=LAST_ROUND_MINUTES, from_s=referee.played_s)
        case _ if not count or count < 0:
            return Response(SAY("length.how-many"))
        case "minutes":
            length = replace(length, minutes=count, from_s=referee.played_s)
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
    return Response(what_is_left(referee) or SAY("length.none"))


def what_is_left(referee: AnyReferee) -> str:
    """Empty if no length has been set."""
    length = referee.length or Length()
    return joined(
        SAY("length.points", points=counted(length.points, "point")) if length.points else "",
        SAY("length.miles", miles=f"{length.miles:,}") if length.miles else "",
        SAY("length.last-round") if length.last_round else "",
        _time_left(length.left_s(referee.played_s)) if length.minutes else "",
    )


def after_time(referee: AnyReferee, since_s: float) -> str:
    """What has fallen due since so many seconds of play. Each thing is said once, as its moment passes."""
    length = referee.length
    if not length or not length.minutes or referee.over:
        return ""
    before_s, left_s = length.left_s(since_s), length.left_s(referee.played_s)
    if before_s > 0 >= left_s:
        return joined(SAY("length.time-up"), referee.at_time_up())
    warning_s = min(WARNING_S, WARNING_SHARE * 60 * length.minutes)
    return _time_left(left_s) if before_s > warning_s >= left_s else ""


def _time_left(left_s: float) -> str:
    if left_s < 45:
        return SAY("length.seconds") if left_s > 0 else SAY("length.time-up")
    return SAY("length.minutes", minutes=counted(round(left_s / 60), "minute"))
