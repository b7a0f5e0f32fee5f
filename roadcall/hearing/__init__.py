"""Sound to meaning: the recognisers joined to the grammar."""

from roadcall.hearing.ear import Ear, Heard
from roadcall.hearing.models import fetch_models, models_present

__all__ = ["Ear", "Heard", "fetch_models", "models_present"]
