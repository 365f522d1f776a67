from itertools import pairwise

import pytest

from engine import Action, Position
from engine.missed_moves import is_later, moves_between
from tests.helpers import MIDDLE, random_record


@pytest.mark.parametrize("players", [3, 5, 7])
def test_the_moves_between_two_turns_are_recovered(players):
    exact = 0
    for seed in range(5):
        moves = random_record(seed, players).moves
        own = [number for number, move in enumerate(moves) if move.table.turn == 0]
        for first, second in pairwise(own):
            earlier, later = moves[first].table.position(), moves[second].table.position()
            found, real = moves_between(earlier, moves[first].action, later), moves[first + 1 : second]
            assert is_later(earlier, later)
            assert not is_later(later, earlier)
            assert [(table.turn, table.pot, action) for table, action in found] == [
                (move.table.turn, move.table.pot, move.action) for move in real
            ]
            if sum(move.action is Action.TAKE for move in real) <= 1:
                assert [table.position() for table, _ in found] == [move.table.position() for move in real]
                exact += 1
    assert exact > 20


@pytest.mark.parametrize("later", ["21:9/20,22:3/7-9,30:10/14:11", "5:2/20,22:4/7-9,21,30:1/14:26", "7:0/-:11/-/-"])
def test_no_line_of_play_is_made_up(later):
    assert moves_between(Position.parse(MIDDLE), Action.PASS, Position.parse(later)) is None
