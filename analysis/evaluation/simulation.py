"""Runs the rollout kernels for one table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from analysis.evaluation.workers import thread_count, workers
from analysis.kernels.arrays import Int8s, Ints, Structs
from analysis.kernels.deals import DEAL, OUTCOME, HiddenStacks, draw_deals
from analysis.kernels.formulas import WAITS_SHAPE, fill_waits, play_formulas
from analysis.kernels.policy import FORMULA, Players
from analysis.kernels.rollouts import OWN_STYLE, play_deals, send_round
from analysis.kernels.table import table_of
from analysis.kernels.workspace import new_workspace
from analysis.players import styles
from analysis.players.hidden_chips import split_chances
from analysis.players.model import Model
from engine import Position

# The most deals in one piece of work, which is then some hundredths of a second.
_PIECE = 1024
_FORMULA_PIECE = 16384
_SMALLEST_PIECE = 32
_NONE_HIDDEN = HiddenStacks(np.zeros(0, np.int64), 0, np.zeros((0, 0, 0)))

_Result = TypeVar("_Result")


@dataclass(frozen=True, eq=False)
class Simulation:
    """Deal number n of a simulation is always the same game, whoever asks for it and in what company."""

    table: Structs  # of one
    players: Players  # with a pool of habits for each seat
    seed: int
    hidden: HiddenStacks = _NONE_HIDDEN

    @staticmethod
    def of(position: Position, seat_styles: tuple[str, ...], seed: int, model: Model, mover: int = 0) -> "Simulation":
        """With a `mover`, the card lies before that seat, and the game is still seen from seat 0."""
        hidden = _NONE_HIDDEN
        if position.hidden_seats:
            chances = split_chances(position, model.stacks, styles.hastes(seat_styles, model))
            hidden = HiddenStacks(np.array(position.hidden_seats), position.hidden_chips, chances.cumsum(axis=-1))
        players = styles.players_of(styles.with_visible_passes(position, seat_styles, model, mover), model)
        table = table_of(position)
        table["mover"] = mover
        return Simulation(table, players, seed, hidden)

    @property
    def piece(self) -> int:
        return _PIECE if self.waits is None else _FORMULA_PIECE

    @cached_property
    def waits(self) -> Int8s | None:
        """The table for `play_formulas`, if every seat always follows one formula."""
        habits = self.players.habits
        if not ((habits["rule"] == FORMULA).all() and (habits == habits[:, :1]).all()):
            return None
        waits = np.zeros(WAITS_SHAPE, np.int8)
        fill_waits(habits[:, 0].copy(), waits)
        return waits

    def draw(self, first: int, count: int) -> Structs:
        deals = np.zeros(count, DEAL)
        draw_deals(self.table[0], self.players.habits.shape[1], self.hidden, self.seed, first, deals)
        return deals

    def pots(self, deals: Structs, plans: Sequence[int | None]) -> Ints:
        """By [plan, deal]: the chips on the card when it is taken. A plan is laps, or None to pass and play on."""
        pots = np.full((len(plans), len(deals)), self.table["pot"][0], np.int64)
        for row, laps in zip(pots, plans, strict=True):
            if laps != 0:
                send_round(self.table[0], self.players, deals, laps or OWN_STYLE, row, new_workspace())
        return pots

    def play(self, deals: Structs, pots: Ints) -> Structs:
        """The outcome for each of `pots`."""
        outcomes = np.zeros(pots.shape, OUTCOME)
        if self.waits is None:
            play_deals(self.table[0], self.players, deals, pots, outcomes, new_workspace())
        else:
            play_formulas(self.table[0], self.waits, deals, pots, outcomes, new_workspace())
        return outcomes

    def in_pieces(
        self, job: Callable[[Structs], _Result], first: int, count: int, *, games: int = 2
    ) -> Iterator[_Result]:
        """Do a job on `count` deals from number `first`, on all cores. It plays about so many `games` a deal."""
        pieces = thread_count() * -(-count * games // (2 * self.piece * thread_count()))
        size = max(-(-count // pieces), _SMALLEST_PIECE)
        starts = range(first, first + count, size)
        return workers().map(lambda start: job(self.draw(start, min(size, first + count - start))), starts)
