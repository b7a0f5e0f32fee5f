"""What is worth a sound, a remark or a word at the end, in Mille Bornes."""

from collections.abc import Collection, Iterator, Sequence

from engines.mille import events as ev
from engines.mille.cards import CURES, MILES, Card
from engines.mille.state import Game
from grammars.mille import sentences as words
from grammars.mille.sentences import BOOK
from grammars.sentences import listed
from roadcall.rules.hosting import FANFARE, Remark, Tune

LONG_WAIT = 4  # turns
NEARLY_THERE = 100  # miles
# The most notable first.
SOUNDS: dict[str, Tune] = {
    "finish": FANFARE,
    "coup": ((784, 0.06), (988, 0.06), (1175, 0.06), (1568, 0.06), (1976, 0.16)),
    "hazard": ((659, 0.12), (587, 0.12), (494, 0.16)),
    "moving-again": ((587, 0.08), (740, 0.08), (880, 0.14)),
}


def sound(before: Game, events: Sequence[ev.Event]) -> str | None:
    heard = set()
    for event in events:
        after = ev.apply(before, event)
        match event:
            case ev.RoundScored(sheets) if any(sheet.trip for sheet in sheets):
                heard.add("finish")
            case ev.Attacked():
                heard.add("hazard")
            case ev.Protected(coup=True):
                heard.add("coup")
            case ev.Remedied(player) | ev.Protected(player) | ev.Cleared(player) if not before.table.car(player).moving:
                heard |= {"moving-again"} if after.table.car(player).moving else set()
        before = after
    return next((name for name in SOUNDS if name in heard), None)


def remarks(
    game: Game, history: Sequence[ev.Event], events: Sequence[ev.Event], people: Collection[str]
) -> Iterator[Remark]:
    if game.table.scored or any(isinstance(event, ev.Dealt) for event in events):
        return
    for drive in (event for event in events if isinstance(event, ev.Drove) and event.player in people):
        car = game.table.car(drive.player)
        own = [each for each in history[: -len(events)] if isinstance(each, ev.CardPlayed) and each.player in car.crew]
        if len(own) >= LONG_WAIT and not any(isinstance(each, ev.Drove) for each in own[-LONG_WAIT - 1 :]):
            yield Remark("away", {"players": listed(car.crew)})
        elif game.table.trip - car.miles <= NEARLY_THERE < game.table.trip - car.miles + MILES[drive.card]:
            yield Remark("nearly", {"players": listed(car.crew)})


def good_moment(game: Game, history: Sequence[ev.Event], player: str) -> str:
    own = [event for event in history if isinstance(event, ev.CardPlayed) and event.player == player]
    safeties = [event for event in own if isinstance(event, ev.Protected)]
    cures = [event.card for event in own if isinstance(event, ev.Remedied) and event.card is not Card.ROLL]
    drives = [MILES[event.card] for event in own if isinstance(event, ev.Drove)]
    if any(event.coup for event in safeties):
        return BOOK("moment.coup", player=player)
    if any(sheet.trip and player in sheet.crew for sheets in game.sheets for sheet in sheets):
        return BOOK("moment.arrived", player=player)
    if safeties:
        return BOOK("moment.safety", player=player, card=words.name(safeties[0].card))
    if cures and drives and max(drives) < max(MILES.values()):
        return BOOK("moment.mended", player=player, card=words.a(CURES[cures[0]]))
    return BOOK("moment.drove" if drives else "moment.patient", player=player, card=max(drives, default=0))
