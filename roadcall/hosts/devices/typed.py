"""Typed lines in place of sound."""

import re
from collections.abc import Iterable

from roadcall.conversation.conversation import Conversation

TYPED = ("text", "script")
LONGEST_QUIET_S = 86_400.0
_QUIET = re.compile(r"\(\s*(\d+(?:\.\d*)?|\.\d+)\s*(?:s|secs?|seconds?)\s*\)", re.IGNORECASE)
_SPOKEN = re.compile(r"([^:,!?]{1,40}):(?!(?<=\d:)\d)(.*)")


def type_lines(conversation: Conversation, lines: Iterable[str], script: bool) -> None:
    """In a script, `Mum: undo` is said in Mum's voice, and `(5 s)` lets that much quiet pass."""
    for line in lines:
        if not script:
            conversation.say(line)
        elif quiet := _QUIET.fullmatch(line.strip()):
            conversation.wait(min(float(quiet[1]), LONGEST_QUIET_S))
        else:
            spoken = _SPOKEN.fullmatch(line.strip())
            speaker, text = (" ".join(spoken[1].split()), spoken[2].strip()) if spoken else (None, line)
            conversation.say(text, conversation.elapsed_s, speaker=speaker)
        if conversation.finished:
            return
