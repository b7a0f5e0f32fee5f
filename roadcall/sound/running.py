"""Running a conversation from any source to any output."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

from roadcall.conversation import Conversation

if TYPE_CHECKING:
    from roadcall.sound.rig import Rig


def run(
    conversation: Conversation,
    source: str,
    output: str,
    on_level: Callable[[float], None] | None = None,
    lines: Iterable[str] | None = None,
) -> None:
    """Play until the input ends, the trip is over or Ctrl-C is pressed.

    `source` is "mic", "text" (the `lines`) or a file, and `output` is "speaker", "none" or a file. Everything is
    opened before the conversation is, so a failure starts no game. `on_level` gets the microphone's peak, from 0 to 1.
    """
    with ExitStack() as stack:
        rig: Rig | None = None
        if (source, output) != ("text", "none"):
            from roadcall.sound import rig as rigs  # typed play without sound loads none of it

            rig = rigs.Rig(conversation, source, output, stack)
        with suppress(KeyboardInterrupt):
            conversation.open()
            if rig:
                rig.start()
            if source == "text":
                _type(conversation, lines or ())
            elif rig:
                rig.listen(on_level)
            if rig:
                rig.finish_speaking()


def _type(conversation: Conversation, lines: Iterable[str]) -> None:
    for line in lines:
        conversation.say(line)
        if conversation.finished:
            return
