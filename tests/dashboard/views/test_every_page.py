import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from analysis.teaching.lessons import Lesson, Step, packed
from dashboard.state import link_fields
from dashboard.state.playing import Playing
from engine import Position
from tests.driving import Tab
from tests.helpers import AWKWARD_NAMES, MIDDLE, NEARLY_OVER, random_record

TABLE = urlencode(
    {"p": "21:8/20,22:5/7-9:6/14:6/30:6/-:6/4:6/35:6", "name": AWKWARD_NAMES, "styles": "threshold-20"}, doseq=True
)
GAME = urlencode(link_fields.GAME.write(Playing(random_record(1, 7, 4, AWKWARD_NAMES))), doseq=True)
NOTES = " ".join(AWKWARD_NAMES)
LESSON = "topic=lessons&lesson=own&own=" + packed(Lesson(NOTES, (Step(NOTES, Position.parse(MIDDLE)),)))
PAGES = {
    "position": f"/?{TABLE}",
    "lines": f"/?{TABLE}&line=ppt9&line=t&ply=2&place=1",
    **{view: f"/what-if?{TABLE}&view={view}&y=rival&rival=3" for view in ("map", "removed")},
    "compare": f"/what-if?view=compare&{urlencode({'pin': TABLE})}",
    "follow": f"/game?{GAME}",
    "review": f"/game?{GAME}&review=1",
    "lesson": f"/learn?{LESSON}",
}
NAMELESS = {"set-up": "/game", **{topic: f"/learn?topic={topic}" for topic in ("runs", "chips", "practice", "guide")}}
NAMELESS["rules"] = "/what-if?view=rules&effect=winning_score&styles=threshold-12"
NAMELESS["ledger"] = "/learn?topic=lessons&lesson=expected-value&step=2&guessed=2:Take"
NAMELESS["prices"] = f"/what-if?view=prices&p={NEARLY_OVER}"
NAMELESS |= {"greeting": "/", "joining": "/table", "teach": "/learn?topic=teach"}
NAMELESS |= {way: f"/game?new={way}" for way in ("bots", "friends", "scores")}
NAMELESS["scoreboard"] = "/game?" + urlencode(link_fields.GAME.write(Playing(random_record(1, 5))), doseq=True)
NAMELESS["takers"] = "/game?g=1_a11_30a15_12b4_25x2&player=Ann&player=Bo&player=Cy"
NAMELESS["futures"] = "/learn?topic=lessons&lesson=method&step=5"

# The elements whose own text has less contrast with the colours behind it than WCAG AA asks.
FAINT_TEXT = """() => {
  const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const light = (colours) => {
    for (const colour of colours) { canvas.fillStyle = colour; canvas.fillRect(0, 0, 1, 1); }
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((v) => ((v / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  return [...document.querySelectorAll("[data-testid=stMain] *")].filter((element) => {
    const speaks = [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    if (!speaks || !element.checkVisibility()) return false;
    if (element.closest(":disabled, [disabled], .scatterlayer, style")) return false;
    const behind = [];
    for (let each = element; each; each = each.parentElement) behind.unshift(getComputedStyle(each).backgroundColor);
    const style = getComputedStyle(element);
    const ratio = light(behind) / light([...behind, element instanceof SVGElement ? style.fill : style.color]);
    return Math.max(ratio, 1 / ratio) < 4.5;
  }).map((element) => element.textContent);
}"""


@pytest.mark.parametrize("name", PAGES | NAMELESS)
def test_a_page_fits_a_narrow_phone_is_legible_and_shows_names_as_typed(visit, name):
    tab = visit((PAGES | NAMELESS)[name], width=360)
    main = tab.page.get_by_test_id("stMain")
    if name == "review":
        tab.click("The whole table")
        tab.page.wait_for_selector(".figures")
        assert all(typed in "".join(main.locator(".legend").all_text_contents()) for typed in AWKWARD_NAMES)
    for typed in AWKWARD_NAMES if name in PAGES else ():
        main.get_by_text(typed).locator("visible=true").first.wait_for()
    tab.settle()
    assert main.evaluate("(main) => main.scrollWidth <= main.clientWidth")
    tab.page.add_style_tag(content="* { transition: none !important }")
    for scheme in ("light", "dark"):
        tab.page.emulate_media(color_scheme=scheme)
        for _ in range(20):  # charts take a moment to follow
            tab.page.wait_for_timeout(250)
            if not (faint := tab.page.evaluate(FAINT_TEXT)):
                break
        assert (scheme, faint) == (scheme, [])
    tab.check_access()


def test_an_unexpected_host_name_is_explained(browser, address):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address.replace("127.0.0.1", "cards.localhost"))
        page.get_by_text("does not answer to the name “cards.localhost”").wait_for()
        assert not page.locator(".st-key-nav").count()


def test_a_page_opens_with_site_data_blocked(browser, address):
    with browser.new_context() as context:
        context.add_init_script(
            """for (const name of ["localStorage", "sessionStorage"])
              Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });"""
        )
        tab = Tab(context.new_page(), f"{address}/?p={MIDDLE}")
        tab.verdict_on(MIDDLE)
        assert not re.search("Error|Denied", tab.page.locator("body").text_content())


def test_the_dark_theme_prints_dark_on_white(visit):
    tab = visit(f"/?p={MIDDLE}", width=1280)
    tab.page.emulate_media(color_scheme="dark")
    expect(tab.page.locator(".stApp")).to_have_css("background-color", "rgb(21, 24, 29)")
    tab.page.add_style_tag(content="* { transition: none !important }")
    tab.page.emulate_media(media="print")
    expect(tab.page.locator(".stApp")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(tab.page.locator(".verdict")).to_have_css("background-color", "rgb(255, 255, 255)")
    assert tab.page.evaluate(FAINT_TEXT) == []
