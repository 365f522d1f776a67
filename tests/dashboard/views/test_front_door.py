"""A first visit, and the pages by keyboard or zoomed in."""

import pytest
from playwright.sync_api import expect

from tests.helpers import MIDDLE


@pytest.mark.parametrize(
    ("way", "shown"), [("rules", "Chips are secret"), ("play", "Your move"), ("enter", "Which card is on offer?")]
)
def test_a_first_visit_is_greeted_until_it_takes_a_way_on(visit, address, way, shown):
    tab = visit("/")
    tab.page.reload()
    tab.shows("where the lowest score wins")
    expect(tab.page.locator(".verdict[data-finished=True] h2")).to_contain_text("Take it")
    expect(tab.page.locator(".verdict")).to_contain_text("assume that you play well from here on")
    tab.tap(way)
    tab.shows(shown)
    tab.settle()
    tab.page.goto(address)
    tab.shows("An example table")
    tab.settle()
    assert not tab.page.locator(".welcome").count()


def test_a_link_opens_straight_on_its_table_with_the_analysts_figures_a_tap_away(visit):
    tab = visit(f"/?p={MIDDLE}")
    card = tab.verdict_on(MIDDLE)
    assert not tab.page.locator(".welcome").count()
    assert "±" not in card.inner_text()
    tab.click("How sure?")
    assert "±" in card.inner_text()


def test_a_grid_is_one_stop_with_arrow_keys_and_a_card_can_be_typed(visit):
    tab = visit(f"/?p={MIDDLE}", width=1280)
    keyboard = tab.page.keyboard

    def tabs_until(selector):
        for count in range(1, 80):
            keyboard.press("Tab")
            if tab.page.locator(f"{selector}:focus").count():
                return count
        return None

    assert tabs_until('[data-tap="clear"]') <= 9
    keyboard.press("Enter")
    tab.settle()
    assert tabs_until(".card-grid button") <= 17
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        keyboard.press(key)
    tab.comes_to_hold("p", "15:0/-/-/-")
    keyboard.type("22")
    tab.comes_to_hold("p", "22:0/-/-/-")
    keyboard.type("3")
    tab.comes_to_hold("p", "3:0/-/-/-")
    keyboard.press("Tab")
    assert not tab.page.locator(".card-grid :focus").count()


def test_at_double_size_the_picker_hides_neither_the_table_nor_the_verdict(visit):
    tab = visit(f"/?p={MIDDLE}&place=offered", width=640, height=360)
    picker = tab.page.locator(".dock").bounding_box()
    for shown in (tab.verdict_on(MIDDLE), tab.page.locator(".felt .offer")):
        expect(shown).to_be_in_viewport(ratio=1)
        box = shown.bounding_box()
        assert box["x"] + box["width"] <= picker["x"]


def test_a_message_goes_as_soon_as_its_value_is_mended(visit):
    tab = visit(f"/?p={MIDDLE}&place=offered", width=1280)
    box = tab.page.get_by_label("Chips on the card", exact=True)
    box.fill("x")
    box.press("Enter")
    expect(tab.page.locator(".floating")).to_be_visible()
    box.fill("4")
    box.press("Enter")
    expect(tab.page.locator(".floating")).to_have_count(0)


def test_links_to_merged_views_open_the_nearest_and_a_lesson_alone_just_ends(visit):
    tab = visit("/learn?topic=house&vary=start&show=winning_score&styles=threshold-12")
    tab.shows("The mean winning score is")
    assert "/what-if" in tab.page.url
    tab = visit("/learn?topic=lessons&lesson=scoring&step=20")
    tab.shows("That is the end of the lesson.")
    assert not any(words in tab.page.locator("body").inner_text() for words in ("nothanks class", "Present"))


def test_a_click_puts_the_cursor_in_a_box(visit):
    tab = visit(f"/?p={MIDDLE}&place=offered", width=1280)
    tab.page.get_by_label("Chips on the card", exact=True).click()
    tab.page.keyboard.type("12\n")
    tab.comes_to_hold("p", MIDDLE.replace(":3/", ":12/"))
