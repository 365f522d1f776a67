"""A map over the pot and a stack that works out only the cells along its boundary."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any, TypeAlias

import pandas as pd

from analysis.cache import settled
from analysis.evaluation.exact import check_total_size
from analysis.question import Method, Question
from analysis.text.wording import counted
from analysis.what_if.decision_map import MAX_SIZE, DecisionMap
from analysis.what_if.study import Snapshot, row_of
from analysis.what_if.variations import Axis
from engine import InputError
from engine.rules import MAX_CHIPS, checked_number

INFERRED = "inferred"
_PAST_THE_PRICE = 4  # pots
_FIGURES = ("take_", "pass_", "edge_")

Block: TypeAlias = tuple[range, range]  # the values across and up


def _halves(values: range) -> list[range]:
    """They share the middle value."""
    ends = dict.fromkeys((values[0], values[len(values) // 2], values[-1]))
    return [range(low, high + 1) for low, high in pairwise(ends)] or [values]


def _quarters(block: Block) -> list[Block]:
    return list(product(_halves(block[0]), _halves(block[1])))


@dataclass(frozen=True)
class BoundaryMap(DecisionMap):
    """A block is quartered until its corners agree. The cells within it are then inferred, and have no figures."""

    view = "boundary"
    price: int = 0  # a pot that the map is widened to show

    def __post_init__(self) -> None:
        super().__post_init__()
        checked_number(self.price, "“price”", 0, MAX_CHIPS)
        if Axis.CARD in (self.x, self.y):
            raise InputError("Neighbouring cards need not be alike, so no boundary can be followed over the card.")

    def values(self, axis: Axis) -> list[int]:
        values = super().values(axis)
        if axis is not Axis.POT:
            return values
        wide = range(min(values[0], self.price), max(values[-1], self.price + _PAST_THE_PRICE) + 1)
        return list(wide[-MAX_SIZE:] if self.price > values[0] else wide[:MAX_SIZE])

    def snapshots(self) -> Iterator[Snapshot]:
        cells = {(place[self.x], place[self.y]): (place, question) for place, question in self.points()}
        check_total_size(question.position for _, question in cells.values() if question.method is Method.EXACT)
        rows: dict[tuple[int, int], dict[str, Any]] = {}

        def worked_out(cell: tuple[int, int]) -> dict[str, Any] | None:
            if cell in cells and (cell not in rows or rows[cell]["confidence"] == INFERRED):
                place, question = cells[cell]
                rows[cell] = place | row_of(settled(question))
            return rows.get(cell)

        worked_out((self.here(self.x) or 0, self.here(self.y) or 0))
        across, up = (range(min(values), max(values) + 1) for values in map(self.values, (self.x, self.y)))
        blocks = _quarters((across, up))
        while blocks:
            across, up = blocks.pop(0)
            corners = list(filter(None, map(worked_out, product((across[0], across[-1]), (up[0], up[-1])))))
            inside = [cell for cell in product(across, up) if cell in cells]
            calls = {(rows[cell]["best"], rows[cell]["confidence"] == "forced") for cell in inside if cell in rows}
            if len(calls) > 1 and max(len(across), len(up)) > 2:
                blocks += _quarters((across, up))
            elif corners:
                for cell in inside:
                    rows.setdefault(cell, _inferred(corners[0], *cells[cell]))
            frame = pd.DataFrame([rows[cell] for cell in cells if cell in rows])
            yield Snapshot(frame, len(rows) / max(len(cells), 1), None if blocks else self.finding(frame))

    def finding(self, frame: pd.DataFrame) -> str:
        takes = frame[(frame.best == "take") & (frame.confidence != "forced")]
        if Axis.POT not in (self.x, self.y) or takes.empty:
            return super().finding(frame[frame.confidence != INFERRED])
        other = self.y if self.x is Axis.POT else self.x
        passes = frame[frame.best == "pass"].groupby(other.value).pot.max()
        # From the pot after the last pass: a take may lie between two passes.
        prices = takes[takes.pot > takes[other.value].map(passes).fillna(-1)].groupby(other.value).pot.min()
        if len(prices) < 2:
            return super().finding(frame[frame.confidence != INFERRED])
        holder = "you hold" if other is Axis.CHIPS else "the rival holds"
        low, high = (f"from {counted(int(price), 'chip')}" if price else "at once" for price in prices.iloc[[0, -1]])
        fewest, most = prices.index[[0, -1]]
        take = f"Take the {self.question.position.card}"
        if low != high:
            return f"{take} {low} when {holder} {fewest}, and {high} when {holder} {most}."
        price = low if prices.nunique() == 1 else f"from {prices.min()}–{prices.max()} chips"
        return f"{take} {price} when {holder} any of {fewest}–{most}."


def _inferred(corner: dict[str, Any], place: dict[str, Any], question: Question) -> dict[str, Any]:
    blank = {column: float("nan") for column in corner if column.startswith(_FIGURES)}
    confidence = "forced" if corner["confidence"] == "forced" else INFERRED
    return corner | blank | place | {"position": str(question.position), "confidence": confidence, "rollouts": 0}
