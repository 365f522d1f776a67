"""A tap acts once, on the state that was on the screen."""

import json
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

from analysis.teaching.lessons import unpacked
from tests.driving import Tab, serving
from tests.helpers import MIDDLE

PLAYERS = "player=A&player=B&player=C"
ON_TOP_WHILE_STALE = """(button) => new Promise((resolve) => {
  const { x, y, width, height } = button.getBoundingClientRect();
  const look = () => resolve(document.elementFromPoint(x + width / 2, y + height / 2) === button);
  new MutationObserver(look).observe(button.closest("[data-stale]"), { attributeFilter: ["data-stale"] });
  setTimeout(resolve, 60000, false);
  button.click();
})"""


def test_the_first_tap_after_a_restart_works_and_another_try_does_not_count(browser, tmp_path):
    with browser.new_context() as context:
        with serving(tmp_path) as (address, _):
            tab = Tab(context.new_page(), f"{address}/game?g=1_a11_30x0&{PLAYERS}")
            tab.tap("play pass")
            tab.comes_to_hold("g", "1_a11_30x1")
        tab.page.wait_for_selector(".reconnecting .stApp")
        tab.tap_twice(tab.button("Pass"), 300, settle=False)
        with serving(tmp_path, port=urlsplit(address).port):
            tab.comes_to_hold("g", "1_a11_30x2")
            tab.click("Review")
            tab.comes_to_hold("review", "1")
            assert tab.field("g") == "1_a11_30x2"


def test_a_double_tap_takes_one_card_but_quick_passes_all_count(visit):
    tab = visit(f"/game?g=1_a11_30x0&{PLAYERS}")
    tab.button("Pass").dblclick()  # a bounce
    tab.comes_to_hold("g", "1_a11_30x1")
    tab.tap("undo")
    tab.comes_to_hold("g", "1_a11_30x0")
    tab.tap_twice(tab.button("Pass"), 150)
    tab.comes_to_hold("g", "1_a11_30x2")
    tab.tap_twice(tab.button("Take"), 380)
    tab.comes_to_hold("g", "1_a11_30c2")
    tab.page.goto(tab.page.url.replace("30c2", "30x0") + "&bots=expert,expert")
    for taken, milliseconds in enumerate((120, 380), 1):
        tab.tap_twice(tab.button("Take"), milliseconds)
        assert tab.field("g").count("a0") == taken


def test_the_buttons_stay_on_top_while_the_page_is_drawn_again(visit):
    tab = visit(f"/game?g=1_a11_30x0&{PLAYERS}")
    tab.button("Pass").click(trial=True)
    assert tab.button("Pass").evaluate(ON_TOP_WHILE_STALE)


def test_a_double_click_pins_or_removes_one_scenario(visit):
    tab = visit("/what-if?view=compare&" + urlencode({"pin": [f"p={MIDDLE}"] * 2}, doseq=True), width=1280)
    tab.tap_twice(tab.button("Remove A"), 300)
    assert tab.page.url.count("pin=") == 1
    tab.tap_twice(tab.page.get_by_text("Pin the current position"), 200)
    assert tab.page.url.count("pin=") == 2


def test_a_note_typed_a_moment_before_is_saved_and_copied(visit):
    tab = visit("/learn?topic=teach", width=1280)
    tab.click("Make it your own: edit, save, load and share")
    note = tab.page.get_by_role("textbox", name="This step's note")
    note.fill("First words.")
    with tab.page.expect_download() as download:
        tab.tap("save")
    assert json.loads(Path(download.value.path()).read_bytes())["steps"][0]["note"] == "First words."
    note.fill("Second words.")
    tab.tap("copy")
    tab.page.wait_for_selector("button.done[data-tap=copy]")
    link = tab.page.evaluate("navigator.clipboard.readText()")
    assert unpacked(parse_qs(urlsplit(link).query)["own"][0]).steps[0].note == "Second words."
    tab.click("Start a new lesson")
    tab.shows("has not been saved")
    tab.tap("keep")
    assert note.input_value() == "Second words."
