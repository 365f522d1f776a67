from playwright.sync_api import expect

from analysis.library.store import Store
from engine.formats.score_sheet import write_sheet
from tests.driving import Tab, serving
from tests.helpers import DATA, played_record, random_record

NAMES = ("Ann", "<b>Bo</b>", "Cy")


def test_a_game_night(browser, tmp_path):
    sheets = [write_sheet(played_record(seed, ("threshold-20", "beginner", "expert"), NAMES)) for seed in range(2)]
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
        tab.choose("Which player are you?", "Ann")
        tab.shows("going by 2 games")
        tab.settle()
        tab.page.locator(".leak summary").first.click()
        tab.page.locator("details[open] .branches button").first.click()
        tab.page.wait_for_selector(".verdict")
        assert tab.field("p")
        tab.page.go_back()
        tab.tap("questions")
        tab.tap("guess Take")
        answer = tab.page.locator(".answer").inner_text()
        tab.page.reload()
        expect(tab.page.locator(".answer")).to_have_text(answer, use_inner_text=True)

        tab.click("Library")
        tab.click("Standings")
        tab.check_access()
        tab.tap(f"friend {NAMES[1]}")
        tab.shows(f"{NAMES[1]} would win")
        tab.shows(f"How to play against {NAMES[1]}")
        tab.click("Game")
        expect(tab.page.locator(f'[data-tap="seat {NAMES[1]}"]')).to_have_attribute("aria-pressed", "true")
        tab.click("Start")
        tab.tap("reveal 30")
        tab.shows("rivals who play on as they have so far")
        tab.click("Library")
        tab.click("Games")
        tab.shows("unfinished, with no cards taken")
        tab.check_access()
        assert not tab.page.get_by_test_id("stException").count()


def test_an_import_says_what_it_assumed_and_a_tap_says_otherwise(browser, tmp_path):
    def upload(name, data):
        tab.page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})

    store = Store(tmp_path / "library.sqlite")
    names = ("Łukasz", "Paweł", "Małgorzata")
    with (
        serving(tmp_path, library=store.path) as (address, _),
        browser.new_context(locale="el-GR", timezone_id="Asia/Tokyo") as context,
    ):
        tab = Tab(context.new_page(), f"{address}/library")
        upload("night.csv", write_sheet(random_record(6, names=names)).encode("cp1250"))
        tab.shows("was read as Greek (cp1253), which gives the names £ukasz")
        tab.choose("If that is wrong", "Central European")
        tab.shows("which gives the names Łukasz")
        assert [(game.names, game.played[-6:]) for game in store.games()] == [(names, "+09:00")]
        assert store.games(deleted=True) == []

        upload("ann.json", (DATA / "library-export-1-answers.json").read_bytes())
        tab.shows("its 21 answers were left out")
        tab.tap_twice(tab.button("It is my own export"), 200)
        tab.shows("Added 6 games and 21 answers")
        assert (store.own_name(), len(store.games())) == ("Ann", 7)

        tab.page.goto(f"{address}/library?shelf=friends&friend=Di")
        tab.click("Rename, merge or forget")
        tab.tap("ask", "forget Di")
        tab.shows("Di is forgotten")
        assert not any("Di" in game.names for game in store.games())
        assert not tab.page.get_by_test_id("stException").count()
