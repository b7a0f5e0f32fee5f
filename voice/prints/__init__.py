"""Telling voices apart. Only `printer` needs NumPy or ONNX Runtime."""

from voice.prints.voice_print import MODEL, VoicePrint

__all__ = ["MODEL", "VoicePrint"]
