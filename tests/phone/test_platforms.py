"""What real phones are known to do, each played by a stand-in in Chromium."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.phone.browser import Phone, chromium
from benchmarks.phone.built import file_in
from phone import runtimes
from roadcall.errors import RoadcallError
from tests.phone.test_in_chromium import said

STAND_INS = Path(__file__).with_name("stand_ins.js").read_text()
LONG = {"timeout": 60_000}
DROP = """() => {
  const { transaction } = IDBDatabase.prototype, dropped = new WeakSet();
  let isFirst = true;
  IDBDatabase.prototype.transaction = function (...given) {
    if (isFirst) dropped.add(this);
    isFirst = false;
    if (dropped.has(this) || self.forGood) throw new DOMException("Connection lost", "UnknownError");
    return transaction.apply(this, given);
  };
}"""
NEVER_SETTLES = "export const loadPyodide = () => new Promise(() => {});"
HASTY = (
    "const wait = setTimeout; window.setTimeout = (then, ms, ...more) => wait(then, ms > 60000 ? 500 : ms, ...more);"
)


def test_the_microphone_the_screen_and_the_storage_survive_what_a_phone_does_to_them(site, road, tmp_path):
    with chromium(tmp_path / "profile", road) as context:
        context.add_init_script(STAND_INS + "withBluetooth(); withFussyWakeLock(); withSharing();")
        phone = Phone(context, site)
        page, alert, status = phone.page, phone.page.get_by_role("alert"), phone.page.get_by_role("status")
        phone.set_up()
        expect(status).to_have_text("Listening", **LONG)
        assert page.evaluate("captured.map((track) => [track.label, track.readyState])") == [
            ["Bluetooth headset", "ended"],
            ["Speakerphone", "live"],
        ]
        assert page.evaluate("[wakeLock.released, navigator.audioSession.type]") == [False, "play-and-record"]
        phone.tab("Settings")
        expect(page.get_by_text("Listening with: Speakerphone")).to_be_visible()

        page.evaluate("contexts.at(-1).interrupt()")
        phone.until(lambda: page.evaluate("contexts.length > 1 && captured.length > 2"))
        expect(status).to_have_text("Listening", **LONG)
        phone.until_quiet()

        opened = page.evaluate("silence(), captured.length")
        phone.until(lambda: page.evaluate("captured.length") > opened)
        expect(status).to_have_text("Listening", **LONG)

        page.evaluate("hide(true), silence(), wakeLock.release()")
        page.wait_for_timeout(5500)  # for which it is away
        page.evaluate("hide(false)")
        said(phone, "couldn't hear while this page was away")
        expect(alert).to_contain_text("can't keep the screen awake")
        page.get_by_role("status").click()
        expect(alert).to_be_hidden()

        page.workers[0].evaluate(DROP)
        phone.type("give Alice five points")
        expect(alert).to_be_hidden()
        phone.tab("Games")
        page.get_by_role("button", name="Back up").click()
        phone.until(lambda: page.evaluate("window.shared") == "roadcall-backup.zip")
        assert page.evaluate("[window.frozen, window.trapped, window.leaked]") == [None] * 3
        page.workers[0].evaluate("void (self.forGood = true)")
        phone.type("give Ben two points")
        expect(alert).to_contain_text("won't let me save")

        page.reload()
        phone.start()
        assert phone.type("yes")["scores"] == {"Alice": 5, "Ben": 0}


def test_a_tab_that_is_not_playing_gives_way_and_a_start_that_never_ends_is_explained(site, built, tmp_path):
    with chromium(tmp_path / "profile") as context:
        installer = Phone(context, site)
        expect(installer.page.get_by_role("status")).to_have_text("Ready", timeout=120_000)
        expect(installer.page.get_by_text("has not promised to keep")).to_be_visible()
        app = Phone(context, site)
        app.start()
        expect(installer.page.get_by_role("alert")).to_contain_text("now open in another tab")
        expect(installer.page.get_by_role("button", name="Start")).to_be_disabled()
        assert installer.page.workers == []

        stored = f"stored/{json.loads((built / 'release.json').read_text())['files']['pyodide.mjs']['hash']}"
        swap = "async ([name, code]) => (await caches.open((await caches.keys())[0])).put(name, new Response(code))"
        app.page.evaluate(swap, [stored, NEVER_SETTLES])
        app.page.add_init_script(HASTY)
        app.page.reload()
        expect(app.page.get_by_role("alert")).to_contain_text("short of memory", **LONG)


def test_the_runtime_asks_for_no_more_memory_than_an_iphone_gives(built):
    assert b"maximum:8192" in file_in(built, "ort-wasm-simd-threaded.mjs")


def test_a_pyodide_that_would_hang_an_iphone_is_refused(monkeypatch, tmp_path):
    (tmp_path / "pyodide").mkdir()
    for name in runtimes.PYODIDE:
        (tmp_path / "pyodide" / name).write_bytes(
            (runtimes.MODULES / "pyodide" / name).read_bytes().replace(b"iPhone", b"")
        )
    monkeypatch.setattr(runtimes, "MODULES", tmp_path)
    with pytest.raises(RoadcallError, match="hang on an iPhone"):
        runtimes.runtimes()
