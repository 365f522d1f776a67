"""`nothanks serve` in a browser: alone, and as two processes behind Caddy with the shipped Caddyfile."""

import json
import os
import re
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from analysis.library.store import Store
from analysis.library.stored_game import StoredGame
from analysis.library.visitors import DataFolder, hashed
from dashboard.state.serving import KEY_COOKIE
from engine.formats.score_sheet import write_sheet
from tests.driving import Tab, free_port, hosting, lacking, listening
from tests.helpers import MIDDLE, QUICK, ROOT, add_games, random_record

PHONE = {"viewport": {"width": 390, "height": 760}, "ignore_https_errors": True}
CADDY_OPTIONS = "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n}"
PROBLEM = "action@35:0/-:11/-/-"


def open_files(tab):
    tab.page.get_by_test_id("stDownloadButton").wait_for(state="attached")
    if not tab.page.locator("details[open]", has_text="Add files, or export").count():
        tab.click("Add files, or export")


def upload(tab, name, data):
    open_files(tab)
    tab.page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def add_game(tab, seed, names):
    upload(tab, "game.csv", write_sheet(random_record(seed, names=names)).encode())
    tab.shows("Added 1 game.")
    tab.settle()


def exported(tab):
    open_files(tab)
    with tab.page.expect_download() as download:
        tab.click("Export everything")
    return Path(download.value.path()).read_text("utf-8")


def key_of(context):
    (cookie,) = (each for each in context.cookies() if each["name"].endswith("nothanks_key"))
    return cookie


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hosted")
    add_games(Store(folder / "own.sqlite"), [StoredGame.of(random_record(0, names=("Operator", "B", "C")), None)])
    environment = os.environ | {"NOTHANKS_LIBRARY": str(folder / "own.sqlite")}
    with hosting(folder / "data", "--keep-days", 90, env=environment) as (address, _):
        yield address, DataFolder(folder / "data")


def test_two_devices_are_joined_once_and_then_forgotten(browser, site):
    address, folder = site
    with browser.new_context(**PHONE) as first, browser.new_context(**PHONE) as second:
        phone, laptop = (Tab(each.new_page(), f"{address}/library") for each in (first, second))
        phone.shows("No games yet")
        phone.shows("or have stayed away for 90 days")
        stores = [folder.library_of(hashed(key_of(each)["value"])) for each in (first, second)]
        assert not any(store.path.exists() for store in stores)
        add_game(phone, 1, ("Ann", "Bo", "Cy"))
        add_game(laptop, 2, ("Ann", "Di", "Ed"))

        phone.tap_twice(phone.button("Use on another device"), 200)
        link = phone.page.locator(".st-key-keeping [data-text]").get_attribute("data-text")
        laptop.page.goto(link)
        laptop.shows("It holds 1 game. What this browser has stored (1 game) will be added to it.")
        laptop.settle()
        assert (laptop.field("join"), len(stores[0].games())) == (None, 1)
        laptop.tap_twice(laptop.button("Join them"), 200)
        laptop.shows("2 games")
        laptop.page.goto(link)
        laptop.shows("That code has been used")

        phone.page.reload()
        phone.shows("2 games")
        phone.page.locator("[data-tap^=open]").first.click()
        phone.page.wait_for_url("**/game?*")
        phone.page.wait_for_selector(".st-key-page-game")
        phone.click("Library")
        phone.tap("ask")
        phone.tap("forget")
        phone.shows("Everything of yours has been erased")
        phone.settle()
        phone.click("Game")
        phone.shows("Follow a real game")
        laptop.page.reload()
        laptop.shows("No games yet")
        assert not any(store.path.exists() for store in stores)


def test_without_cookies_all_else_works_and_a_teacher_stays_the_teacher(browser, tmp_path):
    port = free_port()
    address = f"http://cards.localhost:{port}"
    with ExitStack() as stack:
        _, server = stack.enter_context(hosting(tmp_path, port=port, public_name=address))
        contexts = [stack.enter_context(browser.new_context()) for _ in range(2)]
        for each in contexts:  # the server offers its cookie only to requests for HTML, so these never get one
            each.route(
                re.compile(r"/(library|game|learn|class)\b"), lambda route: route.continue_(headers={"accept": "*/*"})
            )
        teacher = Tab(contexts[0].new_page(), f"{address}/library")
        teacher.shows("nothing is kept")
        teacher.page.goto(f"{address}/game?new=file")
        teacher.page.locator("input[type=file]").set_input_files(
            {"name": "game.csv", "mimeType": "text/csv", "buffer": write_sheet(random_record(1, cards=2)).encode()}
        )
        teacher.page.wait_for_url(re.compile(r"[?&]g="))
        teacher.page.goto(f"{address}/learn?topic=teach&lesson=price")
        teacher.click("Start a class")
        code = teacher.page.locator(".code").inner_text()
        teacher.page.reload()
        expect(teacher.page.locator(".code")).to_have_text(code)
        pupil = Tab(contexts[1].new_page(), teacher.page.url)
        pupil.shows(f"Class {code}")
        pupil.page.reload()
        pupil.shows(f"Class {code}")
        teacher.shows("1 phone joined")
        assert KEY_COOKIE not in [cookie["name"] for cookie in contexts[0].cookies()]  # the page may set others
        assert list(tmp_path.glob("libraries/*")) == []
        server.kill()
        pupil.page.get_by_text("Connection error").wait_for(state="attached")
        expect(pupil.page.get_by_text("Connection error")).to_be_hidden()  # Streamlit's own words


def test_limits_other_sites_and_the_home_screen(browser, site):
    address, _ = site
    with browser.new_context(**PHONE) as context:
        context.add_init_script(
            "navigator.wakeLock.request = async () => (window.awake = true, { release: () => (awake = false) })"
        )
        tab = Tab(context.new_page(), f"{address}/?p={MIDDLE}&{QUICK}&rollouts=200001")
        tab.shows("from 1 to 200,000")
        manifest = context.request.get(tab.page.locator("link[rel=manifest]").evaluate("link => link.href")).json()
        for icon in manifest["icons"]:
            assert context.request.get(f"{address}/{icon['src']}").body().startswith(b"\x89PNG")
        assert not tab.page.evaluate("window.awake")
        tab.click("Game")
        tab.click("Start")
        tab.page.wait_for_function("window.awake")
        tab.click("Library")
        tab.page.wait_for_function("window.awake === false")
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"{address.replace('http', 'ws')}/_stcore/stream", origin="http://localhost:1", proxy=None)


@contextmanager
def behind_caddy(folder, log):
    """Yields the public address, and a function that starts the server on each of the two ports behind it."""
    caddy = shutil.which("caddy") or lacking("No caddy on PATH")
    public, *ports = (free_port() for _ in range(3))
    (folder / "Caddyfile").write_text(f"{CADDY_OPTIONS}\n{(ROOT / 'Caddyfile').read_text('utf-8')}", "utf-8")
    environment = os.environ | dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    environment |= {"DOMAIN": f"localhost:{public}", "SERVERS": " ".join(f"127.0.0.1:{port}" for port in ports)}
    address = f"https://localhost:{public}"
    output = {"stdout": log, "stderr": subprocess.STDOUT}
    with ExitStack() as stack:
        servers = [
            stack.enter_context(hosting(folder / "data", port=port, public_name=address, **output))[1] for port in ports
        ]
        stack.enter_context(listening([caddy, "run"], "127.0.0.1", public, cwd=folder, env=environment, **output))
        yield address, servers


def connections(server):
    return sum("socket" in os.readlink(each) for each in Path(f"/proc/{server.pid}/fd").iterdir() if each.exists())


def test_two_visitors_behind_a_proxy_and_a_killed_process(browser, tmp_path):
    with ExitStack() as stack:
        log = stack.enter_context((tmp_path / "log").open("w"))
        address, servers = stack.enter_context(behind_caddy(tmp_path, log))
        contexts = [stack.enter_context(browser.new_context(**PHONE)) for _ in range(2)]
        ann = Tab(contexts[0].new_page(), f"{address}/library")
        cookie = key_of(contexts[0])
        assert (cookie["httpOnly"], cookie["secure"], cookie["sameSite"]) == (True, True, "Lax")
        assert len(cookie["value"]) == 64
        add_game(ann, 1, ("Ann", "Zelda", "Cy"))
        ann.page.goto(f"{address}/learn?topic=practice&problem={PROBLEM}")
        ann.tap("guess Pass")
        ann.page.wait_for_selector(".answer")
        ann.settle()
        ann.click("Library")
        backup = exported(ann)
        assert ("Zelda" in backup, len(json.loads(backup)["answers"])) == (True, 1)
        assert (key_of(contexts[0])["value"], key_of(contexts[0])["expires"] > cookie["expires"]) == (
            cookie["value"],
            True,
        )
        ann.click("Standings")
        ann.choose("Which player are you?", "Ann")
        ann.shows("Mean score")
        ann.click("Position")

        bo = Tab(contexts[1].new_page(), ann.page.url)
        assert (ann.field("mine") is not None, ann.field("shelf"), ann.field("asked")) == (True, None, None)
        bo.click("Library")
        bo.shows("No games yet")
        empty = json.loads(exported(bo))
        assert (empty["games"], empty["answers"]) == ([], [])
        upload(bo, "large.json", backup.replace("Zelda", "Yan").replace("{", "{" + " " * 5_000_000, 1).encode())
        bo.shows("Added 1 game")

        ann.click("Game")
        ann.click("Start")
        ann.tap("reveal 30")
        ann.settle()
        used, spare = sorted(servers, key=connections, reverse=True)
        used.kill()
        ann.page.locator(".move.take").click()
        ann.tap("reveal 12")
        ann.settle()
        ann.click("Library")
        ann.click("Games")
        games = json.loads(exported(ann))["games"]
        assert (len(games), "Yan" in str(games), spare.poll()) == (2, False, None)

        spare.kill()
        ann.page.wait_for_function(
            "getComputedStyle(document.querySelector('.stApp'), '::after').content.includes('cannot be reached')"
        )
        stack.enter_context(hosting(tmp_path / "data", port=int(spare.args[-1]), public_name=address))
        ann.page.wait_for_selector("body:not(.reconnecting)", state="attached")
        ann.click("Games")
        ann.shows("2 games")
    kept = [path.read_bytes() for path in (tmp_path / "log", *(tmp_path / "data").rglob("*.sqlite"))]
    assert not any(
        cookie["value"].encode() in each for each in (*kept, backup.encode(), " ".join(ann.requests).encode())
    )
