"""Where a game reads words in a way that its tables cannot express."""

from collections.abc import Callable, Collection, Iterable, Mapping

from grammars.line import Line, Term
from grammars.meaning import Context, Meaning

Values = Mapping[str, str]  # the slots of one thing, as they were said


class Quirks:
    """A game gives `Phrases` a subclass, if it needs one. `tags` are those of the pieces that describe a thing."""

    def is_vague(self, values: Values, tags: Collection[str]) -> bool:
        """Whether a thing is described so loosely that Roadcall should check before it acts."""
        return False

    def is_an_answer(self, values: Values, tags: Collection[str], context: Context) -> bool:
        """Whether a thing's name alone answers the open question, for an intent that lists it under `bare`."""
        return True

    def is_finished(self, values: Values, last_tag: str) -> bool:
        """Whether a line is whole, though its last piece is an `unfinished` one."""
        return False

    def own_terms(self, names: Values, terms_in: Callable[[str], Line]) -> Iterable[tuple[str, str, str]]:
        """More ways to say the family's own things, given the value of each name. Each is a term, words and value."""
        return ()

    def stand_in(self, term: Term) -> str | None:
        """Words to show the learned reader in the place of a thing that it was not trained on."""
        return None

    def loosely(self, meaning: Meaning, line: Line, context: Context) -> tuple[Meaning, bool]:
        """A meaning that was filled from loose words, in the light of the whole line, and whether it is a guess."""
        return meaning, False

    def settled(self, meaning: Meaning, line: Line, context: Context) -> Meaning:
        """The last word on a meaning that either reader has found."""
        return meaning
