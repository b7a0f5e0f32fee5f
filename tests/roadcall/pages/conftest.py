import shutil

import pytest

from tests.roadcall.pages.phones import CarWithScreens

QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE_MS = 30_000


@pytest.fixture
def car(home):
    car = CarWithScreens()
    yield car
    car.stop()


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if chromium is None:
        pytest.skip("needs Chromium on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM)


@pytest.fixture
def open_page(browser, car):
    """Opens a page on a phone of its own. A script error, a breach of the policy or a call outside fails the test."""
    contexts, faults = [], []

    def open_page(seat=None, scanned=True, **options):
        phone = {"viewport": {"width": 390, "height": 800}, "is_mobile": True, "has_touch": True}
        contexts.append(browser.new_context(**phone | {"reduced_motion": "reduce"} | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url))
        page.goto(car.invitation.url + (f"/#{car.invitation.code}" if scanned else ""))
        if seat:
            page.get_by_role("button", name=seat).press("Enter")
            if seat in ("Mum", "calling"):
                page.get_by_text("must say yes").wait_for()
                car.agree_as_caller()
            page.get_by_role("heading", name="Who are you?").wait_for(state="detached")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
