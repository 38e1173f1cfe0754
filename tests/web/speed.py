"""python3 tests/web/speed.py PAGE.html...: how large pages are, how soon they show, and how smoothly they play."""

import sys
from pathlib import Path

from browser import PageTest

PLAY = """const done = arguments[0], start = performance.now();
let frames = 0;
const count = () => performance.now() - start < 4000 ? (++frames, requestAnimationFrame(count)) : done(frames);
document.querySelector('#play').click();
requestAnimationFrame(count);"""
NOTE_READY = """new MutationObserver(() => document.body?.classList.contains('ready') &&
    (window.readyAt ??= performance.now())).observe(document, {attributes: true, subtree: true});"""


def main() -> None:
    page = PageTest()
    page.setUp()
    page.set_screen(1920, 1080)
    page.set_media(dark=False, reduced_motion=False)
    page.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": NOTE_READY})
    # The browser is still starting during the first page.
    page.open(Path(sys.argv[1]).resolve())
    for path in map(Path, sys.argv[1:]):
        page.open(path.resolve())
        shown = page.browser.execute_script("return window.readyAt")
        page.browser.execute_cdp_cmd("Performance.enable", {"timeDomain": "threadTicks"})
        frames = page.browser.execute_async_script(PLAY)
        metrics = page.browser.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
        page.browser.execute_cdp_cmd("Performance.disable", {})
        busy = next(1000 * metric["value"] for metric in metrics if metric["name"] == "TaskDuration")
        print(f"{path.name}: {path.stat().st_size // 1000} kB, shown after {shown:.0f} ms, {frames / 4:.0f} frames/s, "
              f"{busy / frames:.1f} ms of its thread for each")


main()
