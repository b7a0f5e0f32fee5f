"""The error that reaches users from this package."""


class VoiceError(Exception):
    """A model, device or recording cannot be used. The message names the cause and the cure."""
