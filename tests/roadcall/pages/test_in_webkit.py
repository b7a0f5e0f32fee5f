"""The main path in Safari's engine, as Debian builds it."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

DRIVER = shutil.which("WebKitWebDriver")
pytestmark = pytest.mark.skipif(not (DRIVER and shutil.which("Xvfb")), reason="sudo apt install webkit2gtk-driver xvfb")


@pytest.fixture
def webkit(tmp_path):
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            private = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(tmp_path)}
            service = webdriver.WebKitGTKService(DRIVER, env=os.environ | private)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            screen.terminate()


def test_joining_claiming_playing_and_the_result(car, webkit):
    wait = WebDriverWait(webkit, 30, 0.1, [StaleElementReferenceException])

    def find(tag, words):
        return wait.until(lambda _: webkit.find_element(By.XPATH, f'//{tag}[contains(., "{words}")]'))

    def press(words):
        webkit.execute_script("arguments[0].click()", find("button", words))

    car.deal(Alice=["caravan"], Ben=[])
    webkit.get(f"{car.invitation.url}/#{car.invitation.code}")
    press("Alice")
    car.say("caravan")
    press("Tap me!")
    find("p", "3 points")
    wait.until(lambda _: webkit.execute_script("return document.querySelector('.card use').getBBox().width"))
    car.say("we're here", "yes")
    find("h2", "Alice wins!")
    press("Change game")
    find("h2", "Your turn!")
    press("Give me a hint")
    find("p", "Try ")
