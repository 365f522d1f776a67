"""A checked request for advice: everything that the answer depends on."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, TypeVar

from analysis.evaluation.exact import AUTO_CARDS, Exact, count_nodes, solved_styles
from analysis.evaluation.playouts import NO_GIFT, Gift, Outcomes, play_plans
from analysis.evaluation.rollouts import Rollouts
from analysis.evaluation.stopping import DEALS_TO_SEE_RARE_WINS
from analysis.evaluation.tally import Objective
from analysis.players.model import Model, default_model
from analysis.players.reading import GivenStyles
from analysis.players.styles import PLANNER, Style, parse_from_mover
from analysis.players.table_reading import TableReading
from engine import InputError, Position
from engine.errors import quoted
from engine.rules import MAX_SEED, checked_number
from engine.table import Table

MAX_ROLLOUTS = 10_000_000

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


@dataclass(frozen=True)
class Question:
    position: Position
    objective: Objective
    method: Method
    styles: tuple[Style, ...]
    rollouts: int | None
    seed: int
    model: Model = field(repr=False)
    settles: bool = False  # whether a run that stops by itself goes on until every figure is precise

    def __post_init__(self) -> None:
        if self.method is Method.EXACT:
            count_nodes(self.position)  # refuses what is too big, before any work starts

    @staticmethod
    def of(
        position: Position | str,
        *,
        objective: str = "win",
        method: str = "auto",
        styles: GivenStyles = None,
        rollouts: int | None = None,
        seed: int = 0,
        model: Model | None = None,
    ) -> "Question":
        position = position if isinstance(position, Position) else Position.parse(position)
        return Question(
            position,
            checked_choice(objective, Objective, "an objective"),
            checked_choice(method, Method, "a method"),
            parse_from_mover(styles, position.players),
            None if rollouts is None else checked_number(rollouts, "Rollouts", 1, MAX_ROLLOUTS),
            checked_number(seed, "The seed", 0, MAX_SEED),
            model or default_model(),
        )

    @staticmethod
    def against(position: Position, rivals: Style, **options: Any) -> "Question":
        """The question with every rival playing one style."""
        return Question.of(position, styles=[PLANNER, *[rivals] * (position.players - 1)], **options)

    @staticmethod
    def at(table: Table, read: TableReading, **options: Any) -> "Question":
        """The question for the player to move in a game, against the others as they have been read."""
        styles = (PLANNER, *table.in_turn_order(read.styles)[1:])
        return Question.of(table.position(), styles=styles, model=read.model, **options)

    def to_dict(self) -> dict[str, Any]:
        """The arguments of `of` that give this question again, but for the model."""
        choices = {"position": str(self.position), "objective": self.objective.value, "method": self.method.value}
        return choices | {"styles": list(map(str, self.styles)), "rollouts": self.rollouts, "seed": self.seed}

    def play(self, plans: Sequence[int | None], deals: range, gift: Gift = NO_GIFT) -> list[Outcomes]:
        """The mover's outcomes for each plan, on those of the deals behind the answer."""
        return play_plans(self.position, self.styles, plans, deals, self.seed, self.model, gift=gift)

    @property
    def settling(self) -> "Question":
        """The same question, asked until its figures are precise enough to chart. A solved or fixed run already is."""
        return self if self.is_exact or self.rollouts else replace(self, settles=True)

    @property
    def first_look(self) -> "Question":
        """The question for the verdict alone. A given number of deals is kept only if that is quicker."""
        is_short = (self.rollouts or DEALS_TO_SEE_RARE_WINS) < DEALS_TO_SEE_RARE_WINS
        return replace(self, rollouts=self.rollouts if is_short else None, settles=False)

    @property
    def is_exact(self) -> bool:
        if self.method is Method.AUTO:
            return self.position.cards_left <= AUTO_CARDS and self.position.is_known
        return self.method is Method.EXACT

    @property
    def evaluator(self) -> Exact | Rollouts:
        if self.is_exact:
            return Exact(self.position, self.objective, solved_styles(self.styles), self.model, later=self.styles)
        return Rollouts(self.position, self.objective, self.styles, self.rollouts, self.seed, self.model, self.settles)
