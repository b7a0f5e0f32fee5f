"""The process that holds one PortAudio stream: `python -m voice.devices.worker microphone|loudspeaker NAME`."""

import json
import struct
import sys
import threading
import time
from array import array
from queue import SimpleQueue
from typing import Any

from voice.workers import FAILED, Parent

BLOCK_S = 0.02
# The buffers that guard against gaps. The loudspeaker's is part of every reply's delay.
LATENCY_S = {"microphone": 0.06, "loudspeaker": 0.04}
GAIN_STEP = 0.25  # the most that the gain moves in one block
FADE = 240  # frames over which a reply that is cut short dies away, so that it does not click
OPENED, BLOCK = b"o", b"b"  # to the parent
PLAY, STOP, GAIN = b"p", b"s", b"g"  # from the parent
STAMP = struct.Struct("<dQ")  # heads each block: the monotonic time, and how many frames have been played or dropped
NO_PORTAUDIO = (
    "PortAudio, the library that reaches the microphone and loudspeaker, is not installed. "
    "Install it with `sudo apt install libportaudio2` (on macOS, `brew install portaudio`)."
)
WITHOUT = {"microphone": "`--input text` or `roadcall demo`", "loudspeaker": "`--output none` or `--output FILE`"}


class Unusable(Exception):
    """Carries the cause and the cure."""


class Playlist:
    """Mono 16-bit sound waiting for the loudspeaker."""

    def __init__(self) -> None:
        self.done = 0
        self._waiting = array("h")
        self._gain = self._wanted_gain = 1.0
        self._lock = threading.Lock()

    def receive(self, kind: bytes, body: bytes) -> None:
        with self._lock:
            if kind == PLAY:
                self._waiting.frombytes(body)
            elif kind == STOP:
                fading = array("h", [each * (FADE - at) // FADE for at, each in enumerate(self._waiting[:FADE])])
                self.done += len(self._waiting) - len(fading)
                self._waiting = fading
            elif kind == GAIN:
                self._wanted_gain = float(body)

    def take(self, frames: int) -> "array[int]":
        with self._lock:
            block = self._waiting[:frames]
            del self._waiting[:frames]
            self.done += len(block)
        start = self._gain
        self._gain += min(max(self._wanted_gain - start, -GAIN_STEP), GAIN_STEP)
        if min(start, self._gain) < 1:
            slope = (self._gain - start) / frames
            block = array("h", [int(sample * (start + slope * index)) for index, sample in enumerate(block)])
        block.frombytes(bytes(2 * (frames - len(block))))
        return block


def choose(devices: list[dict[str, Any]], default: int, role: str, name: str) -> dict[str, Any]:
    """The device with exactly this name, else the first whose name contains it, else the system's choice."""
    if not devices:
        raise Unusable(f"No {role} was found. Connect one, or use {WITHOUT[role]}.")
    if not name:
        return next((device for device in devices if device["index"] == default), devices[0])
    matches = [device for device in devices if name.casefold() in device["name"].casefold()]
    if not matches:
        names = ", ".join(dict.fromkeys(repr(device["name"]) for device in devices))
        raise Unusable(f"No {role} has {name!r} in its name. Connect it, or choose from: {names}.")
    return min(matches, key=lambda device: device["name"].casefold() != name.casefold())


def open_stream(role: str, name: str, playlist: Playlist, blocks: SimpleQueue[bytes]) -> tuple[Any, dict[str, Any]]:
    try:
        import sounddevice
    except OSError as error:
        raise Unusable(f"{NO_PORTAUDIO} ({error})") from error

    def record(sound: Any, frames: int, *_: object) -> None:
        blocks.put(STAMP.pack(time.monotonic(), 0) + bytes(sound))

    def play(sound: Any, frames: int, *_: object) -> None:
        mono = playlist.take(frames)
        interleaved = memoryview(sound).cast("h")
        for channel in range(channels):
            interleaved[channel::channels] = memoryview(mono)
        blocks.put(STAMP.pack(time.monotonic(), playlist.done) + mono.tobytes())

    listens = role == "microphone"
    most = "max_input_channels" if listens else "max_output_channels"
    devices = [device for device in sounddevice.query_devices() if device[most]]
    device = choose(devices, sounddevice.default.device[0 if listens else 1], role, name)
    rate = int(device["default_samplerate"])
    # A sound server claims dozens of channels and mixes to suit; a microphone array may accept only its own count.
    for channels in dict.fromkeys([min(device[most], 2), device[most], 1]):
        try:
            stream = (sounddevice.RawInputStream if listens else sounddevice.RawOutputStream)(
                rate, int(rate * BLOCK_S), device["index"], channels, "int16", LATENCY_S[role],
                callback=record if listens else play,
            )  # fmt: skip
            stream.start()
        except sounddevice.PortAudioError as error:
            trouble = error.args[0]
        else:
            return stream, {"name": device["name"], "rate": rate, "channels": channels if listens else 1}
    raise Unusable(
        f"The {role} {device['name']!r} would not open ({trouble}). "
        f"Close any program that is using it, check that it is connected and allowed, or use {WITHOUT[role]}."
    )


def main() -> None:
    role, name = sys.argv[1:]
    playlist, blocks = Playlist(), SimpleQueue[bytes]()
    parent = Parent(playlist.receive)
    try:
        _stream, facts = open_stream(role, name, playlist, blocks)
    except Unusable as error:
        parent.send(FAILED, str(error).encode())
        return
    parent.libraries_loaded()
    parent.send(OPENED, json.dumps(facts).encode())
    while True:
        parent.send(BLOCK, blocks.get())


if __name__ == "__main__":
    main()
