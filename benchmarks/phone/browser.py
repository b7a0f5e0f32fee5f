"""A plain host for the built folder, and Chromium as the phone that opens it."""

import json
import os
import shutil
import tempfile
import threading
import time
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

from voice.samples import Samples

PATH = "/some/where/"  # any host, under any path
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
CARAVANS = "kind,border,count\ncaravan,gold,400\n"  # a deck with which every claim is good
PATIENCE_MS = 120_000
SCREEN = {"width": 360, "height": 640}
SETTING_UP = ("spotting", "Alice and Ben", "yes", "nobody", "no")
# Notes when each sound is given to the loudspeaker, and how much is still to be played.
WATCH = """
window.played = [];
window.playing = () => 0;
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (at) {
  played.push(Date.now());
  const { context } = this;
  context.sources = (context.sources ?? 0) + 1;
  window.playing = () => context.state === "running" && context.sources;
  this.addEventListener("ended", () => context.sources--);
  start.call(this, at);
};
"""
IS_QUIET = "new Promise((done) => setTimeout((was) => done(!playing() && played.length === was), 400, played.length))"
NEW_CLIP = 'document.head.appendChild(Object.assign(document.createElement("input"), { type: "file" }))'
# Gives the worker a clip in the microphone's blocks, all at once, with nothing from the loudspeaker.
PLAY = """async (clip) => {
  const { send } = await import("./engine.js"), sound = new Float32Array(await clip.files[0].arrayBuffer());
  clip.remove();
  for (let at = 0; at < sound.length; at += 512) {
    const block = new Float32Array(1024);
    block.set(sound.subarray(at, at + 512));
    send("sound", block);
  }
}"""


class Site(ThreadingHTTPServer):
    """A plain static host. `changed` stands in for files, and None is one that cannot be fetched.

    The next request for a file in `unanswered` is accepted, and left waiting.
    """

    def __init__(self, folder: Path) -> None:
        self.asked: list[str] = []
        self.unanswered: set[str] = set()
        self.changed: dict[str, bytes | None] = {}
        site = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self) -> None:
                site.asked.append(name := self.path.removeprefix(PATH))
                if name in site.unanswered:
                    site.unanswered.remove(name)
                    return time.sleep(60)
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

    def __init__(self, context, site: Site) -> None:
        self.page, self.lines, self.errors = context.new_page(), [], []
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("console", self._note)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.goto(f"{site.url}?json")

    def start(self) -> None:
        first = len(self.lines)
        self.page.get_by_role("button", name="Start").click()  # waits until it is enabled, through any reload
        self.until(lambda: self.lines[first:])

    def type(self, text: str) -> dict:
        first = len(self.lines)
        self.page.get_by_label("Type instead").fill(text)
        self.page.get_by_label("Type instead").press("Enter")
        return self.until(lambda: next((line for line in self.lines[first:] if line["heard"] == text), None))

    def play(self, sound: Samples) -> None:
        """By way of a file, since the debugger would keep an argument in the page's memory."""
        with tempfile.NamedTemporaryFile() as file:
            sound.tofile(file.name)
            clip = self.page.evaluate_handle(NEW_CLIP).as_element()
            clip.set_input_files(file.name)
            clip.evaluate(PLAY)
            clip.dispose()

    def until(self, happened, seconds: float = PATIENCE_MS / 1000):
        deadline = time.monotonic() + seconds
        while not (result := happened()):
            if self.errors or time.monotonic() > deadline:
                raise TimeoutError(f"{self.errors} {self.lines[-3:]} {self.page.inner_text('body')}")
            self.page.wait_for_timeout(20)
        return result

    def set_up(self, *lines: str) -> dict:
        """Starts a game, by default of spotting for Alice and Ben, with no lessons and no voices to learn."""
        self.until(self.page.get_by_role("button", name="Start").is_enabled)
        self.send("settings", {"teach": False, "offer_voices": False})
        self.start()
        return [self.type(line) for line in lines or SETTING_UP][-1]

    def give(self, button: str, data: bytes) -> None:
        """A file, to the button that asks for one."""
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_role("button", name=button, exact=True).press("Enter")
        chooser.value.set_files({"name": "file", "mimeType": "application/octet-stream", "buffer": data})

    def load_deck(self, text: str) -> None:
        self.tab("Settings")
        self.give("Load a deck", text.encode())
        self.page.get_by_text("used from the next game").wait_for()
        self.tab("Table")

    def send(self, kind: str, value: object = None) -> None:
        self.page.evaluate("async (message) => (await import('./engine.js')).send(...message)", [kind, value])

    def until_quiet(self) -> None:
        """Every reply has been spoken."""
        self.until(lambda: self.page.evaluate(IS_QUIET))

    def tab(self, name: str) -> None:
        self.page.get_by_role("navigation").get_by_role("button", name=name).press("Enter")

    def _note(self, message) -> None:
        if message.text.startswith("{"):
            self.lines.append(json.loads(message.text))
        elif message.type == "error" and "Failed to" not in message.text and "Fetch API" not in message.text:
            self.errors.append(message.text)


@contextmanager
def chromium(profile: Path, microphone: Path | dict[str, str] | None = None):
    """The microphone plays a file, or is the sound card that some variables point to, or is missing."""
    args, env = [*QUIET, *["--use-fake-ui-for-media-stream"] * bool(microphone)], dict(os.environ)
    if isinstance(microphone, Path):
        args += ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={microphone}%noloop"]
    else:
        env |= microphone or {}
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=shutil.which("chromium"),
            args=args,
            env=env,
            viewport=SCREEN,
            ignore_default_args=["--mute-audio"] if isinstance(microphone, dict) else [],
        )
        context.add_init_script(WATCH)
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
