"""How well text is understood, how fast, and whether any text can break the parser."""
