"""Runs the rollout kernels for one table. It is private to this folder; others ask `playouts`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeVar

import numpy as np

from analysis.evaluation.workers import in_parallel, thread_count
from analysis.kernels.arrays import Floats, Int8s, Ints, Structs
from analysis.kernels.deals import DEAL, NONE_HIDDEN, OUTCOME, HiddenStacks, draw_deals
from analysis.kernels.formulas import WAITS_SHAPE, fill_waits, play_formulas
from analysis.kernels.habits import FORMULA, Players
from analysis.kernels.rollouts import OWN_STYLE, play_deals, send_round
from analysis.kernels.table import NO_CARD, points_behind, spread_of, table_of
from analysis.kernels.workspace import new_workspace
from analysis.players.face_down import deal_face_down, holders_of
from analysis.players.hidden_chips import split_chances
from analysis.players.model import Model
from analysis.players.pools import NONE_READ, ReadRivals, players_of, take_rates, with_visible_passes
from analysis.players.styles import Style
from engine import Position
from engine.rules import Rules
from engine.table import Table

# The most deals in one piece of work, which is then some hundredths of a second.
_PIECE = 1024
_FORMULA_PIECE = 16384
_SMALLEST_PIECE = 32
_LATER_ROUNDS = 2100  # games, from which a match's rounds to come are estimated

_Result = TypeVar("_Result")
_MATCHES = 6000
_THIS_ROUND = 0.6  # of a whole round's luck is still to come at a typical decision
_ANCHOR = 5.0  # the normal approximation counts for so many matches, which settles a seat that never wins
_STEPS = 8


@dataclass(frozen=True, eq=False)
class Simulation:
    """Deals from one table. Deal number n is always the same game, whoever asks for it and in whatever batch."""

    table: Structs  # of one
    players: Players  # with a pool of habits for each seat
    seed: int
    hidden: HiddenStacks = NONE_HIDDEN
    holders: Sequence[int] = ()  # of the face-down cards
    rivals: ReadRivals = NONE_READ

    @staticmethod
    def of(
        position: Position, styles: tuple[Style, ...], seed: int, model: Model, *, mover: int = 0, read: bool = True
    ) -> "Simulation":
        """The simulation of a position.

        With a `mover`, the card lies before that seat. Rivals are `read` from the passes on the card.
        """
        hidden = NONE_HIDDEN
        if position.hidden_seats:
            chances = split_chances(position, model.stacks, take_rates(styles, model))
            hidden = HiddenStacks(np.array(position.hidden_seats), position.hidden_chips, chances.cumsum(axis=-1))
        seated = with_visible_passes(position, styles, model, mover) if read else styles
        table = table_in_match(position, styles, model)
        table["mover"] = mover
        rivals = ReadRivals.of(styles, seated, model)
        players = players_of(seated, model, position.cards_removed, rivals)
        return Simulation(table, players, seed, hidden, holders_of(position), rivals)

    @staticmethod
    def at(table: Table, me: int, styles: tuple[Style, ...], seed: int, model: Model) -> "Simulation":
        """The simulation of any table that is not over, with `me` as seat 0. `styles` are by the table's seats."""
        position = table.position_from(me)
        simulation = Simulation.of(
            position, styles[me:] + styles[:me], seed, model, mover=(table.turn - me) % table.players
        )
        if table.card is None:  # so the card that stood in goes back
            simulation.table["card"] = NO_CARD
            simulation.table["unseen"] |= 1 << position.card
            simulation.table["left"] += 1
        return simulation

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
        table = self.table
        if self.holders:  # which takes a shuffle of all the unseen cards
            table = table.copy()
            table["left"] = int(table["unseen"][0]).bit_count()
        draw_deals(table[0], self.players.habits.shape[1], self.hidden, self.seed, first, deals)
        self.rivals.seat(deals["habit"])
        if self.holders:
            deal_face_down(self.table[0], self.holders, self.seed, first, deals)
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
        return in_parallel(lambda start: job(self.draw(start, min(size, first + count - start))), starts)


@lru_cache(maxsize=64)
def _typical_scores(rules: Rules, styles: tuple[Style, ...], model: Model) -> Floats:
    """By [game, seat]: the scores of single games, which the seats take turns to start."""
    players = len(styles)
    games = []
    for turn in range(players):
        simulation = Simulation.at(Table.new(players, rules, turn=turn), 0, styles, turn, model)
        deals = simulation.draw(0, _LATER_ROUNDS // players)
        games.append(simulation.play(deals, simulation.pots(deals, [0]))[0])
    return np.concatenate(games)["scores"][:, :players].astype(float)


def table_in_match(position: Position, styles: tuple[Style, ...], model: Model) -> Structs:
    """The compiled table, with a match's rounds to come as points for each seat and a spread."""
    table = table_of(position)
    if position.rounds:
        totals = np.array(points_behind(position.totals or [0] * position.players))
        points, spread = rounds_to_come(totals, position.rounds, _typical_scores(position.rules, styles, model))
        table["penalty"][0, : position.players] += points_behind(points.tolist()) - totals
        table["spread"] = spread
    return table


def rounds_to_come(totals: Ints, rounds: int, scores: Floats) -> tuple[Floats, float]:
    """A match's later rounds, as points for each seat and a spread, to add to this round's scores in a softmax.

    They are fitted, by Newton's method, to the winners of matches summed from `scores`, which are by [game, seat].
    """
    players = len(totals)
    drawn = scores[np.random.default_rng(0).integers(len(scores), size=(rounds + 1, _MATCHES))]
    now = _THIS_ROUND * (drawn[0] - scores.mean(axis=0))
    won = np.eye(players)[(totals + now + drawn[1:].sum(axis=0)).argmin(axis=1)]

    leads = scores[:, :, None] - scores[:, None, :]
    spread = spread_of(rounds * max(leads.var(axis=0).sum() / (players * (players - 1)), 1))
    start = np.append((totals + rounds * scores.mean(axis=0)) / spread, 1)
    # By [match, seat, parameter]. The parameters are each seat's points, and the weight of this round, in spreads.
    inputs = -np.concatenate([np.broadcast_to(np.eye(players), (*now.shape, players)), now[..., None] / spread], -1)
    fitted = start.copy()
    for _ in range(_STEPS):
        logits = inputs @ fitted
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        centred = (inputs - (chances[..., None] * inputs).sum(axis=1, keepdims=True)).reshape(-1, players + 1)
        curvature = centred.T @ (chances.reshape(-1, 1) * centred) + _ANCHOR * np.eye(players + 1)
        fitted += np.linalg.solve(curvature, won.ravel() @ centred - _ANCHOR * (fitted - start))
    spread = round(spread / fitted[-1], 2)
    return fitted[:-1] * spread, spread
