import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InputError, Position
from tests.helpers import MIDDLE, random_record


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("21:3/22 20:5/9,30,8,7:12/14:13/", MIDDLE),
        ("\ufeff 21 : 3 / 20, 22, : 5 / 7 — 9, 30 : 12 / 14 : 13\r\n", MIDDLE),
        ("“２１：３／20，22:5/7−9;30:12/14:13”", MIDDLE),
        ("21:3/20,22:5/7-9,30:?/14:13", MIDDLE),
        ("21:3/20,22:5/7-9,30:?/14:", "21:3/20,22:5/7-9,30/14"),
        ("9/10,4:11/–:11/:11", "9:0/4,10:11/-:11/-:11"),
        ("9/-:9/-/-/-/-/-/start=9", "9:0/-:9/-/-/-/-/-"),
        ("9/-:10/-/-/ Start = 10/OUT=30 20 10", "9:0/-:10/-/-/out=10,20,30/start=10"),
    ],
)
def test_reads_what_people_type(typed, written):
    assert str(Position.parse(typed)) == written


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("", "empty"),
        ("37/-:11/-/-", "37"),
        ("0/-:11/-/-", "0"),
        ("?/-:11/-/-", "No card"),
        ("9/9:11/-/-", "Card 9"),
        ("9/4-6:11/6/-", "Card 6"),
        ("9/4,4:11/-/-", "Card 4"),
        ("9/6-4:11/-/-", "6-4"),
        ("9/4-999999999999:11/-/-", "999999999999"),
        ("9/four:11/-/-", "four"),
        ("9/4:1.5/-/-", "1.5"),
        ("9:-1/4:11/-/-", "-1"),
        ("9/4/5:11/6:11", "player to move"),
        ("9/4:11//5/6", "empty seat"),
        ("9/4:11/-", "not 2"),
        ("9/4:7" + "/-" * 7, "not 8"),
        ("3/4-27:11/-/-", "only 24"),
        ("9:5/-:29/-/-", "only 33"),
        ("9:1/-:33/-:33/-:33", "100; the limit is 99"),
        ("9/-:11/-/-/start=34", "102"),
        ("9/4:11/-/-/out=4", "Card 4"),
        ("9/4:11/-/-/out=20-29", "only 9"),
        ("9/4:11/-/-/colour=red", "colour"),
        ("9/4:11/-/-/out=5/out=6", "twice"),
        ("9/4:11/-/-" + " " * 1000, "1,000"),
    ],
)
def test_refusals_name_the_fault(text, named):
    with pytest.raises(InputError, match=re.escape(named)):
        Position.parse(text)


def test_a_wrong_total_warns_with_both_totals():
    (warning,) = Position.parse("30:0/-:12/-:11/-:11").warnings
    assert "34" in warning
    assert "33" in warning
    assert not Position.parse(MIDDLE).warnings


@given(st.integers(0, 999), st.integers(3, 7), st.booleans())
def test_text_round_trips(seed, players, tactical):
    for move in random_record(seed, players, tactical=tactical).moves[::9]:
        assert Position.parse(str(move.table.position())) == move.table.position()
