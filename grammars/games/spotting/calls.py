"""Gather the pieces of a spotting utterance into the things that it describes, following self-corrections."""

from dataclasses import dataclass, field

from grammars.tagging import Piece, Utterance

FEATURES = ("roadworks", "petrol-station")  # they have no colour and no plate
NUMBERED = ("car", "van", "lorry", "bus")  # a card for one of these may show a digit
MOST_OF_A_KIND = 4  # "three motorbikes" is three sightings; "twenty motorbikes" need not be twenty

# A second name for the same vehicle, which says more than the first: "a car with a roof box".
_REFINES = {("car", "roof-rack"), ("van", "roof-rack")}
_CLAIMING = ("claim", "claim-it", "shout", "mine", "has", "has-it", "whose", "holds", "speaker", "both")
_VALUES = ("kind", "make", "colour", "border", "side", "cones")
_DESCRIBING = ("um", "adjective", "colour")
_BETWEEN = ("um", "a", "adjective", "unknown", "letter")


@dataclass(slots=True)
class Call:
    """One vehicle, feature or card."""

    values: dict[str, str] = field(default_factory=dict)  # in the order said
    player: str | None = None
    also: str | None = None  # "Ben and Alice have both got one"
    claimed: bool = False
    plated: bool = False  # the digits were said to be a plate
    definite: bool = False  # "that lorry", which is talk about one already seen
    count: int = 1
    stale: list[str] = field(default_factory=list)  # the values that a correction may replace

    @property
    def kind(self) -> str | None:
        return self.values.get("kind") or self.values.get("make")

    def repeats(self, other: "Call") -> bool:
        return not self.claimed and not other.claimed and self.values == other.values

    def correct(self, key: str, value: str) -> None:
        # A speaker goes back to the slip and carries on from there, so what came before it stands.
        self.stale = self.stale[self.stale.index(key) + 1 :]
        self.values[key] = value


class Gatherer:
    def __init__(self, utterance: Utterance, pieces: list[Piece]) -> None:
        self._utterance = utterance
        self._pieces = pieces
        self.calls = [Call()]
        self._parted = False  # an "and" or "another" has come since the last value
        for at, piece in enumerate(pieces):
            self._take(at, piece)
        if not any(piece.tag in ("and", "another") for piece in pieces):  # said again for emphasis
            self.calls = [call for at, call in enumerate(self.calls) if not at or not call.repeats(self.calls[at - 1])]

    def _take(self, at: int, piece: Piece) -> None:
        call = self.calls[-1]
        adds_a_thing = self._parted and self._next(at) in ("kind", "colour")
        if piece.tag in ("no", "mend", "not") or (piece.tag == "it-is" and not adds_a_thing):
            call.stale = list(call.values)
        if piece.tag == "not":
            self._deny(piece)
            return
        if piece.tag in _CLAIMING or piece.get("player"):
            self._claim(at, piece)
        if piece.tag == "another" and call.kind and (self._parted or self._next(at) in ("kind", "colour")):
            self._begin()
        self._parted |= piece.tag == "and"
        if piece.tag == "plate" and call.values.get("digits") and not call.plated and self._next(at) == "number":
            call.stale = ["digits"]  # the first number was a route or a model
        for key, value in piece.slots:
            if key == "digits":
                self._digits(at, piece, value)
            elif key == "count":
                self.calls[-1].count = min(int(value), MOST_OF_A_KIND) or 1
            elif key == "towed":
                self._tow(value)
            elif key in _VALUES:
                self._value(at, key, value)
        if (named := piece.get("kind") or piece.get("make")) and named == self.calls[-1].kind:
            before = next((p.tag for p in reversed(self._pieces[:at]) if p.tag not in _DESCRIBING), "")
            self.calls[-1].definite = before == "the"
        self.calls[-1].plated |= piece.tag == "plate"

    def _begin(self) -> Call:
        last = self.calls[-1]
        self.calls.append(Call(player=last.player, claimed=last.claimed))
        self._parted = False
        return self.calls[-1]

    def _next(self, at: int) -> str:
        return next((piece.tag for piece in self._pieces[at + 1 :] if piece.tag not in _BETWEEN), "")

    def _more_kinds(self, at: int) -> bool:
        """Whether a thing is named later, other than the one in hand."""
        return any(piece.get("kind") or piece.get("make") for piece in self._pieces[at + 1 :])

    def _deny(self, piece: Piece) -> None:
        call = self.calls[-1]
        for key, value in piece.slots:
            if key == "player" and call.player == value:
                call.player = None
            elif call.values.get(key) == value:
                del call.values[key]
                call.stale.remove(key)

    def _claim(self, at: int, piece: Piece) -> None:
        call, player = self.calls[-1], piece.get("player")
        if piece.tag == "name":
            return
        corrected = any(earlier.tag in ("no", "mend") for earlier in self._pieces[max(at - 2, 0) : at])
        if player and call.player and player != call.player and not corrected:
            if piece.tag != "whose" or call.values or len(self.calls) == 1:
                call = self._begin()  # "Ben has a lorry, Alice has a bus"
        elif call.kind and piece.tag in ("claim", "has", "holds") and not corrected:
            later = next((p.get("kind") for p in self._pieces[at + 1 :] if p.get("kind")), call.kind)
            if later != call.kind and not call.claimed:
                call = self._begin()  # "Red car seven. I've got a caravan."
            elif later == call.kind:
                call.stale = list(call.values)  # "That lorry! I've got a white lorry two."
        call.claimed |= piece.tag != "owner"
        call.also = piece.get("also") or call.also
        if player:
            call.player = player
            if piece.tag == "whose":  # "a lorry and a bus for Ben"
                for earlier in self.calls:
                    if earlier.player is None:
                        earlier.player, earlier.claimed = player, True

    def _tow(self, kind: str) -> None:
        """What is towed is the news, and comes first. The car in front counts too, if it was described."""
        call = self.calls[-1]
        if call.values.keys() & {"colour", "digits"}:
            self.calls.insert(-1, Call({"kind": kind}, call.player, claimed=call.claimed))
        else:
            call.values["kind"] = kind

    def _value(self, at: int, key: str, value: str) -> None:
        call = self.calls[-1]
        old = call.values.get(key)
        if key in call.stale:
            call.correct(key, value)
        elif key == "kind" and "make" in call.stale:
            call.values[key] = value
        elif key == "kind" and (value, old) in _REFINES and not self._parted and not call.claimed:
            pass  # "a roof rack on that car"
        elif call.kind and self._starts_another(at, key, value):
            self._begin().values[key] = value
        elif key == "colour" and old and old != value and call.kind and "digits" in call.values:
            self._begin().values.update(kind=call.kind, colour=value)  # "red car seven and a blue one six"
        else:
            call.values[key] = value
        self._parted = False

    def _starts_another(self, at: int, key: str, value: str) -> bool:
        call = self.calls[-1]
        old = call.values.get(key)
        if key == "kind" and old:
            if (old, value) in _REFINES and not self._parted and self._linked(at):
                return False
            return old != value or self._parted or (call.claimed and self._pieces[at - 1].tag == "a")
        if key in ("kind", "make"):
            return (self._parted or "digits" in call.values) and value != call.kind
        if key == "side":
            return self._next(at) in ("kind", "colour") and bool(old or self._parted or "digits" in call.values)
        return key in ("colour", "border") and "kind" not in call.stale and self._leads(at, key)

    def _linked(self, at: int) -> bool:
        call = self.calls[-1]
        return not call.claimed or any(piece.tag == "with" for piece in self._pieces[max(at - 2, 0) : at])

    def _leads(self, at: int, key: str) -> bool:
        """Whether a colour or a border belongs to the thing named next, and not to the one just named."""
        if self._pieces[at].tag == "bordered":
            return False
        following = [
            piece for piece in self._pieces[at + 1 :] if piece.tag not in ("um", "adjective", "unknown", "colour")
        ]
        if not following or following[0].tag != "kind":
            return False
        call, kind = self.calls[-1], following[0].get("kind") or following[0].get("make")
        if not self._parted and (call.kind, kind) in _REFINES and self._linked(at):
            return False
        differs = call.values.get(key) not in (None, self._pieces[at].get(key))
        return self._parted or kind != call.kind or differs or "digits" in call.values or call.claimed

    def _digits(self, at: int, piece: Piece, digits: str) -> None:
        call = self.calls[-1]
        if self._utterance.said(piece) == "one" and self._is_pronoun(at):
            return
        old = call.values.get("digits", "")
        if "digits" in call.stale:
            call.correct("digits", digits)
        elif old and call.kind and self._next(at) == "plate" and self._more_kinds(at) and len(old + digits) > 2:
            self._begin().values["digits"] = digits  # "red car seven, sixty nine plate white van"
        elif len(digits) == 2 and len(old) in (1, 3) and (self._next(at) == "plate" or "make" in call.values):
            call.values["digits"] = digits  # the first number was a model: "Mazda two, seventeen plate"
        elif not (len(digits) > 1 and old == digits):  # said twice for emphasis
            joined = old + digits
            call.values["digits"] = joined[:2] if len(joined) == 4 and joined[:2] == joined[2:] else joined
        self._parted = False

    def _is_pronoun(self, at: int) -> bool:
        """Whether this "one" is as in "a black one" or "the ambulance one"."""
        before = self._pieces[at - 1] if at else None
        after = self._pieces[at + 1] if at + 1 < len(self._pieces) else None
        if before is None or (after and after.tag == "number" and len(after.get("digits") or "") == 1):
            return False
        call = self.calls[-1]
        if before.tag == "kind":
            definite = any(piece.tag == "the" for piece in self._pieces[:at])
            return call.kind not in NUMBERED or (definite and "colour" not in call.values)
        return before.tag in ("colour", "adjective", "another", "unknown") or self._utterance.said(before) in (
            "that",
            "this",
        )
