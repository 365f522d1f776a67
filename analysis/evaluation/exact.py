"""Runs the endgame solver, within a limit on its size."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from math import factorial, perm, prod

import numpy as np

from analysis.evaluation.simulation import Simulation
from analysis.evaluation.tally import Objective, Tally
from analysis.kernels.arrays import Array
from analysis.kernels.bits import mask_of
from analysis.kernels.endgame import Solver, replay, solve
from analysis.kernels.policy import COIN, Players
from analysis.kernels.table import SEATS, TABLE
from analysis.kernels.workspace import new_workspace
from analysis.players import styles
from engine import InputError, Position
from engine.rules import CARDS_REMOVED, MAX_CHIPS

AUTO_CARDS = 2
MAX_NODES = 4_000_000
_MAX_CARDS = 5  # past this, even a table without chips has too many orders of cards to replay
_COIN_DEALS = 2000
_ROUND = MAX_CHIPS + 1


class TooBigError(InputError):
    """A position that the exact solver will not attempt."""


@dataclass(frozen=True, eq=False)
class Solution:
    """`values` is [action, (win, score), seat]. `tally` replays every order of the remaining cards."""

    values: Array
    tally: Tally


def solved_styles(seat_styles: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(styles.PERFECT_STYLE if s in (styles.EXPERT, styles.MIXED) else s for s in seat_styles)


def _takes(stacks: tuple[int, ...], mover: int, pot: int) -> list[tuple[tuple[int, ...], int]]:
    """Every (stacks, taker) in which a round can end."""
    chips = list(stacks)
    endings = []
    while True:
        endings.append(((*chips[:mover], chips[mover] + pot, *chips[mover + 1 :]), mover))
        if not chips[mover]:
            return endings
        chips[mover] -= 1
        pot = pot + 1
        mover = (mover + 1) % len(chips)


@lru_cache(maxsize=256)
def count_nodes(position: Position) -> int:
    """How many tables can arise just after a take, at most; refuses as soon as that passes the limit.

    Chips move the same way whatever the cards are, so only stacks and takers are listed, and each entry is
    multiplied by the ways of giving those takers their cards.
    """
    if position.hidden_seats:
        raise InputError(
            f"Exact solving needs every stack, but {len(position.hidden_seats)} are unknown. "
            "Give them, or use rollouts."
        )
    left = position.cards_left
    total = 0
    refusal = TooBigError(
        f"With {left} cards still to be revealed, this table has more than {MAX_NODES:,} nodes, the limit "
        f"for exact solving. Use rollouts; auto solves exactly once {AUTO_CARDS} cards remain."
    )
    if left > _MAX_CARDS:
        raise refusal
    first = _takes(tuple(seat.stack for seat in position.seats), 0, position.pot)
    level: set[tuple[tuple[int, ...], int, int, tuple[int, ...]]] = {(s, t, t, ()) for s, t in first}
    for revealed in range(1, left):
        total += len(level) if revealed == 1 else 0
        previous = level
        level = set()
        orders = perm(left + CARDS_REMOVED, revealed)
        ways = {}
        for stacks, mover, first_taker, takers in previous:
            for after, taker in _takes(stacks, mover, 0):
                entry = (after, taker, first_taker, later := tuple(sorted((*takers, taker))))
                if entry not in level:
                    level.add(entry)
                    if later not in ways:
                        ways[later] = orders // prod(map(factorial, Counter(later).values()))
                    total += ways[later]
            if total > MAX_NODES:
                raise refusal
    return max(total, len(first))


def _every_order(position: Position, simulation: Simulation) -> Array:
    """One deal for each order of the remaining cards; several, where seats toss coins."""
    orders = list(permutations(position.unseen, position.cards_left))
    if (simulation.pools["kind"] == COIN).any():
        orders *= -(-_COIN_DEALS // len(orders))
    deals = simulation.draw(0, len(orders))
    deals["deck"][:, : position.cards_left] = orders
    deals["dealt"] = [mask_of(order) for order in orders]
    return deals


def solve_exactly(
    position: Position, objective: Objective, seat_styles: tuple[str, ...], *, bonus: int = 0
) -> Solution:
    """Only `perfect` seats choose; `mixed` cannot be solved. `bonus` takes points off the mover's score."""
    nodes = count_nodes(position) + 1
    players = position.players
    simulation = Simulation.of(position, seat_styles, 0)
    simulation.table["penalty"][0, 0] -= bonus
    solver = Solver(
        cards=mask_of([position.card, *position.unseen]),
        to_win=objective is Objective.WIN,
        players=Players(simulation.pools[:, 0].copy(), simulation.networks),
        slots=np.full(1 << (2 * nodes).bit_length(), -1, np.int32),
        keys=np.empty((nodes, 2), np.int64),
        values=np.empty((nodes, 2, players)),
        pending=np.empty((position.cards_left + 1) * (len(position.unseen) + 1) * _ROUND, TABLE),
        sizes=np.zeros(2, np.int64),
        line=np.zeros((_ROUND, 2, SEATS)),
        odds=np.zeros(_ROUND),
        movers=np.zeros(_ROUND, np.int64),
        space=new_workspace(),
    )
    values = np.zeros((simulation.actions, 2, SEATS))
    solve(solver, simulation.table[0], values)
    deals = _every_order(position, simulation)
    outcomes = simulation.blank_outcomes(deals)
    replay(solver, simulation.table[0], deals, outcomes)
    return Solution(values, Tally.of(players, deals, outcomes))
