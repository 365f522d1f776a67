"""Take against pass over two axes."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from analysis.advice.question import Question, checked_choice
from analysis.advice.words.wording import counted
from analysis.what_if.study import Survey
from analysis.what_if.variations import Axis, moved, present_value
from engine import InputError
from engine.rules import checked_number

MAX_SIZE = 20
_CHANGES = {Axis.POT: "on the card", Axis.CHIPS: "in your stack", Axis.RIVAL: "in the rival's stack"}


@dataclass(frozen=True)
class DecisionMap(Survey):
    """The verdict over a grid of two axes.

    `seat` is the rival whose chips Axis.RIVAL means; `size` is the most values on each axis.
    """

    view = "map"
    x: Axis = Axis.POT
    y: Axis = Axis.CHIPS
    seat: int = 1
    size: int = 12

    def __post_init__(self) -> None:
        for name in ("x", "y"):
            object.__setattr__(self, name, checked_choice(getattr(self, name), Axis, "an axis"))
        if self.x is self.y:
            raise InputError(f"Both axes are “{self.x}”; a map needs two different ones.")
        checked_number(self.seat, "The rival's place after you", 1, self.question.position.players - 1)
        checked_number(self.size, "The size of a map", 2, MAX_SIZE)

    def here(self, axis: Axis) -> int | None:
        return present_value(self.question.position, axis, seat=self.seat)

    def values(self, axis: Axis) -> list[int]:
        """The values nearest to the position's own."""
        position = self.question.position
        here = self.here(axis) or 0
        options = [position.card, *position.unseen] if axis is Axis.CARD else range(here + self.size)
        return sorted(sorted(options, key=lambda value: abs(value - here))[: self.size])

    def points(self) -> list[tuple[dict[str, Any], Question]]:
        cells = [{self.x: x, self.y: y} for y in self.values(self.y) for x in self.values(self.x)]
        return [
            ({axis.value: value for axis, value in cell.items()}, replace(self.question, position=position))
            for cell in cells
            if (position := moved(self.question.position, cell, seat=self.seat))
        ]

    def finding(self, frame: pd.DataFrame) -> str:
        free = frame[frame.confidence != "forced"]
        firm = free[free.confidence != "close"]
        takes, passes = (int((firm.best == action).sum()) for action in ("take", "pass"))
        summary = f"Taking is better in {counted(takes, 'cell')} and passing in {passes}"
        summary += f"; {len(free) - len(firm)} too close to call." if len(free) > len(firm) else "."
        here = free[free.position == str(self.question.position)]
        if here.empty:
            return summary
        other = firm[firm.best != here.best.iloc[0]]
        if other.empty:
            return f"Nothing on this map clearly changes your “{here.best.iloc[0]}”. {summary}"
        steps = {axis: other[axis.value] - here[axis.value].iloc[0] for axis in (self.x, self.y)}
        nearest = other.loc[(steps[self.x].abs() + steps[self.y].abs()).idxmin()]
        changes = [self._described(a, int(nearest[a.value])) for a in steps if nearest[a.value] != self.here(a)]
        return f"The nearest clear “{nearest.best}” is with {' and '.join(changes)}. {summary}"

    @staticmethod
    def _described(axis: Axis, value: int) -> str:
        return f"the {value} on offer" if axis is Axis.CARD else f"{counted(value, 'chip')} {_CHANGES[axis]}"
