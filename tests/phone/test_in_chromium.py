"""The built folder, on a plain host, in a real browser. One profile serves a test, as one phone does a family."""

import json
import os
import re
import signal
from contextlib import suppress

import pytest
import soundfile
from playwright.sync_api import Error, expect

from audio_fixtures import clip, in_noise
from benchmarks.phone.browser import SETTING_UP, Phone, chromium, processes_of
from voice.samples import RATE

DENIABLE = """
window.denial = "NotAllowedError";
const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wanted) => {
  if (denial) throw new DOMException("", denial);
  const stream = await ask(wanted);
  [window.track] = stream.getTracks();
  return stream;
};
"""
IMPATIENT = "const { timeout } = AbortSignal; AbortSignal.timeout = (ms) => timeout.call(AbortSignal, ms / 4);"
FULL = """() => {
  self.put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""


def said(phone, words, since=0):
    return phone.until(lambda: next((line for line in phone.lines[since:] if words in line["said"]), None), 60)


def test_it_hears_a_microphone_and_resumes_offline_after_being_killed(site, tmp_path):
    sound = in_noise([clip("There's a caravan."), clip("Red car, plate seven.")] * 8, 15, gap_s=2.5)
    soundfile.write(microphone := tmp_path / "car.wav", sound, RATE, "PCM_16")
    profile = tmp_path / "profile"
    with suppress(Error), chromium(profile, microphone) as context:
        phone = Phone(context, site)
        phone.set_up()
        assert said(phone, "Red car, seven", len(phone.lines))["meaning"]["digits"] == "7"
        expect(phone.page.get_by_role("status")).to_have_text("Listening")
        assert phone.type("give Alice five points")["scores"]["Alice"] == 5
        assert phone.page.evaluate("played.length") > 5
        for process in processes_of(profile):
            with suppress(ProcessLookupError):
                os.kill(process, signal.SIGKILL)
    assert phone.lines[-1]["scores"]["Alice"] == 5
    site.shutdown()
    site.server_close()
    with chromium(profile) as context:
        phone = Phone(context, site)
        phone.start()
        assert "Carry on with spotting" in phone.lines[0]["said"]
        assert phone.type("yes")["scores"]["Alice"] == 5
        expect(phone.page.get_by_role("alert")).to_contain_text("microphone")
        phone.page.get_by_role("button", name="Undo").click()
        said(phone, "Undone")
        phone.page.get_by_role("button", name="Pause").click()
        said(phone, "Paused")
        expect(phone.page.get_by_role("button", name="Undo")).to_be_disabled()
        phone.tab("Games")
        with phone.page.expect_download() as export:
            phone.page.get_by_role("button", name="Export history").click()
        assert "spotting,no,Alice" in export.value.path().read_text("utf-8-sig")
        expect(Phone(context, site).page.get_by_role("alert")).to_contain_text("another tab")


def test_a_download_goes_on_past_a_wrong_or_unanswered_part_and_an_update_waits(site, built, tmp_path):
    release = json.loads((built / "release.json").read_text())
    first, second, third, *_ = (f"parts/{part}" for part in release["files"]["models/decoder.weights"]["parts"])
    site.changed[second] = b"<p>Sign in to our network"
    site.unanswered.add(third)
    with chromium(tmp_path / "profile") as context:
        context.add_init_script(IMPATIENT)
        phone = Phone(context, site)
        expect(phone.page.get_by_role("alert")).to_contain_text("download has stopped", timeout=60_000)
        expect(phone.page.get_by_text(re.compile(r"\d+ of 1\d\d MB"))).to_be_visible()
        del site.changed[second]
        phone.page.reload()
        phone.set_up()
        assert (site.asked.count(first), site.asked.count(third)) == (1, 2)

        release["files"]["new.txt"] = release["files"]["licences.txt"]
        site.changed["release.json"] = json.dumps(release).encode()
        has_update = "fetch('new.txt').then((response) => response.ok)"
        asked = site.asked.count("release.json")
        phone.page.reload()
        phone.start()
        phone.until(lambda: site.asked.count("release.json") > asked)
        assert (phone.type("yes")["scores"].keys(), phone.page.evaluate(has_update)) == ({"Alice", "Ben"}, False)
        phone.page.reload()
        phone.start()
        assert (phone.type("yes")["scores"].keys(), phone.page.evaluate(has_update)) == ({"Alice", "Ben"}, True)


def test_each_trouble_is_said_and_shown_until_it_is_cured(site, built, road, tmp_path):
    with chromium(tmp_path / "profile", road) as context:
        context.add_init_script(DENIABLE)
        phone = Phone(context, site)
        page, alert, status = phone.page, phone.page.get_by_role("alert"), phone.page.get_by_role("status")

        def is_told(words):
            expect(alert).to_contain_text(words, timeout=30_000)
            said(phone, words)

        phone.start()
        is_told("not allowed to use the microphone")
        expect(page.get_by_text("not allowed to use")).to_have_count(1)
        expect(page.locator("#said")).to_contain_text("Which game")
        page.get_by_role("button", name="Dismiss").first.click()
        expect(page.get_by_text("not allowed to use")).to_have_count(0)
        context.grant_permissions(["microphone"])
        page.evaluate("window.denial = null")
        expect(status).to_have_text("Listening", timeout=30_000)
        page.evaluate("window.denial = 'NotReadableError', track.stop()")
        is_told("a call is using it")
        page.evaluate("window.denial = null")
        said(phone, "I can hear you now", len(phone.lines))
        expect(alert).to_be_hidden()

        for line in SETTING_UP:
            phone.type(line)
        page.workers[0].evaluate(FULL)
        assert phone.type("give Alice five points")["scores"]["Alice"] == 5
        is_told("storage is full")
        page.workers[0].evaluate("void (IDBObjectStore.prototype.put = self.put)")
        expect(alert).to_be_hidden(timeout=30_000)  # with no further move
        phone.type("give Ben two points")

        decoder = json.loads((built / "release.json").read_text())["files"]["models/decoder.weights"]["hash"]
        page.evaluate("async (name) => (await caches.open((await caches.keys())[0])).delete(name)", f"stored/{decoder}")
        site.changed["release.json"] = None
        page.reload()
        expect(alert).to_contain_text("cleared Roadcall's files", timeout=30_000)
        del site.changed["release.json"]
        phone.start()
        assert phone.type("yes")["scores"] == {"Alice": 5, "Ben": 2}


def test_an_old_browser_is_told_so(site, tmp_path):
    with chromium(tmp_path / "profile") as context:
        context.add_init_script("delete window.DecompressionStream")
        expect(Phone(context, site).page.get_by_role("alert")).to_contain_text("too old")


@pytest.mark.parametrize(
    "holder",
    ["Mozilla Public License", "Microsoft", "OpenAI", "NumPy", "Silero", "eSpeak", "WebRTC", "Xiph", "speechocean762"],
)
def test_the_folder_has_its_licences_and_no_large_file(built, holder):
    assert holder in (built / "licences.txt").read_text("utf-8")
    assert max(path.stat().st_size for path in built.rglob("*")) < 95e6
