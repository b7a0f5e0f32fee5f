"""Mille Bornes on a phone: the table, which everyone can see, and one player's own hand."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile

from engines.mille import scoring
from engines.mille.cards import Card
from engines.mille.events import CardPlayed, Dealt, TurnBegan
from engines.mille.legality import Play, coup_safety, legal_moves
from engines.mille.state import Car, Game, Phase, Sheet
from grammars.meaning import Intent, Meaning
from grammars.mille import sentences as words
from grammars.mille.phrases import Says
from grammars.sentences import counted, joined, listed
from roadcall.games.mille.advice import HeldCard
from roadcall.games.mille.faces import mille_face
from roadcall.games.mille.referee import MilleReferee
from roadcall.rules.face import Face
from roadcall.rules.onlooker import Json, Onlooker, colours, sitting_out

SHEET_ROWS = {
    "miles": "Miles",
    "trip": "Trip completed",
    "safeties": "Safeties",
    "all_safeties": "All four safeties",
    "coups": "Coup Fourré",
    "delayed_action": "Delayed Action",
    "safe_trip": "Safe Trip",
    "shut_out": "Shut-out",
    "extension": "Extension",
}


def view(referee: MilleReferee, onlooker: Onlooker) -> Json:
    game, paint = referee.state, colours(referee)
    table = game.table
    rounds = [*game.sheets, *([] if table.scored else [scoring.score(game, so_far=True)])]
    sheets = [_sheet(number, each, number <= len(game.sheets)) for number, each in enumerate(rounds, 1)]
    won = [car for car in table.cars if {*car.crew} & {*referee.winners}]
    return {
        "race": {"trip": table.trip, "cars": [_car(game, car, paint[car.crew[0]]) for car in table.cars]},
        "facts": [f"Round {len(rounds)}", f"{counted(len(game.pack), 'card')} left"],
        "totals": _totals(game, paint),
        "result": {"colours": [paint[car.crew[0]] for car in won], "together": len(won) == 1},
        "sheets": sheets[::-1],
        "round": sheets[len(game.sheets) - 1] if _is_just_scored(referee) else None,
        "hand": _hand(referee, onlooker.player, onlooker) if onlooker.player and not game.over else None,
    }


def face(wanted: Mapping[str, str]) -> Face | None:
    return mille_face(Card(wanted["card"]), wanted.get("english")) if wanted["card"] in tuple(Card) else None


def _is_just_scored(referee: MilleReferee) -> bool:
    """A round's sheet shows until every person has played a card in the next. The computer's plays do not count."""
    game = referee.state
    if game.over or not game.sheets:
        return False
    this_round = takewhile(lambda event: not isinstance(event, Dealt), reversed(referee.history))
    moved = {event.player for event in this_round if isinstance(event, CardPlayed)}
    return bool(set(game.table.seats) - referee.computers - game.away - moved)


def _totals(game: Game, paint: Mapping[str, str]) -> list[Json]:
    return [
        {
            "name": listed(names),
            "players": names,
            "colour": paint.get(game.crew(names[0])[0], "grey"),
            "score": f"{total:,}",
            "note": _given(game, names[0]),
        }
        for names, total in words.teams(game)
    ]


def _team(game: Game, player: str | None) -> str | None:
    return player and listed(game.table.car(player).crew)


def _given(game: Game, player: str) -> str:
    earned = sum(sheet.total for sheets in game.sheets for sheet in sheets if player in sheet.crew)
    points = game.totals[player] - earned
    return f"{counted(abs(points), 'point')} {'given' if points > 0 else 'taken off'}" if points else ""


def _car(game: Game, car: Car, colour: str) -> Json:
    lights = [car.hazard] if car.hazard else [Card.ROLL] if car.moving else []
    showing = [*lights, *([Card.SPEED_LIMIT] if car.limited else [])]
    return {
        "name": listed(car.crew),
        "colour": colour,
        "miles": car.miles,
        "note": joined(words.condition(car)),
        "trouble": bool(car.hazard),
        "points": game.totals[car.crew[0]],
        "turn": game.table.phase is Phase.PLAY and game.table.turn in car.crew,
        "cards": [_card(card) | {"coup": card in car.coups} for card in (*showing, *car.safeties)],
    }


def _sheet(number: int, sheets: tuple[Sheet, ...], finished: bool) -> Json:
    rows = [(label, [getattr(sheet, key) for sheet in sheets]) for key, label in SHEET_ROWS.items()]
    return {
        "title": f"Round {number}" if finished else f"Round {number}, so far",
        "names": [listed(sheet.crew) for sheet in sheets],
        "rows": [{"label": label, "points": points} for label, points in rows if any(points) or label == "Miles"],
        "totals": [sheet.total for sheet in sheets],
    }


def _hand(referee: MilleReferee, player: str, onlooker: Onlooker) -> Json:
    game, table = referee.state, referee.state.table

    def offer(label: str, intent: str, style: str = "plain", card: Card | None = None) -> list[dict[str, str]]:
        return onlooker.offer(label, Meaning(intent, player, card=card and card.value), onlooker.moves, style)

    if player not in table.seats:
        return {"prompt": "You join in the next round", "cards": [], "taps": []}
    if player in game.away:
        return sitting_out(player, onlooker.offer)
    if player in game.played_out:
        return {"prompt": "You're back in at the next deal", "cards": [], "taps": []}
    held = referee.held_cards(player)
    my_turn = table.turn == player and table.phase is Phase.PLAY
    prompt, taps = "Your turn!" if my_turn else f"{table.turn}'s turn", []
    if table.phase is Phase.COUP and table.last_hazard:
        prompt = joined(f"{words.name(table.last_hazard)} on {_team(game, table.last_victim)}!")
        if safety := coup_safety(table, player):
            if game.physical or any(card.coup for card in held):
                taps += offer("Coup Fourré!", Says.COUP, "shout", safety)
            # Offered whatever the hand holds, so that it gives nothing away.
            taps += [] if player in referee.passed else offer("Carry on", Intent.NO)
    elif safety := coup_safety(table, player):
        taps += offer("Coup Fourré!", Says.COUP, "shout", safety)
    elif table.phase is Phase.EXTENSION and table.turn == player:
        prompt = "You've reached 700!"
        taps += offer("Extension to 1,000", Says.EXTENSION, "go") + offer("Stop here", Intent.NO)
    if advice := referee.coaching_on_page(player):
        taps += offer("Okay", Says.SUGGESTED, "go")
    return {
        "prompt": prompt,
        "advice": advice,
        "urgent": my_turn or bool(taps),
        "note": "You're holding real cards, so say each play, or pick it." if game.physical else "",
        "pictures": _pictures(game, player, onlooker) if game.physical and my_turn else [],
        "more": _more(referee, player, onlooker),
        "cards": [_held(game, card, player, onlooker) for card in held],
        "taps": taps,
        "hints": my_turn and not (game.physical or advice),
    }


def _pictures(game: Game, player: str, onlooker: Onlooker) -> list[Json]:
    """Every real card that could be played now."""
    pictures = []
    for move in legal_moves(game.view(player)):
        if isinstance(move, Play):
            play = Meaning(Says.PLAY, player, card=move.card.value, target=move.target)
            label = f"Play {words.aimed(replace(move, target=_team(game, move.target)))}"
            pictures.append(_card(move.card) | {"taps": onlooker.offer(label, play, onlooker.moves)})
    return pictures


def _more(referee: MilleReferee, player: str, onlooker: Onlooker) -> list[dict[str, str]]:
    """Buttons that are seldom wanted, and so go below the cards."""
    game, offer, moves = referee.state, onlooker.offer, onlooker.moves
    if not game.physical:
        hide = Meaning(Intent.OPEN_HAND, player, on=False)
        return (
            [] if player in referee.secret or not referee.may_hide(player) else offer("Keep my hand secret", hide, None)
        )
    my_turn = (game.table.turn, game.table.phase) == (player, Phase.PLAY)
    taps = offer("Discard a card", Meaning(Says.DISCARD, player), moves) if my_turn else []
    last = next((event for event in reversed(referee.history) if not isinstance(event, TurnBegan)), None)
    if isinstance(last, CardPlayed) and last.player == player:
        taps += offer(f"Take back {referee.describe([last])}", Meaning(Intent.UNDO, count=1), moves)
    return taps


def _held(game: Game, held: HeldCard, player: str, onlooker: Onlooker) -> Json:
    def offer(label: str, intent: str, style: str, target: str | None = None) -> list[dict[str, str]]:
        move = Meaning(intent, player, card=held.card.value, target=target)
        return onlooker.offer(label, move, onlooker.moves, style)

    taps = []
    if held.coup:
        taps += offer("Coup Fourré!", Says.COUP, "shout")
    elif held.playable:
        for target in held.targets or (None,):
            aim = f" on {_team(game, target)}" if target else ""
            taps += offer(f"Play {held.name}{aim}", Says.PLAY, "go", target)
    if held.discardable:
        taps += offer(f"Discard {held.name}", Says.DISCARD, "plain")
    return _card(held.card) | {
        "ready": held.playable and onlooker.offer.allowed,
        "instant": held.coup,
        "dimmed": held.discardable and not held.playable,
        "reason": held.reason if onlooker.offer.allowed else "Paused",
        "quiet": not held.discardable,  # out of turn every card has the same reason, and the heading gives it
        "does": words.does(held.card, game.table.junior),
        "taps": taps,
    }


def _card(card: Card) -> Json:
    name = words.name(card)
    return {"art": f"/art/mille/{card}.svg", "name": f"{name} miles" if name.isdigit() else joined(name)}
