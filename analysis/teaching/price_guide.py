"""A price guide that fits on a page, distilled from the advice, and common rules to set beside it."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from math import ceil

import numpy as np

from analysis.advice import Advice
from analysis.kernels.arrays import Floats, Ints
from analysis.players.strategy import Strategy
from analysis.teaching.figures import shipped
from engine import Action, Position
from engine.rules import CARDS_PLAYED, HIGHEST_CARD
from engine.table import Table

# The last value of each band.
STAGES = {"The first eight cards": 8, "The middle eight": 16, "The last eight": 24}
STACKS = {"1–3 chips": 3, "4–9 chips": 9, "10 or more": 99}
COSTS = {"3–9": 9, "10–15": 15, "16–21": 21, "22–27": 27, "28–31": 31, "32–35": 35}
GUIDE = "This guide"


def _band(bands: dict[str, int], value: int) -> int:
    return bisect_left(list(bands.values()), value)


_PRICE_SHAPE = (len(STAGES), len(STACKS), len(COSTS))
_PRICE_CELLS = int(np.prod(_PRICE_SHAPE))
_SHARES = np.arange(21) / 20
_SWEEPS = 6
_TYPICAL_COST = 20


def _look_up(position: Position) -> tuple[int, float]:
    """The guide's cell, and the figure to set against it: the card is taken once that is as large.

    For a lone card it is the pot. For one that joins a run, it is the next lap's pot as a share of the least
    that the card costs any rival.
    """
    stage = _band(STAGES, CARDS_PLAYED - position.cards_left)
    if position.cost() > 0:
        place = (stage, _band(STACKS, position.mover.stack), _band(COSTS, position.cost()))
        return int(np.ravel_multi_index(place, _PRICE_SHAPE)), position.pot
    costs = [position.cost(seat) if position.seats[seat].chips != 0 else 0 for seat in range(1, position.players)]
    return _PRICE_CELLS + stage, (position.pot + position.players - 1) / max(min(costs), 0.01)


def _plans_as_arrays(advices: Sequence[Advice]) -> tuple[Ints, Floats, Floats]:
    """By [position, laps]: the cell, its figure, and the plan's win share. The last plan is always followed."""
    shape = (len(advices), max(len(advice.plans) for advice in advices))
    cells = np.zeros(shape, int)
    figures = np.full(shape, np.inf)
    wins = np.zeros(shape)
    for row, advice in enumerate(advices):
        turns = Table.of(advice.position).going_round()[:: advice.position.players]
        wins[row, : len(advice.plans)] = [plan.win for plan in advice.plans]
        for laps in range(len(advice.plans) - 1):
            cells[row, laps], figures[row, laps] = _look_up(turns[laps].position())
    return cells, figures, wins


@dataclass(frozen=True)
class PriceGuide:
    prices: list[list[list[int]]]  # [stage][stack][cost]: take at this many chips
    send_round: list[float]  # [stage]: pass a card that joins your run while its figure is under this

    @staticmethod
    def distilled(advices: Sequence[Advice]) -> "PriceGuide":
        """The guide whose plans win most in these positions, found a cell at a time."""
        cells, figures, wins = _plans_as_arrays(advices)
        thirds = np.broadcast_to(np.array(list(COSTS.values())) // 3, _PRICE_SHAPE)
        guide = np.concatenate([thirds.ravel(), [0.3] * len(STAGES)])
        for _, cell in product(range(_SWEEPS), range(len(guide))):
            tried = _alternatives(guide, cell)
            changed = np.flatnonzero((tried != guide).any(axis=0))
            rows = np.flatnonzero(np.isin(cells, changed).any(axis=1))
            totals = wins[rows, (figures[rows] >= tried[:, cells[rows]]).argmax(axis=-1)].sum(axis=1)
            best = tried[totals == totals.max()]
            guide = best[np.abs(best - guide).sum(axis=1).argmin()]
        return PriceGuide(
            guide[:_PRICE_CELLS].reshape(_PRICE_SHAPE).astype(int).tolist(), guide[_PRICE_CELLS:].tolist()
        )

    @staticmethod
    def shipped(rivals: str) -> "PriceGuide":
        return PriceGuide(**shipped("rules")["guides"][rivals])

    def strategy(self) -> Strategy:
        """The guide as a table of prices. Its laps are those for a card that would cost a rival _TYPICAL_COST."""
        laps = (max(ceil((share * _TYPICAL_COST - 2) / 3), 0) for share in self.send_round)
        return Strategy((*np.ravel(self.prices).tolist(), *laps))

    def choose(self, position: Position) -> Action:
        cell, figure = _look_up(position)
        return Action.TAKE if figure >= [*np.ravel(self.prices), *self.send_round][cell] else Action.PASS


def _alternatives(guide: Floats, cell: int) -> Floats:
    """The guide with each value for one cell. A price pushes its neighbours, so that no dearer card has a lower one."""
    options = _SHARES if cell >= _PRICE_CELLS else np.arange(HIGHEST_CARD + 1)
    tried = np.tile(guide, (len(options), 1))
    tried[:, cell] = options
    if cell < _PRICE_CELLS:
        first = cell - cell % len(COSTS)
        tried[:, first:cell] = np.minimum(guide[first:cell], options[:, None])
        tried[:, cell + 1 : first + len(COSTS)] = np.maximum(guide[cell + 1 : first + len(COSTS)], options[:, None])
    return tried


def _at_share(share: float) -> Callable[[Position], Action]:
    def choose(position: Position) -> Action:
        return Action.TAKE if position.cost() <= 0 or position.pot >= share * position.card else Action.PASS

    return choose


# Each also takes at once a card that joins one's own.
COMMON_RULES = {
    "Take at a quarter of face value": _at_share(1 / 4),
    "Take at a third of face value": _at_share(1 / 3),
    "Take at half of face value": _at_share(1 / 2),
    "Take only when the chips cover the card": _at_share(1),
}
