"""Nothing that a person entered is lost, changed or given away."""

import re
import socket
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import expect

from engine.formats.score_sheet import write_sheet
from tests.helpers import MIDDLE, random_record

NAMES = ["Maria", "Mark", "Martin", "Marcus", "Margaret"]
FIVE = urlencode({"player": NAMES}, doseq=True)


def test_a_seat_keeps_its_name_style_and_cards(visit):
    tab = visit(f"/?p={MIDDLE}&name=Ann&name=Bob&name=Cy&styles=expert,mixed,beginner", width=1280)
    tab.tap("place 2", "turn 2")
    tab.verdict_on("21:3/14:13/20,22:5/7-9,30:12")
    tab.click("Paste, copy or share this table")
    tab.type("Paste or type a position", "21:4/14:12/20,22:5/7-9,30:12")
    tab.comes_to_hold("p", "21:4/14:12/20,22:5/7-9,30:12")
    tab.page.reload()
    tab.shows("you play as a beginner from here on")
    expect(tab.button("Card 14, Cy")).to_be_visible()


def test_a_catch_up_and_a_correction_reach_the_table_in_view_and_outlast_a_reload(visit):
    tab = visit(f"/game?g=1_a11_26b1_12c1_30x0&{FIVE}")
    for name in NAMES:
        expect(tab.page.get_by_role("button", name=f"Taken by {name}")).to_be_in_viewport(ratio=1)
    tab.click("Catch up after missed moves")
    tab.click("Set the table")
    tab.tap("place 3", "card 8", "go-on 0")
    tab.shows("Set your own stack first")
    tab.page.reload()
    tab.tap("place 0", "chips-0 10")
    expect(tab.page.locator(".dock")).to_have_count(0)
    tab.tap("go-on 0")
    expect(tab.page.locator(".verdict[data-finished=True] h2")).to_be_in_viewport(ratio=1)
    tab.click("Correct an earlier card")
    tab.choose("Entry", "1. The 26")
    card = tab.page.get_by_role("spinbutton", name="Card")
    card.fill("12")
    tab.click("Apply")
    expect(tab.page.get_by_text("Not applied yet")).to_be_in_viewport(ratio=1)
    tab.choose("Entry", "1. The 12")
    card.fill("27")
    tab.click("Apply")
    hands = tab.page.locator(".run")
    expect(hands).to_have_text(["27", "12", "8"])
    tab.page.reload()
    tab.tap("undo")
    expect(hands).to_have_text(["26", "12", "8"])


def test_the_entry_box_follows_an_insert(visit):
    tab = visit("/game?g=1_a11_26b1_12c1&player=A&player=B&player=C&entry=2")
    tab.click("Insert a missed card before it")
    expect(tab.page.get_by_role("combobox", name="Entry")).to_have_value(re.compile("2. The 3 "))


def test_a_note_outlasts_a_reload_while_it_is_typed_and_one_past_the_limit_is_named(visit):
    tab = visit("/learn?topic=teach", width=1280)
    tab.click("Make it your own: edit, save, load and share")
    note = tab.page.get_by_role("textbox", name="This step's note")
    note.fill("x" * 700)
    tab.page.reload()
    expect(note).to_be_focused()
    expect(note).to_have_value("x" * 700)
    note.blur()
    tab.shows("the limit is 600")
    for leaving in (tab.button("Add step"), tab.button("Next")):
        leaving.click()
        tab.shows("Mend what you typed first")
        tab.tap("close")
        tab.settle()
    expect(note).to_have_value("x" * 700)
    expect(tab.button("Save the lesson")).to_be_disabled()


def test_a_worksheet_has_what_was_just_typed_and_a_deleted_step_comes_back(visit):
    tab = visit("/learn?topic=teach&lesson=price", width=1280)
    tab.click("Print it as a worksheet")
    tab.click("Make it your own: edit, save, load and share")
    note = tab.page.get_by_role("textbox", name="This step's note")
    note.fill("Typed a moment ago")
    with tab.page.expect_download() as download:
        tab.button("Worksheet").click()
    assert re.fullmatch(r"[a-z-]*card[a-z-]*-worksheet\.html", download.value.suggested_filename)
    assert "Typed a moment ago" in download.value.path().read_text(encoding="utf-8")
    tab.click("Delete this step")
    tab.shows("1 of 3")
    tab.click("Undo deleting step 1")
    expect(note).to_have_value("Typed a moment ago")


def test_a_long_link_that_arrives_in_packets_opens_and_one_of_many_fields_gets_a_message(visit, address):
    head = f"GET /?x={'y' * 29_000} HTTP/1.1\r\nHost: 127.0.0.1\r\nReferer: {'z' * 29_000}\r\n\r\n".encode()
    with socket.create_connection(("127.0.0.1", urlsplit(address).port)) as server:
        server.sendall(head[:-4])
        tab = visit("/?" + "line=p&" * 1100)  # meanwhile the server reads that much
        server.sendall(head[-4:])
        assert b" 200 " in server.recv(99)
    tab.shows("more often than the limit")


def test_a_scenarios_editor_and_a_notice_show_where_the_user_is_looking(visit):
    tab = visit("/what-if?view=compare&" + urlencode({"pin": [f"p={MIDDLE}"] * 3}, doseq=True))
    tab.tap("edit 0")
    expect(tab.page.get_by_text("Changing scenario A")).to_be_in_viewport()
    tab.type("Chips on the card", "x")
    notice = tab.page.locator(".floating")
    expect(notice).to_be_in_viewport(ratio=1)
    tab.page.get_by_role("link", name="Game").click(trial=True)
    tab.tap("close")
    expect(notice).to_have_count(0)


def test_a_review_in_the_middle_of_a_game_shows_no_hidden_stack(visit):
    tab = visit(
        "/game?g=1_a11_35a18_34c14_33b2_9a2_5x0&player=You&player=A&player=B&bots=beginner,beginner&review=1&at=36"
    )
    tab.shows("only your decisions are graded")
    tab.shows("A took the 33")
    assert tab.page.get_by_text("? chips").count() == 2
    tab.click("The whole table")
    tab.page.wait_for_selector(".figures")
    assert tab.page.locator(".figures").first.locator("td:nth-child(2)").all_inner_texts()[1:] == ["?", "?"]


def test_the_break_even_chart_reaches_past_the_price_and_says_where_the_score_decides(visit):
    tab = visit("/what-if?p=19:1/3-5,8-10,24-26:9/12-17,33:11/21-22,28-31,35:12")
    tab.shows("The score decides at")
    expect(tab.page.locator(".scatterlayer .point")).to_have_count(9)


def test_one_of_a_sheets_games_is_chosen(visit):
    tab = visit("/game?new=file", width=1280)
    games = [random_record(seed, cards=cards) for seed, cards in ((3, 24), (4, 2))]
    sheet = "".join(map(write_sheet, games)).encode()
    tab.page.locator("input[type=file]").set_input_files({"name": "g.csv", "mimeType": "text/csv", "buffer": sheet})
    tab.choose("This sheet holds 2 games", "Game 2")
    tab.shows("The whole table")
    assert [int(word[:2].strip("abc")) for word in tab.field("g").split("_")[2:]] == [e.card for e in games[1].entries]
