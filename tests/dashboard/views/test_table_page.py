"""Friends at a shared table, each in a browser of their own."""

import json
import re
import sqlite3
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from analysis.library.visitors import DataFolder, hashed
from dashboard.state.shared_table import SharedTable
from tests.driving import Tab, hosting

_PASS = """document.querySelector('[data-tap="play pass"]').click()"""
_PASS_AS_IT_CHANGES = f"""new MutationObserver((_, watcher) => {{
  if (!document.querySelector('[data-ply="4"]')) return;
  watcher.disconnect();
  {_PASS};
}})
  .observe(document.querySelector("[data-ply]"), {{ attributeFilter: ["data-ply"] }})"""


@pytest.fixture
def phone(browser):
    """Opens a page in a new browser context, and keeps all that its socket receives."""
    with ExitStack() as stack:

        def opened(url, context=None, width=390):
            options = {"viewport": {"width": width, "height": 760}, "reduced_motion": "reduce"}
            page = (context or stack.enter_context(browser.new_context(**options))).new_page()
            frames = []
            page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
            tab = Tab(page, url)
            tab.frames = frames
            return tab

        yield opened


def seated(phone, address, form, *names):
    host = phone(f"{address}/game?new=friends&new_names={names[0]}&{form}")
    host.click("Open the table")
    host.shows("no phone can reach it")
    code = host.page.locator(".code").inner_text()
    tabs = [host]
    for seat, name in enumerate(names[1:], 1):
        tabs.append(phone(f"{address}/table?code={code.lower()}"))
        tabs[-1].page.get_by_label("Your name").fill(name)
        tabs[-1].tap(f"sit {seat}")
        expect(host.page.locator(".seats")).to_contain_text(name)
    host.check_access()
    host.tap("start")
    return code, tabs


def stored(folder):
    with closing(sqlite3.connect(folder / "rooms.sqlite")) as records:
        return SharedTable.read(records.execute("SELECT state FROM rooms").fetchone()[0])


def at_ply(tab, ply):
    tab.page.wait_for_selector(f'[data-ply="{ply}"]')


def test_two_phones_at_a_real_table_tap_at_once_and_say_who_undid_it(phone, tmp_path):
    with hosting(tmp_path) as (address, _):
        _, (ann, bo) = seated(phone, address, "", "Ann", "Bo")
        bo.tap("reveal 25")
        for tab in (ann, bo):
            at_ply(tab, 2)
            tab.lag(700)  # so that neither hears of the other's tap before making its own
        ann.page.wait_for_timeout(500)
        for tab in (ann, bo):
            tab.page.evaluate(_PASS)
        for tab in (ann, bo):
            at_ply(tab, 3)
            tab.lag(0)
            tab.settle()
        assert sum(tab.page.get_by_text("was quicker").count() for tab in (ann, bo)) == 1
        bo.page.evaluate(_PASS_AS_IT_CHANGES)  # a finger that was already on its way
        ann.page.wait_for_timeout(500)
        ann.tap("play pass")
        bo.shows("Ann was quicker")
        at_ply(bo, 4)
        assert stored(tmp_path).moves == "1_a11_25x2"
        bo.page.wait_for_timeout(500)
        bo.tap("undo")
        ann.shows("Bo took the last step back.")
        assert ann.page.get_by_text("? chips").count() == 2
        ann.click("The code and the seats")
        ann.tap("advice 1")
        bo.shows("Advice is on for everyone")
        bo.page.wait_for_selector(".verdict[data-position]")


def sent_stacks(tab):
    """The seats whose stacks are in any table that this browser was sent before the scoreboard."""
    seats = set()
    for frame in tab.frames:
        message = ForwardMsg.FromString(frame)
        assert not re.search(r"\d_[a-g]\d+_\d|data-position", str(message)), "the moves, or a position, were sent"
        data = json.loads(message.delta.new_element.bidi_component.json or "{}")
        for html in (data.get("html", ""), *(html for html, _ in data.get("frames", []))):
            if "scoreboard" in html:
                return seats
            parts = re.split('<div class="part seat', html)[1:]
            seats |= {seat for seat, part in enumerate(parts) if re.search(r"score [−\d]+<|<i></i>|(\d|no) chip", part)}
    pytest.fail("The scoreboard never came.")


def test_an_online_game_outlasts_a_reload_a_double_tap_a_leaver_and_a_restart(phone, tmp_path):
    def move(tab=None, action=None):
        table = stored(tmp_path)
        tab = tab or tabs[table.game.table.turn]
        at_ply(tab, table.ply)
        passes = table.game.table.can_pass and table.ply % 3 == 0
        action(tab) if action else tab.tap("play pass" if passes else "play take")
        at_ply(tab, table.ply + 1)

    def until(is_reached):
        while not is_reached(stored(tmp_path).game.table):
            move()

    with hosting(tmp_path) as (address, _):
        code, tabs = seated(phone, address, "new_online=1&new_size=4", "Ann", "Bo", "Cy")
        ann, bo, cy = tabs
        watcher = phone(f"{address}/table?code={code}", width=1280)
        expect(bo.button("Take")).to_be_disabled()
        move(ann, lambda tab: tab.tap_twice(tab.button("Take"), 150))
        assert stored(tmp_path).game.table.cards_taken == 1
        bo.page.reload()
        until(lambda table: table.turn == 2)
        context, left = cy.page.context, cy.frames
        cy.page.close()
        with closing(sqlite3.connect(tmp_path / "rooms.sqlite")) as records, records:  # in place of waiting
            records.execute("UPDATE members SET seen = 0 WHERE member = ?", [stored(tmp_path).places[2].member])
        move(ann, lambda tab: tab.button("Let a bot play for Cy").click())
    with hosting(tmp_path, port=urlsplit(address).port):
        move()
        tabs[2] = cy = phone(f"{address}/game", context)
        cy.click(f"Back to table {code}")
        cy.page.wait_for_selector("[data-ply]")
        assert not stored(tmp_path).places[2].stand_in
        until(lambda table: table.is_over)
        game = stored(tmp_path)
        for tab in (*tabs, watcher):
            expect(tab.page.locator(".scoreboard .total")).to_have_text(
                [str(score).replace("-", "−") for score in sorted(game.game.table.scores)]
            )
        cy.frames[:0] = left
        assert list(map(sent_stacks, (*tabs, watcher))) == [{0}, {1}, {2}, set()]
        cy.tap("review")
        cy.shows(re.compile("Cy (made|had no)"))
        ann.tap("again")
        cy.shows("The next game has begun")
        assert (stored(tmp_path).game.opening.turn, stored(tmp_path).names) == (1, game.names)
        for seat, tab in enumerate(tabs):
            key = next(cookie["value"] for cookie in tab.page.context.cookies() if cookie["name"] == "nothanks_key")
            ((kept, own),) = DataFolder(tmp_path).library_of(hashed(key)).own_games()
            assert (kept.moves, own, kept.setup.aided) == (game.moves, seat, tuple(game.aided))
        assert game.aided


def test_a_wrong_code_is_named_and_can_be_typed_again(visit):
    tab = visit("/table?code=BCDFG")
    tab.shows("No table or class has the code BCDFG")
    tab.type("The code", "hello")
    tab.shows("is not a code")


def test_a_code_typed_on_game_joins_and_a_wrong_one_loses_nothing(phone, tmp_path):
    with hosting(tmp_path) as (address, _):
        host = phone(f"{address}/game?new=friends&new_names=Ann")
        host.click("Open the table")
        code = host.page.locator(".code").inner_text()
        tab = phone(f"{address}/game?new=friends&g=1_a11_30x2&player=A&player=B&player=C")
        tab.click("Join a friend’s table")
        tab.type("Their code", "BBBBB" if code != "BBBBB" else "CCCCC")
        tab.shows("No table or class has the code")
        assert tab.field("g") == "1_a11_30x2"
        tab.type("Their code", code.lower())
        tab.shows("You are invited")
        tab.comes_to_hold("room", code)
