"""Words to meanings, and events to sentences."""

from grammars.grammar import COLOURS, KINDS, Grammar
from grammars.meaning import Context, Expecting, Intent, Meaning
from grammars.reading import Reading

__all__ = ["COLOURS", "KINDS", "Context", "Expecting", "Grammar", "Intent", "Meaning", "Reading"]
