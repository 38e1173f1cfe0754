"""The page draws what the window does, at rest and in motion."""

import functools
import os
import subprocess

from PIL import Image, ImageChops, ImageFilter
from selenium.webdriver.common.keys import Keys

from browser import FOLDER, PageTest, page_of, recording_of

SIZE = (880, 500)
TRAVEL_MILLISECONDS = 700
# The two smooth their glyphs and edges differently.
MOST_UNLIKE_PIXELS = 4


def unlike_pixels(one: Image.Image, other: Image.Image) -> int:
    """Text is set on whole pixels, so a place that the two round differently may be one pixel off."""
    one, other = [image.convert("RGB").filter(ImageFilter.GaussianBlur(1)) for image in (one, other)]
    differences = (ImageChops.difference(one, ImageChops.offset(other, 0, down)) for down in (-1, 0, 1))
    least = functools.reduce(ImageChops.darker, differences)
    return sum(functools.reduce(ImageChops.lighter, least.split()).histogram()[64:])


class Frames(PageTest):
    def compare(self, lesson: str, steps: list[int], dark: bool = False) -> None:
        recording = recording_of(lesson)
        phases = (0.6, 0.75, 1)
        subprocess.run([os.environ["LANESCOPE_WINDOW_FRAMES"], "-platform", "offscreen", recording, *map(str, SIZE),
                        "dark" if dark else "light", ".", *(f"{step}:{phase}" for step in steps for phase in phases)],
                       cwd=FOLDER, check=True, capture_output=True)
        self.set_media(dark=dark, reduced_motion=False)
        self.open(page_of(recording))
        self.browser.execute_script(
            "performance.now = () => window.clock; window.clock = 0;"
            "document.querySelector('.viewport').style = `flex: none; width: ${arguments[0]}px;"
            "height: ${arguments[1]}px`;", *SIZE)
        for step in steps:
            self.browser.execute_async_script(
                "addEventListener('hashchange', () => arguments[1](), {once: true}); location.hash = arguments[0];",
                f"step={step}")
            self.browser.execute_script("window.clock = 0;")
            self.press(Keys.LEFT, Keys.RIGHT)
            window = [Image.open(FOLDER / f"{step}:{phase}.png").copy() for phase in phases]
            for phase, expected in zip(phases, window):
                self.browser.execute_script("window.clock = arguments[0];", phase * TRAVEL_MILLISECONDS)
                with self.subTest(step=step, phase=phase):
                    self.assertLessEqual(unlike_pixels(self.picture(), expected), MOST_UNLIKE_PIXELS)
            self.assertGreater(unlike_pixels(self.picture(), window[0]), 100 * MOST_UNLIKE_PIXELS)

    def test_rows(self) -> None:
        self.compare("reduce/sequential", [1, 3, 6])

    def test_grid_in_the_dark(self) -> None:
        self.compare("matrix/tiled", [1, 3], dark=True)

    def test_photograph(self) -> None:
        self.compare("image/blur", [1])
