"""The error that the command line shows without a traceback."""


class RoadcallError(Exception):
    """Something the user can put right. The message names the cause and the cure."""
