"""Players that choose a move for any position."""

import random
from dataclasses import replace
from typing import Protocol

from analysis.advice.advising import answer
from analysis.advice.question import Question
from analysis.kernels.policy import takes
from analysis.kernels.workspace import new_workspace
from analysis.players.hidden_chips import guessed_table
from analysis.players.model import Model, default_model
from analysis.players.pools import pool
from analysis.players.population import POOL_SIZE
from analysis.players.reading import GivenStyle
from analysis.players.styles import (
    EXPERT,
    EXPERTS,
    MIXED,
    PLANNER,
    PRIORS,
    RANDOM,
    Advisor,
    Prior,
    Style,
    at_table,
    expert_among,
    parse_bot,
)
from analysis.players.table_reading import TableReading
from engine import Action, InputError, Position
from engine.errors import quoted
from engine.missed_moves import is_later, moves_between
from engine.rules import MAX_SEED, checked_number
from engine.table import Table


class Bot(Protocol):
    def choose(self, position: Position) -> Action: ...


class _Advisor:
    """Follows the advice. It is shown only its own turns, and reads its rivals from what changed between them."""

    def __init__(self, seed: int, rivals: Prior, model: Model) -> None:
        self._seed = seed
        self._rivals = rivals
        self._model = model
        self._last: tuple[Position, Action, TableReading] | None = None

    def choose(self, position: Position) -> Action:
        rivals = self._read_until(position)
        action = Action.TAKE
        if Action.PASS in position.actions:
            question = Question.at(Table.of(position), rivals, seed=self._seed)
            if not any(reading.moves for reading in rivals.readings):
                question = replace(question, styles=rivals.given)  # with nothing read, it is plain `advise`
            action = answer(question).best
        self._last = (position, action, rivals)
        return action

    def _read_until(self, position: Position) -> TableReading:
        if self._last and self._last[0] == position:
            return self._last[2]
        if not (self._last and is_later(self._last[0], position)):
            return TableReading.of([PLANNER, *[self._rivals] * (position.players - 1)], self._model)
        earlier, action, rivals = self._last
        for table, move in moves_between(earlier, action, position) or []:
            rivals = rivals.after(table, move)
        return rivals


class _StyleBot:
    def __init__(self, style: Style, seed: int | None, model: Model) -> None:
        self._rng = random.Random(0 if seed is None and style in EXPERTS else seed)
        self._model = model
        self._style = style
        self._place = self._rng.randrange(POOL_SIZE)
        self._noise_seed = self._rng.getrandbits(62)

    def choose(self, position: Position) -> Action:
        table = guessed_table(position, self._model.stacks)
        # Asked the same thing twice, only a coin may answer differently.
        noise_seed = self._rng.getrandbits(62) if self._style == RANDOM else self._noise_seed ^ int(table["unseen"][0])
        networks = self._model.networks_for(position.cards_removed)
        habit = pool(at_table(self._style, position.players), self._model)[self._place]
        taking = takes(table[0], habit, noise_seed, networks, new_workspace())
        return Action.TAKE if taking else Action.PASS


def bot(
    name: GivenStyle | Advisor, seed: int | None = None, *, rivals: str | Prior = MIXED, model: Model | None = None
) -> Bot:
    """A player of any style, or `advisor`. Without a seed, `random` and `mixed` bots differ each time.

    `rivals` tells `expert` or `advisor` what kind of table it faces: `newcomer`, `mixed` or `experienced`.

    >>> bot("threshold-8").choose(Position.parse("9:1/-:11/-:11/-:10")).value
    'take'
    """
    style = parse_bot(name)
    seed = None if seed is None else checked_number(seed, "The seed", 0, MAX_SEED)
    model = model or default_model()
    table = PRIORS.get(str(rivals).strip().lower())
    if table is None:
        raise InputError(f"{quoted(rivals)} is not a kind of table. The kinds are {', '.join(PRIORS)}.")
    if isinstance(style, Advisor):
        return _Advisor(seed or 0, table, model)
    if style != EXPERT and table != MIXED:
        raise InputError(
            f"Only expert and advisor can be told of their rivals; {quoted(name)} plays alike at any table."
        )
    return _StyleBot(expert_among(table) if style == EXPERT else style, seed, model)
