"""Runs the rollout kernels for one table."""

from dataclasses import dataclass
from functools import cached_property, reduce
from operator import add

import numpy as np

from analysis.evaluation.tally import Tally
from analysis.evaluation.workers import thread_count, workers
from analysis.kernels.deals import DEAL, OUTCOME, draw_deals, match_habits
from analysis.kernels.features import POLICY_INPUTS
from analysis.kernels.formulas import WAITS_SHAPE, play_formulas
from analysis.kernels.jit import Array
from analysis.kernels.outlook import OUTLOOK
from analysis.kernels.policy import FORMULA, HABIT, NETWORK
from analysis.kernels.rollouts import LANES, play_deals
from analysis.kernels.table import SEATS, TABLE, table_of
from analysis.players import styles
from analysis.players.hidden_chips import split_chances
from analysis.players.model import current_model
from analysis.players.population import HABIT_DRAWS, weighted_pool
from analysis.players.reading_rivals import kind_chances
from engine import Position

# The most deals in one piece of work, which is then some hundredths of a second.
_PIECE = 1024
_FORMULA_PIECE = 16384
_SMALLEST_PIECE = 32


def lane_space() -> tuple[Array, ...]:
    """The working space of `play_deals`."""
    games = np.zeros(LANES, TABLE), np.zeros(LANES, OUTLOOK), np.zeros((LANES, SEATS), HABIT)
    return (
        *games,
        np.zeros((LANES, POLICY_INPUTS), np.float32),
        np.zeros(LANES, np.float32),
        np.zeros(LANES, np.int64),
    )


@dataclass(frozen=True, eq=False)
class Simulation:
    """Deal number n of a simulation is always the same game, whoever asks for it and in what company."""

    table: Array
    pools: Array
    networks: Array
    seed: int
    actions: int = 1
    hidden_seats: tuple[int, ...] = ()
    hidden_chips: int = 0
    split_odds: Array = None
    habit_draws: int = 1

    @staticmethod
    def of(position: Position, seat_styles: tuple[str, ...], seed: int) -> "Simulation":
        model = current_model()
        odds = split_chances(position, model.stacks).cumsum(axis=-1) if position.hidden_seats else None
        hidden = position.hidden_seats, position.hidden_chips, odds
        pools = styles.pools(seat_styles)
        actions = len(position.actions)
        draws = 1
        if styles.MIXED in seat_styles[1:]:
            pools = pools.copy()
            draws = HABIT_DRAWS
            for seat, chances in enumerate(kind_chances(position, model.kinds)):
                if seat and seat_styles[seat] == styles.MIXED:
                    pools[seat] = weighted_pool(chances)
        return Simulation(table_of(position), pools, model.networks, seed, actions, *hidden, draws)

    @property
    def piece(self) -> int:
        return _PIECE if (self.pools["kind"] == NETWORK).any() else _FORMULA_PIECE

    @cached_property
    def formulas(self) -> Array | None:
        """Each seat's formula, if every seat always follows the same one."""
        firsts = self.pools[:, :1]
        return firsts[:, 0].copy() if (firsts["kind"] == FORMULA).all() and (self.pools == firsts).all() else None

    def draw(self, first: int, count: int) -> Array:
        deals = np.zeros(count, DEAL)
        odds = np.zeros((0, 0, 0)) if self.split_odds is None else self.split_odds
        hidden = np.array(self.hidden_seats, np.int64), self.hidden_chips, odds
        draw_deals(self.table[0], self.pools.shape[1], *hidden, self.seed, first, deals)
        if self.habit_draws > 1:
            space = np.zeros(1, TABLE), np.zeros(1, HABIT), np.zeros(1, OUTLOOK)[0], np.zeros(POLICY_INPUTS, np.float32)
            match_habits(self.table[0], self.pools, self.habit_draws, self.networks, deals, *space)
        return deals

    def blank_outcomes(self, deals: Array) -> Array:
        return np.zeros((self.actions, len(deals)), OUTCOME)

    def play(self, deals: Array) -> Array:
        """Outcomes by [action, deal]."""
        outcomes = self.blank_outcomes(deals)
        if self.formulas is None:
            play_deals(self.table[0], self.pools, self.networks, deals, outcomes, *lane_space())
        else:
            space = np.zeros(LANES, TABLE), np.zeros(WAITS_SHAPE, np.int8)
            play_formulas(self.table[0], self.formulas, deals, outcomes, *space)
        return outcomes

    def tally(self, first: int, count: int) -> Tally:
        """Play `count` deals from number `first`, on all cores."""
        size = min(max(-(-count // thread_count()), _SMALLEST_PIECE), self.piece)

        def tally_piece(start: int) -> Tally:
            deals = self.draw(start, min(size, first + count - start))
            return Tally.of(int(self.table["players"][0]), deals, self.play(deals))

        return reduce(add, workers().map(tally_piece, range(first, first + count, size)))
