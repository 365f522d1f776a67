"""Sums over outcomes. They are whole numbers, so the order of adding them up cannot change a result."""

from typing import Any

import numpy as np

from analysis.kernels.arrays import Struct, Structs
from analysis.kernels.bits import lowest
from analysis.kernels.jit import helper, kernel
from analysis.kernels.table import SEATS
from engine.rules import HIGHEST_CARD, MAX_CHIPS

WHOLE_WIN = 420  # divisible by every possible number of tied winners
ALL_DEALS = 0
_SCORES = 512
LOWEST_SCORE = -MAX_CHIPS - 2  # with room for the chip and the point that valuing a chip adds

# The second index of `sums` and `squares` is (win, score) and the third is (take, pass, take minus pass).
# Their first, like that of `deals`, is ALL_DEALS, or a card for only the deals that have it in the deck.
COUNTS = np.dtype(
    [
        ("deals", "i8", HIGHEST_CARD + 1),
        ("sums", "i8", (HIGHEST_CARD + 1, 2, 3)),
        ("squares", "i8", (HIGHEST_CARD + 1, 2, 3)),
        ("wins", "i8", (2, SEATS)),
        ("scores", "i8", (2, _SCORES)),  # by score - LOWEST_SCORE
        ("held", "i8", (2, HIGHEST_CARD + 1)),  # how often seat 0 ends with each card
        ("stuck", "i8", 2),
        ("takers", "i8", (SEATS, MAX_CHIPS + 1)),  # after a pass: who takes the card, with how many chips
    ]
)


@helper
def _add(counts: Struct, row: int, part: int, taken: Any, passed: Any) -> None:
    for column, value in enumerate((taken, passed, taken - passed)):
        counts.sums[row, part, column] += value
        counts.squares[row, part, column] += value * value


@helper
def _units(share: float) -> int:
    return int(share * WHOLE_WIN + 0.5)


@kernel
def count_outcomes(players: int, deals: Structs, outcomes: Structs, counts: Struct) -> None:
    for index in range(len(deals)):
        taken = outcomes[0, index]
        passed = outcomes[len(outcomes) - 1, index]
        rows = deals[index].dealt | 1 << ALL_DEALS
        while rows:
            row = lowest(rows)
            rows &= rows - 1
            counts.deals[row] += 1
            _add(counts, row, 0, _units(taken.wins[0]), _units(passed.wins[0]))
            _add(counts, row, 1, np.int64(taken.score), np.int64(passed.score))
        counts.takers[passed.taker, passed.pot] += 1
        for action, outcome in enumerate((taken, passed)):
            counts.scores[action, outcome.score - LOWEST_SCORE] += 1
            counts.stuck[action] += outcome.stuck
            for seat in range(players):
                counts.wins[action, seat] += _units(outcome.wins[seat])
            hand = outcome.hand
            while hand:
                counts.held[action, lowest(hand)] += 1
                hand &= hand - 1
