import json
from dataclasses import replace
from urllib.parse import urlencode

from playwright.sync_api import expect

from dashboard.state.link_fields import GAME
from dashboard.state.playing import Playing
from engine import Action
from engine.formats.saved_game import write_moves
from engine.formats.score_sheet import write_sheet
from tests.helpers import random_record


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


def test_a_followed_game_reads_the_rivals_and_position_gives_the_same_verdict(visit):
    tab = visit("/game?g=1_a11_30a15_12b4_25x2&player=Ann&player=Bo&player=Cy")
    in_game = tab.page.locator('.verdict[data-finished="True"]')
    position, shown = in_game.get_attribute("data-position"), in_game.text_content()
    assert "as they have so far" in shown
    tab.click("How your rivals play")
    tab.shows("Bo wants a")
    tab.click("See why in Position")
    tab.shows("Paste, copy or share this table")
    tab.page.reload()
    assert tab.verdict_on(position).text_content() == shown


def test_a_followed_game_is_a_glance_on_a_phone_and_outlasts_its_sleep(visit):
    tab = visit("/game?g=1_a11_30a15_12b4_25x1&player=Ann&player=Bo&player=Cy")
    tab.lag(300)
    tab.tap("play pass")
    tab.sleep()  # before the answer has come
    tab.comes_to_hold("g", "1_a11_30a15_12b4_25x2")
    for shown in (tab.page.locator(".verdict .big-card"), tab.button("Pass"), tab.button("Take")):
        expect(shown).to_be_in_viewport(ratio=1)
    assert tab.page.locator(".felt").bounding_box()["y"] > tab.page.locator(".dock").bounding_box()["y"]
    tab.tap("play take")
    tab.comes_to_hold("g", "1_a11_30a15_12b4_25a2")
