import json
import os
import re
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from analysis.library import database, importing
from analysis.library.answers import Answer
from analysis.library.database import LibraryError
from analysis.library.exchange import read_contents, write_export
from analysis.library.friends import friend_named, full_reading
from analysis.library.identity import version_of
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame
from analysis.play.setup import read_setup
from analysis.players.model import default_model
from engine import InputError
from engine.formats.saved_game import read_game, write_json
from engine.formats.score_sheet import write_sheet
from tests.helpers import AWKWARD_NAMES, MIDDLE, ROOT, add_games, random_record

NAMES = ("Ann", "Bo", "Cy")


def stored(seed, names=NAMES, cards=24, **setup):
    return StoredGame.of(random_record(seed, len(names), cards, names), read_setup(setup))


@pytest.fixture
def store(tmp_path):
    found = Store(tmp_path / "games" / "library.sqlite")
    add_games(found, [stored(0), stored(1, cards=5, me=1)])
    return found


def test_reading_makes_no_file(tmp_path):
    assert Store(tmp_path / "none").games() == []
    assert not list(tmp_path.iterdir())


def test_a_game_is_there_once_whichever_seat_is_listed_first_and_after_a_rename(store):
    sheet = write_sheet(random_record(0, names=NAMES)).encode()
    turned = StoredGame.of(read_game(sheet.upper(), ["BO", "CY", "ANN"]), None)
    assert add_games(store, [turned, stored(2), stored(2)]) == [False, True, False]
    store.rename("bo", "Bob")
    assert add_games(store, read_contents(sheet).games) == [False]
    assert {game.names for game in store.games()} == {("Ann", "Bob", "Cy")}


def test_two_spellings_are_merged_unless_they_sat_together(store):
    add_games(store, [stored(5, ("Ann", "Bob", "Di"))])
    with pytest.raises(InputError, match="two people"):
        store.rename("Ann", "Di")
    assert all(game.names[0] == "Ann" for game in store.games())
    store.rename("Bob", "Bo")
    assert all(game.names[1] == "Bo" for game in store.games())


def test_a_deleted_game_comes_back(store):
    games = store.games()
    store.delete(games[0].key)
    assert store.games() == games[1:]
    store.restore(games[0].key)
    assert store.games() == games


def test_an_export_holds_everything(store, tmp_path):
    add_games(store, [stored(3, AWKWARD_NAMES, 4, bots=["expert"] * 6, tutor=True, table="newcomer")])
    store.set_own_name("Ann")
    store.add_answers([Answer("2026-03-01T20:15:00", MIDDLE, "mixed", "Take", True, "", MIDDLE, store.games()[0].key)])
    other = Store(tmp_path / "other")
    for expected in ("added", "already_there"):
        added = importing.add(other, [read_contents(write_export(store).encode("utf-16"))])
        assert [each.outcome for each in added.games] == [expected] * 3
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
        list(tabs.map(lambda seed: add_games(store, [stored(seed, cards=3)]), range(10, 40)))
    assert len(store.games()) == 32


def test_two_tabs_that_change_one_game_keep_both(store):
    game = store.games()[1]
    first, second = (
        StoredGame.of(game.record.reveal(card), game.setup, game.key) for card in game.record.table.unseen[:2]
    )
    assert (
        store.save(first, [version_of(game.moves)]).key == game.key != store.save(second, [version_of(game.moves)]).key
    )
    assert [each.moves for each in store.games()[1:]] == [first.moves, second.moves]


def test_a_library_that_stays_locked_says_so(store, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.05)
    with database.transaction(store, writing=True), pytest.raises(LibraryError, match="in use"):
        add_games(store, [stored(7)])


def test_a_kill_in_mid_write_loses_no_stored_game(store):
    before, size = store.games(), store.path.stat().st_size
    code = (
        "import os, pathlib, sys; from analysis.library.database import LibraryFile, transaction\n"
        "with transaction(LibraryFile(pathlib.Path(sys.argv[1])), writing=True) as connection:\n"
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
        add_games(store, [stored(n, cards=9) for n in range(10, 90)])
    assert store.games() == before


@pytest.mark.parametrize(
    ("damage", "named"),
    [("PRAGMA user_version = 5", "newer release"), ("PRAGMA application_id = 7", "not a library"), (None, "damaged")],
)
def test_a_newer_or_damaged_file_is_named_and_left_alone(store, damage, named):
    if damage:
        with closing(sqlite3.connect(store.path)) as connection:
            connection.execute(damage)
    else:
        store.path.write_bytes(store.path.read_bytes()[:5000])
    before = store.path.read_bytes()
    for use in (store.games, lambda: add_games(store, [stored(7)])):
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
    assert (
        run("add", tmp_path / "night.csv", tmp_path / "one.json").items()
        >= {"added": 3, "already_there": 0, "replaced": 0}.items()
    )
    scores = [game.table.seats[1].score for game in games]
    assert [next(p["score"] for p in game["players"] if p["name"] == "Bo") for game in run("list")] == scores
    assert (run("player", "bo")["games"], run("player", "bo")["mean_score"]) == (3, pytest.approx(sum(scores) / 3))
    assert "It has Ann, Bo, Cy" in run("player", "Di")
    assert "the library itself" in run("export", tmp_path / "l")
    first = run("list")[0]["id"]
    assert (run("delete", first), len(run("list")), run("list", "--deleted")[0]["id"]) == ({"games": 1}, 2, first)
    run("restore", first)
    assert run("rename", "Bo", "Bob") == {"name": "Bob"}
    assert (run("player", "Bo")["name"], run("player", "Bo")["games"]) == ("Bob", 3)
    assert "no import to undo" in run("undo")
    assert (run("forget", "Bo"), "It has Ann, Cy." in run("player", "Bob")) == ({"games": 3}, True)


def test_a_missing_or_empty_library_replaces_no_backup(nothanks, store, tmp_path):
    backup, empty = tmp_path / "backup.json", Store(tmp_path / "empty.db")
    assert nothanks("library", "export", backup, "--library", store.path)[0] == 0
    add_games(empty, [])
    for library in (tmp_path / "missing.db", empty.path):
        status, _, said = nothanks("library", "export", backup, "--library", library)
        assert (status, library.name in said) == (2, True)
        assert len(read_contents(backup.read_bytes()).games) == 2


def test_no_file_is_replaced_by_one_with_fewer_games_unasked(nothanks, store, tmp_path):
    backup, sheet, game = (tmp_path / name for name in ("backup.json", "night.csv", "game.json"))
    sheet.write_text(write_sheet(random_record(3)) + write_sheet(random_record(4)))
    game.write_text(write_json(random_record(3, cards=1)))
    nothanks("library", "export", backup, "--library", store.path)
    store.delete(store.games()[0].key)
    for target in (backup, sheet):
        for words in (("library", "export", target, "--library", store.path), ("review", game, "--save", target)):
            before = target.read_bytes()
            status, _, said = nothanks(*words)
            assert (status, "--force" in said, target.read_bytes()) == (2, True, before)
    assert nothanks("library", "export", backup, "--library", store.path, "--force")[0] == 0


def test_erasing_leaves_no_trace_of_a_person_in_the_file(store):
    add_games(store, [stored(9, ("Ann", "Bo", "Zebedee"))])
    store.rename("Zebedee", "Zacharias")
    full_reading(store, friend_named(store, "Zacharias"), default_model())
    store.delete(store.games()[-1].key)
    assert b"zacharias" in store.path.read_bytes().lower()
    assert (store.erase_deleted(), store.games(deleted=True), len(store.games())) == (1, [], 2)
    assert not re.search(b"zacharias|zebedee", store.path.read_bytes().lower())


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_the_library_is_its_owners_alone(store):
    assert store.path.stat().st_mode & 0o077 == 0


def test_a_read_during_the_first_write_finds_nothing_yet(tmp_path):
    with database.transaction(Store(tmp_path / "new"), writing=True):
        assert Store(tmp_path / "new").games() == []


def test_an_unlisted_failure_is_not_called_damage(store):
    with pytest.raises(LibraryError, match="says: no such table"), database.transaction(store) as connection:
        connection.execute("SELECT * FROM absent")
