"""Answers to questions about a game of spotting, from the rules in force."""

from engines.spotting.cards import Card
from engines.spotting.state import CALLS_BEFORE_SWAP, Rule, State
from grammars.meaning import Meaning
from grammars.sentences import counted, joined, listed
from grammars.spotting import sentences as words
from grammars.spotting.sentences import SAY


def answer(state: State, question: Meaning) -> str:
    player = question.player if question.player in state.players else None
    if about_a_rule := _about_a_rule(state, question, player):
        return joined(about_a_rule)
    match question.about:
        case "last":
            return _last(state, player)
        case _ if state.over:
            return words.summary(state)
        case "hand" | "options" if player:
            return words.hand(state, player)
        case "hand" | "hands" | "options" | "hint":
            return words.hands(state)
        case "score" | "winner":
            return words.scores(state)
        case "status" if question.get("part") == "turn":
            return joined(SAY("no-turns"), SAY("caller", caller=state.caller) if state.caller else "")
        case "status":
            return joined(words.scores(state), words.road(state))
        case "pack" if not state.physical:
            return SAY("cards-left", cards=counted(len(state.pack), "card"))
    return ""


def _last(state: State, player: str | None) -> str:
    if player and (bank := state.seat(player).bank):
        return SAY("last-win", player=player, card=words.card_name(bank[-1].held.card))
    if player:
        return SAY("no-wins", player=player)
    return SAY("last-call", sighting=words.sighting_name(state.calls[-1].sighting)) if state.calls else SAY("no-calls")


def _about_a_rule(state: State, question: Meaning, player: str | None) -> str:
    kind, rules = question.get("kind"), state.rules
    name = words.kind_name(kind or "")
    facts = {"kind": name, "a_kind": words.with_article(name)}
    pack = state.box if state.physical else state.pack
    cards = [card for card in (*pack, *state.turned_up) if card.kind == kind]
    match question.about:
        case "meaning" if kind:
            return SAY.templates.get(f"looks.{kind}") or SAY("looks.own")
        case "meaning":
            return SAY.templates.get(f"word.{question.get('word')}") or SAY("help")
        case "needs" if kind == "roadworks":
            return SAY("about.needs-cones")
        case "points" if Rule.COUNT_CARDS in rules:
            return SAY("rule-on.count-cards")
        case "needs" | "points" if kind and not cards:
            return SAY("about.not-in-pack", **facts)
        case "needs" if kind:
            return SAY(f"about.needs-{_what_is_shown(cards)}", **facts)
        case "needs" if Rule.NO_PLATES in rules:
            return SAY("rule-on.no-plates")
        case "points" if kind:
            *fewer, most = sorted({card.points for card in cards})
            return SAY("about.worth", points=listed([*map(str, fewer), counted(most, "point")], "or"), **facts)
        case "sides" if kind in state.either_side:
            return SAY("about.either-side", **facts)
        case "sides":
            return words.road(state)
        case "time":
            return SAY("about.time", seconds=round(state.window_s(player)))
        case "sharing" if Rule.FIRST_CLAIM in rules:
            return SAY("rule-on.first-claim")
        case "alike" if question.get("colour"):
            return SAY("about.silver-is-not-grey" if state.strict else "about.silver-is-grey")
        case "ending" if state.length.points:
            return SAY("about.target", points=counted(state.length.points, "point"))
        case "needs" | "points" | "swaps" | "sharing" | "alike" | "ending":
            return SAY(f"about.{question.about}", calls=CALLS_BEFORE_SWAP)
    return ""


def _what_is_shown(cards: list[Card]) -> str:
    shown = {(bool(card.colour), bool(card.digit)) for card in cards}
    if (False, False) in shown:
        return "some" if len(shown) > 1 else "nothing"
    colour, number = map(any, zip(*shown, strict=True))
    return "both" if colour and number else "colour" if colour else "number"
