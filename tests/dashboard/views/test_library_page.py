from playwright.sync_api import expect

from engine.formats.score_sheet import write_sheet
from tests.driving import Tab, serving
from tests.helpers import played_record

NAMES = ("Ann", "<b>Bo</b>", "Cy")


def test_a_game_night(browser, tmp_path):
    sheets = [write_sheet(played_record(seed, ("threshold-3", "beginner", "expert"), NAMES)) for seed in range(2)]
    files = [
        {"name": f"{number}.csv", "mimeType": "text/csv", "buffer": text.encode()}
        for number, text in enumerate([*sheets, "card,taker,chips\n99,A,0"])
    ]
    phone = {"viewport": {"width": 360, "height": 760}}
    with (
        serving(tmp_path, library=tmp_path / "library.sqlite") as (address, _),
        browser.new_context(**phone) as context,
    ):
        tab = Tab(context.new_page(), f"{address}/library")
        tab.page.locator("input[type=file]").set_input_files(files)
        tab.shows("Added 2 games.")
        tab.shows("2.csv was not added. Row 2")
        assert tab.page.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth <= main.clientWidth")
        tab.tap_twice(tab.page.locator("[data-tap^=delete]").first, 200)
        tab.shows("1 game.")
        tab.page.reload()
        tab.button("Restore").click()
        tab.shows("2 games.")
        tab.settle()

        tab.page.goto(f"{address}/library?shelf=leaks")
        tab.shows("How well do you play?")
        tab.settle()
        tab.choose("In score sheets, I am", "Ann")
        tab.shows("going by 2 games")
        tab.settle()
        tab.page.locator(".leak summary").first.click()
        tab.page.locator("details[open] .branches button").first.click()
        tab.shows("The decisions that mattered")
        tab.page.go_back()
        tab.tap("questions")
        tab.tap("guess Take")
        answer = tab.page.locator(".answer").inner_text()
        tab.page.reload()
        expect(tab.page.locator(".answer")).to_have_text(answer, use_inner_text=True)

        tab.click("Library")
        tab.click("Friends")
        tab.shows(f"{NAMES[1]} gave up")
        tab.shows(f"How to play against {NAMES[1]}")
        tab.click("Game")
        tab.tap(f"seat {NAMES[1]}")
        tab.click("Start")
        tab.tap("reveal 30")
        tab.shows("a player read from their moves")
        tab.click("Library")
        tab.click("Games")
        tab.shows("unfinished, with no cards taken")
        assert not tab.page.get_by_test_id("stException").count()
