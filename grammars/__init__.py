"""Words to meanings, and events to sentences."""

from grammars.meaning import Context, Expecting, Intent, Meaning, Reading

__all__ = ["Context", "Expecting", "Intent", "Meaning", "Reading"]
