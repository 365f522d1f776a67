"""Figures for positions, and the what-if views, as DataFrames. These take the keyword options of `advise`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import pandas as pd

from analysis.advice.advising import answer
from analysis.advice.cache import settled
from analysis.advice.question import Question
from analysis.evaluation.workers import thread_count
from analysis.notebook.progress import progress_bar
from analysis.teaching import chip_value as chips
from analysis.what_if.compare import Comparison
from analysis.what_if.decision_map import DecisionMap
from analysis.what_if.prices import PriceList
from analysis.what_if.removed import RemovedNine
from analysis.what_if.study import Study, origin_of, row_of
from analysis.what_if.sweeps import Sweep
from engine import InputError, Position
from engine.errors import quoted

_AHEAD = 1024  # jobs in the queue, each of which takes memory
_LAST_CARD = "35:0/3-10:0/11-18:16/19-25:17"

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def _side_by_side(
    job: Callable[[_Item], _Result], items: Sequence[_Item], unit: str, progress: bool
) -> Iterator[_Result]:
    """The job's result for each item. Jobs wait on the shared pool, so they need threads of their own."""
    with ThreadPoolExecutor(thread_count()) as pool, progress_bar(len(items), unit, shown=progress) as bar:
        for first in range(0, len(items), _AHEAD):
            for result in pool.map(job, items[first : first + _AHEAD]):
                bar.update()
                yield result


def advise_many(positions: Iterable[Position | str], *, progress: bool = True, **options: Any) -> pd.DataFrame:
    """A row for each position, with the columns of `sweep`. A Series of positions lends its index.

    >>> advise_many(["30:2/-:0/5:15/9:16"]).confidence.tolist()
    ['forced']
    """
    if isinstance(positions, str | pd.DataFrame) or not isinstance(positions, Iterable):
        raise InputError(f"Give a list or a column of positions, not a {type(positions).__name__}.")
    questions = []
    for number, position in enumerate(positions):
        try:
            questions.append(Question.of(position, **options))
        except InputError as error:
            raise InputError(f"At position {number} (counted from 0), {quoted(position, 100)}: {error}") from None
    rows = list(_side_by_side(lambda question: row_of(answer(question)), questions, "positions", progress))
    if not rows:  # the columns are still wanted
        return pd.DataFrame([row_of(answer(Question.of(_LAST_CARD)))]).iloc[:0]
    return pd.DataFrame(rows, index=positions.index if isinstance(positions, pd.Series) else None)


def chip_value(position: Position | str, **options: Any) -> "pd.Series[Any]":
    """What one more chip is worth to the mover, in `points` and as a share of the `win`, each with its `_error`.

    `win_face` is the part of `win` that the chip's one point would give alone. `stuck` is the chance, without the
    chip, of having to take a card at a loss.
    """
    question = Question.of(position, **options)
    row: dict[str, Any] = {}
    for name, value in vars(chips.chip_value(question)).items():
        row |= {name: value.mean, f"{name}_error": value.error}
    deals = 0 if question.is_exact else question.rollouts or chips.DEALS
    return pd.Series(row | origin_of(settled(question)) | {"rollouts": deals})


def _frame(study: Study, **facts: Any) -> pd.DataFrame:
    """The study's rows. Their `attrs` hold what a chart needs to know besides, as plain values."""
    frame = study.result().frame
    frame.attrs.update(view=study.view, position=str(study.question.position), **facts)
    return frame


def sweep(position: Position | str, *, vary: Any = "pot", **options: Any) -> pd.DataFrame:
    """A row for each `pot`, each number of the mover's `chips`, or each `card`."""
    study = Sweep(Question.of(position, **options), vary)
    return _frame(study, vary=study.vary.value)


def price_list(position: Position | str, **options: Any) -> pd.DataFrame:
    """A row for each card that could be on offer, with the pot at which to take it as it goes round."""
    return _frame(PriceList(Question.of(position, **options)))


def decision_map(
    position: Position | str, *, x: Any = "pot", y: Any = "chips", seat: int = 1, size: int = 12, **options: Any
) -> pd.DataFrame:
    """A row for each cell of a grid over two of `pot`, `chips`, `card` and `rival` (the chips of `seat`)."""
    study = DecisionMap(Question.of(position, **options), x, y, seat, size)
    axes = {axis.value: study.values(axis) for axis in (study.x, study.y)}
    return _frame(study, axes=axes, here=[study.here(study.x), study.here(study.y)])


def removed_nine(position: Position | str, **options: Any) -> pd.DataFrame:
    """A row for each unseen card, with the values in the deals that have it and in those that do not."""
    return _frame(RemovedNine(Question.of(position, **options)))


def compare(scenarios: Iterable[Position | str | dict[str, Any]], **options: Any) -> pd.DataFrame:
    """A row for each of up to four positions. A scenario may be a dict of `position` and its own options."""
    if isinstance(scenarios, str | dict) or not isinstance(scenarios, Iterable) or not (scenarios := list(scenarios)):
        raise InputError("Give a list of one to four scenarios to compare.")
    first, *others = (Question.of(**options | (s if isinstance(s, dict) else {"position": s})) for s in scenarios)
    return _frame(Comparison(first, tuple(others)))
