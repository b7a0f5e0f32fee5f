"""The errors that reach users from this package."""


class VoiceError(Exception):
    """A model, device or recording cannot be used. The message names the cause and the cure."""


class Unavailable(VoiceError):
    """The server does not have the model."""
