"""Rooms: their codes, members, limits and changes."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from dashboard.state import rooms as module
from dashboard.state.rooms import Kind, NoRoomError, Rooms, tidy_code
from engine import InputError


@pytest.fixture
def rooms(tmp_path):
    return Rooms(tmp_path / "rooms.sqlite")


def wrong_codes(count):
    letters = "BCDFGHJKMNPQRSTVWXZ"
    return [f"ZZZ{first}{second}" for first in letters for second in letters][:count]


def test_changes_at_once_from_two_processes_all_count(rooms):
    code = rooms.open(Kind.TABLE, "host", "0")
    both = [rooms, Rooms(rooms.path)]
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda n: both[n % 2].change(code, "ann", lambda room: str(int(room.state) + 1)), range(40)))
    assert Rooms(rooms.path).attend(code, "host").room.state == "40"


def test_a_typed_code_is_tidied_or_refused():
    assert tidy_code(" bcd fg ") == "BCDFG"
    with pytest.raises(InputError, match="5 letters"):
        tidy_code("ABCDE")


def test_after_five_wrong_codes_a_right_one_waits_too_but_members_carry_on(rooms):
    code, other = (rooms.open(Kind.TABLE, "host", "") for _ in range(2))
    rooms.attend(other, "guesser")
    for wrong in ["ZZZBB"] * 9 + wrong_codes(module.MISSES_A_MINUTE):  # a reload is no new guess
        with pytest.raises(InputError, match=f"{wrong}|Too many"):
            rooms.attend(wrong, "guesser")
    with pytest.raises(InputError, match="Wait a minute"):
        rooms.attend(code, "guesser")
    assert rooms.attend(other, "guesser").room.code == other
    assert rooms.attend(code, "friend").room.code == code


def test_a_guesser_who_drops_their_cookie_is_slowed_too(rooms, monkeypatch):
    monkeypatch.setattr(module, "ALL_MISSES_A_MINUTE", 12)
    code = rooms.open(Kind.TABLE, "host", "")
    for wrong in wrong_codes(12):
        with pytest.raises(NoRoomError):
            rooms.attend(wrong, f"browser {wrong}")
    with pytest.raises(InputError, match="Wait a minute"):
        rooms.attend(code, "yet another")
    assert rooms.attend(code, "host").room.code == code


def test_an_expired_room_is_gone_and_then_erased(rooms):
    code = rooms.open(Kind.TABLE, "host", "Zoe's game")
    ticket = rooms.attend(code, "host").ticket
    assert rooms.latest_table("host") == code
    with closing(sqlite3.connect(rooms.path)) as records, records:
        records.execute("UPDATE rooms SET changed = changed - ?", [module.LIFETIME_HOURS * 3600])
    with pytest.raises(NoRoomError, match="12 hours"):
        rooms.attend(code, "host")
    assert rooms.latest_table("host") is None
    rooms.erase_expired()
    assert rooms.heard_from(ticket) is None
    assert b"Zoe" not in rooms.path.read_bytes()


def test_the_limits_are_kept(rooms, monkeypatch):
    for name, limit in {"MAX_ROOMS": 3, "MAX_HOSTED": 2, "MAX_PRESENT": 2}.items():
        monkeypatch.setattr(module, name, limit)
    code, _ = (rooms.open(Kind.CLASS, "host", "") for _ in range(2))
    with pytest.raises(InputError, match="One browser can open 2"):
        rooms.open(Kind.CLASS, "host", "")
    rooms.open(Kind.TABLE, "another", "")
    with pytest.raises(InputError, match="holds 3"):
        rooms.open(Kind.TABLE, "a third", "")
    for member in ("ann", "bo", "host"):
        rooms.attend(code, member)
    with pytest.raises(InputError, match="limit is 2 phones"):
        rooms.attend(code, "cy")


def test_a_vote_wakes_the_teacher_alone(rooms):
    code = rooms.open(Kind.CLASS, "host", "")

    def stamps():
        return [rooms.attend(code, member).room.stamp(member) for member in ("phone", "host")]

    first = stamps()
    rooms.change(code, "another phone", lambda _: "a vote")
    second = stamps()
    rooms.change(code, "host", lambda _: "the next step")
    assert (first[0] == second[0], first[1] == second[1], second[0] == stamps()[0]) == (True, False, False)
