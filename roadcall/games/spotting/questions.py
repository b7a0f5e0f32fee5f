"""What a game of spotting is waiting to be told: the caller's rulings, and then the real cards in people's hands."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from engines.spotting.cards import Border
from engines.spotting.state import LONG_CLAIM_WINDOW_S, NEEDS_DETAIL, Claim, Holding, Offer, Offered, State
from grammars.intents import Cost
from grammars.meaning import Expecting, Intent, Meaning
from grammars.spotting import sentences as words
from grammars.spotting.phrases import A_BORDER, A_CARD, Says
from roadcall.games.spotting.naming import description, is_new_card, naming
from roadcall.rules.questions import Question, Response, Step, to_complete, yes_or_no


def open_questions(state: State, now: float, at_limit: bool) -> Iterator[Question]:
    if state.over:
        return
    claims = state.for_the_caller(now)
    unproven = [claim for claim in claims if claim.reason in NEEDS_DETAIL]  # a detail is given for the newest
    yield from (_about_claim(state, claim) for claim in reversed(claims) if claim not in unproven[1:])
    if holding := state.without_border():
        yield _about_border(holding)
    if at_limit:
        yield _last_claims(state)
    yield from (_about_cards(state, player, now) for player in _winners_first(state))


def who_claimed(claim: Meaning, wording: str) -> Question:
    """Everyone who has the card shouts for it, so the same claim again does not bring the question again."""
    asking = to_complete(claim, wording, Expecting.PLAYER, player="player")

    def takes(answer: Meaning) -> Sequence[Step] | None:
        return [lambda: Response(question=replace(question, wording=""))] if answer == claim else asking.takes(answer)

    question = replace(asking, takes=takes, short=wording)
    return question


def making(offered: Offered, state: Callable[[], State]) -> Response:
    """An offer is put once. Whatever happens next in the game withdraws it."""
    player, when = offered.player, state()
    if offered.offer is Offer.REMINDER:
        cards = ", ".join(dict.fromkeys(map(words.card_name, when.seat(str(player)).cards)))
        return Response(words.SAY("offer.reminder", player=player, cards=cards))
    offer = yes_or_no(words.SAY("offer.finish"), Meaning(Intent.ARRIVE, about="game"))
    offer = replace(offer, buttons=("Finish the game", "Play on"), stake=Cost.GAME)

    def takes(answer: Meaning) -> Sequence[Step] | None:
        if answer.intent is Intent.UNDO:  # it is for the call, since nobody asked for the offer
            return [answer]
        return offer.takes(Meaning(Intent.YES) if answer == Meaning(Intent.ARRIVE) else answer)

    return Response(question=replace(offer, takes=takes, still_open=lambda: state() is when))


def call_or_card(call: Meaning, state: Callable[[], State]) -> Question | None:
    """A bare "caravan" in an unknown voice stands as a call, but may be the card that somebody was asked for."""
    when = state()
    only_a_call = call.get("side") or call.get("cones") or len(call.get("digits") or "") > 1
    if not when.owing or call.intent != Says.SIGHTING or only_a_call:
        return None
    player = _winners_first(when)[0]
    card = call.but(intent=Says.HOLDS, player=player)
    asking = yes_or_no(words.SAY("is-it-yours", player=player), card, lambda: Response(remind=True))

    def takes(answer: Meaning) -> Sequence[Step] | None:
        return [answer] if answer.intent is Intent.UNDO else asking.takes(answer)

    return replace(asking, takes=takes, about=when.calls_made, still_open=lambda: state() is when)


def _winners_first(state: State) -> list[str]:
    return sorted(state.owing, key=lambda player: not state.seat(player).bank)


def _about_claim(state: State, claim: Claim) -> Question:
    holding, needs_detail = claim.holdings[0], claim.reason in NEEDS_DETAIL
    claimant = None if len({each.player for each in claim.holdings}) > 1 else holding.player

    def takes(answer: Meaning) -> Sequence[Step] | None:
        rulings: dict[str, str] = {Intent.NO: Says.DISALLOW, Says.DISALLOW: Says.DISALLOW, Says.ALLOW: Says.ALLOW}
        ruling = Says.ALLOW if answer.intent is Intent.YES and not needs_detail else rulings.get(answer.intent)
        if answer in (Meaning(Says.TAKE_BACK), Meaning(Says.TAKE_BACK, claimant)):  # "that doesn't count, Theo"
            return [naming(Says.DISALLOW, holding).but(player=claimant)]
        if ruling and not (answer.player or description(answer)):
            return [naming(ruling, holding).but(player=claimant)]
        detailed = answer.intent is Intent.ANSWER and (answer.get("colour") or answer.get("digits"))
        if answer.intent is Intent.ANSWER and answer.get("kind") and not detailed:  # the next thing has gone by
            return [answer.but(intent=Says.SIGHTING)]
        return [answer] if needs_detail and detailed else None

    expecting = Expecting.DETAIL if needs_detail else Expecting.YES_NO
    wording, short = words.query(state, claim), words.query(state, claim, again=True)
    buttons = tuple(f"{verb} {words.claim_name(claim.holdings)}" for verb in ("Allow", "Disallow"))
    question = Question(wording, expecting, takes, short, state.caller, about=claim.serial, buttons=buttons)
    return replace(question, for_caller=True, again_once=needs_detail)


def _last_claims(state: State) -> Question:
    """The game ends by itself once no claim is due. The caller can end it sooner."""
    end = Meaning(Intent.ARRIVE, about="game")
    answers: dict[str, list[Step]] = {Intent.NO: [end], Intent.YES: []}
    question = Question(words.SAY("last-claims"), Expecting.YES_NO, lambda answer: answers.get(answer.intent))
    return replace(question, who=state.caller, lives_s=LONG_CLAIM_WINDOW_S, unanswered=end, buttons=("Wait", "Finish"))


def _about_border(holding: Holding) -> Question:
    def takes(answer: Meaning) -> Sequence[Step] | None:
        return [answer] if answer.intent is Intent.ANSWER and answer.get("border") else None

    choices = tuple((f"{border.title()} border", Meaning(Intent.ANSWER, border=str(border))) for border in Border)
    wording = words.SAY("border-please", player=holding.player, card=words.card_name(holding.card))
    return Question(wording, A_BORDER, takes, choices=choices)


def _about_cards(state: State, player: str, now: float) -> Question:
    def takes(answer: Meaning) -> Sequence[Step] | None:
        if answer.intent is Intent.NO:
            return [lambda: Response(words.SAY("take-your-time"))]
        if answer.player is None and is_new_card(state, answer, player, now):
            return [answer.but(intent=Says.HOLDS, player=player)]
        return None

    return Question(words.ask_for_cards(state, player), A_CARD, takes, who=player)
