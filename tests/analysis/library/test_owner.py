"""The library has one owner, and a game or an answer is theirs only if they played or gave it."""

import json
import re
from dataclasses import replace

import pytest

from analysis import Reading
from analysis.library import importing
from analysis.library.answers import Answer, Schedule
from analysis.library.exchange import read_contents, write_export
from analysis.library.friends import friend_named, friends_in
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame
from analysis.library.words import Doubt, doubts_of, own_record_sentence
from analysis.play.setup import Setup
from analysis.players.styles import MIXED, UNSET
from engine import InputError
from tests.helpers import MIDDLE, add_games, random_record

ZEDS, BOS = (Reading().after(MIDDLE, move).style for move in ("take", "pass"))


def game(seed, *names, cards=24, **setup):
    return StoredGame.of(random_record(seed, cards=cards, names=names), Setup(**setup))


def library(path, own_name, *games, day=1):
    """With a missed question, and a drill from its first game."""
    store = Store(path)
    add_games(store, games)
    if own_name:
        store.set_own_name(own_name)
    time = f"2026-03-{day:02}T20:00:00+01:00"
    drill = Answer(time, "27:0/-:11/-/-", "mixed", "Pass", True, "", MIDDLE, store.games()[0].key)
    store.add_answers([Answer(time, MIDDLE, "mixed", "Take", False), drill])
    return store


def exported(store):
    return read_contents(write_export(store).encode())


def own_seats(store):
    return [each.my_seat(store.own_name()) for each in store.games()]


@pytest.mark.parametrize("mine", ["", "Ann"])
@pytest.mark.parametrize("theirs", ["", "You", "Bo"])
def test_a_friends_export_brings_their_games_as_theirs_and_no_answers(tmp_path, mine, theirs):
    store = library(tmp_path / "a", mine, game(0, "You", "Bo", "Cy"))
    bots = game(2, "You", "Bot A", "Bot B", bots=(MIXED, MIXED))
    friend = library(tmp_path / "b", theirs, game(1, "You", "Ann", "Di"), bots, day=2)
    answers, schedules = store.answers(), store.schedules()
    imported = importing.add(store, [exported(friend)])
    assert own_seats(store) == [0, 1 if mine else None, None]
    assert (store.own_name(), store.answers(), store.schedules()) == (mine, answers, schedules)
    assert {each.names[0] for each in store.games()[1:]} == {"Bo" if theirs == "Bo" else "Player 1"}
    assert "its 2 answers were left out" in doubts_of(imported)[Doubt.THEIRS]


def test_my_own_export_is_known_by_a_name_by_what_it_shares_or_by_my_word(tmp_path):
    store = library(tmp_path / "a", "", game(0, "You", "Bo", "Cy"))
    phone = Store(tmp_path / "phone")
    importing.add(phone, [exported(store)])
    add_games(phone, [game(1, "You", "Bo", "Cy")])
    phone.set_own_name("Ann")
    importing.add(store, [exported(phone)])
    assert (own_seats(store), store.own_name()) == ([0, 0], "Ann")
    other = library(tmp_path / "b", "Annie", game(2, "Bo", "Annie", "Cy"), day=2)
    importing.add(store, [exported(other)])
    importing.undo(store)
    assert importing.add(store, [exported(other)], mine=True).answers == 2
    assert (own_seats(store), store.own_name(), "annie" in friends_in(store)) == ([0, 0, 1], "Ann", False)


def test_a_library_of_sheets_does_not_take_a_friend_for_its_owner(tmp_path):
    store = Store(tmp_path / "a")
    add_games(store, [replace(game(0, "Ann", "Bo", "Cy"), setup=None)])
    importing.add(store, [exported(library(tmp_path / "b", "Bo", game(1, "Bo", "Di", "Ed")))])
    assert (store.own_name(), own_seats(store), store.answers()) == ("", [None, None], [])


def test_the_commands_say_whose_an_export_was_taken_for_and_undo_leaves_nothing(nothanks, tmp_path):
    def run(*words):
        return nothanks("library", *words, "--library", store.path)[1]

    store, friends = Store(tmp_path / "a"), tmp_path / "bo.json"
    friends.write_text(write_export(library(tmp_path / "b", "Bo", game(1, "Bo", "Ann", "Ed"))))
    assert re.search("Added 1 game and 2 answers.*you are Bo.*--not-mine", run("add", friends), re.DOTALL)
    assert "1 game and 2 answers" in run("undo")
    assert (store.own_name(), store.answers(), store.schedules()) == ("", [], [])
    assert json.loads(run("add", friends, "--not-mine", "--json"))["answers_left_out"] == 2
    assert json.loads(run("me", "--json")) == {"name": None, "games": 0}
    assert run("me", "ann") == "You are Ann, and sat in 1 game.\n"


def test_the_owner_is_one_person_under_their_name_and_as_you_and_no_friend(tmp_path):
    games = [game(0, "You", "Bo", "Cy"), game(1, "Bo", "Ann", "Cy", me=2), game(2, "You", "Ann", "Cy")]
    store = library(tmp_path / "a", "Ann", *games, game(3, "Bo", "Di", "Cy"))
    assert own_seats(store) == [0, 1, 1, None]
    assert [seat for _, seat in friend_named(store, "Ann").games] == [0, 1, 1]
    assert set(friends_in(store)) == {"bo", "cy", "di"}


def test_my_followed_game_and_the_tables_sheet_of_it_are_one_game(tmp_path):
    store = library(tmp_path / "a", "Ann", game(0, "You", "Player 2", "Player 3"))
    assert add_games(store, [game(0, "Ann", "Bo", "Cy")]) == [False]


@pytest.mark.parametrize(
    ("results", "sentence"),
    [
        ("w", "1 game. You won it."),
        ("wl", "2 games. You won 1 of them."),
        ("w------", "7 games. You played one of them to the end, and won it."),
        ("ll-", "3 games. You played 2 of them to the end, and won none."),
        ("--", "2 games."),
    ],
)
def test_my_record_says_how_many_games_were_mine(results, sentence):
    one = replace(game(0, "Ann", "Bo", "Cy"), scores=(1, 2, 3))
    names = {"w": one.names, "l": one.names[::-1], "-": ("Bo", "Cy", "Di")}
    assert own_record_sentence([replace(one, names=names[each]) for each in results], "Ann") == sentence


def with_readings(path):
    return library(
        path,
        "Ann",
        game(0, "Ann", "Zebedee", "Cy"),
        game(1, "You", "Zebedee’s bot", "Bot B", cards=3, bots=(ZEDS, ZEDS)),
        game(2, "Ann", "Bo", "Player 3", known=(UNSET, BOS, ZEDS)),
        game(3, "You", "Bo’s bot", "Bot B", cards=3, bots=(BOS, MIXED)),
    )


@pytest.mark.parametrize("way", ["erase", "forget"])
def test_an_erased_or_forgotten_person_leaves_no_name_or_reading_in_other_games(tmp_path, way):
    store = with_readings(tmp_path / "a")
    moves = [each.moves for each in store.games()]
    assert str(ZEDS).encode() in store.path.read_bytes()
    if way == "erase":
        store.delete(store.games()[0].key)
        store.erase_deleted()
    else:
        assert store.forget("zebedee") == 1
    assert str(ZEDS).encode() not in store.path.read_bytes()
    assert b"zebedee" not in store.path.read_bytes().lower()
    assert [each.moves for each in store.games()] == moves[way == "erase" :]
    assert (store.games()[-2].setup.known[1], store.games()[-1].setup.bots[0]) == (BOS, BOS)


def test_erasing_a_game_takes_out_only_the_readings_that_could_have_come_from_it(tmp_path):
    store = with_readings(tmp_path / "a")
    add_games(store, [game(4, "Ann", "Bo", "Cy"), game(5, "Ann", "Bo", "Cy", known=(UNSET, BOS, UNSET))])
    store.delete(store.games()[-2].key)
    store.erase_deleted()
    assert [each.setup.known[1] for each in store.games() if each.setup.known] == [BOS, UNSET]


@pytest.mark.parametrize(("name", "reason"), [("Ann", "is you"), ("Flo", "Nobody")])
def test_only_a_friend_can_be_forgotten(tmp_path, name, reason):
    with pytest.raises(InputError, match=reason):
        with_readings(tmp_path / "a").forget(name)


def test_a_drills_schedule_follows_from_its_answers(tmp_path):
    store = library(tmp_path / "a", "", game(0, "You", "Bo", "Cy"))
    assert store.schedules() == [
        Schedule("", MIDDLE, 1, 0, "2026-03-01T20:10:00+01:00"),
        Schedule(store.games()[0].key, MIDDLE, 1, 1, "2026-03-02T04:00:00+01:00"),
    ]
