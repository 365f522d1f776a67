from playwright.sync_api import expect

from analysis.advice.explanation import Explanation, explain
from analysis.advice.words.verdict import verdict
from dashboard.state.draft import EXAMPLES
from engine import Position
from engine.names import DEFAULT_NAMES
from tests.helpers import MIDDLE, QUICK

REAL = "22:1/5,7-8,11,29-30:32/18-19,24,27:0/4,13-15,34:0"


def test_a_real_position_is_tapped_in_on_a_phone_and_survives_a_reload(visit):
    tab = visit()
    for first_screen in ("No Thanks!", "An example table", "Taking wins", "Take"):
        expect(tab.page.get_by_text(first_screen).locator("visible=true").first).to_be_in_viewport()
    tab.tap("clear")
    tab.page.wait_for_selector(".picker")  # which leaves the answer only a strip
    tab.shows("Which card is on offer?")
    tab.tap("card 22", "pot 1")
    for index, seat in enumerate(Position.parse(REAL).seats):
        tab.button(f"Player {index + 1}").click()
        tab.tap(*(f"card {card}" for card in seat.cards))
        tab.tap(*([f"chips-{index} 0"] if index else ["chips-0 more"] * 2))
    tab.button("Player 1").click()
    tab.type("Player 1’s chips", "32")
    tab.tap("done")
    words = verdict(explain(REAL).advice)
    for reloaded in (False, True):
        card = tab.verdict_on(REAL)
        assert words.headline in card.inner_text()
        assert words.figures[1:] in card.inner_text()
        tab.settle()
        assert tab.field("p") == REAL
        if not reloaded:
            tab.page.reload()
    box = card.bounding_box()
    assert 0 < box["y"] < box["y"] + box["height"] < 400


def test_no_quick_tap_is_lost_on_a_slow_connection(visit):
    tab = visit(f"/?p=35:0/-:11/-/-&{QUICK}")
    tab.lag(300)
    tab.tap("place 0")
    tab.page.wait_for_selector(".picker")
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
    assert "Exact." in tab.verdict_on(last_cards).inner_text()
    tab.click("Paste, copy or share this table")
    tab.type("Paste or type a position", "21:3/21:5/7/14")
    tab.shows("Card 21 appears twice")
    assert tab.page.get_by_role("textbox", name="Paste or type a position").input_value() == "21:3/21:5/7/14"
    tab.type("Paste or type a position", "33 / 32:10 / 12 20: 0-4 / 5 16")
    tab.shows("Pass, unless Player 2 has")
    tab.page.go_back()
    tab.verdict_on(last_cards)


def test_a_deep_run_shows_progress_and_gives_way_to_a_tap(visit):
    tab = visit(f"/?p={MIDDLE}&rollouts=50000&seed=5&styles=threshold-9,mixed,mixed", width=1280)
    tab.click("How sure?")
    tab.shows("played out 50,000 times")
    tab.shows("Look deeper (200,000 games)")
    tab.page.goto(tab.page.url.replace("50000", "1000000"))
    tab.shows("games so far")
    tab.tap("place offered")
    tab.tap("card 35")
    tab.verdict_on(MIDDLE.replace("21:", "35:"))
    assert tab.field("rollouts") is None


def test_the_table_can_be_entered_by_keyboard(visit):
    tab = visit(f"/?p={MIDDLE}&{QUICK}", width=1280)
    tab.page.locator(".felt .offer").press("Enter")
    tab.page.get_by_role("button", name="Card 3, unseen").focus()
    tab.page.keyboard.press("Enter")
    tab.verdict_on(MIDDLE.replace("21:", "3:"))
    tab.page.keyboard.press("ArrowRight")
    tab.page.keyboard.press("Space")
    tab.verdict_on(MIDDLE.replace("21:", "4:"))
    tab.type("Chips on the card", "2")
    tab.shows("The chips add up to 32")


def test_lines_are_walked_kept_in_the_link_and_played_out(visit):
    position = "31:3/30,32:5/7-9,20:12/14:13"
    tab, advice = visit(f"/?p={position}&name=Ann&name=Bo&name=Cy", width=1280), explain(position).advice
    tab.tap("play p")
    tab.shows("Bo takes it")
    tab.shows(f"From here you win {advice.passing.win.mean:.0%} of games")
    tab.page.keyboard.press("ArrowLeft")
    tab.verdict_on(position)
    tab.page.get_by_text("It comes back with 6 chips").click()
    tab.verdict_on("31:6/30,32:4/7-9,20:11/14:12")
    tab.tap("go 0 0", "play t", "play 25")
    tab.verdict_on("25:0/30-32:8/7-9,20:12/14:13")
    tab.page.reload()
    moves = ["Start", "1. You pass", "2. Bo passes", "3. Cy passes", "1. You take", "2. The 25", "✕"]
    expect(tab.page.locator(".lines button")).to_contain_text(moves)
    tab.page.go_back()
    tab.shows("Which card comes next?")
    tab.tap("draw")
    tab.shows("Where you finish")
    tab.click("Play it out against bots")
    tab.shows("Your move")
    expect(tab.page.locator(".seat .hand").first).to_contain_text("303132")


def test_undo_redo_back_and_a_reload_agree(visit):
    tab = visit(f"/?p={MIDDLE}&{QUICK}")
    tab.tap("place 1", "card 33", "done", "play p", "play p")
    tab.comes_to_hold("line", "pp")
    tab.tap("undo")
    tab.comes_to_hold("line", "p")
    tab.page.go_forward()
    tab.comes_to_hold("line", "pp")
    tab.page.go_back()
    tab.comes_to_hold("line", "p")
    tab.page.reload()
    tab.tap("redo")
    tab.comes_to_hold("line", "pp")
    tab.tap("undo")
    tab.comes_to_hold("line", "p")
    tab.page.go_back()
    tab.comes_to_hold("line", None)
    assert "33" in tab.field("p")
    tab.tap("undo")
    tab.comes_to_hold("p", MIDDLE)


def test_a_bet_is_named_and_one_tap_gives_the_other_side(visit):
    position = "30:6/-:9/-:9/-:9"
    tab = visit(f"/?p={position}")
    assert verdict(explain(position).advice).bet in tab.verdict_on(position).inner_text()
    expect(tab.page.locator(".confidence")).to_have_text("A bet.")
    tab.tap("table experienced")
    expect(tab.page.locator(".verdict h2")).to_contain_text("Take it")
    expect(tab.page.locator(".confidence")).to_have_text("A clear verdict.")


def test_a_half_remembered_table_is_dragged_in_and_explained_as_the_function_does(visit):
    tab = visit(f"/?p=19:4/5-6,22:2/-/-/34-35/9&{QUICK}")
    tab.tap("place 1")
    first, last = (tab.page.locator(f'[data-tap="card {card}"]') for card in (26, 28))
    first.drag_to(last)
    tab.tap("face-down-1 more", "chips-1 few", "place removed", "left less")
    expect(tab.page.locator(".verdict h2")).to_be_in_viewport()
    text = "19:4/5-6,22:2/26-28,x:0-3/-/34-35/9/left=12"
    tab.comes_to_hold("p", text)
    tab.page.get_by_text("Where you finish").scroll_into_view_if_needed()
    tab.tap("done")
    expect(tab.verdict_on(text)).to_contain_text(
        Explanation(explain(text, styles="threshold-8").advice, DEFAULT_NAMES[:5]).reason
    )
    expect(tab.page.locator(".verdict .big-card")).to_be_in_viewport()
    again = visit()
    again.tap("clear 5")
    again.comes_to_hold("p", "?:0/-/-/-/-/-")
