"""The phone's screen, used by taps."""

import json
import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.phone.browser import CARAVANS, Phone, Site, chromium
from tests.roadcall.pages.test_small_screens import FAULTS

SIZES = [(360, 640), (640, 360), (768, 1024), (1024, 768)]
THREE = "Isla, Theo and Grandma"


def check_every_size(page, name, in_view=".open .card, #said, .place h2, .glance li, nav button"):
    for width, height in SIZES[::-1]:
        page.set_viewport_size({"width": width, "height": height})
        if folder := os.environ.get("ROADCALL_SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"table-{name}-{width}x{height}.png"))
        assert page.evaluate(FAULTS.replace("#said,", "#said, h1, .open .caption,"), in_view) == [], (
            name,
            width,
            height,
        )
    assert [each["id"] for each in Axe().run(page).response["violations"]] == [], name


def test_a_family_plays_both_games_by_taps_and_takes_them_to_another_phone(site, built, road, tmp_path):
    with chromium(tmp_path / "first", road) as context:
        phone = Phone(context, site)
        page = phone.page
        phone.load_deck(CARAVANS)
        page.get_by_role("button", name="Check before").click()
        report = json.loads(page.get_by_label("Report").input_value())
        assert (report["played"], report["saving"], report["echo_ms"]) == (True, "saved", None)
        assert report["decoding_ms"] > 0 > report["microphone_db"]
        expect(page.get_by_text("I couldn't hear my own voice")).to_be_visible()
        check_every_size(page, "check", "")

        phone.set_up("spotting", THREE, "yes", "Mum", "no")
        phone.type("caravan")
        theo = page.get_by_role("region", name="Theo")
        expect(theo).to_contain_text("Tap it to claim!")
        check_every_size(page, "spotting")
        theo.get_by_role("button").first.click()
        expect(theo.locator(".score")).to_have_text("3")
        phone.type("we're here")
        page.get_by_role("complementary").get_by_role("button").first.press("Enter")
        expect(page.get_by_role("heading", name="Theo wins!")).to_be_visible()
        page.get_by_label("Type instead").fill("let's play Mil")
        expect(page.get_by_role("status")).to_have_text("Not listening", timeout=90_000)
        expect(page.get_by_label("Type instead")).to_have_value("let's play Mil")

        phone.type("let's play Mille Bornes")
        phone.type("play the easy one")
        expect(page.get_by_role("status")).to_have_text("Listening", timeout=30_000)
        expect(page.locator(".turn")).to_have_count(1)
        check_every_size(page, "mille")
        player, first = page.locator(".turn").get_attribute("aria-label"), len(phone.lines)
        page.locator(".turn .ready [data-tap]").first.press("Enter")
        assert phone.until(lambda: phone.lines[first:])[0]["speaker"] == player
        page.locator(".open [data-card]").first.press("Enter")
        expect(page.get_by_role("dialog")).to_be_visible()
        page.keyboard.press("Escape")

        phone.tab("Settings")
        page.get_by_label("Sound effects").uncheck()
        page.get_by_role("button", name="Licences").press("Enter")
        expect(page.get_by_text("Mozilla Public License")).to_be_visible()
        page.get_by_role("button", name="Licences").press("Enter")
        check_every_size(page, "settings", "")
        assert phone.type("whose turn is it")["said"]
        phone.tab("Games")
        expect(page.get_by_text("Spotting: Theo won")).to_be_visible()
        check_every_size(page, "games", "")
        with page.expect_download() as download:
            page.get_by_role("button", name="Back up").press("Enter")
        backup = download.value.path().read_bytes()

    with Site(built) as elsewhere, chromium(tmp_path / "second") as context:
        phone = Phone(context, elsewhere)
        phone.tab("Games")
        phone.give("Restore", backup[:-40])
        expect(phone.page.get_by_text("not a whole Roadcall backup")).to_be_visible()
        phone.give("Restore", backup)
        expect(phone.page.get_by_text("Spotting: Theo won")).to_be_visible()
        phone.page.reload()
        phone.tab("Settings")
        expect(phone.page.get_by_label("Sound effects")).not_to_be_checked()
        expect(phone.page.get_by_text("your own pack")).to_be_visible()
        phone.tab("Table")
        phone.start()
        assert "Carry on with Mille Bornes" in phone.lines[0]["said"]
