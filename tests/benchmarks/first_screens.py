"""`python -m tests.benchmarks.first_screens` prints how long each page takes to paint on a phone."""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.driving import QUIET, Tab, chromium_path, serving

PAGES = {"what-if": "What if", "game": "Game", "library": "Library", "learn": "Learn", "position": "Position"}
ROUNDS = 5


def seconds_to_paint(tab, path, action):
    started = time.perf_counter()
    action()
    tab.page.locator(f".st-key-page-{path} button:visible").first.wait_for()
    seconds = time.perf_counter() - started
    tab.settle()
    return seconds


def main(folder):
    with serving(folder, library=folder / "library.sqlite") as (address, _), sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium_path(), args=QUIET)
        tab = Tab(browser.new_page(viewport={"width": 390, "height": 844}), address)
        waits = {path: [] for path in PAGES}
        for _ in range(1 + ROUNDS):  # the first warms the server
            for path, title in PAGES.items():
                link = tab.page.locator(".st-key-nav").get_by_role("link", name=title)
                actions = (link.click, lambda: tab.page.reload(wait_until="commit"))
                waits[path].append([seconds_to_paint(tab, path, action) for action in actions])
    for path, found in waits.items():
        tapped, reloaded = map(statistics.median, zip(*found[1:], strict=True))
        print(f"{PAGES[path]:10} {tapped:.2f} s after a tap, {reloaded:.2f} s after a reload")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
