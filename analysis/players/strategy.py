"""A rule of thumb as a table of prices, and its style name."""

from dataclasses import dataclass, replace
from math import prod
from string import ascii_lowercase, digits

import numpy as np

from analysis.kernels.arrays import Structs
from analysis.kernels.policy import PRICES, PRICES_SHAPE, habit
from engine import InputError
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

    def with_cell(self, index: int, value: int) -> "Strategy":
        if not 0 <= value <= HIGHEST:
            raise InputError(f"A price or a number of laps can be 0 to {HIGHEST}, not {value}.")
        return replace(self, cells=tuple(value if at == index else cell for at, cell in enumerate(self.cells)))
