import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from analysis.games.setup import read_setup
from analysis.library import database
from analysis.library.database import LibraryError
from analysis.library.exchange import add_contents, read_contents, write_export
from analysis.library.store import Schedule, Store
from analysis.library.stored_game import StoredGame
from engine import InputError
from engine.formats.saved_game import read_game, write_json
from engine.formats.score_sheet import write_sheet
from tests.helpers import AWKWARD_NAMES, MIDDLE, ROOT, random_record

NAMES = ("Ann", "Bo", "Cy")


def stored(seed, names=NAMES, cards=24, **setup):
    return StoredGame.of(random_record(seed, len(names), cards, names), read_setup(setup))


@pytest.fixture
def store(tmp_path):
    found = Store(tmp_path / "games" / "library.sqlite")
    found.add([stored(0), stored(1, cards=5, me=1)])
    return found


def test_reading_makes_no_file(tmp_path):
    assert Store(tmp_path / "none").games() == []
    assert not list(tmp_path.iterdir())


def test_a_game_is_there_once_whichever_seat_is_listed_first_and_after_a_rename(store):
    sheet = write_sheet(random_record(0, names=NAMES)).encode()
    turned = StoredGame.of(read_game(sheet.upper(), ["BO", "CY", "ANN"]), None)
    assert [is_new for _, is_new in store.add([turned, stored(2), stored(2)])] == [False, True, False]
    store.rename("bo", "Bob")
    assert add_contents(store, [read_contents(sheet)]) == [False]
    assert {game.names for game in store.games()} == {("Ann", "Bob", "Cy")}


def test_two_spellings_are_merged_unless_they_sat_together(store):
    store.add([stored(5, ("Ann", "Bob", "Di"))])
    with pytest.raises(InputError, match="two people"):
        store.rename("Ann", "Di")
    assert all(game.names[0] == "Ann" for game in store.games())
    store.rename("Bob", "Bo")
    assert all(game.names[1] == "Bo" for game in store.games())


def test_a_deleted_game_comes_back(store):
    games = store.games()
    store.delete(games[0].key)
    assert store.games() == games[1:]
    store.delete(games[0].key, undo=True)
    assert store.games() == games


def test_an_export_holds_everything(store, tmp_path):
    store.add([stored(3, AWKWARD_NAMES, 4, bots=["expert"] * 6, tutor=True, table="newcomer")])
    store.set_own_name("Ann")
    store.reschedule(Schedule(store.games()[0].key, MIDDLE, 2, 1, "2026-03-01T20:15:00"))
    other = Store(tmp_path / "other")
    for expected in (True, False):
        assert add_contents(other, [read_contents(write_export(store).encode("utf-16"))]) == [expected] * 3
    assert (other.games(), other.schedules(), other.own_name()) == (store.games(), store.schedules(), "Ann")
    assert other.games()[-1].scores[1:] == (None,) * 6  # the bots' stacks are still hidden


@pytest.mark.parametrize(
    ("change", "named"),
    [({"moves": "1_a11_99a0"}, "Game 1 .*99"), ({"played": "soon"}, "“soon”"), ({"setup": {"me": 9}}, "“me”")],
)
def test_a_damaged_export_names_the_place(store, change, named):
    document = json.loads(write_export(store))
    document["games"][0] |= change
    with pytest.raises(InputError, match=named):
        read_contents(json.dumps(document).encode())


def test_two_writers_at_once_lose_nothing(store):
    with ThreadPoolExecutor(4) as tabs:
        list(tabs.map(lambda seed: store.add([stored(seed, cards=3)]), range(10, 40)))
    assert len(store.games()) == 32


def test_two_tabs_that_change_one_game_keep_both(store):
    game = store.games()[1]
    first, second = (
        StoredGame.of(game.record.reveal(card), game.setup, game.key) for card in game.record.table.unseen[:2]
    )
    assert store.save(first, [game.fingerprint]) == game.key != store.save(second, [game.fingerprint])
    assert [each.moves for each in store.games()[1:]] == [first.moves, second.moves]


def test_a_library_that_stays_locked_says_so(store, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.05)
    with database.transaction(store.path, writing=True), pytest.raises(LibraryError, match="in use"):
        store.add([stored(7)])


def test_a_kill_in_mid_write_loses_no_stored_game(store):
    before, size = store.games(), store.path.stat().st_size
    code = (
        "import os, pathlib, sys; from analysis.library.database import transaction\n"
        "with transaction(pathlib.Path(sys.argv[1]), writing=True) as connection:\n"
        "    connection.execute('DELETE FROM games')\n"
        "    connection.execute(\"INSERT INTO settings VALUES ('x', zeroblob(9000000) || '')\")\n"
        "    os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", code, store.path], cwd=ROOT).returncode == 9
    assert store.path.stat().st_size > size  # so the kill came after the file was touched
    assert store.games() == before


def test_a_full_disk_says_so_and_loses_no_stored_game(store, monkeypatch):
    before, connect = store.games(), sqlite3.connect

    def without_room(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    monkeypatch.setattr(sqlite3, "connect", without_room)
    with pytest.raises(LibraryError, match="disk is full"):
        store.add(replace(before[0], key=str(n), fingerprint=str(n)) for n in range(200))
    assert store.games() == before


@pytest.mark.parametrize(
    ("damage", "named"),
    [("PRAGMA user_version = 2", "newer release"), ("PRAGMA application_id = 7", "not a library"), (None, "damaged")],
)
def test_a_newer_or_damaged_file_is_named_and_left_alone(store, damage, named):
    if damage:
        with closing(sqlite3.connect(store.path)) as connection:
            connection.execute(damage)
    else:
        store.path.write_bytes(store.path.read_bytes()[:5000])
    before = store.path.read_bytes()
    for use in (store.games, lambda: store.add([stored(7)])):
        with pytest.raises(LibraryError, match=named):
            use()
    assert store.path.read_bytes() == before


def test_the_commands(nothanks, tmp_path):
    def run(*words):
        status, printed, said = nothanks("library", *words, "--library", tmp_path / "l", "--json")
        return said if status else json.loads(printed)

    games = [random_record(seed, names=NAMES) for seed in range(3)]
    (tmp_path / "night.csv").write_text("".join(map(write_sheet, games[:2])))
    (tmp_path / "one.json").write_text(write_json(games[2]))
    (tmp_path / "bad.csv").write_text("card,taker,chips\n99,A,0")
    assert "bad.csv: Row 2" in run("add", tmp_path / "one.json", tmp_path / "bad.csv")
    assert run("list") == []
    assert run("add", tmp_path / "night.csv", tmp_path / "one.json") == {"added": 3, "already_there": 0}
    scores = [game.table.seats[1].score for game in games]
    assert [next(p["score"] for p in game["players"] if p["name"] == "Bo") for game in run("list")] == scores
    assert (run("player", "bo")["games"], run("player", "bo")["mean_score"]) == (3, pytest.approx(sum(scores) / 3))
    assert "It has Ann, Bo, Cy" in run("player", "Di")
    assert "the library itself" in run("export", tmp_path / "l")


def test_a_missing_or_empty_library_replaces_no_backup(nothanks, store, tmp_path):
    backup, empty = tmp_path / "backup.json", Store(tmp_path / "empty.db")
    assert nothanks("library", "export", backup, "--library", store.path)[0] == 0
    empty.add([])
    for library in (tmp_path / "missing.db", empty.path):
        status, _, said = nothanks("library", "export", backup, "--library", library)
        assert (status, library.name in said) == (2, True)
        assert len(read_contents(backup.read_bytes()).games) == 2
