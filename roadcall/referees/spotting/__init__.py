"""The referee of the spotting game."""

from roadcall.referees.spotting.naming import could_claim
from roadcall.referees.spotting.referee import SpottingReferee

__all__ = ["SpottingReferee", "could_claim"]
