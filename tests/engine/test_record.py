import pytest

from engine import Action, InputError, Position
from engine.record import BrokenRecordError, Record, Round
from engine.table import Table, read_table
from tests.helpers import random_record

NAMES = ("Ann", "Bo", "Cy")


def game(*entries):
    return Record(NAMES, Table.new(3), entries)


def test_a_finished_card_implies_the_passes():
    by_move = game().reveal(30)
    for action in [Action.PASS] * 4 + [Action.TAKE]:
        by_move = by_move.play(action)
    assert by_move == game().reveal(30).finish_card(1, 4)
    assert [seat.chips for seat in by_move.table.seats] == [9, 14, 10]


def test_undo_unwinds_one_step_at_a_time():
    record = random_record(3, cards=5)
    for move in reversed(record.moves):
        record = record.undone()
        record = record.undone() if record.table != move.table else record  # the reveal after a take
        assert record.table == move.table
    assert record.undone().entries == ()


@pytest.mark.parametrize(
    ("entries", "index", "reason"),
    [
        ([Round(30, 4, 1), Round(8, 1, 0)], 1, "Ann cannot take the 8 with 1 on it: Bo decides first.*Cy’s turn"),
        ([Round(30, 4, 1), Round(30, 0, 1)], 1, "Card 30 appears twice"),
        ([Round(35, 34, 1)], 0, "Ann has no chips left"),
        ([Round(30, 1), Round(8)], 0, "who took the 30"),
        ([Round(30, 0, 0), read_table("8/30:5/-/-/-")], 1, "4 players"),
    ],
)
def test_an_impossible_entry_is_named(entries, index, reason):
    with pytest.raises(BrokenRecordError, match=reason) as caught:
        game(*entries)
    assert caught.value.entry == index


def test_a_game_goes_on_from_a_table_with_unknown_stacks():
    picked_up = game(Round(30, 4, 1)).pick_up(read_table("21:3/20,22:5/7-9,30/14"))
    later = picked_up.play(Action.PASS).play(Action.PASS).play(Action.PASS)
    assert later.table.position() == Position.parse("21:6/20,22:4/7-9,30/14")
    assert later.undone().undone().undone() == picked_up
    assert later.play(Action.TAKE).table.seats[0].chips == 10


def test_names_must_differ():
    with pytest.raises(InputError, match="ann"):
        Record(("Ann", "ann", "Cy"), Table.new(3))
