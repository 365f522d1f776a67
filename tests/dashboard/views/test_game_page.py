import json
from dataclasses import replace
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from dashboard.state.link_fields import GAME
from dashboard.state.playing import Playing
from engine import Action
from engine.formats.saved_game import write_moves
from engine.formats.score_sheet import write_sheet
from tests.helpers import random_record

_NOTE_REPLAYS = """new MutationObserver(() => (window.replayed = true))
  .observe(document.body, { subtree: true, attributeFilter: ["data-replaying"] })"""


def five_players():
    names = ("You", "Bo", "Cy", "Di", "Ed")
    games = (random_record(seed, players=5, passing=0.8, names=names) for seed in range(99))
    return next(game for game in games if 137 <= len(game.entries) + len(game.moves) <= 141)


def fewest_taps(game, index, *, quiet=False):
    """What enters one card's moves, after its reveal. With advice, the card stops at each of seat 0's turns."""
    entry = game.entries[index]
    tables = [move.table for move in game.moves if move.entry == index]
    if not quiet:
        return ["round"] * sum(table.turn == 0 for table in tables[1:]) + [f"taker {entry.taker}"]
    pots = [table.pot for table in tables[0].going_round() if table.turn == entry.taker]
    return [f"taker {entry.taker}", *[f"chips {entry.chips}"] * (len(pots) > 1)]


def test_a_game_is_followed_reloaded_finished_and_reviewed(visit):
    game = random_record(3, passing=0.6, names=("Me", "Player 2", "Player 3"))
    tab = visit(f"/game?{urlencode(GAME.write(Playing(replace(game, entries=game.entries[:20]))), doseq=True)}")
    for index, entry in list(enumerate(game.entries))[20:]:
        tab.tap(f"reveal {entry.card}")
        if index % 2:
            tab.tap(*fewest_taps(game, index))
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


def test_bots_play_out_on_the_table_until_a_tap_and_a_hint_is_marked(visit):
    tab = visit("/game?g=1_a11_35x0&player=You&player=A&player=B&bots=threshold-0,threshold-0")
    tab.tap("hint")
    tab.shows("does not count for your rating")
    tab.tap("play pass")
    expect(tab.page.locator(".dock")).to_contain_text("A passed on the 35 with 1 chip")
    expect(tab.page.locator(".offer")).to_contain_text("2 chips on it")
    tab.page.locator(".felt").click()
    assert "3 chips on it" in tab.page.locator(".offer").inner_text()
    tab.page.emulate_media(reduced_motion="reduce")
    tab.page.evaluate(_NOTE_REPLAYS)
    tab.tap("play pass")
    tab.comes_to_hold("g", "1_a11_35x6")
    assert (tab.field("aided"), tab.page.evaluate("window.replayed")) == ("0", None)


@pytest.mark.parametrize(("quiet", "most"), [(False, 75), (True, 3 * 24)])
def test_a_five_player_game_takes_few_taps_and_the_table_stays_in_sight(visit, quiet, most):
    game = five_players()
    assert len(game.entries) + len(game.moves) >= 137  # which is what a tap for each move takes
    tab = visit(f"/game?{urlencode(GAME.write(Playing(replace(game, entries=()), advises=not quiet)), doseq=True)}")
    taps, advised, places = 0, set(), set()
    own_turns = [move.table for move in game.moves if move.table.turn == 0]
    for index, entry in enumerate(game.entries):
        for tap in [f"reveal {entry.card}", *fewest_taps(game, index, quiet=quiet)]:
            if not (quiet or tap.startswith("reveal")):
                places.add(tuple(tab.page.locator('[data-tap="round"]').bounding_box().values()))
                if tab.page.locator(".dock .heading").inner_text().count("You:"):
                    position = str(own_turns[len(advised)].position())
                    advised.add(tab.verdict_on(position).get_attribute("data-position"))
            tab.tap(tap)
            tab.page.wait_for_selector(".surface[data-waiting]", state="detached")
            taps += 1
        if index == 12:
            expect(tab.page.locator(".seat").nth(3)).to_be_in_viewport(ratio=1)
    tab.comes_to_hold("g", write_moves(game))
    print(f"{taps} taps, where one for each move takes {len(game.entries) + len(game.moves)}")
    assert taps <= most
    assert quiet or (len(places), len(advised)) == (1, len(own_turns))
    expect(tab.page.locator(".scoreboard .total").first).to_be_in_viewport(ratio=1)
    tab.tap("again")
    tab.comes_to_hold("g", f"1_{'abcde'[(game.opening.turn + 1) % 5]}11")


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
    expect(tab.page.locator(".seat").last).to_be_in_viewport(ratio=1)
    tab.tap("play take")
    tab.comes_to_hold("g", "1_a11_30a15_12b4_25a2")
