"""Rules of thumb as tables of prices: their style names, and the guides that five numbers make."""

import json
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import prod
from pathlib import Path
from string import ascii_lowercase, digits
from typing import NamedTuple

import numpy as np

from analysis.kernels.arrays import Floats, Structs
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

    def with_rows(self, rows: Iterable[tuple[int, int]], prices: Sequence[int]) -> "Strategy":
        """The strategy with these prices by cost in each of some rows, where a row is a stage and a stack."""
        table = self.prices
        for stage, stack in rows:
            table[stage][stack] = list(map(self.checked, prices))
        return Strategy((*np.ravel(table).tolist(), *self.laps))

    def with_laps(self, laps: Sequence[int]) -> "Strategy":
        return Strategy((*self.cells[:PRICE_CELLS], *map(self.checked, laps)))


def cell_of(position: Position) -> int:
    """Which of a strategy's cells decides: a price, or for a card that joins the mover's run, the laps."""
    stage = len(STAGE_BANDS) - bisect_left(STAGE_BANDS, position.cards_left)
    if position.cost() <= 0:
        return PRICE_CELLS + stage
    bands = (stage, bisect_left(STACK_BANDS, position.mover.stack), bisect_left(COST_BANDS, position.cost()))
    return int(np.ravel_multi_index(bands, PRICES_SHAPE))


_STACKS = ("1–3 chips", "4–9 chips", "10 or more")
QUOTED_CARD = 30
_TYPICAL_CARDS = np.array([6, 12.5, 18.5, 24.5, QUOTED_CARD, 33.5])  # of each band of costs


class Line(NamedTuple):
    """One of a guide's numbers: the price of QUOTED_CARD in some rows of a strategy, or with no rows, its laps."""

    title: str
    rows: tuple[tuple[int, int], ...]  # each a stage and a stack

    def put(self, strategy: Strategy, number: int) -> Strategy:
        """The strategy with this line set. Other cards are priced in proportion."""
        if not self.rows:
            return strategy.with_laps([number] * PRICES_SHAPE[0])
        return strategy.with_rows(self.rows, whole_numbers(Strategy.checked(number) * _TYPICAL_CARDS / QUOTED_CARD))

    def nearest(self, strategy: Strategy) -> int:
        if not self.rows:
            return strategy.laps[0]
        stage, stack = self.rows[0]
        return strategy.prices[stage][stack][list(_TYPICAL_CARDS).index(QUOTED_CARD)]


# More numbers than these won next to nothing more.
LINES = (
    *(Line(f"While you hold {name}", ((0, stack), (1, stack))) for stack, name in enumerate(_STACKS)),
    Line("In the last eight cards", tuple(product([2], range(len(_STACKS))))),
    Line("Times round the table", ()),
)


def whole_numbers(prices: Floats) -> list[int]:
    """The nearest numbers that a strategy can hold."""
    return list(np.floor(prices + 0.5).clip(0, HIGHEST).astype(int).tolist())


def guide_of(numbers: Sequence[int]) -> Strategy:
    """The strategy with a number for each of LINES."""
    strategy = Strategy((0,) * CELLS)
    for line, number in zip(LINES, numbers, strict=True):
        strategy = line.put(strategy, number)
    return strategy


@cache
def price_guide(rivals: str, players: int) -> Strategy:
    """The shipped guide for a size of table, and a kind of rivals by name."""
    figure = json.loads((Path(__file__).parents[1] / "models" / "rules.json").read_text(encoding="utf-8"))
    return guide_of(figure["guides"][rivals][str(players)])


class Guide(Strategy):
    """The style `guide`, which is the price guide for mixed rivals at whatever size of table it sits."""

    def __str__(self) -> str:
        return "guide"

    @staticmethod
    def at(players: int) -> "Guide":
        return Guide(price_guide("mixed", players).cells)
