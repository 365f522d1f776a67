from dataclasses import replace

import pytest

from engine import InputError, Position
from engine.formats.saved_game import read_game, read_moves, write_json, write_moves
from engine.record import Record
from engine.rules import Action, Rules, Standing
from engine.table import Table, read_table, write_table

MATCH = "25:0/-:11/4:11/-:11/removed=8/totals=31,-2,60/rounds=1"


def test_the_terms_are_read_as_typed_and_written_only_when_they_are_not_standard():
    position = Position.parse("25/-:11/4:11/-:11/ ROUNDS=1/totals=31, −2 +60/removed=8/")
    assert (str(position), position.cards_left) == (MATCH, 23)
    assert str(Position.parse("25/-:11/-/-/removed=9/totals=0,0,0/rounds=0")) == "25:0/-:11/-/-"


def test_totals_turn_with_the_table():
    table = read_table(MATCH, turn=1)
    assert (table.standing.totals, write_table(table)) == ((60, 31, -2), MATCH)
    assert table.after(Action.PASS).position().totals == (-2, 60, 31)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("removed=16", "0 to 15, not “16”"),
        ("removed=10,20", "use out="),
        ("removed=2/out=10,20,30", "only 2"),
        ("totals=1,2", "2 totals for 3 players"),
        ("totals=1,2,x", "“x” is not a total"),
        ("rounds=10", "0 to 9, not “10”"),
    ],
)
def test_impossible_terms_are_refused(options, named):
    with pytest.raises(InputError, match=named):
        Position.parse(f"25/-:11/-/-/{options}")


@pytest.mark.parametrize("removed", [0, 15])
def test_a_round_under_house_rules_is_saved_and_leads_to_the_next(removed):
    record = Record(("A", "B", "C"), Table.new(3, Rules(5, removed), Standing((7, -9, 0), 1)))
    for card in range(3, 36 - removed):
        record = record.reveal(card).play(Action.TAKE)
    assert read_game(write_json(record).encode()) == read_moves(write_moves(record), record.names) == record
    assert record.table.win_shares is None
    assert record.next_round().opening == Table.new(3, Rules(5, removed), Standing((5, -14, -5)), turn=1)
    assert replace(record.table, standing=Standing((7, -9, 0))).win_shares == [0, 1, 0]


def test_a_positions_options_and_attributes_are_its_rules_and_standing():
    options = {"removed": {10}, "start": 9, "cards_removed": 4, "totals": (1, 0, -3), "rounds": 2}
    plain = Position.parse("25/-:9/-/-")
    position = Position(25, 0, plain.seats, **options)
    assert {name: getattr(position, name) for name in options} == options
    assert (position.rules, position.standing) == (Rules(9, 4, {10}), Standing((1, 0, -3), 2))
    assert replace(plain, **options) == position == Table.of(position, turn=2).position()
