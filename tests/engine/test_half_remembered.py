from dataclasses import replace

import pytest

from engine import Action, InputError, Position
from engine.formats.saved_game import read_moves, write_moves
from engine.record import Record
from engine.table import Table, read_table, write_table


@pytest.mark.parametrize(
    ("typed", "written", "left"),
    [
        ("19:4/5-6,22:2/X 28,27 x/x,13,15/34-35/9", "19:4/5-6,22:2/27-28,x,x/13,15,x/34-35/9", 10),
        ("19:4/5-6,22:2/27-28: 0 – 3/13,15/34-35/9/LEFT=7", "19:4/5-6,22:2/27-28:0-3/13,15/34-35/9/left=7", 7),
        ("19:4/5:2/xx:12+/-/left=20", "19:4/5:2/x,x:12-99/-", 20),
        ("19:4/5:2/x:4-4/-:20-25", "19:4/5:2/x:4/-:23", 21),
    ],
)
def test_text_is_read_as_typed_and_written_in_one_form(typed, written, left):
    position = Position.parse(typed)
    assert (str(position), position.cards_left, Position.parse(written)) == (written, left, position)
    assert replace(position, pot=position.pot).cards_left == left


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("19:4/5-6,22:2/27-28/13,15/34-35/9/left=20", "20 cards .* 13"),
        ("19:4/5:2/-/-/left=-1", "-1"),
        ("19:4/5,x:2/-/-", "player to move"),
        ("19:4/5:2-4/-/-", "2-4 is a range"),
        ("19:4/5:2/-:3-1/-", "3-1 goes downwards"),
        ("19:4/5:2/-:0-3/-:0-3", "27 of the 33 .* at most 6"),
        ("19:4/5:2/-:20+/-:20+", "at least 40"),
        ("19:4/5:2/-:4/-:0-3", "23 of the 33"),
        (f"19:4/5:2/{'x' * 23}/-", "only 24 are played"),
        ("19:4/5:2/7x/-", "7x"),
    ],
)
def test_what_cannot_be_is_refused(text, named):
    with pytest.raises(InputError, match=named):
        Position.parse(text)


def test_moves_keep_what_is_vague_and_move_a_range():
    table = read_table("19:4/5:2/7,x:1-3/9:11+/-/left=9")
    for action in (Action.PASS, Action.PASS, Action.TAKE):
        table = table.after(action)
    assert write_table(table.rotated(0)) == "?:0/9,19:17-99/-/5:1/7,x:0-2/left=9"
    assert (table.scores, table.final_totals) == ((None,) * 4, None)


def test_a_game_is_picked_up_from_such_a_table():
    table = Table.of(Position.parse("19:4/5:2/7,x:1-3/9/-/left=9"))
    record = Record.picked_up(tuple("ABCD"), table).play(Action.PASS).play(Action.TAKE)
    assert read_moves(write_moves(record), record.names) == record
    assert record.table.cards_left == 9


def test_nobody_passes_with_a_chip_that_the_others_ranges_need():
    table = read_table("19:4/-:0-3/7:11+/5:18")
    assert (table.can_pass, replace(table, pot=3).can_pass) == (False, True)
