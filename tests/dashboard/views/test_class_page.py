"""A class over plain HTTP, at an address of this machine that is not loopback, as phones meet it."""

import csv
import re
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from analysis.teaching.lessons import MAX_NOTE, Lesson, Step, packed
from dashboard.launch import own_addresses
from engine import Position
from tests.driving import Tab, serving
from tests.helpers import MIDDLE


def test_a_class_votes_twice_and_comes_back_after_a_restart(browser, tmp_path):
    host = next(iter(own_addresses()), None) or pytest.skip("This machine has no network address")
    with browser.new_context() as projector, browser.new_context(viewport={"width": 390, "height": 760}) as mobile:
        with serving(tmp_path, host=host) as (address, _):
            teacher = Tab(projector.new_page(), f"{address}/learn?topic=teach&lesson=price")
            teacher.click("Make it your own: edit, save, load and share")
            teacher.tap("copy")
            teacher.page.wait_for_selector("button.done")  # without navigator.clipboard
            teacher.click("Start a class")
            teacher.page.wait_for_selector("img.qr")
            phone = Tab(mobile.new_page(), f"{address}/class")
            phone.type("The code", teacher.page.locator(".code").inner_text().lower())
            teacher.shows("1 phone joined")
            teacher.tap("forward")
            phone.button("Take").click()
            teacher.shows("1 of 1 phone answered")
            phone.check_access()
            for tab in (phone, teacher):
                tab.page.reload()
                expect(tab.page.locator(".slide")).to_contain_text("answered")
                assert "%" not in tab.page.locator(".slide").inner_text()
            teacher.tap("again")
            phone.shows("vote again")
            phone.button("Pass").click()
            teacher.shows("vote again. 1 of 1")
            teacher.tap("forward")
            phone.shows("✓ Right")
            expect(teacher.page.locator(".bars")).to_contain_text("1 at first")
            for _ in range(7):
                teacher.page.keyboard.press("Space")
                teacher.page.wait_for_timeout(100)
            with teacher.page.expect_download() as download:
                teacher.tap("results")
            rows = csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines())
            assert [row["votes"] for row in rows] == ["1", "0", "0", "1"]
        with serving(tmp_path, host=host, port=urlsplit(address).port):
            teacher.tap("back")
            phone.shows("Early on, take long before")
            teacher.page.goto(re.sub(r"&(step|guessed)=[^&]*", "", teacher.page.url))
            teacher.shows("vote again. 1 of 1")


def test_on_loopback_a_class_is_explained_and_the_longest_notes_fit_a_projector(visit):
    note = ("A long note, of the kind that a careful teacher writes. " * 12)[:MAX_NOTE]
    lesson = Lesson("Long", (Step(note, Position.parse(MIDDLE), moral=note),))
    tab = visit("/learn?" + urlencode({"topic": "teach", "lesson": "own", "own": packed(lesson)}), 1280, 720)
    tab.click("Start a class")
    tab.shows("no phone can reach it")
    tab.tap("present")
    for button in ("Reveal", "Next"):
        expect(tab.button(button)).to_be_in_viewport(ratio=1)
        assert tab.page.locator(".presenting").evaluate("(slide) => slide.scrollHeight <= slide.clientHeight")
        tab.page.keyboard.press("Space")


def test_a_verdict_leads_to_how_it_was_found(visit):
    tab = visit(f"/?p={MIDDLE}")
    tab.click("How does it know?")
    tab.tap("forward", "forward")
    tab.shows("After a take")
    expect(tab.page.locator(".future .out u")).to_have_count(9)
    expect(tab.page.locator(".future .panel").first).to_contain_text("202122")
    tab.tap("forward")
    tab.shows("Over 10 deals")
