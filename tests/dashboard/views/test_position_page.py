from analysis import advise
from analysis.text.verdict import verdict
from dashboard.state.position_link import EXAMPLES
from engine import Position
from tests.helpers import MIDDLE

REAL = "22:1/5,7-8,11,29-30:32/18-19,24,27:0/4,13-15,34:0"


def test_a_real_position_is_tapped_in_on_a_phone_and_survives_a_reload(visit):
    tab = visit()
    tab.tap("clear")
    tab.shows("Which card is on offer?")
    tab.tap("card 22", "pot more")
    for index, seat in enumerate(Position.parse(REAL).seats):
        tab.tap(f"place {index}", *(f"card {card}" for card in seat.cards))
    tab.tap(*["chips-0 more"] * 21, "chips-1 less", "chips-2 less")
    words = verdict(advise(REAL))
    for _ in range(2):
        card = tab.verdict_on(REAL)
        assert words.headline in card.inner_text()
        assert words.figures[1:] in card.inner_text()
        tab.settle()
        assert tab.field("p") == REAL
        tab.page.reload()
    box = tab.verdict_on(REAL).bounding_box()
    assert 0 < box["y"] < box["y"] + box["height"] < 400


def test_no_quick_tap_is_lost_on_a_slow_connection(visit):
    tab = visit("/?p=35:0/-:11/-/-")
    tab.lag(200)
    tab.tap("place 0")
    for card in range(3, 15):
        tab.tap(f"card {card}")
        tab.page.wait_for_timeout(90)
    tab.verdict_on("35:0/3-14:11/-/-")
    tab.settle()
    assert tab.field("p") == "35:0/3-14:11/-/-"


def test_examples_back_and_pasting(visit):
    tab, last_cards = visit(width=1280), EXAMPLES["Last cards"]
    tab.verdict_on(next(iter(EXAMPLES.values())))
    tab.click("Last cards")
    assert "Solved exactly" in tab.verdict_on(last_cards).inner_text()
    tab.click("Position text: paste or copy")
    tab.type("Paste or type a position", "21:3/21:5/7/14")
    tab.shows("Card 21 appears twice")
    assert tab.page.get_by_role("textbox", name="Paste or type a position").input_value() == "21:3/21:5/7/14"
    tab.type("Paste or type a position", "33 / 32:10 / 12 20 / 5 16")
    tab.shows("Pass, unless Player 2 has")
    tab.page.go_back()
    tab.verdict_on(last_cards)


def test_a_deep_run_shows_progress_and_gives_way_to_a_tap(visit):
    tab = visit(f"/?p={MIDDLE}&rollouts=200000&seed=5&styles=threshold-9,mixed,mixed", width=1280)
    tab.shows("From 200,000 deals")
    tab.page.get_by_text("Look deeper").click()
    tab.shows("deals so far")
    tab.tap("card 35")
    tab.verdict_on(MIDDLE.replace("21:", "35:"))
    assert tab.field("rollouts") is None


def test_the_table_can_be_entered_by_keyboard(visit):
    tab = visit(f"/?p={MIDDLE}", width=1280)
    tab.page.get_by_role("button", name="Card 3, unseen").focus()
    tab.page.keyboard.press("Enter")
    tab.verdict_on(MIDDLE.replace("21:", "3:"))
    tab.page.keyboard.press("Tab")
    tab.page.keyboard.press("Space")
    tab.verdict_on(MIDDLE.replace("21:", "4:"))
    tab.type("Chips on the card", "2")
    tab.shows("The chips add up to 32")
