"""Head starts and bonus points: saying who has had them, and taking them away again."""

from collections.abc import Callable, Sequence

from grammars.meaning import Intent, Meaning
from grammars.sentences import counted, joined, listed
from grammars.sentences.trip import SAY
from roadcall.rules.questions import Response, Urgency, yes_or_no
from roadcall.rules.referee import AnyReferee, Gift


def answer(referee: AnyReferee, player: str | None) -> Response:
    return Response(_described(_standing(referee, player), player), Urgency.ANSWER)


def take_away(referee: AnyReferee, meaning: Meaning, rule_on: Callable[[Sequence[Meaning]], Response]) -> Response:
    """A game does not record what points were given for, so where there is a choice it asks."""
    standing = _standing(referee, meaning.player)
    if not (gifts := [gift for gift in standing if gift.points > 0]):
        return Response(_described([], meaning.player))
    chosen = gifts
    if meaning.player:
        chosen = [max(gifts, key=lambda gift: gift.points * (1 if meaning.part == "head-start" else -1))]
    moves = [Meaning(Intent.POINTS, gift.players[0], count=-gift.points) for gift in chosen]
    if not standing[1:]:
        return rule_on(moves)
    wording = SAY("gifts.take-all") if chosen[1:] else SAY("gifts.take", points=counted(chosen[0].points, "point"))
    return Response(_described(standing, meaning.player), question=yes_or_no(wording, moves))


def _standing(referee: AnyReferee, player: str | None) -> list[Gift]:
    """Without any that has since been taken off again."""
    gifts: list[Gift] = []
    for gift in (each for each in referee.gifts if player in (None, *each.players)):
        if (opposite := Gift(gift.players, -gift.points)) in gifts:
            gifts.remove(opposite)
        else:
            gifts.append(gift)
    return gifts


def _described(gifts: Sequence[Gift], player: str | None) -> str:
    totals = {gift.players: sum(each.points for each in gifts if each.players == gift.players) for gift in gifts}
    said = (
        SAY("gifts.given" if points > 0 else "gifts.taken", players=listed(who), points=counted(abs(points), "point"))
        for who, points in totals.items()
        if points
    )
    return joined(*said) or (SAY("gifts.none", player=player) if player else SAY("gifts.nobody"))
