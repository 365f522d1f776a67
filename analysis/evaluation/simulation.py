"""Runs the rollout kernels for one table."""

from dataclasses import dataclass
from functools import cached_property, reduce
from operator import add

import numpy as np

from analysis.evaluation.tally import Tally
from analysis.evaluation.workers import thread_count, workers
from analysis.kernels.arrays import Array, Structs
from analysis.kernels.deals import DEAL, OUTCOME, HiddenStacks, draw_deals, match_habits
from analysis.kernels.formulas import WAITS_SHAPE, fill_waits, play_formulas
from analysis.kernels.policy import FORMULA, HABIT, NETWORK, Players
from analysis.kernels.rollouts import OWN_STYLE, play_deals, send_round
from analysis.kernels.table import table_of
from analysis.kernels.workspace import new_workspace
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

    def draw(self, first: int, count: int) -> Structs:
        deals = np.zeros(count, DEAL)
        odds = np.zeros((0, 0, 0)) if self.split_odds is None else self.split_odds
        hidden = HiddenStacks(np.array(self.hidden_seats, np.int64), self.hidden_chips, odds)
        draw_deals(self.table[0], self.pools.shape[1], hidden, self.seed, first, deals)
        if self.habit_draws > 1:
            players = Players(self.pools, self.networks)
            match_habits(self.table[0], players, self.habit_draws, deals, new_workspace(), np.zeros(1, HABIT))
        return deals

    def blank_outcomes(self, deals: Array) -> Array:
        return np.zeros((self.actions, len(deals)), OUTCOME)

    def play(self, deals: Structs) -> Structs:
        """Outcomes by [action, deal]."""
        outcomes = self.blank_outcomes(deals)
        players = Players(self.pools, self.networks)
        space = new_workspace()
        pots = np.full(outcomes.shape, self.table["pot"][0], np.int64)
        if self.actions > 1:
            send_round(self.table[0], players, deals, OWN_STYLE, pots[1], space)
        if self.formulas is None:
            play_deals(self.table[0], players, deals, pots, outcomes, space)
        else:
            waits = np.zeros(WAITS_SHAPE, np.int8)
            fill_waits(self.formulas, waits)
            play_formulas(self.table[0], waits, deals, pots, outcomes, space)
        return outcomes

    def tally(self, first: int, count: int) -> Tally:
        """Play `count` deals from number `first`, on all cores."""
        size = min(max(-(-count // thread_count()), _SMALLEST_PIECE), self.piece)

        def tally_piece(start: int) -> Tally:
            deals = self.draw(start, min(size, first + count - start))
            return Tally.of(int(self.table["players"][0]), deals, self.play(deals))

        return reduce(add, workers().map(tally_piece, range(first, first + count, size)))
