"""The spotting game. Each move takes a state, and returns the events that follow or raises `Refusal`."""

from engines.spotting import events
from engines.spotting.caller import allow, disallow, take_back
from engines.spotting.cards import Border, Card, Description, Sighting, Thing
from engines.spotting.claims import call, claim, claimable, detail, spot
from engines.spotting.replay import apply
from engines.spotting.state import Call, Claim, Holding, Reason, Road, Rule, State
from engines.spotting.table import (
    add_card,
    add_thing,
    arrive,
    change_caller,
    change_help,
    change_road,
    change_rule,
    correct,
    declare,
    empty_real_pack,
    give_points,
    join,
    sit_out,
    start,
    swap,
    take_out,
    tell_border,
)

__all__ = [
    "Border",
    "Call",
    "Card",
    "Claim",
    "Description",
    "Holding",
    "Reason",
    "Road",
    "Rule",
    "Sighting",
    "State",
    "Thing",
    "add_card",
    "add_thing",
    "allow",
    "apply",
    "arrive",
    "call",
    "change_caller",
    "change_help",
    "change_road",
    "change_rule",
    "claim",
    "claimable",
    "correct",
    "declare",
    "detail",
    "disallow",
    "empty_real_pack",
    "events",
    "give_points",
    "join",
    "sit_out",
    "spot",
    "start",
    "swap",
    "take_back",
    "take_out",
    "tell_border",
]
