"""A rule of thumb as a table of prices, and its style name."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import prod
from string import ascii_lowercase, digits

import numpy as np

from analysis.kernels.arrays import Structs
from analysis.kernels.habits import COST_BANDS, PRICES, PRICES_SHAPE, STACK_BANDS, STAGE_BANDS, habit
from engine import InputError, Position
from engine.errors import quoted

PREFIX = "prices-"
_DIGITS = digits + ascii_lowercase
HIGHEST = len(_DIGITS) - 1
PRICE_CELLS = prod(PRICES_SHAPE)
CELLS = PRICE_CELLS + PRICES_SHAPE[0]


@dataclass(frozen=True)
class Strategy:
    """The prices by [stage, stack, cost], row by row, and then each stage's laps for a card that joins a run."""

    cells: tuple[int, ...]

    @staticmethod
    def parse(style: str) -> "Strategy":
        text = style.strip().lower().removeprefix(PREFIX)
        if len(text) != CELLS or set(text) - set(_DIGITS):
            raise InputError(f"The strategy {quoted(style)} is damaged: “{PREFIX}” needs {CELLS} digits or letters.")
        return Strategy(tuple(map(_DIGITS.index, text)))

    def __str__(self) -> str:
        return PREFIX + "".join(_DIGITS[cell] for cell in self.cells)

    @property
    def prices(self) -> list[list[list[int]]]:
        return list(np.reshape(self.cells[:PRICE_CELLS], PRICES_SHAPE).tolist())

    @property
    def laps(self) -> tuple[int, ...]:
        return self.cells[PRICE_CELLS:]

    @property
    def habit(self) -> Structs:
        return habit(PRICES, prices=self.prices, laps=self.laps)

    @staticmethod
    def checked(value: int) -> int:
        if not 0 <= value <= HIGHEST:
            raise InputError(f"A price or a number of laps can be 0 to {HIGHEST}, not {value}.")
        return value

    def with_cell(self, index: int, value: int) -> "Strategy":
        return Strategy(tuple(self.checked(value) if at == index else cell for at, cell in enumerate(self.cells)))

    def with_rows(self, rows: Iterable[tuple[int, int]], prices: Sequence[int]) -> "Strategy":
        """The same prices by cost, in each of some rows: a stage and a stack."""
        table = self.prices
        for stage, stack in rows:
            table[stage][stack] = list(map(self.checked, prices))
        return Strategy((*np.ravel(table).tolist(), *self.laps))

    def with_laps(self, laps: Sequence[int]) -> "Strategy":
        return Strategy((*self.cells[:PRICE_CELLS], *map(self.checked, laps)))

    def with_stage_copied(self, source: int, target: int) -> "Strategy":
        copied = self.with_cell(PRICE_CELLS + target, self.laps[source])
        for stack, prices in enumerate(self.prices[source]):
            copied = copied.with_rows([(target, stack)], prices)
        return copied


def cell_of(position: Position) -> int:
    """Which of a strategy's cells decides: a price, or for a card that joins the mover's run, the laps."""
    stage = len(STAGE_BANDS) - bisect_left(STAGE_BANDS, position.cards_left)
    if position.cost() <= 0:
        return PRICE_CELLS + stage
    bands = (stage, bisect_left(STACK_BANDS, position.mover.stack), bisect_left(COST_BANDS, position.cost()))
    return int(np.ravel_multi_index(bands, PRICES_SHAPE))
