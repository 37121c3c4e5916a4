"""Smoke tests in WebKit, Safari's engine. On Debian they need `apt-get install webkit2gtk-driver xvfb`."""

import os
import shutil
import subprocess
import time

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks.page_rig import seat_route
from courtside.site.serve import SiteServer
from courtside.ui.kit import presses
from tests.e2e.driving import DESKTOP, LOAD_TIMEOUT, running
from tests.e2e.keeping import FIND_SNAPSHOT

pytestmark = pytest.mark.skipif(
    not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")),
    reason="WebKitGTK's driver or Xvfb is missing",
)


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def webkit(display):
    service = webdriver.WebKitGTKService(env=os.environ | {"DISPLAY": display})
    with webdriver.WebKitGTK(service=service) as browser:
        browser.set_window_size(DESKTOP["width"], DESKTOP["height"] + 100)
        yield browser


def until(browser, condition):
    wait = WebDriverWait(browser, LOAD_TIMEOUT / 1000, 0.2, [StaleElementReferenceException])
    return wait.until(lambda _: condition())


def find(browser, selector):
    return until(browser, lambda: browser.find_element(By.CSS_SELECTOR, selector))


def press(browser, selector):
    time.sleep(presses.SECONDS)  # Any sooner could be taken for the second of a double press.
    until(browser, lambda: find(browser, selector).click() or True)


def press_button(browser, words):
    time.sleep(presses.SECONDS)
    path = f"//main//*[self::button or self::a or self::summary][contains(., '{words}')]"
    until(browser, lambda: browser.find_element(By.XPATH, path).click() or True)


def see(browser, words, selector="main"):
    until(browser, lambda: words in find(browser, selector).get_property("textContent"))


def go(browser, route):
    browser.execute_script("location.hash = arguments[0]", f"#/{route}")


def test_both_games_the_worker_and_the_clipboard_and_then_a_return_offline(webkit, built):
    with running(SiteServer(built)) as server:
        webkit.get(f"{server.url}#/round")
        piece = find(webkit, "html[data-ready] #court-seat-1 rect")
        place = find(webkit, '#court [data-location="Deep-Left"] .pad')
        ActionChains(webkit).drag_and_drop(piece, place).perform()
        see(webkit, "Eli steals 1 ball from Ana.")

        go(webkit, "")
        press_button(webkit, "Play Match-Ups")
        press(webkit, ".hand [data-drag]")
        press_button(webkit, "Lock in")
        find(webkit, ".reveal")

        go(webkit, seat_route(time.time()))
        press_button(webkit, "Shoot")
        press_button(webkit, "Deep-Mid")
        press_button(webkit, "Copy my order")
        go(webkit, "round")
        press_button(webkit, "More")
        press_button(webkit, "Paste")
        find(webkit, "dialog textarea").send_keys(Keys.CONTROL, "v")
        until(
            webkit, lambda: "shoot, move to Deep-Mid" in find(webkit, "dialog textarea").get_property("value")
        )

        is_kept = f"return navigator.serviceWorker.controller && ({FIND_SNAPSHOT})().then(Boolean)"
        until(webkit, lambda: webkit.execute_script(is_kept))

    go(webkit, "desk")
    webkit.refresh()
    find(webkit, "html[data-ready]")
    assert webkit.execute_script("return performance.getEntriesByName('courtside:snapshot').length")
    press_button(webkit, "sample")
    find(webkit, "svg.court")
    go(webkit, "round")
    see(webkit, "Eli steals 1 ball from Ana.")
    go(webkit, "matchups")
    press(webkit, "#scouting summary")
    see(webkit, "%", "#scouting .stat strong")
    assert not find(webkit, "#trouble").is_displayed()
