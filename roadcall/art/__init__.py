"""The cards' faces, drawn once for both the screens and paper."""

from roadcall.art.face import FONT, Face
from roadcall.art.mille import mille_face
from roadcall.art.spotting import car_token, spotting_face

__all__ = ["FONT", "Face", "car_token", "mille_face", "spotting_face"]
