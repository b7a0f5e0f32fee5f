"""The score sheet, and who has won."""

from engines.mille.cards import SAFETIES
from engines.mille.state import GAME_POINTS, Car, Game, Rule, Sheet

TRIP = 400
EACH_SAFETY = 100
ALL_SAFETIES = 300
EACH_COUP = 300
DELAYED_ACTION = 300
SAFE_TRIP = 300
SHUT_OUT = 500
EXTENSION = 200


def score(game: Game, *, so_far: bool = False) -> tuple[Sheet, ...]:
    """Each car's points if the round ended now. `so_far` leaves out an Extension that is yet to be decided."""
    return tuple(_sheet(game, car, so_far) for car in game.table.cars)


def _sheet(game: Game, car: Car, so_far: bool) -> Sheet:
    table = game.table
    arrived = car.miles >= table.trip
    if car.junior:
        return Sheet(car.crew, car.miles, trip=TRIP * arrived)
    extension = False
    if table.extender and not so_far:
        made_it = table.car(table.extender).miles == table.trip
        extension = made_it == (table.extender in car.crew) and not table.skipped.issuperset(car.crew)
    return Sheet(
        car.crew,
        car.miles,
        trip=TRIP * arrived,
        safeties=EACH_SAFETY * len(car.safeties),
        all_safeties=ALL_SAFETIES * SAFETIES.issubset(car.safeties),
        coups=EACH_COUP * len(car.coups),
        delayed_action=DELAYED_ACTION * (arrived and not game.pack),
        safe_trip=SAFE_TRIP * (arrived and not car.two_hundreds),
        shut_out=SHUT_OUT * arrived * sum(not rival.miles for rival in table.rivals(car.crew[0])),
        extension=EXTENSION * extension,
    )


def leaders(game: Game) -> tuple[str, ...]:
    best = max(game.totals.values())
    return tuple(player for player, total in game.totals.items() if total == best)


def winners(game: Game) -> tuple[str, ...]:
    """Who has won, after a round is scored. Nobody, if there is another to play."""
    ahead = leaders(game)
    if game.table.junior:  # one race, which the first past the line wins
        return next((sheet.crew for sheet in game.sheets[-1] if sheet.trip), ahead)
    if Rule.ONE_ROUND in game.table.rules or game.length.last_round or game.length.is_reached_by(game.totals[ahead[0]]):
        return ahead
    outright = any(set(ahead) <= set(car.crew) for car in game.table.cars)
    return ahead if outright and game.totals[ahead[0]] >= (game.length.points or GAME_POINTS) else ()
