import json
from dataclasses import replace
from urllib.parse import urlencode

import pytest

from analysis import advise
from analysis.teaching.lessons import course
from analysis.text.verdict import verdict
from analysis.what_if.variations import varied
from dashboard.state.link_fields import GAME
from dashboard.state.playing import Playing
from engine import Action, Position
from engine.formats.saved_game import write_moves
from engine.formats.score_sheet import write_sheet
from tests.helpers import MIDDLE, random_record


def test_a_game_is_followed_reloaded_finished_and_reviewed(visit):
    game = random_record(3, passing=0.6, names=("Me", "Player 2", "Player 3"))
    tab = visit(f"/game?{urlencode(GAME.write(Playing(replace(game, entries=game.entries[:20]))), doseq=True)}")
    for index, entry in list(enumerate(game.entries))[20:]:
        tab.tap(f"reveal {entry.card}")
        if index % 2:
            tab.tap("skip", f"taker {entry.taker}", f"chips {entry.chips}")
        else:
            tab.tap(*(f"play {move.action}" for move in game.moves if move.entry == index))
        if index == 21:
            tab.shows("Card 23 of 24")
            tab.settle()
            tab.page.reload()
            tab.tap("undo", "redo")
    tab.shows("The lowest score is")
    assert tab.field("g") == write_moves(game)
    tab.tap("review")
    tab.shows("The decisions that mattered")
    tab.button("Next card").click()
    tab.button("Previous mistake").click()
    tab.shows("costing")
    tab.settle()
    tab.click("Open in Position")
    tab.verdict_on(game.moves[int(tab.field("at"))].table.position())
    assert tab.field("g") == write_moves(game)


def test_the_starter_is_kept_when_renamed(visit):
    tab = visit("/game")
    tab.choose("Who starts", "Player 2")
    tab.page.reload()
    tab.page.get_by_role("textbox", name="Seat 2").fill("Zoë")
    tab.click("Start")
    tab.shows("Zoë starts.")


def test_a_refused_file_leaves_the_game_and_a_sheet_replaces_it(visit):
    tab, game = visit("/game?g=1_a11_30b4&player=A&player=B&player=C", width=1280), random_record(3)
    tab.click("New game")
    tab.click("Open a file")
    newer = json.dumps({"format": "nothanks-game", "version": 3}).encode()
    tab.page.locator("input[type=file]").set_input_files(
        {"name": "g.json", "mimeType": "application/json", "buffer": newer}
    )
    tab.shows("from a newer release")
    assert tab.field("g") == "1_a11_30b4"
    sheet = write_sheet(game).replace(",", ";").encode("utf-16")
    tab.page.locator("input[type=file]").set_input_files({"name": "g.csv", "mimeType": "text/csv", "buffer": sheet})
    tab.shows("The decisions that mattered")
    assert tab.field("g") == write_moves(game)


def test_the_tutor_offers_to_take_a_blunder_back(visit):
    tab = visit("/game?g=1_a11_35x0&player=You&player=A&player=B&bots=careful,careful&tutor=1")
    tab.shows("? chips")
    assert tab.page.get_by_text("? chips").count() == 2
    tab.tap(f"play {Action.TAKE}")
    tab.shows("That was a blunder")
    tab.click("Take it back")
    tab.tap(f"play {Action.PASS}")
    tab.shows("B passed on the 35 with 2 chips")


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
    tab.shows(verdict(advise(varied(Position.parse(MIDDLE), pot=4))).figures)
    tab.click("Export")
    with tab.page.expect_download() as download:
        tab.click("JSON")
    assert nothanks("reproduce", download.value.path())[0] == 0


def test_a_lesson_is_completed_by_tapping_and_presented_by_keys(visit):
    tab, lesson = visit("/learn?topic=lessons&lesson=price"), course()["price"]
    for number, step in enumerate(lesson.steps, 1):
        tab.shows(f"{number} of {len(lesson.steps)}")
        assert not tab.page.locator(".answer").count()
        tab.tap(f"guess {step.answer}")
        tab.shows("✓ Right")
        tab.tap("forward")
    tab.shows("no phone can reach it")
    assert not tab.page.locator("img.qr").count()
    assert tab.page.locator(".slide a").get_attribute("href").endswith("/learn?topic=lessons&lesson=price")
    tab.tap("present")
    tab.page.wait_for_selector(".presenting")
    for key in ("Space", "PageDown", "ArrowLeft", "ArrowRight", "ArrowRight"):
        tab.page.keyboard.press(key)
    tab.shows(f"{course()['running-out'].title} · 2 of")


def test_a_practice_question_is_answered_and_tallied(visit):
    tab = visit("/learn")
    tab.click("Practice")
    tab.shows("Take or pass?")
    assert "%" not in tab.page.locator(".slide").inner_text()
    tab.tap("guess Take")
    right = "✓ Right" in tab.page.locator(".answer").inner_text()
    tab.shows(f"{int(right)} of 1 right")
    tab.tap("next")
    tab.shows("Take or pass?")
    assert (tab.field("missed") is None) == right
    asked = tab.page.locator(".slide").inner_text()
    tab.page.reload()
    assert tab.page.locator(".slide").inner_text() == asked
    tab.page.go_back()
    tab.shows("These cards score")
    tab.click("Practice")
    assert tab.page.locator(".slide").inner_text() == asked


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
    figures = verdict(advise(MIDDLE, styles="expert,experienced,experienced")).figures
    assert figures[1:] in tab.verdict_on(MIDDLE).inner_text()
    visit("/").comes_to_hold("table", "experienced")
    assert visit(f"/?p={MIDDLE}").field("table") is None  # a link gives everyone the same answer


def test_a_followed_game_reads_the_rivals_and_position_gives_the_same_verdict(visit):
    tab = visit("/game?g=1_a11_30a15_12b4_25x2&player=Ann&player=Bo&player=Cy")
    in_game = tab.page.locator('.verdict[data-finished="True"]')
    position, shown = in_game.get_attribute("data-position"), in_game.text_content()
    assert "as they have so far" in shown
    tab.click("How your rivals play")
    tab.shows("Bo wants a")
    tab.click("See why in Position")
    tab.shows("Position text")
    tab.page.reload()
    assert tab.verdict_on(position).text_content() == shown


def test_a_match_and_a_strategy_are_entered(visit):
    tab = visit(f"/?p={MIDDLE}", width=1280)
    tab.click("House rules and matches")
    for label, value in (("Total of player 2", "40"), ("Rounds after this", "1")):
        tab.page.get_by_role("spinbutton", name=label).fill(value)
        tab.page.keyboard.press("Enter")
        tab.settle()
    assert "of matches" in tab.verdict_on(f"{MIDDLE}/totals=0,40,0/rounds=1").inner_text()
    tab.click("What if")
    tab.click("More")
    tab.click("My strategy")
    before = tab.page.get_by_text("Your strategy wins").inner_text()
    tab.type("Price of 10–15 with 10 or more", "30")
    tab.page.get_by_text(before).wait_for(state="hidden")
    tab.tap("open 0")
    tab.shows("Tap the table to change it")
    assert tab.field("strategy").startswith("prices-")
