"""Words to meanings, and events to sentences."""

from grammars.grammar import COLOURS, KINDS, Grammar
from grammars.meaning import Context, Expecting, Intent, Meaning, Reading

__all__ = ["COLOURS", "KINDS", "Context", "Expecting", "Grammar", "Intent", "Meaning", "Reading"]
