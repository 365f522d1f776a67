"""A checked request for advice: everything that the answer depends on, besides the model."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from numbers import Integral
from typing import Any, TypeVar

from analysis.evaluation.exact import AUTO_CARDS, count_nodes
from analysis.evaluation.tally import Objective
from analysis.players.styles import seat_styles
from engine import InputError, Position
from engine.errors import quoted

MAX_ROLLOUTS = 10_000_000
MAX_SEED = 2**63 - 1

_Choice = TypeVar("_Choice", bound=StrEnum)


class Method(StrEnum):
    AUTO = "auto"
    ROLLOUTS = "rollouts"
    EXACT = "exact"


def checked_choice(value: object, choices: type[_Choice], meaning: str) -> _Choice:
    try:
        return choices(str(value).strip().lower())
    except ValueError:
        raise InputError(f"{quoted(value)} is not {meaning}; choose from {', '.join(choices)}.") from None


def checked_number(value: object, meaning: str, lowest: int, highest: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not lowest <= int(value) <= highest:
        raise InputError(f"{meaning} must be a whole number from {lowest} to {highest:,}, not {quoted(value)}.")
    return int(value)


@dataclass(frozen=True)
class Question:
    position: Position
    objective: Objective
    method: Method
    styles: tuple[str, ...]
    rollouts: int | None
    seed: int

    def __post_init__(self) -> None:
        if self.method is Method.EXACT:
            count_nodes(self.position)  # refuses what is too big, before any work starts

    @staticmethod
    def of(
        position: Position | str,
        *,
        objective: str = "win",
        method: str = "auto",
        styles: str | Sequence[str] | None = None,
        rollouts: int | None = None,
        seed: int = 0,
    ) -> "Question":
        position = position if isinstance(position, Position) else Position.parse(position)
        return Question(
            position,
            checked_choice(objective, Objective, "an objective"),
            checked_choice(method, Method, "a method"),
            seat_styles(styles, position.players),
            None if rollouts is None else checked_number(rollouts, "Rollouts", 1, MAX_ROLLOUTS),
            checked_number(seed, "The seed", 0, MAX_SEED),
        )

    def to_dict(self) -> dict[str, Any]:
        """The arguments of `of` that give this question again."""
        settings = {"objective": self.objective.value, "method": self.method.value, "styles": list(self.styles)}
        return {"position": str(self.position), **settings, "rollouts": self.rollouts, "seed": self.seed}

    @property
    def is_exact(self) -> bool:
        if self.method is Method.AUTO:
            return self.position.cards_left <= AUTO_CARDS and not self.position.hidden_seats
        return self.method is Method.EXACT
