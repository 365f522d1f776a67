"""The what-if views as DataFrames. Those of a position take the keyword options of `advise`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from analysis.lineup import GivenBot
from analysis.question import Question
from analysis.tournament import Results, league_results, tournament
from analysis.what_if.compare import Comparison
from analysis.what_if.decision_map import DecisionMap
from analysis.what_if.prices import PriceList
from analysis.what_if.removed import RemovedNine
from analysis.what_if.study import Study
from analysis.what_if.sweeps import Sweep
from engine import InputError, Position
from engine.rules import CARDS_REMOVED, MIN_PLAYERS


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


def arena(
    bots: Sequence[GivenBot],
    *,
    games: int = 3000,
    seed: int = 0,
    tactical: bool = False,
    removed: int = CARDS_REMOVED,
    start: int | None = None,
    hidden_stacks: bool = False,
) -> pd.DataFrame:
    """A row for each seat's bot: a style, or a function from a position to "take" or "pass"."""
    rules = {"tactical": tactical, "removed": removed, "start": start, "hidden_stacks": hidden_stacks}
    return _results(tournament(bots, games=games, seed=seed, **rules))


def league(
    entrants: Mapping[str, GivenBot] | Iterable[GivenBot],
    *,
    players: int = MIN_PLAYERS,
    games: int = 3000,
    seed: int = 0,
    tactical: bool = False,
    removed: int = CARDS_REMOVED,
    start: int | None = None,
    hidden_stacks: bool = False,
) -> pd.DataFrame:
    """A row for each entrant, best first. All sit in equally many of the games, and equally often in each seat."""
    rules = {"tactical": tactical, "removed": removed, "start": start, "hidden_stacks": hidden_stacks}
    results = league_results(entrants, players=players, games=games, seed=seed, **rules)
    return _results(results).sort_values("win", ascending=False, kind="stable", ignore_index=True)


def _results(results: Results) -> pd.DataFrame:
    found = results.to_dict()
    return pd.DataFrame(found["results"]).assign(games=found["games"], model=found["model"])


def compare(scenarios: Iterable[Position | str | dict[str, Any]], **options: Any) -> pd.DataFrame:
    """A row for each of up to four positions. A scenario may be a dict of `position` and its own options."""
    if isinstance(scenarios, str | dict) or not isinstance(scenarios, Iterable) or not (scenarios := list(scenarios)):
        raise InputError("Give a list of one to four scenarios to compare.")
    first, *others = (Question.of(**options | (s if isinstance(s, dict) else {"position": s})) for s in scenarios)
    return _frame(Comparison(first, tuple(others)))
