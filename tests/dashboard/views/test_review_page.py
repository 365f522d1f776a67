from urllib.parse import urlencode, urlsplit

from playwright.sync_api import expect

from analysis.review.reviews import review
from dashboard.state import link_fields
from dashboard.state.playing import Playing
from tests.driving import Tab, serving
from tests.helpers import played_record


def test_a_review_tells_one_players_story_through_a_link_a_reload_and_a_restart(browser, tmp_path):
    record = played_record(0, ("careful", "threshold-3", "beginner"), ("Ann", "Bo", "Cy"))
    ann, bo, cy = (review(record, seat=seat).story(seat)[0] for seat in range(3))
    assert len({ann, bo, cy}) == 3
    game = urlencode(link_fields.GAME.write(Playing(record, reviewing=True)), doseq=True)
    with browser.new_context(viewport={"width": 390, "height": 760}) as context:
        with serving(tmp_path) as (address, _):
            tab = Tab(context.new_page(), f"{address}/game?{game}")
            tab.shows(ann)
            tab.tap_twice(tab.page.locator("[data-tap='who 1']"), 200)
            tab.shows(bo)
            expect(tab.page.get_by_text(ann)).to_have_count(0)
            link = tab.page.locator("[data-text]:has([data-tap=copy])").get_attribute("data-text")
            Tab(context.new_page(), link).shows(bo)
            tab.click("Position")
            tab.page.go_back()
            tab.shows(bo)
            tab.page.reload()
            tab.shows(bo)
        with serving(tmp_path, port=urlsplit(address).port):
            tab.tap("who 2")
            tab.shows(cy)
