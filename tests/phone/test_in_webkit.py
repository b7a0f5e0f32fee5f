"""The built folder in Safari's engine, as Debian builds it. It has no microphone, so a clip goes straight to Python."""

from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from audio_fixtures import clip, in_noise
from tests.roadcall.pages.test_in_webkit import (
    webkit,  # noqa: F401
)

HEAR = "import('./engine.js').then(({ send }) => send('sound', Float32Array.from(arguments[0])))"


def test_a_typed_game_and_a_clip(site, webkit):  # noqa: F811
    def until(happened):
        try:
            WebDriverWait(webkit, 150, 0.2).until(lambda _: happened() or "has stopped" in shown("troubles"))
        finally:
            assert happened(), shown("page")

    def shown(name):
        return webkit.execute_script("return document.getElementById(arguments[0])?.innerText", name) or ""

    def type_in(line):
        webkit.execute_script("line.value = arguments[0]; typing.requestSubmit()", line)

    webkit.get(site.url)
    until(lambda: shown("state") == "Ready")
    webkit.execute_script("navigator.mediaDevices && (navigator.mediaDevices.getUserMedia = () => Promise.reject())")
    webkit.execute_script("document.querySelector('[data-start]').click()")
    until(lambda: shown("said"))
    for line in ("spotting", "Alice and Łukasz", "yes", "nobody", "no", "give Lukasz five points"):
        type_in(line)
    until(lambda: "Łukasz" in shown("page") and "Łukasz gets 5 points" in shown("said"))
    assert webkit.execute_script("return document.querySelector('.open .face').getBoundingClientRect().width") > 40
    call = in_noise([clip("Red car, plate seven.")], 15, margin_s=1.5)
    webkit.execute_script(HEAR, [*call.tolist(), *[0] * len(call)])
    until(lambda: shown("said").startswith("Red car, seven."))
    type_in("let's play Mille Bornes")
    until(lambda: "0 miles" in shown("page"))  # drawn by the game's own script
    assert webkit.find_element(By.CLASS_NAME, "glance").value_of_css_property("display") == "grid"
    assert webkit.execute_script("return document.querySelector('.glance use').getBBox().width") > 0
