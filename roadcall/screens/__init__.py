"""Pages for the passengers' phones, served on the car's own network."""

from roadcall.screens.invitation import Invitation
from roadcall.screens.server import serve

__all__ = ["Invitation", "serve"]
