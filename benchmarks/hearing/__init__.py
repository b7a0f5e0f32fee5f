"""How well Roadcall and its peers hear the same sound. See docs/hearing.md."""
