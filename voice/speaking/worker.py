"""The process in which a speech engine runs: `python -m voice.speaking.worker [PIPER_MODEL LENGTH]`."""

import sys
import threading
from queue import SimpleQueue

import soxr

from voice.machine import release_memory
from voice.speaking.engine import IDLE, INTERRUPT, NOW, READY
from voice.speaking.renderers import Piper, System
from voice.speaking.shaping import SPEECH_RATE, levelled
from voice.workers import FAILED, Parent


def main() -> None:
    jobs: dict[bytes, SimpleQueue[str]] = {NOW: SimpleQueue(), IDLE: SimpleQueue()}
    renderer: Piper | System | None = None

    def receive(kind: bytes, body: bytes) -> None:
        if kind != IDLE and renderer:
            renderer.interrupt()
        if kind != INTERRUPT:
            jobs[kind].put(body.decode())

    def serve(kind: bytes) -> None:
        assert renderer
        while True:
            clause = jobs[kind].get()
            try:
                samples, rate = renderer.render(clause, idle=kind == IDLE)
                parent.send(kind, levelled(soxr.resample(samples, rate, SPEECH_RATE)).tobytes())
                release_memory()
            except Exception:
                if kind == NOW:
                    raise
                parent.send(IDLE)  # interrupted

    parent = Parent(receive)
    try:
        renderer = Piper(sys.argv[1], float(sys.argv[2])) if sys.argv[1:] else System()
        parent.libraries_loaded()
        parent.send(READY)
        threading.Thread(target=serve, args=(IDLE,), daemon=True).start()
        serve(NOW)
    except Exception as error:
        parent.send(FAILED, str(error).encode(errors="replace"))


if __name__ == "__main__":
    main()
