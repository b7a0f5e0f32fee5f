"""Running a conversation from any source to any output."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress

from roadcall.conversation.conversation import Conversation
from roadcall.conversation.host import Host
from roadcall.conversation.secrecy import Phones
from roadcall.hosts.devices.typed import TYPED, type_lines


def run(
    conversation: Conversation,
    source: str,
    output: str,
    phones: Phones,
    on_level: Callable[[float], None] | None = None,
    lines: Iterable[str] | None = None,
) -> None:
    """Play until the input ends, the trip is over or Ctrl-C is pressed.

    `source` is "mic", a file, or "text" or "script" for the `lines`. `output` is "speaker", "none" or a file.
    Everything is opened before the conversation is, so a failure starts no game. `on_level` gets the microphone's
    peak, from 0 to 1.
    """
    with ExitStack() as stack:
        system = None
        if source not in TYPED or output != "none":
            from roadcall.hosts.devices.system import SoundSystem  # typed play without sound loads none of it

            system = SoundSystem(conversation, source, output, stack)
        with suppress(KeyboardInterrupt):
            conversation.open(Host(system.microphone_s if system else None, phones))
            if system:
                system.start()
            if source in TYPED:
                type_lines(conversation, lines or (), script=source == "script")
            elif system:
                system.listen(on_level)
            if system:
                system.finish_speaking()
