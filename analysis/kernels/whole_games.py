"""Plays whole games a move at a time, so that a seat can be played from Python."""

import numpy as np

from analysis.kernels.arrays import Bools, Ints, Struct, Structs
from analysis.kernels.habits import FORMULA, Players
from analysis.kernels.jit import helper, kernel
from analysis.kernels.outlook import update_outlook
from analysis.kernels.policy import formula_takes, takes_card
from analysis.kernels.table import NO_CARD, TABLE, pass_card, reveal, seat_at, take
from analysis.kernels.workspace import Workspace

DECISION = np.dtype([("table", TABLE), ("game", "i8"), ("took", "?")], align=True)
NO_ANSWER = -1


@helper
def _with_even_stacks(table: Struct, space: Workspace) -> Struct:
    """A copy of the table in which the mover's rivals share their chips evenly, which is all that the mover knows."""
    space.tables[0] = table
    seen = space.tables[0]
    theirs = -table.chips[table.mover]
    for seat in range(table.players):
        theirs += table.chips[seat]
    for distance in range(1, table.players):
        seen.chips[seat_at(table, distance)] = (theirs + distance - 1) // (table.players - 1)
    return seen


@kernel
def play_until_asked(
    tables: Structs,
    deals: Structs,
    shifts: Ints,
    players: Players,
    asked: Bools,
    answer: int,
    hides_stacks: bool,
    decisions: Structs,
    space: Workspace,
) -> int:
    """Play the tables on, and return the number of moves. They are written to `decisions`, unless that is empty.

    It stops where a player who has to be `asked` has a choice. The next call brings the `answer`: 1 to take, or 0.
    """
    moves = 0
    stale = True  # whether the outlook is of an earlier card
    for game in range(len(tables)):
        table = tables[game]
        deal = deals[game]
        while table.left or table.card != NO_CARD:
            if table.card == NO_CARD:
                reveal(table, deal.deck[table.left - 1])
                stale = True
            player = table.mover - shifts[game]
            player += table.players * (player < 0)
            habit = players.habits[player, deal.habit[table.mover]]
            if table.chips[table.mover] == 0:
                took = True
            elif asked[player]:
                if answer == NO_ANSWER:
                    return moves
                took = answer == 1
                answer = NO_ANSWER
            elif habit.rule == FORMULA:  # which needs no outlook
                took = formula_takes(table, habit)
            else:
                if stale:
                    update_outlook(table, space.outlooks[0])
                    stale = False
                seen = _with_even_stacks(table, space) if hides_stacks else table
                took = takes_card(seen, habit, deal.noise_seed, players.networks, space)
            if len(decisions):
                decisions[moves].table = table
                decisions[moves].game = game
                decisions[moves].took = took
            moves += 1
            if took:
                take(table)
            else:
                pass_card(table)
    return moves
