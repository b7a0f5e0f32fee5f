"""Asking PulseAudio or PipeWire where a stream has gone.

When a device is unplugged, they move its streams without a word, even to the loudspeaker's own monitor.
"""

import json
import subprocess
from typing import Any, NamedTuple

LISTS = {"microphone": ("source-outputs", "source"), "loudspeaker": ("sink-inputs", "sink")}
LIMIT_S = 2.0


class Device(NamedTuple):
    name: str
    is_real: bool  # not a loudspeaker's monitor, nor the dummy that the server offers when it has no device


def device_of(process: int, role: str) -> Device | None:
    """None if there is no sound server, or this process does not use it."""
    streams, kind = LISTS[role]
    own = [each[kind] for each in _listed(streams) if each["properties"].get("application.process.id") == str(process)]
    for device in _listed(f"{kind}s") if own else ():
        if device["index"] in own:
            unreal = device["properties"].get("device.class") in ("monitor", "abstract")
            return Device(device["name"], not (unreal or device["name"].endswith((".monitor", "auto_null"))))
    return None


def _listed(things: str) -> list[Any]:
    try:
        command = ["pactl", "--format=json", "list", things]
        return list(json.loads(subprocess.run(command, capture_output=True, timeout=LIMIT_S, check=True).stdout))
    except (OSError, ValueError, subprocess.SubprocessError):  # pactl may not be installed
        return []
