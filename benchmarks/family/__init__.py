"""How well a family is followed while it plays and talks."""
