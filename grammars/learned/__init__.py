"""The learned reader, for what the templates do not cover. docs/understanding.md describes it."""
