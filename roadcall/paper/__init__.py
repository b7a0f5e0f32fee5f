"""A spotting deck as a PDF, to print and cut out."""

from roadcall.paper.deck import Printed, write_deck

__all__ = ["Printed", "write_deck"]
