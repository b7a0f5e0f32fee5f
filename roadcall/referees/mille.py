"""Now in `roadcall.games.mille`."""

from roadcall.games.mille.advice import HeldCard
from roadcall.games.mille.referee import MilleReferee

__all__ = ["HeldCard", "MilleReferee"]
