"""Moves to events. Each function returns what happened, or raises `Refusal` and changes nothing."""

import random
from collections.abc import Collection, Iterable, Sequence
from functools import reduce

from engines.mille import events as ev
from engines.mille import legality, scoring
from engines.mille.cards import CURES, HAZARDS, JUNIOR_PACK, MILES, SAFETIES, SAFETY, Card, box
from engines.mille.events import apply
from engines.mille.legality import Coup, Discard, Extend, Move, Pass, Play, Reason
from engines.mille.state import HAND, LONGEST_HOLD, SHORT_TRIP, Game, Phase, Rule, Table, usual_trip
from engines.refusal import Refusal

Events = tuple[ev.Event, ...]
AT_A_DEAL = (Rule.OFFICIAL, Rule.JUNIOR)


def replay(events: Iterable[ev.Event], game: Game | None = None) -> Game:
    return reduce(apply, events, game or Game())


def start(players: Sequence[str], rules: Collection[Rule] = (), physical: bool = False) -> Events:
    _check_count(len(players), rules)
    return (ev.Started(tuple(players), tuple(sorted(set(rules))), physical),)


def deal(game: Game, seed: int = 0, stack: Sequence[Card] | None = None) -> Events:
    """Begin a round. The shuffle depends only on the seed and the round's number. A `stack` is used as it is."""
    if game.table.phase is not Phase.DEAL:
        raise Refusal(Reason.NOT_NOW)
    first = game.players.index(game.starter) + 1 if game.starter else 0
    return _deal(game, first, f"{seed + game.shuffle} {len(game.sheets)}", stack)


def _deal(game: Game, first: int, shuffle: str, stack: Sequence[Card] | None = None) -> Events:
    seats = game.players
    official, cars = Rule.OFFICIAL in game.table.rules, len(crews(seats))
    junior = Rule.JUNIOR in game.table.rules
    short_pack = official and cars == len(seats) and not junior
    usual = JUNIOR_PACK if junior and not game.physical else box(short_pack)  # nobody need sort a real pack
    pack = list(usual if stack is None else stack)
    if len(pack) < HAND * len(seats):
        raise Refusal(Reason.SHORT_PACK, count=len(pack), least=HAND * len(seats))
    if stack is None and not game.physical:
        random.Random(shuffle).shuffle(pack)
    starter = next(player for player in seats[first:] + seats[:first] if player not in game.table.skipped)
    trip = game.length.miles or usual_trip(game.table.rules, len(seats))
    dealt = ev.Dealt(seats, cars, starter, trip, short_pack, tuple(pack), junior)
    return (dealt, turn_of(apply(game, dealt), starter))


def make(game: Game, move: Move) -> Events:
    """A move, and all that follows from it up to the next decision."""
    table = game.table
    match move:
        case Play() | Discard() | Coup():
            event = _coup(game, move) if isinstance(move, Coup) else judge(game, move)
            return (event, *following(apply(game, event), event))
        case Extend(player):
            if table.phase is not Phase.EXTENSION or player not in table.car(table.turn).crew:
                raise Refusal(Reason.NO_EXTENSION)
            return (ev.Extended(player), *next_turn(apply(game, ev.Extended(player)), table.turn))
        case Pass() if table.phase is Phase.COUP:
            return next_turn(game, table.turn)
        case Pass() if table.phase is Phase.EXTENSION:
            return _round_end(game)
    raise Refusal(Reason.NOT_NOW)


def judge(game: Game, move: Play | Discard) -> ev.CardPlayed:
    table, player, card = game.table, move.player, move.card
    if table.phase is not Phase.PLAY:
        raise Refusal(Reason.NOT_NOW)
    if player != table.turn:
        raise Refusal(Reason.NOT_YOUR_TURN, turn=table.turn)
    if card:
        _check_held(game, player, card)
    elif not game.physical:
        raise Refusal(Reason.WHICH_CARD)
    return judge_table(table, move) if isinstance(move, Play) else ev.Discarded(player, card)


def judge_table(table: Table, play: Play) -> ev.Drove | ev.Remedied | ev.Attacked | ev.Protected:
    """Rule on a play by what lies face up, whoever's turn it is and whatever they hold."""
    player, card = play.player, play.card
    if card in HAZARDS:
        return ev.Attacked(player, card, _victim(table, play))
    if card in SAFETIES:
        return _protect(table, player, card, coup=False)
    car = table.car(player)
    if reason := legality.own_objection(car, card, table.trip):
        hazard = CURES.get(card) if reason is Reason.NOTHING_TO_CURE else car.hazard
        need, to_go = legality.needed(car), table.trip - car.miles
        raise Refusal(reason, card=card, hazard=hazard, needed=need, trip=table.trip, to_go=to_go)
    return ev.Drove(player, card) if card in MILES else ev.Remedied(player, card)


def join(game: Game, player: str, seed: int = 0) -> Events:
    """Bring back a player who is sitting out, or give a new one a seat from the next deal."""
    if player not in game.players:
        _check_count(len(game.players) + 1, game.table.rules)
        return _from_next_deal(game, ev.Joined(player), seed)
    if player not in game.away:
        raise Refusal(Reason.ALREADY_PLAYING, player=player)
    return (ev.Joined(player),)


def sit_out(game: Game, player: str) -> Events:
    """With real cards the player is skipped. A dealt hand stays in play, for someone else to mind."""
    if player not in game.players or player in game.away:
        raise Refusal(Reason.NOT_PLAYING, player=player)
    after = apply(game, ev.SatOut(player))
    if sum(not after.table.skipped.issuperset(car.crew) for car in after.table.cars) < 2:
        raise Refusal(Reason.TOO_FEW_LEFT)
    if game.physical and (game.table.turn, game.table.phase) == (player, Phase.PLAY):
        return (ev.SatOut(player), *next_turn(after, player))
    return (ev.SatOut(player),)


def skip(game: Game, player: str) -> Events:
    """The player misses this turn if it is theirs, and keeps what they drew. Otherwise they miss their next."""
    if (game.table.turn, game.table.phase) != (player, Phase.PLAY):
        return (ev.WillMiss(player),)
    return (ev.MissedTurn(player), *next_turn(apply(game, ev.MissedTurn(player)), player))


def new_hand(game: Game, player: str, aloud: bool) -> Events:
    if not game.hands.get(player) or player in game.played_out:
        return ()
    return (ev.NewHand(player, aloud) if len(game.fresh) >= len(game.hands[player]) else ev.PlayedOut(player),)


def shuffle(game: Game, seed: int, number: int) -> Events:
    """Each `number` gives another order. Cards that were put back stay at the bottom."""
    fresh = random.Random(f"{seed} shuffle {number}").sample(game.fresh, len(game.fresh))
    return (ev.Shuffled((*fresh, *game.pack[len(fresh) :]), number),)


def change_rule(game: Game, rule: Rule, on: bool, seed: int = 0, may_deal_again: bool = True) -> Events:
    """`official` and `junior` take effect at the next deal, and the others at once."""
    event = ev.RuleChanged(rule, on)
    _check_count(len(game.players), apply(game, event).table.rules)
    return _from_next_deal(game, event, seed) if rule in AT_A_DEAL and may_deal_again else (event,)


def _from_next_deal(game: Game, change: ev.Joined | ev.RuleChanged, seed: int) -> Events:
    """Nobody need wait for it, if no card has been played yet."""
    if game.table.under_way or not game.starter:
        return (change,)
    shuffle = f"{seed} again {' '.join(game.dealt)}"
    return (change, *_deal(apply(game, change), game.players.index(game.starter), shuffle))


def end_early(game: Game) -> Events:
    """A round that is cut short scores what is on the table."""
    if game.over:
        return ()
    sheets = () if game.table.scored else scoring.score(game, so_far=True)
    sheets = sheets if any(sheet.total for sheet in sheets) else ()
    return (ev.Ended(scoring.leaders(apply(game, ev.Ended((), sheets))), sheets),)


def is_even(game: Game) -> bool:
    """Whether everybody has had as many turns this round."""
    table = game.table
    first = next(seat for seat in (str(game.starter), *table.clockwise(str(game.starter))) if seat not in table.skipped)
    return table.scored or (table.phase is Phase.PLAY and table.turn == first != game.last_mover)


def crews(seats: Sequence[str]) -> tuple[tuple[str, ...], ...]:
    """Who shares each car. Four or six play in pairs, with partners opposite."""
    cars = len(seats) // 2 if len(seats) > 3 else len(seats)
    return tuple(tuple(seats[number::cars]) for number in range(cars))


def player_counts(rules: Collection[Rule]) -> tuple[int, ...]:
    return (2, 3, 4, 6) if Rule.OFFICIAL in rules else (2, 3)


def _check_count(players: int, rules: Collection[Rule]) -> None:
    if players not in player_counts(rules):
        raise Refusal(Reason.PLAYER_COUNT, count=players)


def _check_held(game: Game, player: str, card: Card) -> None:
    hand = game.hands[player]
    if game.physical and sum(seen is card for seen in game.table.face_up()) >= game.dealt.count(card):
        raise Refusal(Reason.NONE_LEFT, card=card, count=game.dealt.count(card))
    if card not in hand and None not in hand:
        raise Refusal(Reason.NOT_HELD, player=player, card=card)


def _victim(table: Table, play: Play) -> str:
    target, rivals = play.target, table.rivals(play.player)
    possible = legality.targets(table, play.player, play.card)
    if target is None:
        if len(possible) > 1:
            raise Refusal(Reason.WHICH_TARGET, card=play.card, targets=possible)
        if not possible and len(rivals) > 1:
            reasons = {car.crew[0]: legality.hazard_objection(table, car, play.card) for car in rivals}
            raise Refusal(Reason.NO_TARGET, card=play.card, reasons=reasons)
        target = possible[0] if possible else rivals[0].crew[0]
    if target in table.car(play.player).crew:
        raise Refusal(Reason.OWN_CAR, turn=play.player, target=target)
    if not any(target in car.crew for car in rivals):
        raise Refusal(Reason.NOT_PLAYING, player=target)
    if reason := legality.hazard_objection(table, table.car(target), play.card):
        raise Refusal(reason, card=play.card, target=target, targets=possible)
    return target


def _coup(game: Game, move: Coup) -> ev.Protected:
    table = game.table
    if not table.may_coup:
        car = table.car(table.last_victim) if table.last_victim else None
        showing = car and (car.limited if table.last_hazard is Card.SPEED_LIMIT else car.hazard is table.last_hazard)
        raise Refusal(Reason.LATE_COUP if showing else Reason.NO_COUP)
    safety = legality.coup_safety(table, move.player) if move.player in table.seats else None
    if safety is None or move.player in table.skipped:
        raise Refusal(Reason.NOT_YOUR_COUP, target=table.last_victim)
    if move.card not in (None, safety):
        raise Refusal(Reason.WRONG_SAFETY, hazard=table.last_hazard, safety=safety)
    _check_held(game, move.player, safety)
    return _protect(table, move.player, safety, coup=True)


def _protect(table: Table, player: str, safety: Card, coup: bool) -> ev.Protected:
    car = table.car(player)
    showing = (car.hazard, Card.SPEED_LIMIT if car.limited else None)
    lifted = tuple(hazard for hazard in showing if hazard and SAFETY[hazard] is safety)
    stalls = bool(lifted) and not (coup or car.junior) and Rule.ROLL_AFTER_SAFETY in table.rules
    stalled = (car.stalled or stalls) and Card.RIGHT_OF_WAY not in (*car.safeties, safety)
    return ev.Protected(player, safety, coup, lifted, stalled)


def following(game: Game, event: ev.CardPlayed) -> Events:
    """What follows a card, once it is on the table."""
    table, player = game.table, event.player
    if isinstance(event, ev.Drove) and table.car(player).miles >= table.trip:
        may_extend = table.trip == SHORT_TRIP and not (game.length.miles or table.junior) and game.next_player(player)
        return (ev.ExtensionOffered(player),) if may_extend else _round_end(game)
    if isinstance(event, ev.Protected) and (game.pack or game.hands[player]):
        return _begin_turn(game, player)
    if isinstance(event, ev.Attacked) and game.next_player(player):
        return ()
    return next_turn(game, player)


def turn_of(game: Game, player: str) -> ev.TurnBegan:
    # After a coup the hand is one short, so this draws back up to six and then for the turn.
    return ev.TurnBegan(player, game.pack[: HAND + 1 - len(game.hands[player])])


def next_turn(game: Game, after: str) -> Events:
    player = game.next_player(after)
    if player and player in game.missing:
        return (ev.MissedTurn(player), *next_turn(apply(game, ev.MissedTurn(player)), player))
    return _begin_turn(game, player) if player else _round_end(game)


def _begin_turn(game: Game, player: str) -> Events:
    car = game.table.car(player)
    held = ((car.hazard, car.stopped_for), (Card.SPEED_LIMIT if car.limited else None, car.limited_for))
    over = (hazard for hazard, turns in held if car.junior and hazard and turns >= LONGEST_HOLD)
    return (*(ev.Cleared(player, hazard) for hazard in over), turn_of(game, player))


def _round_end(game: Game) -> Events:
    scored = ev.RoundScored(scoring.score(game))
    winners = scoring.winners(apply(game, scored))
    return (scored, ev.Ended(winners)) if winners else (scored,)
