"""What `roadcall setup` and `roadcall doctor` ask of the sound path. Its libraries load only when these are called."""

from collections.abc import Callable, Iterator
from contextlib import closing

from roadcall.hosts.devices.check import Check
from roadcall.storage.settings import Settings
from voice.errors import VoiceError


def has_microphone(name: str | None = None) -> bool:
    """Whether one opens and gives sound."""
    from voice.devices.microphone import Microphone

    with closing(Microphone(name)) as microphone:
        return _works(microphone.wait_until_ready)


def has_speaker(name: str | None = None) -> bool:
    from voice.devices.loudspeaker import Loudspeaker

    with closing(Loudspeaker(name)) as loudspeaker:
        return _works(loudspeaker.wait_until_ready)


def fetch_voice(settings: Settings, verify: bool = False) -> list[str]:
    """Fetch Piper and record the usual replies. Piper is needed even with the system's voice, in case that fails."""
    from roadcall.speaking.piper import piper_for, rehearse

    return [f"The Piper voice is ready in {piper_for(settings).fetch(verify).parent}", *rehearse(settings)]


def checks(settings: Settings, prompt: Callable[[str], None] | None = None) -> Iterator[Check]:
    """Each result as it is found; nothing is fetched. With `prompt`, to show the request, one spoken call is tried."""
    from roadcall.hosts.devices.doctor import examine

    return examine(settings, prompt)


def _works(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except VoiceError:
        return False
    return True
