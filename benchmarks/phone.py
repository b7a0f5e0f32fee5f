"""Roadcall in Chromium, as a phone would run it: its start, memory, accuracy and delay, beside the desktop's."""

import argparse
import json
import shutil
import tempfile
import threading
import time
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PATH = "/some/where/"  # any host, under any path
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PATIENCE_MS = 120_000
# Headless Chromium has no voice. This one takes a moment over each reply, and keeps what it was given.
VOICE = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => [{ lang: "en-GB", localService: false }, { lang: "en-US", localService: true }],
  speaking: true, cancel() {},
  speak(line) { spoken.push(line); line.at = performance.now(); setTimeout(line.onend, window.speechMs ?? 50); },
} });
"""


class Site(ThreadingHTTPServer):
    """A plain static host. `changed` stands in for files, and None is one that cannot be fetched."""

    def __init__(self, folder: Path) -> None:
        self.asked: list[str] = []
        self.changed: dict[str, bytes | None] = {}
        site = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self) -> None:
                site.asked.append(name := self.path.removeprefix(PATH))
                if not self.path.startswith(PATH) or site.changed.get(name, b"") is None:
                    return self.send_error(404)
                if name in site.changed:
                    self.send_response(200)
                    self.end_headers()
                    return self.wfile.write(site.changed[name])
                self.path = f"/{name}"
                return super().do_GET()

            def log_message(self, *_: object) -> None:
                pass

        super().__init__(("127.0.0.1", 0), lambda *request: Handler(*request, directory=str(folder)))
        self.url = f"http://localhost:{self.server_port}{PATH}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


class Phone:
    """One page. `lines` are what `?json` has printed."""

    def __init__(self, context, url: str) -> None:
        self.page, self.lines, self.errors = context.new_page(), [], []
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("console", self._note)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.goto(f"{url}?json")

    def start(self) -> None:
        self.until(self.page.get_by_role("button", name="Start").is_enabled)
        first = len(self.lines)
        self.page.get_by_role("button", name="Start").click()
        self.until(lambda: self.lines[first:])

    def type(self, text: str) -> dict:
        first = len(self.lines)
        self.page.get_by_label("Type instead").fill(text)
        self.page.get_by_label("Type instead").press("Enter")
        return self.until(lambda: next((line for line in self.lines[first:] if line["heard"] == text), None))

    def until(self, happened, seconds: float = PATIENCE_MS / 1000):
        deadline = time.monotonic() + seconds
        while not (result := happened()):
            if self.errors or time.monotonic() > deadline:
                raise TimeoutError(f"{self.errors} {self.lines[-3:]} {self.page.inner_text('body')}")
            self.page.wait_for_timeout(20)
        return result

    def _note(self, message) -> None:
        if message.text.startswith("{"):
            self.lines.append(json.loads(message.text))
        elif message.type == "error" and "Failed to" not in message.text and "Fetch API" not in message.text:
            self.errors.append(message.text)


@contextmanager
def chromium(profile: Path, microphone: Path | None = None, voice: bool = True):
    """With no file for the microphone to play, there is no microphone."""
    from playwright.sync_api import sync_playwright

    fake = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={microphone}%noloop"]
    args = [*QUIET, *([*fake, "--use-fake-ui-for-media-stream"] if microphone else [])]
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=shutil.which("chromium"), args=args, viewport={"width": 360, "height": 640}
        )
        if voice:
            context.add_init_script(VOICE)
        yield context
        context.close()


def processes_of(profile: Path, kind: str = "") -> list[int]:
    """Those of the Chromium that was started with this profile."""
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            command = path.read_text()
        except OSError:
            continue
        found += [int(path.parent.name)] if f"--user-data-dir={profile}" in command and kind in command else []
    return found


# Plays a clip to the worker at real speed. Gives the lines, and when the first reply went to the voice.
PLAY = """async (samples) => {
  const { send } = await import("./engine.js"), sound = Float32Array.from(samples), began = performance.now();
  const first = spoken.length;
  for (let at = 0; at < sound.length; at += 512) {
    await new Promise((done) => setTimeout(done, began + (at + 512) / 16 - performance.now()));
    send("sound", sound.slice(at, at + 512));
  }
  return spoken[first] && spoken[first].at - began;
}"""
# The page would fill the time between clips with silence of its own.
NO_CLOCK = "window.setInterval = () => 1"


def main() -> None:
    import numpy as np

    from benchmarks.hearing import corpus, listeners, trials
    from benchmarks.live.program import memory_mb
    from benchmarks.markdown import interval
    from benchmarks.phrases.labelled import agree
    from roadcall.settings import Settings
    from voice.samples import RATE

    parser = argparse.ArgumentParser(prog="python -m benchmarks.phone", description=__doc__)
    parser.add_argument("built", type=Path, help="a folder from scripts/phone")
    parser.add_argument("audio", type=Path, help="the folder of recordings, for the car's noise")
    parser.add_argument("--calls", type=int, default=40, help="at each level of noise")
    options = parser.parse_args()
    calls = [t for t in trials.synthetic("report", options.audio) if t.line.means["intent"] == "sighting"]
    with Site(options.built) as site, tempfile.TemporaryDirectory() as profile, chromium(Path(profile)) as context:
        context.add_init_script(NO_CLOCK)
        phone = Phone(context, site.url)
        phone.start()
        phone.page.close()
        began, phone = time.monotonic(), Phone(context, site.url)
        phone.start()
        print(f"A later start: {time.monotonic() - began:.1f} s")
        for line in ("spotting", ", ".join(corpus.PLAYERS), "yes", "nobody", "no"):
            phone.type(line)
        for snr_db in (10, 0):
            some, right, delays = (
                [t for t in calls if t.group == "calls" and t.snr_db == snr_db][: options.calls],
                0,
                [],
            )
            for trial in some:
                first, sound = len(phone.lines), trial.sound()[RATE // 2 :]
                handed_ms = phone.page.evaluate(PLAY, sound.tolist())
                phone.type("quiet")  # which is answered once all of the sound has been
                meant = [line["meaning"] for line in phone.lines[first:-1] if line["meaning"]["intent"] != "none"]
                right += bool(meant) and agree(trial.line.means, meant[-1])
                delays.append(handed_ms - 1000 * (len(sound) / RATE - 1) if handed_ms else np.inf)
            desktop = sum(outcome.right for outcome in listeners.roadcall(Settings(), some))
            memory = max(memory_mb(pid) for pid in processes_of(Path(profile), "--type=renderer"))
            print(
                f"{snr_db} dB: {interval(right, len(some))} right, and {interval(desktop, len(some))} on the desktop."
            )
            print(f"A median of {np.median(delays):.0f} ms to the voice. The page holds {memory:.0f} MB.", flush=True)


if __name__ == "__main__":
    main()
