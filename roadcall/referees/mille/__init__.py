"""The referee of Mille Bornes."""

from roadcall.referees.mille.advice import HeldCard
from roadcall.referees.mille.referee import MilleReferee

__all__ = ["HeldCard", "MilleReferee"]
