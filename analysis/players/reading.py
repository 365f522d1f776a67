"""The population, narrowed by the moves that one player was seen to make."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

import numpy as np

from analysis.kernels.arrays import Structs
from analysis.kernels.logistic import STRONG, read_chance
from analysis.kernels.policy import takes
from analysis.kernels.table import SEATS, table_of
from analysis.kernels.workspace import new_workspace
from analysis.players.belief import Belief
from analysis.players.model import Model, default_model
from analysis.players.reading_text import Rounded, read_reading, write_reading
from analysis.players.self_play import new_tables, play_games
from analysis.players.styles import MIXED, Fixed, Prior, Read, Style, parse_style
from engine import Action, InputError, Position
from engine.errors import quoted

# A named style counts for this many moves: enough to resemble it, and few enough to be corrected.
_MOVES_OF_A_STYLE = 160
_GAMES_OF_A_STYLE = 30


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Reading:
    """One player, as far as their moves show. `style` is where to start: any style, or the text of a reading.

    >>> position = Position.parse("25:9/-:8/-:8/-:8")
    >>> Reading().after(position, "pass").take_chance(position) < Reading().take_chance(position)
    True
    """

    moves: int  # how many were read
    belief: Belief
    _model: Model

    def __init__(self, style: "GivenStyle" = MIXED, *, model: Model | None = None) -> None:
        model = model or (style._model if isinstance(style, Reading) else default_model())
        read = Read.starting_from(parse_style(style))
        vars(self).update(moves=read.moves, _model=model, style=read)
        if read.start:
            vars(self).update(belief=_starting_belief(read.start, model))
            return
        rounded, _, tag = read_reading(read.name)
        prior = model.population.belief(MIXED)
        if rounded.shares[STRONG] and tag != model.population.tag:
            # Weights on another model's judgements mean nothing here; how likely the player is to be strong still does.
            rounded.kinds[-1] = Rounded.of(prior).kinds[STRONG]
        vars(self).update(belief=rounded.belief(prior), _rounded=rounded)

    def after(self, position: Position | str, action: Action | str) -> "Reading":
        """The reading with one more move, made as the mover of `position`. A forced take says nothing."""
        position = _checked(position)
        if str(action).strip().lower() not in position.actions:
            raise InputError(f"{quoted(action)} is not a move here; the mover can {' or '.join(position.actions)}.")
        if Action.PASS not in position.actions:
            return self
        return self.after_all(evenly_shared(position), took=str(action).strip().lower() == Action.TAKE)

    def after_all(self, tables: Structs, *, took: bool | Sequence[bool]) -> "Reading":
        """The reading with a move made at each of some compiled tables."""
        belief = _belief_after(self.belief, tables, np.resize(took, len(tables)).tolist(), self._model)
        return _reading(self.moves + len(tables), belief, self._model)

    def with_shares(self, shares: Sequence[float]) -> "Reading":
        """The reading with these chances of each kind, and all that it has learnt within the kinds."""
        return _reading(self.moves, self.belief._replace(shares=np.array(shares)), self._model)

    def take_chance(self, position: Position | str) -> float:
        """The chance that this player takes, as the mover of `position`."""
        position = _checked(position)
        if Action.PASS not in position.actions:
            return 1.0
        return read_chance(evenly_shared(position)[0], self.mixture[0], self._model.networks, new_workspace())

    @cached_property
    def mixture(self) -> Structs:
        """The belief as the kernels read it. It is rounded as the text is, so both give the same figures."""
        return self._rounded.mixture()

    @cached_property
    def _rounded(self) -> Rounded:
        return Rounded.of(self.belief)

    @cached_property
    def style(self) -> Read:
        return Read(write_reading(self._rounded, self.moves, self._model.population.tag), self.moves)

    def __str__(self) -> str:
        return self.style.name

    def __repr__(self) -> str:
        return f"Reading({self.style.name!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reading) and self.style == other.style

    def __hash__(self) -> int:
        return hash(self.style)


GivenStyle: TypeAlias = str | Reading | Style
GivenStyles: TypeAlias = GivenStyle | Sequence[GivenStyle] | None


@lru_cache(maxsize=256)
def reading_of(style: Style, model: Model) -> Reading:
    return Reading(style, model=model)


def _reading(moves: int, belief: Belief, model: Model) -> Reading:
    reading = object.__new__(Reading)
    vars(reading).update(moves=moves, belief=belief, _model=model)
    return reading


def _belief_after(belief: Belief, tables: Structs, took: Sequence[bool], model: Model) -> Belief:
    for move in zip(*model.evidence(tables), took, strict=True):
        belief = belief.after(*move)
    return belief


def unrounded(reading: Reading) -> list[Any]:
    """A reading as plain lists, from which reading can go on as if it had never stopped. Its text would be rounded."""
    return [reading.moves, *(np.asarray(part).tolist() for part in reading.belief)]


def from_unrounded(parts: list[Any], model: Model) -> Reading:
    moves, *belief = parts
    return _reading(moves, Belief(*map(np.array, belief)), model)


def _checked(position: Position | str) -> Position:
    return position if isinstance(position, Position) else Position.parse(position)


def evenly_shared(position: Position) -> Structs:
    """The compiled table, with the unknown chips shared evenly."""
    table = table_of(position)
    if hidden := position.hidden_seats:
        table["chips"][0, list(hidden)] = position.hidden_chips // len(hidden)
    return table


@lru_cache(maxsize=64)
def _starting_belief(style: Fixed | Prior, model: Model) -> Belief:
    """The belief from which a reading starts. For a fixed style, it comes from watching that play the population."""
    population = model.population
    if isinstance(style, Prior):
        return population.belief(style)
    rng = np.random.default_rng(0)
    belief = population.belief(MIXED)
    habits = rng.choice(population.pool(Rounded.of(belief).mixture()), (_GAMES_OF_A_STYLE, SEATS))
    habits[:, 0] = style.habit
    games = play_games(new_tables(rng, _GAMES_OF_A_STYLE), habits, model.networks, 0)
    tables = rng.permutation(games.moves["table"][games.free & (games.moves["table"]["mover"] == 0)])
    tables = tables[:_MOVES_OF_A_STYLE].copy()
    # Its own games seldom show a patient player the pot that it waits for, so half the cards are given other pots.
    tables["pot"][::2] = rng.integers(tables["card"][::2] + 1)
    space = new_workspace()
    took = [takes(table, habits[0, 0], number, model.networks, space) for number, table in enumerate(tables)]
    return _belief_after(belief, tables, took, model)
