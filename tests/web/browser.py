"""Exported pages, open in one Chromium that all tests share."""

import atexit
import base64
import functools
import io
import json
import os
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from selenium.webdriver.chrome.options import Options
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.chrome.webdriver import WebDriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement

SCRATCH = tempfile.TemporaryDirectory()
atexit.register(SCRATCH.cleanup)
FOLDER = Path(SCRATCH.name)
PATIENCE_SECONDS = 20


def lanescope(*words: str, status: int = 0) -> str:
    """Gives what it says on standard error."""
    done = subprocess.run([os.environ["LANESCOPE_PROGRAM"], *words], cwd=FOLDER, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stderr


@functools.cache
def recording_of(lesson: str) -> str:
    name = lesson.replace("/", "-") + ".lanescope"
    lanescope("run", lesson, "--save", name, status=1 if lesson.startswith("pitfall") else 0)
    return name


@functools.cache
def page_of(target: str, *options: str) -> Path:
    page = Path(tempfile.mkdtemp(dir=FOLDER)) / "page.html"
    lanescope("export", target, *options, "-o", str(page))
    return page


@functools.cache
def chromium() -> WebDriver:
    options = Options()
    # Chromium's sandbox does not start for root. No name resolves, so the browser reaches nothing outside.
    for flag in ("--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--disable-lcd-text",
                 "--host-resolver-rules=MAP * ~NOTFOUND"):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    driver = WebDriver(options=options, service=Service("/usr/bin/chromedriver"))
    atexit.register(driver.quit)
    return driver


class PageTest(unittest.TestCase):
    """Each test also fails if the page reports an error, or asks for anything but a file that was opened."""

    def setUp(self) -> None:
        self.browser = chromium()
        self.set_screen(1280, 720)
        self.set_media(dark=False, reduced_motion=True)

    def tearDown(self) -> None:
        self.assertEqual([entry for entry in self.browser.get_log("browser") if entry["level"] == "SEVERE"], [])
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        requests = [event["params"] for event in events if event["method"] == "Network.requestWillBeSent"]
        addresses = [request["request"]["url"] for request in requests if request["documentURL"].startswith("file:")
                     and request["type"] != "Document" and not request["documentURL"].endswith("index.html")]
        self.assertEqual([address for address in addresses if not address.startswith("data:")], [])

    def set_screen(self, width: int, height: int, phone: bool = False) -> None:
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                     {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": phone})
        self.browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": phone})

    def set_media(self, dark: bool, reduced_motion: bool) -> None:
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [
            {"name": "prefers-color-scheme", "value": "dark" if dark else "light"},
            {"name": "prefers-reduced-motion", "value": "reduce" if reduced_motion else "no-preference"}]})

    def open(self, page: Path, fragment: str = "") -> None:
        self.browser.get("about:blank")
        self.browser.get(page.as_uri() + fragment)
        self.wait_until_ready()

    def wait_until_ready(self) -> None:
        self.wait_for(lambda: self.all("body.ready"))

    def wait_for(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            self.assertLess(time.monotonic(), deadline, "The page did not come to that state.")
            time.sleep(0.02)

    def all(self, selector: str) -> list[WebElement]:
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector: str) -> WebElement:
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def text(self, selector: str) -> str:
        """As far as it is visible."""
        return "\n".join(each.text for each in self.all(selector) if each.text)

    def press(self, *keys: str) -> None:
        ActionChains(self.browser).send_keys(*keys).perform()

    def click_at(self, element: WebElement, across: float = 0.5, touch: bool = False) -> None:
        """With the mouse or a finger, on whatever lies there."""
        x, y = self.browser.execute_script(
            "const box = arguments[0].getBoundingClientRect();"
            "return [box.left + arguments[1] * box.width, box.top + box.height / 2];", element, across)
        for start in (True, False):
            if touch:
                self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {
                    "type": "touchStart" if start else "touchEnd", "touchPoints": [{"x": x, "y": y}] if start else []})
            else:
                self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", {
                    "type": "mousePressed" if start else "mouseReleased", "x": x, "y": y, "button": "left",
                    "clickCount": 1})

    def picture(self) -> Image.Image:
        """The canvas on its card."""
        address, card = self.browser.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(() => arguments[0](["
            "document.querySelector('canvas').toDataURL(),"
            "getComputedStyle(document.body).getPropertyValue('--card')])));")
        drawn = Image.open(io.BytesIO(base64.b64decode(address.split(",")[1]))).convert("RGBA")
        return Image.alpha_composite(Image.new("RGBA", drawn.size, card), drawn).convert("RGB")
