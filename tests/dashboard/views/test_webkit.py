"""The main phone jobs in WebKit, the engine of every browser on an iPhone."""

import os
import shutil
from urllib.parse import parse_qs, urlsplit

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from tests.driving import PATIENCE, lacking, serving

DRIVER = shutil.which("WebKitWebDriver")


class Phone:
    def __init__(self, driver, address):
        self.driver, self.address = driver, address

    def until(self, condition):
        return WebDriverWait(self.driver, PATIENCE / 1000, 0.1, [WebDriverException]).until(lambda _: condition())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element("css selector", selector))

    def tap(self, *taps):
        for tap in taps:
            selector = f'button[data-tap="{tap}"]:enabled'
            self.until(lambda: not self.driver.find_elements("css selector", ".shield, .surface[aria-busy=true]"))
            self.until(lambda selector=selector: self.find(selector).click() is None)

    def comes_to_hold(self, key, value):
        self.until(lambda: parse_qs(urlsplit(self.driver.current_url).query).get(key, [None]) == [value])


@pytest.fixture(scope="module")
def phone(tmp_path_factory):
    if not (DRIVER and os.environ.get("DISPLAY")):
        lacking("Needs WebKitWebDriver and a display; see docs/architecture.md")
    with (
        serving(tmp_path_factory.mktemp("webkit")) as (address, _),
        webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(DRIVER)) as driver,
    ):
        driver.set_window_size(390, 844)
        yield Phone(driver, address)


def test_a_table_is_tapped_in_and_survives_a_reload(phone):
    position = "21:3/20,22:5/30/14"
    phone.driver.get(phone.address)
    phone.tap("clear", "card 21", "pot 3", "place 0", "card 20", "card 22", "chips-0 5")
    phone.tap("place 1", "card 30", "place 2", "card 14", "done")
    phone.comes_to_hold("p", position)
    phone.comes_to_hold("place", None)
    phone.driver.refresh()
    assert "win" in phone.find(f'.verdict[data-position="{position}"][data-finished="True"]').text
    assert phone.driver.execute_script("return innerWidth < 820 && document.documentElement.scrollWidth <= innerWidth")


def test_a_game_is_followed_with_undo_and_back(phone):
    phone.driver.get(f"{phone.address}/game?g=1_a11_30x0&player=A&player=B&player=C")
    for tap, moves in (("play pass", "30x1"), ("play take", "30b1"), ("reveal 9", "30b1_9x0"), ("undo", "30b1")):
        phone.tap(tap)
        phone.comes_to_hold("g", f"1_a11_{moves}")
    phone.driver.back()
    phone.comes_to_hold("g", "1_a11_30x1")
    phone.until(lambda: "B decides" in phone.find(".verdict").text)
