"""Sums over outcomes. They are whole numbers, so the order of adding them up cannot change a result."""

from typing import Any

import numpy as np

from analysis.kernels.arrays import Struct, Structs
from analysis.kernels.bits import pop_lowest
from analysis.kernels.jit import helper, kernel
from analysis.kernels.table import SEATS
from engine.rules import HIGHEST_CARD, MAX_CHIPS

WHOLE_WIN = 420  # divisible by every possible number of tied winners
ALL_DEALS = 0
_SCORES = 512
LOWEST_SCORE = -MAX_CHIPS - 2  # with room for the chip and the point that valuing a chip adds

WINS, SCORES, WINS_LESS_LUCK = range(3)
# The second index of `sums` and `squares` is one of these, and the third is (take, pass, take minus pass).
# Their first, like that of `deals`, is ALL_DEALS, or a card for only the deals that have it in the deck.
COUNTS = np.dtype(
    [
        ("deals", "i8", HIGHEST_CARD + 1),
        ("sums", "i8", (HIGHEST_CARD + 1, 3, 3)),
        ("squares", "i8", (HIGHEST_CARD + 1, 3, 3)),
        ("scores", "i8", (2, _SCORES)),  # by score - LOWEST_SCORE
        ("held", "i8", (2, HIGHEST_CARD + 1)),  # how often seat 0 ends with each card
        ("stuck", "i8", 2),
        ("runs", "i8", 2),
        ("forced", "i8", 2),
        ("best_rival", "i8", 2),  # the lowest of the rivals' scores
        ("places", "i8", (2, SEATS, SEATS)),  # by how many rivals finished ahead of seat 0, and how many level
        # After a pass, by the chips on the card when it is taken: the deals, and their sums of (win, score).
        ("branch_deals", "i8", MAX_CHIPS + 1),
        ("branch_sums", "i8", (MAX_CHIPS + 1, 2)),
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
def count_outcomes(deals: Structs, outcomes: Structs, luck_weight: float, players: int, counts: Struct) -> None:
    for index in range(len(deals)):
        taken = outcomes[0, index]
        passed = outcomes[len(outcomes) - 1, index]
        rows = deals[index].dealt | 1 << ALL_DEALS
        while rows:
            row, rows = pop_lowest(rows)
            counts.deals[row] += 1
            _add(counts, row, WINS, _units(taken.wins[0]), _units(passed.wins[0]))
            _add(counts, row, SCORES, np.int64(taken.score), np.int64(passed.score))
        taken_luck = round(luck_weight * taken.luck * WHOLE_WIN)
        passed_luck = round(luck_weight * passed.luck * WHOLE_WIN)
        _add(
            counts, ALL_DEALS, WINS_LESS_LUCK, _units(taken.wins[0]) - taken_luck, _units(passed.wins[0]) - passed_luck
        )
        counts.branch_deals[passed.pot] += 1
        counts.branch_sums[passed.pot, 0] += _units(passed.wins[0])
        counts.branch_sums[passed.pot, 1] += passed.score
        for action, outcome in enumerate((taken, passed)):
            counts.scores[action, outcome.score - LOWEST_SCORE] += 1
            counts.stuck[action] += outcome.stuck
            counts.runs[action] += outcome.runs
            counts.forced[action] += outcome.forced
            best = outcome.scores[1]
            ahead = 0
            level = 0
            for rival in range(1, players):
                best = min(best, outcome.scores[rival])
                ahead += outcome.scores[rival] < outcome.score
                level += outcome.scores[rival] == outcome.score
            counts.best_rival[action] += best
            counts.places[action, ahead, level] += 1
            hand = outcome.hand
            while hand:
                card, hand = pop_lowest(hand)
                counts.held[action, card] += 1
