"""Now in `roadcall.games.spotting`."""

from roadcall.games.spotting.naming import could_claim
from roadcall.games.spotting.referee import SpottingReferee

__all__ = ["SpottingReferee", "could_claim"]
