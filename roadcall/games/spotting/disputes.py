"""Which call, claim or win a ruling names. What cannot be found is asked about, and never taken to be the latest."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from engines.refusal import Refusal
from engines.spotting import caller
from engines.spotting import events as ev
from engines.spotting.caller import Banked
from engines.spotting.cards import Description
from engines.spotting.claims import described
from engines.spotting.state import CLAIM_WINDOW_S, FOR_THE_CALLER, REACH_S, Call, Holding, Reason, State
from grammars.meaning import Expecting, Intent, Meaning
from grammars.sentences import joined, listed
from grammars.spotting import sentences as words
from grammars.spotting.phrases import Says
from grammars.spotting.sentences import SAY
from roadcall.games.spotting.naming import description, naming, sighting
from roadcall.rules.questions import Question, Step, never_mind, to_complete, yes_or_no

JUST_NOW_S = 60.0  # a ruling that names nothing reaches back this far
MOST_CHOICES = 3
NAMES_A_CARD = (Intent.ANSWER, Says.CLAIM, Says.TAKE_BACK)  # "Isla's caravan" sounds like a claim


class Unclear(Exception):
    """The ruling waits for the answer to this."""

    def __init__(self, question: Question) -> None:
        self.question = question


def allow(state: State, ruling: Meaning, now: float) -> list[ev.Event]:
    """Of the players and cards that were named, the first that can be given. `on` marks a ruling already checked."""
    refusals = []
    for player, card in _named(state, ruling):
        try:
            events = caller.allow(_open_to(state, player, card), player, card, now, uncalled=bool(ruling.on))
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        allowed = next(event.claim for event in events if isinstance(event, ev.Allowed))
        if _may_be_an_answer(state, ruling, now) and not caller.waiting(state, player, card, now):
            raise Unclear(_offer(Says.ALLOW, allowed.holdings))
        return events
    if uncalled := next((each.facts["holdings"] for each in refusals if each.reason is Reason.MISSED), None):
        assert isinstance(uncalled, tuple)
        raise Unclear(_offer(Says.ALLOW, uncalled, SAY("dispute.not-called", card=words.card_name(uncalled[0].card))))
    raise Refusal(Reason.NO_CLAIM) if _may_be_an_answer(state, ruling, now) else refusals[0]


def take_back(state: State, ruling: Meaning, now: float) -> list[ev.Event]:
    """Turn down the claim that is named, take back the win, or withdraw a call that nobody won."""
    named, card = _named(state, ruling), description(ruling)
    wins = [
        (name, win)
        for name, win in caller.banked(state)
        if any(player in (None, name) and each.fits(win.held.card, state.strict) for player, each in named)
    ]
    claim = next(filter(None, (caller.waiting(_open_to(state, *n), *n, now) for n in named)), None)
    is_an_answer = ruling.intent == Says.DISALLOW or (claim and claim.reason in FOR_THE_CALLER)
    if claim and is_an_answer and (not wins or claim.serial > wins[0][1].serial):
        return caller.disallow(state, claim)
    just_won = _one_claim([each for each in caller.banked(state) if now - each[1].at <= JUST_NOW_S])
    if not card:
        chosen = _one_claim(wins) if ruling.player else just_won
        if chosen and chosen[0] in wins and {*ruling.others} <= {*state.players, state.caller}:
            return caller.take_back(state, chosen, now)
        if chosen:  # "it was a lorry" does not say what was
            raise Unclear(_offer(Says.TAKE_BACK, _holdings(chosen)))
        raise Refusal(Reason.NO_CLAIM if ruling.intent == Says.DISALLOW else Reason.NOTHING_BANKED)
    if wins:
        chosen = _the_win_meant(ruling, wins, now)
        if _may_be_an_answer(state, ruling, now):
            raise Unclear(_offer(Says.TAKE_BACK, _holdings(chosen)))
        return caller.take_back(state, chosen, now)
    if ruling.intent == Says.DISALLOW and state.for_the_caller(now):
        raise Refusal(Reason.NO_CLAIM)
    if (call := called(state, card, now)) and not (ruling.player or call.winners):
        return caller.put_right(state, call, None, now)
    nobody = words.refusal(Refusal(Reason.NOT_WON, player=ruling.player, card=card))
    raise Unclear(_which_card(ruling, nobody, _holdings(just_won)))


def called(state: State, card: Description, now: float) -> Call | None:
    """The latest call within reach that these words describe. One of just that kind comes first."""
    calls = [call for call in state.within_reach(now) if card and card.describes(call.sighting, state.strict)]
    return max(calls, key=lambda call: call.sighting.kind == card.kind, default=None)


def mend_call(state: State, mend: Meaning, speaker: str | None, now: float) -> list[ev.Event] | None:
    """None if it is a real card that is put right. `about` says which of the two, once that has been asked."""
    was = Description(*mend.get("was") or ())
    call = called(state, was, now)
    seats = [seat for seat in state.playing if mend.player in (None, seat.name)]
    held = state.physical and described(state, seats, was)
    if not was or mend.about == "card" or (held and (mend.player or not call)):
        return None
    if not call:
        if state.physical or (mend.player and described(state, seats, was)):
            return None
        raise Unclear(_which_call(mend, was))
    name, agreed = words.sighting_name(call.sighting), mend.but(player=None, about="call")
    if speaker and state.caller not in (None, speaker):
        asking = yes_or_no(joined(SAY("dispute.to-caller", caller=state.caller, sighting=name)), agreed)
        raise Unclear(replace(asking, who=state.caller, for_caller=True))
    if held and not mend.about:
        raise Unclear(yes_or_no(SAY("dispute.call-or-card", sighting=name), agreed, mend.but(about="card")))
    if not mend.get("kind"):
        return caller.put_right(state, call, None, now)
    old, new = call.sighting, sighting(mend)
    colour, digits = new.colour or old.colour, new.digits if new.digits not in (None, was.digits) else old.digits
    return caller.put_right(state, call, replace(new, colour=colour, digits=digits, oncoming=old.oncoming), now)


def _named(state: State, ruling: Meaning) -> list[tuple[str | None, Description]]:
    """Each player and card that the words may be about, the likeliest first."""
    players: list[str | None] = [name for name in (ruling.player, *ruling.others) if name in state.players]
    kinds = [Description(kind) for kind in ruling.others if kind not in (*state.players, state.caller)]
    card = description(ruling)
    # "It was a tanker" says which card to give, but not which to take back.
    cards = [card, *kinds] if card else kinds if kinds and ruling.intent == Says.ALLOW else [card]
    return list(product(players or [None if ruling.player == state.caller else ruling.player], cards))


def _open_to(state: State, player: str | None, card: Description) -> State:
    """A claim that is for the caller is ruled on only by name, or by answering the question about it."""
    claims = tuple(claim for claim in state.claims if player or card or claim.reason not in FOR_THE_CALLER)
    return replace(state, claims=claims)


def _may_be_an_answer(state: State, ruling: Meaning, now: float) -> bool:
    """With a claim waiting, "no, I only saw a lorry" is more likely about that than about a lorry."""
    in_full = ruling.on or (ruling.player and description(ruling))
    return ruling.intent != Says.TAKE_BACK and not in_full and bool(state.for_the_caller(now))


def _one_claim(wins: Sequence[Banked]) -> list[Banked]:
    return [each for each in wins if each[1].serial == wins[0][1].serial]


def _holdings(wins: Sequence[Banked]) -> list[Holding]:
    return [Holding(name, win.held.card) for name, win in wins]


def _the_win_meant(ruling: Meaning, wins: Sequence[Banked], now: float) -> list[Banked]:
    """All who won on the latest call that fits, unless another win within reach fits as well."""
    latest = [each for each in wins if each[1].call == wins[0][1].call]
    recent = _holdings([each for each in wins if now - each[1].at <= REACH_S and each not in latest])
    rivals = [holding for holding in recent if holding not in _holdings(latest)]
    if now - wins[0][1].at <= CLAIM_WINDOW_S:  # "that lorry" is the one that has just been won
        rivals = [holding for holding in rivals if holding.card.kind != wins[0][1].held.card.kind]
    if not rivals or ruling.on:
        return latest
    choices = list(dict.fromkeys([*_holdings(latest), *rivals]))[:MOST_CHOICES]
    wording = joined(SAY("dispute.either", cards=listed([words.claim_name([each]) for each in choices], "or")))
    raise Unclear(_choice(wording, choices))


def _ruling(intent: str, holdings: Sequence[Holding]) -> Meaning:
    return naming(intent, holdings[0]).but(player=None if holdings[1:] else holdings[0].player, on=True)


def _offer(intent: str, holdings: Sequence[Holding], why: str = "") -> Question:
    agreed = _ruling(intent, holdings)
    asking = yes_or_no(joined(why, SAY(f"dispute.{intent}", card=words.claim_name(holdings))), agreed)

    def takes(answer: Meaning) -> Sequence[Step] | None:
        if answer.intent == intent and answer.slots.items() <= agreed.slots.items():  # "allowed", or the same again
            return [agreed]
        return [never_mind] if answer == Meaning(Says.DISALLOW) else asking.takes(answer)

    return replace(asking, takes=takes)


def _choice(wording: str, choices: Sequence[Holding]) -> Question:
    def takes(answer: Meaning) -> Sequence[Step] | None:
        if answer.intent is Intent.NO:
            return [never_mind]
        card = description(answer)
        fitting = [each for each in choices if answer.player in (None, each.player) and card.shown_on(each.card, False)]
        is_an_answer = answer.intent in NAMES_A_CARD and (answer.player or card) and fitting
        return [_ruling(Says.TAKE_BACK, fitting[:1])] if is_an_answer else None

    buttons = tuple((words.claim_name([each]), naming(Intent.ANSWER, each)) for each in choices)
    of_one_card = len({each.card.face for each in choices}) == 1
    return Question(wording, Expecting.PLAYER if of_one_card else Expecting.DETAIL, takes, choices=buttons)


def _which_card(ruling: Meaning, why: str, just_won: Sequence[Holding]) -> Question:
    if just_won:
        return _offer(Says.TAKE_BACK, just_won, why)
    gaps = {key: key for key in ("kind", "colour", "digits")}
    return to_complete(Meaning(ruling.intent), joined(why, SAY("refusal.which-card")), Expecting.DETAIL, **gaps)


def _which_call(mend: Meaning, was: Description) -> Question:
    def takes(answer: Meaning) -> Sequence[Step] | None:
        if answer.intent is Intent.ANSWER and (card := description(answer)):
            return [mend.but(was=(card.kind, card.colour, card.digits))]
        return [never_mind] if answer.intent is Intent.NO else None

    why = SAY("dispute.not-called", card=words.description_name(was))
    return Question(joined(why, SAY("dispute.which-call")), Expecting.DETAIL, takes)
