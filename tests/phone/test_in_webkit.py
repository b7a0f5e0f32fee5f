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
            WebDriverWait(webkit, 150, 0.2).until(lambda _: happened() or "has stopped" in shown("trouble"))
        finally:
            assert happened(), shown("page")

    def shown(name):
        return webkit.find_element(By.ID, name).text

    def type_in(line):
        webkit.execute_script("line.value = arguments[0]; typing.requestSubmit()", line)

    webkit.get(site.url)
    until(webkit.find_element(By.ID, "start").is_enabled)
    webkit.execute_script("navigator.mediaDevices && (navigator.mediaDevices.getUserMedia = () => Promise.reject())")
    webkit.execute_script("start.click()")
    until(lambda: shown("reply"))
    for line in ("spotting", "Alice and Łukasz", "yes", "nobody", "no", "give Lukasz five points"):
        type_in(line)
    until(lambda: "Hands" in shown("board") and "five points" in shown("heard") and "Łukasz" in shown("reply"))
    webkit.execute_script(HEAR, in_noise([clip("Red car, plate seven.")], 15, margin_s=1.5).tolist())
    until(lambda: shown("reply").startswith("Red car, seven."))
    type_in("let's play Mille Bornes")
    until(lambda: "The road to" in shown("board"))  # drawn by the game's own script
    assert webkit.find_element(By.CLASS_NAME, "lane").value_of_css_property("display") == "grid"
    assert webkit.execute_script("return document.querySelector('.racer use').getBBox().width") > 0
