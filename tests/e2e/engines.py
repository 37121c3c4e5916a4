"""Firefox and WebKit, Safari's engine. Playwright drives only its own builds of them, so Selenium drives these."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import ElementNotInteractableException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from courtside.site.serve import HOST
from courtside.ui.kit import presses
from tests.e2e.driving import DESKTOP, LOAD_TIMEOUT, PHONE, layout_faults

CUT_SHORT = """() => [...document.querySelectorAll("main select")].filter(select => {
    if (!select.checkVisibility()) return false;
    const unbounded = select.cloneNode();
    unbounded.append(select.selectedOptions[0].cloneNode(true));
    Object.assign(unbounded.style, {position: "absolute", width: "auto", maxWidth: "none"});
    select.after(unbounded);
    const wanted = unbounded.offsetWidth;
    unbounded.remove();
    return wanted > select.offsetWidth;
}).map(select => select.selectedOptions[0].text)"""


def _program(*names):
    """The first of these that is installed. Without one the test is skipped, but never in CI."""
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is missing: see .ci/run")


class Window:
    """One browser, with the few ways of driving it that the tests need."""

    def __init__(self, driver, resize, folder):
        self.driver, self.resize, self.folder = driver, resize, folder
        resize(DESKTOP)

    def evaluate(self, script):
        """As Playwright's: a function is called, and a promise is awaited."""
        return self.driver.execute_script(
            f"const it = ({script}); return typeof it === 'function' ? it() : it"
        )

    def until(self, condition):
        redrawn = StaleElementReferenceException, ElementNotInteractableException
        wait = WebDriverWait(self.driver, LOAD_TIMEOUT / 1000, 0.2, redrawn)
        return wait.until(lambda _: condition())

    def open(self, address):
        self.driver.get(address)
        self.find("html[data-ready]")

    def go(self, route):
        self.driver.execute_script("location.hash = arguments[0]", f"#/{route}")

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def see(self, words, selector="main"):
        self.until(lambda: words in self.find(selector).get_property("textContent"))

    def press(self, selector, by=By.CSS_SELECTOR):
        self.until(lambda: self.driver.find_element(by, selector))
        time.sleep(presses.SECONDS)  # Any sooner could be taken for the second of a double press.
        self.until(lambda: self.driver.find_element(by, selector).click() or True)

    def press_button(self, words):
        control = "self::button or self::a or self::summary"
        self.press(f"//main//*[{control}][contains(., '{words}') or @aria-label='{words}']", By.XPATH)

    def check_screen(self, name):
        """It fits a phone and a desktop, and no menu cuts its choice short. Its pictures are kept to look at."""
        for size in (PHONE, DESKTOP):
            self.resize(size)
            self.until(lambda size=size: self.evaluate("innerWidth") == size["width"])
            self.evaluate(
                "new Promise(painted => requestAnimationFrame(() => requestAnimationFrame(painted)))"
            )
            faults = layout_faults(self) + self.evaluate(CUT_SHORT)
            self.driver.save_screenshot(self.folder / f"{name}-{size['width']}.png")
            assert faults == [], (name, size)
        assert not self.find("#trouble").is_displayed()


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True  # Its window cannot be as narrow as a phone, but the page in it can.
    # With this, Firefox would sooner stop than connect to another machine.
    offline = os.environ | {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    service = webdriver.FirefoxService(_program("geckodriver"), env=offline)
    with socket.socket() as nowhere:
        # Its calls home go to a proxy that never listens. A page on this machine is asked for directly.
        nowhere.bind((HOST, 0))
        proxy = f"{HOST}:{nowhere.getsockname()[1]}"
        options.proxy = webdriver.Proxy({"httpProxy": proxy, "sslProxy": proxy})
        for way_round in ("network.proxy.allow_bypass", "network.proxy.failover_direct"):
            options.set_preference(way_round, False)
        options.set_preference("network.dns.disabled", True)
        with webdriver.Firefox(options, service) as driver:

            def resize(size):
                driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)

            yield Window(driver, resize, folder)


@contextmanager
def _display():
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit(folder):
    program = _program("WebKitWebDriver")
    with _display() as display:
        # Its toolbar would keep the window from being as narrow as a phone.
        for toolkit in ("gtk-3.0", "gtk-4.0"):
            (folder / toolkit).mkdir()
            (folder / toolkit / "gtk.css").write_text("* { min-width: 0; margin: 0; padding: 0; border: 0; }")
        shown = os.environ | {"DISPLAY": display, "XDG_CONFIG_HOME": str(folder)}
        service = webdriver.WebKitGTKService(program, env=shown)
        with webdriver.WebKitGTK(service=service) as driver:
            toolbar = driver.execute_script("return outerHeight - innerHeight")

            def resize(size):
                driver.set_window_size(size["width"], size["height"] + toolbar)

            yield Window(driver, resize, folder)
