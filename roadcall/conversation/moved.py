"""Saying what a reversal has moved, so that no card or point moves unsaid."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from grammars.sentences.book import joined, signed
from grammars.sentences.trip import SAY
from roadcall.rules.referee import AnyReferee
from roadcall.storage.store import Facts, Store


class Position(NamedTuple):
    state: object
    scores: Mapping[str, int]

    @classmethod
    def of(cls, referee: AnyReferee) -> Self:
        return cls(referee.state, dict(referee.scores))


def with_what_moved(said: str, referee: AnyReferee, before: Position, rewound: Position | None = None) -> str:
    """`said`, and then whatever differs from `before` and is not told by it.

    A correction goes back to `rewound` and rules again. Its rulings tell of anything that the rewinding left alone.
    """
    is_a_correction, rewound, sentences = bool(rewound), rewound or Position.of(referee), []
    if referee.standing() in said:
        return said
    for player, score in referee.scores.items():
        if referee.moved(before.state, rewound.state, player):
            tell = referee.corrected if is_a_correction else referee.moved
            sentences.append(tell(before.state, rewound.state, player))
        if before.scores.get(player, 0) not in (rewound.scores.get(player, 0), score):
            sentences.append(SAY("now-has", player=player, score=signed(score)))
    return joined(said, *(sentence for sentence in sentences if sentence not in said))


def put_back(store: Store, facts: Facts, undoable: bool = False) -> str:
    """Put these facts back, and say which hands and files that changes. Only its owner opens a hand."""
    hands = {key.removeprefix("secret "): was for key, (was, _) in facts.items() if key.startswith("secret ")}
    kept = {name for name, was_secret in hands.items() if not was_secret and name != store.change.by}
    secret, refused = store.secret, {f"secret {name}" for name in kept}
    left = store.put_back({key: values for key, values in facts.items() if key not in refused}, undoable)
    people = store.game.referee.people if store.game else ()
    return joined(
        *(SAY("secret.again", player=name) for name in people if name in store.secret - secret),
        *(SAY("secret.open-again", player=name) for name in people if name in secret - store.secret),
        *(SAY("secret.kept", player=name) for name in people if name in kept & secret),
        *(SAY("file-left", file=key.removeprefix("file ")) for key in left if key.startswith("file ")),
    )
