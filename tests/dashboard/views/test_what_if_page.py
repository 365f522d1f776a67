import pytest

from analysis import explain
from analysis.advice.words.verdict import verdict
from analysis.what_if.variations import varied
from engine import Position
from tests.driving import PATIENCE
from tests.helpers import MIDDLE


@pytest.mark.parametrize("view", ["price", "map"])
def test_a_point_on_a_chart_opens_its_position(visit, view):
    tab = visit(f"/what-if?p={MIDDLE}&view={view}&styles=threshold-8", width=1280)
    tab.page.wait_for_selector(".finding")
    tab.settle()
    tab.page.wait_for_selector(".scatterlayer .point")
    point = tab.page.evaluate(
        "document.querySelector('.js-plotly-plot').data.find((trace) => trace.customdata?.length).customdata[0][0]"
    )
    assert point != MIDDLE
    tab.tap_point(tab.page.locator(".scatterlayer .trace:has(.point) .point").first)
    tab.verdict_on(point)
    assert (tab.field("p"), tab.field("styles")) == (point, ",".join(["threshold-8"] * 3))
    tab.page.go_back()
    tab.page.wait_for_selector(".finding")
    tab.comes_to_hold("p", MIDDLE)


def test_scenarios_are_pinned_changed_exported_and_kept_in_the_link(visit, nothanks):
    tab = visit(f"/what-if?p={MIDDLE}&view=compare", width=1280)
    tab.click("Pin the current position")
    tab.tap("copy 0", "pot more", "place 2", "chips-2 less")
    tab.shows("4 chips on the card; Player 3 with 12 chips")
    tab.page.reload()
    tab.shows(verdict(explain(varied(Position.parse(MIDDLE), pot=4)).advice).figures)
    tab.click("Export")
    with tab.page.expect_download() as download:
        tab.click("JSON")
    assert nothanks("reproduce", download.value.path())[0] == 0


def test_my_table_holds_on_every_page(visit):
    tab = visit(f"/?p={MIDDLE}")
    tab.tap("table newcomer")
    tab.shows("rivals who are new to the game")
    for page in ("What if", "Learn"):
        tab.click(page)
    tab.click("Price guide")
    tab.shows("against rivals who are new to the game")
    tab.tap("table experienced")
    tab.shows("against experienced rivals")
    tab.page.reload()
    tab.click("Position")
    figures = verdict(explain(MIDDLE, styles="expert,experienced,experienced").advice).figures
    assert figures[1:] in tab.verdict_on(MIDDLE).inner_text()
    visit("/").comes_to_hold("table", "experienced")
    assert visit(f"/?p={MIDDLE}").field("table") is None  # a link gives everyone the same answer


def test_a_match_and_a_strategy_are_entered(visit):
    tab = visit(f"/?p={MIDDLE}", width=1280)
    tab.click("House rules and matches")
    for label, value in (("Total of player 2", "40"), ("Rounds after this", "1")):
        tab.page.get_by_role("spinbutton", name=label).fill(value)
        tab.page.keyboard.press("Enter")
        tab.settle()
    assert "of matches" in tab.verdict_on(f"{MIDDLE}/totals=0,40,0/rounds=1").inner_text()
    tab.click("Learn")
    tab.click("Price guide")
    tab.shows("This guide wins")
    tab.type("In the last eight cards", "30")
    tab.shows("Your strategy wins")
    with tab.page.expect_download() as printed:
        tab.click("Your own guide, to print")
    assert '>In the last eight cards</td><td class="">30<' in printed.value.path().read_text(encoding="utf-8")
    tab.page.set_default_timeout(3 * PATIENCE)  # the next step grades 250 decisions
    tab.click("Where it loses most")
    tab.page.locator(".branches summary").first.click()
    tab.shows("to come")
    assert (tab.field("p").startswith(MIDDLE), tab.field("strategy").startswith("prices-")) == (True, True)
