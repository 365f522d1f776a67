"""Exact values by backward induction.

A node is a table just after a take. Its value is the mean, over the cards that may be revealed, of a round:
the line of passes on that card, solved from the last player who could take it back to the first.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.kernels import random_keys
from analysis.kernels.arrays import Floats, Ints, Struct, Structs
from analysis.kernels.bits import count, pop_lowest
from analysis.kernels.deals import start_deal, take_and_record
from analysis.kernels.habits import COIN, JUDGING, PERFECT_PLAY, Players
from analysis.kernels.jit import helper, kernel
from analysis.kernels.logistic import mixture_chance
from analysis.kernels.outlook import update_outlook
from analysis.kernels.policy import takes_card, takes_with_chance
from analysis.kernels.table import pass_card, reveal, score_of, take, write_win_shares
from analysis.kernels.workspace import Workspace

TOLERANCE = 1e-9
_UNSOLVED = -1
_TURNS_REACHED, _EVERY_TURN = np.False_, np.True_  # Python's own would each get a kernel compiled for them
_CHOOSES = -1.0
_VISITS_A_SLICE = 2000  # to nodes; a slice is then short enough for Ctrl+C to be heeded at once


class Solver(NamedTuple):
    """The problem, the nodes solved so far, and working space. A value is by [(win, score), seat]."""

    cards: int  # the mask of the offered card and the unseen ones
    to_win: bool
    players: Players  # one habit a seat
    mixtures: Structs  # by seat; it stands for the habit of a JUDGING player
    slots: NDArray[np.int32]  # an open-addressed index into `keys` and `values`
    keys: Ints
    values: Floats
    pending: Structs  # a stack of nodes that wait to be solved
    sizes: Ints  # how many nodes are (solved, pending)
    line: Floats  # the value of taking at each step of a round
    chances: Floats  # ... and the chance that the mover takes there
    round_value: Floats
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


@helper
def _take_chance(solver: Solver, table: Struct) -> float:
    """The chance that the mover takes, or _CHOOSES for a perfect player."""
    habit = solver.players.habits[table.mover]
    networks = solver.players.networks
    if table.chips[table.mover] == 0:
        return 1.0
    if habit.rule == PERFECT_PLAY:
        return _CHOOSES
    if habit.rule == COIN:
        return 0.5
    if habit.rule == JUDGING:
        return mixture_chance(table, solver.mixtures[table.mover], networks, solver.space)
    return 1.0 if takes_card(table, habit, 0, networks, solver.space) else 0.0


@kernel
def _solve_round(solver: Solver, every_turn: np.bool_) -> int:
    """Solve the round on `space.tables[0]` into `round_value`. Returns its number of steps, or _UNSOLVED.

    With `every_turn`, each of the mover's turns is valued, even one that their style would never reach or take at.
    """
    table = solver.space.tables[0]
    first_mover = table.mover
    line = solver.line
    chances = solver.chances
    update_outlook(table, solver.space.outlooks[0])
    last = 0
    ready = True
    while True:
        chances[last] = _take_chance(solver, table)
        planning = every_turn and table.mover == first_mover and table.chips[table.mover] > 0
        if chances[last] != 0 or planning:
            ready &= _value_taking(solver, table, line[last])
        if chances[last] == 1 and not planning:
            break
        pass_card(table)
        last += 1
    if not ready:
        return _UNSOLVED
    value = solver.round_value
    for step in range(last, -1, -1):
        if chances[step] == _CHOOSES:
            chances[step] = _prefers_taking(solver.to_win, line[step], value, (first_mover + step) % table.players)
        chance = chances[step]
        if chance:
            for part in range(2):
                for seat in range(table.players):
                    value[part, seat] = chance * line[step, part, seat] + (1 - chance) * value[part, seat]
    return last + 1


@helper
def _solve_pending(solver: Solver) -> None:
    sizes = solver.sizes
    for _ in range(_VISITS_A_SLICE):
        if not sizes[1]:
            return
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
            card, cards = pop_lowest(cards)
            reveal(solver.space.tables[0], card)
            _solve_round(solver, _TURNS_REACHED)
            for part in range(2):
                for seat in range(node.players):
                    value[part, seat] += weight * solver.round_value[part, seat]
        if sizes[1] == depth:  # otherwise it comes round again, once the nodes that it queued are solved
            solver.slots[slot] = sizes[0]
            solver.keys[sizes[0], 0] = stacks
            solver.keys[sizes[0], 1] = owners
            sizes[0] += 1


@kernel
def solve(solver: Solver, root: Struct) -> int:
    """Do a slice of the work. The last fills `line` and `chances`, and returns their number of steps; others, 0."""
    _solve_pending(solver)
    if solver.sizes[1]:
        return 0
    solver.space.tables[0] = root
    return max(_solve_round(solver, _EVERY_TURN), 0)


@kernel
def replay(solver: Solver, root: Struct, deals: Structs, pots: Ints, outcomes: Structs) -> None:
    """Fill `outcomes` as `play_deals` does, with the solved players."""
    table = solver.space.tables[2]
    for row in range(len(outcomes)):
        for index in range(len(deals)):
            deal = deals[index]
            solver.space.tables[2] = root
            start_deal(table, deal, pots[row, index], outcomes[row, index])
            while table.left:
                reveal(table, deal.deck[table.left - 1])
                solver.space.tables[0] = table
                _solve_round(solver, _TURNS_REACHED)
                while not takes_with_chance(solver.chances[table.pot], table, deal.noise_seed):
                    pass_card(table)
                take_and_record(table, outcomes[row, index])
