"""A private PulseAudio server whose null sinks stand for a car's microphone and loudspeaker."""

import os
import shutil
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import numpy as np

from voice.samples import RATE, Samples

NEEDS = "sudo apt install pulseaudio pulseaudio-utils libasound2-plugins libportaudio2"
# PortAudio sees these devices and no others, so no real hardware is touched.
ALSA = """
pcm.car_microphone {{ type asym capture.pcm {{ type pulse server "{server}" device "microphone.monitor" }} }}
pcm.car_loudspeaker {{ type asym playback.pcm {{ type pulse server "{server}" device "loudspeaker" }} }}
pcm.default {{ type pulse server "{server}" }}
"""
AUDIBLE = 0.01


def is_installed() -> bool:
    return all(shutil.which(program) for program in ("pulseaudio", "pactl", "pacat"))


class SoundServer:
    """Programs started with `env` in their environment find its devices through the real PortAudio."""

    def __init__(self, microphone_rate: int = 48_000) -> None:
        self._folder = folder = Path(tempfile.mkdtemp(prefix="pulse-", dir="/tmp"))  # a socket's path must be short
        server = f"unix:{folder}/socket"
        (folder / "alsa.conf").write_text(ALSA.format(server=server))
        (folder / "daemon.conf").write_text("exit-idle-time = -1\nenable-shm = no\n")
        (folder / "client.conf").write_text("autospawn = no\n")
        self.env = {
            "ALSA_CONFIG_PATH": f"{folder}/alsa.conf",
            "PULSE_SERVER": server,
            "PULSE_CLIENTCONFIG": f"{folder}/client.conf",
            "PULSE_COOKIE": f"{folder}/cookie",
        }
        private = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(folder))
        self._env = {"PATH": os.environ["PATH"], "PULSE_CONFIG": f"{folder}/daemon.conf", **private, **self.env}
        self._children: list[subprocess.Popen[bytes]] = []
        socket = f"module-native-protocol-unix socket={folder}/socket auth-anonymous=1"
        self._start("pulseaudio", "-n", "--daemonize=no", "--use-pid-file=no", "--disallow-exit", "-L", socket)
        deadline = time.monotonic() + 20
        while subprocess.run(["pactl", "info"], env=self._env, capture_output=True).returncode:
            if time.monotonic() > deadline:
                self.close()
                raise RuntimeError("PulseAudio did not start")
            time.sleep(0.05)
        # With its stock settings, the server moves a stream to this when the stream's own device goes.
        self._pactl("load-module", "module-null-sink", "sink_name=spare")
        self._rates = {"microphone": microphone_rate, "loudspeaker": 44_100}
        self._modules: dict[str, str] = {}
        for device in self._rates:
            self.plug_in(device)

    def plug_in(self, device: str) -> None:
        settings = f"sink_name={device}", f"rate={self._rates[device]}", "norewinds=1"
        self._modules[device] = self._pactl("load-module", "module-null-sink", *settings)
        self._pactl(
            *(("set-default-sink", device) if device == "loudspeaker" else ("set-default-source", f"{device}.monitor"))
        )

    def offer_to_browsers(self) -> None:
        """Chromium takes no sink's monitor for a microphone, so it is given a copy."""
        self._pactl("load-module", "module-remap-source", "master=microphone.monitor", "source_name=copy")
        self._pactl("set-default-source", "copy")

    def lead_back(self, late_ms: int) -> None:
        """The microphone hears the loudspeaker, so much later."""
        path = "source=loudspeaker.monitor", "sink=microphone", f"latency_msec={late_ms}", "adjust_time=0"
        self._pactl("load-module", "module-loopback", *path)

    def unplug(self, device: str) -> None:
        self._pactl("unload-module", self._modules.pop(device))

    def say(self, samples: Samples) -> None:
        """Play into the microphone, and return when it has been played."""
        command = self._pacat("--playback", "microphone", 200)
        subprocess.run(command, input=samples.astype(np.float32).tobytes(), env=self._env, check=True)

    def hum(self, samples: Samples) -> None:
        """Start to play into the microphone, and return at once."""
        path = self._folder / f"hum-{len(self._children)}.raw"
        samples.astype(np.float32).tofile(path)
        self._start(*self._pacat("--playback", "microphone", 200), str(path))

    def tap(self, device: str) -> "Tap":
        return Tap(self._start(*self._pacat("--record", f"{device}.monitor", 20)))

    def close(self) -> None:
        for child in reversed(self._children):
            child.kill()
            child.wait()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _pacat(self, mode: str, device: str, latency_ms: int) -> list[str]:
        form = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1"]
        return ["pacat", mode, f"--device={device}", f"--latency-msec={latency_ms}", *form]

    def _pactl(self, *arguments: str) -> str:
        return subprocess.check_output(["pactl", *arguments], env=self._env, text=True).strip()

    def _start(self, *command: str) -> "subprocess.Popen[bytes]":
        output = subprocess.PIPE if command[0] == "pacat" else subprocess.DEVNULL
        self._children.append(subprocess.Popen(command, env=self._env, stdout=output, stderr=subprocess.DEVNULL))
        return self._children[-1]


class Tap:
    """Records everything that passes through a device."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self.began = float("inf")  # the monotonic time of its first sample
        self._blocks: list[Samples] = []
        threading.Thread(target=self._record, args=(process,), daemon=True).start()

    def sound(self, from_s: float = 0.0) -> Samples:
        return np.concatenate([np.zeros(0, np.float32), *self._blocks[int(from_s * 50) :]])

    @property
    def seconds(self) -> float:
        return len(self._blocks) / 50

    @property
    def audible_s(self) -> float:
        return sum(np.abs(block).max() > AUDIBLE for block in self._blocks) / 50

    def is_quiet(self, for_s: float) -> bool:
        return bool(np.abs(self.sound(max(0, self.seconds - for_s))).max(initial=0) < AUDIBLE)

    def _record(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdout
        with process.stdout as pipe:
            while block := pipe.read(RATE // 50 * 4):
                self._blocks.append(np.frombuffer(block, np.float32))
                self.began = min(self.began, time.monotonic() - self.seconds)
