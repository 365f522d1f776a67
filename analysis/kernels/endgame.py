"""Exact values by backward induction.

A node is a table just after a take. Its value is the mean, over the cards that may be revealed, of a round:
the line of passes on that card, solved from the last player who could take it back to the first.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.kernels import random_keys
from analysis.kernels.arrays import Floats, Ints, Struct, Structs
from analysis.kernels.bits import count, lowest
from analysis.kernels.deals import NOBODY, take_and_record
from analysis.kernels.jit import helper, kernel
from analysis.kernels.policy import COIN, PERFECT, Players, coin_takes, takes
from analysis.kernels.table import NO_CARD, pass_card, reveal, score_of, take, write_win_shares
from analysis.kernels.workspace import Workspace

TOLERANCE = 1e-9
_UNSOLVED = -1
_CHOOSES = -1.0


class Solver(NamedTuple):
    """The problem, the nodes solved so far, and working space. A value is by [(win, score), seat]."""

    cards: int  # the mask of the offered card and the unseen ones
    to_win: bool
    players: Players  # one habit a seat
    slots: NDArray[np.int32]  # an open-addressed index into `keys` and `values`
    keys: Ints
    values: Floats
    pending: Structs  # a stack of nodes that wait to be solved
    sizes: Ints  # how many nodes are (solved, pending)
    line: Floats  # the value at each step of a round
    odds: Floats  # ... and the chance that the mover takes there
    movers: Ints
    space: Workspace


@helper
def _find(solver: Solver, table: Struct) -> tuple[int, int, int]:
    """The slot for a node, and its key: the stacks, and who holds each of the cards in question."""
    stacks: Any = np.int64(table.mover)
    owners = 0
    for seat in range(table.players):
        stacks = stacks << 7 | table.chips[seat]
        hand = table.hands[seat] & solver.cards
        while hand:
            owners |= (seat + 1) << 3 * count(solver.cards & ((hand & -hand) - 1))
            hand &= hand - 1
    slots = solver.slots
    keys = solver.keys
    slot = random_keys.split(random_keys.split(stacks, 0), owners) & (len(slots) - 1)
    while slots[slot] != _UNSOLVED and (keys[slots[slot], 0] != stacks or keys[slots[slot], 1] != owners):
        slot = (slot + 1) & (len(slots) - 1)
    return slot, stacks, owners


@helper
def _value_taking(solver: Solver, table: Struct, value: Floats) -> bool:
    """Write the value of taking. If that needs an unsolved node, queue it and return False."""
    solver.space.tables[1] = table
    after = solver.space.tables[1]
    take(after)
    if after.left == 0:
        write_win_shares(after, value[0])
        for seat in range(after.players):
            value[1, seat] = score_of(after, seat)
        return True
    node = solver.slots[_find(solver, after)[0]]
    if node == _UNSOLVED:
        solver.pending[solver.sizes[1]] = after
        solver.sizes[1] += 1
        return False
    for part in range(2):
        for seat in range(after.players):
            value[part, seat] = solver.values[node, part, seat]
    return True


@helper
def _prefers_taking(to_win: bool, taken: Floats, passed: Floats, seat: int) -> bool:
    if to_win and abs(taken[0, seat] - passed[0, seat]) > TOLERANCE:
        return bool(taken[0, seat] > passed[0, seat])
    return bool(taken[1, seat] <= passed[1, seat] + TOLERANCE)


@kernel
def _solve_round(solver: Solver) -> int:
    """Solve the round on `tables[0]`. Returns the step of `line` that holds its value, or _UNSOLVED."""
    table = solver.space.tables[0]
    line = solver.line
    odds = solver.odds
    step = 0
    ready = True
    while True:
        habit = solver.players.habits[table.mover]
        if table.chips[table.mover] == 0:
            odds[step] = 1.0
        elif habit.kind == PERFECT:
            odds[step] = _CHOOSES
        elif habit.kind == COIN:
            odds[step] = 0.5
        else:
            odds[step] = takes(table, habit, 0, solver.players.networks, solver.space)
        solver.movers[step] = table.mover
        if odds[step] != 0:
            ready &= _value_taking(solver, table, line[step])
        if odds[step] == 1:
            break
        pass_card(table)
        step += 1
    if not ready:
        return _UNSOLVED
    best = step
    for earlier in range(step - 1, -1, -1):
        if odds[earlier] == _CHOOSES:
            odds[earlier] = _prefers_taking(solver.to_win, line[earlier], line[best], solver.movers[earlier])
        elif odds[earlier] == 0.5:
            for part in range(2):
                for seat in range(table.players):
                    line[earlier, part, seat] = (line[earlier, part, seat] + line[best, part, seat]) / 2
        best = earlier if odds[earlier] else best
    return best


@helper
def _solve_pending(solver: Solver) -> None:
    sizes = solver.sizes
    while sizes[1]:
        depth = sizes[1]
        node = solver.pending[depth - 1]
        slot, stacks, owners = _find(solver, node)
        if solver.slots[slot] != _UNSOLVED:
            sizes[1] -= 1
            continue
        value = solver.values[sizes[0]]
        cards = node.unseen
        weight = 1 / count(node.unseen)
        value[:] = 0
        while cards:
            solver.space.tables[0] = node
            reveal(solver.space.tables[0], lowest(cards))
            cards &= cards - 1
            step = _solve_round(solver)
            for part in range(2):
                for seat in range(node.players):
                    value[part, seat] += weight * solver.line[step, part, seat]
        if sizes[1] == depth:  # otherwise it comes round again, once the nodes that it queued are solved
            solver.slots[slot] = sizes[0]
            solver.keys[sizes[0], 0] = stacks
            solver.keys[sizes[0], 1] = owners
            sizes[0] += 1


@kernel
def solve(solver: Solver, root: Struct, values: Floats) -> None:
    """Write the values after a take and, if `values` has room, after a pass."""
    ready = False
    while not ready:
        _solve_pending(solver)
        ready = _value_taking(solver, root, values[0])
        if len(values) > 1:
            solver.space.tables[0] = root
            pass_card(solver.space.tables[0])
            step = _solve_round(solver)
            ready &= step != _UNSOLVED
            for part in range(2):
                for seat in range(root.players):
                    values[1, part, seat] = solver.line[step, part, seat]


@kernel
def replay(solver: Solver, root: Struct, deals: Structs, outcomes: Structs) -> None:
    """Play deals after each action as the solved players would."""
    table = solver.space.tables[2]
    for action in range(len(outcomes)):
        for index in range(len(deals)):
            deal = deals[index]
            outcome = outcomes[action, index]
            solver.space.tables[2] = root
            outcome.taker = NOBODY
            if action:
                pass_card(table)
            else:
                take_and_record(table, outcome)
            while table.card != NO_CARD or table.left:
                if table.card == NO_CARD:
                    reveal(table, deal.deck[table.left - 1])
                solver.space.tables[0] = table
                _solve_round(solver)
                for odds in solver.odds:
                    if odds == 1 or (odds == 0.5 and coin_takes(table, deal.noise_seed)):
                        break
                    pass_card(table)
                take_and_record(table, outcome)
