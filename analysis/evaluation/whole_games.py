"""Whole games that keep their last table, and on request every move. A seat may be played from Python.

They are the games of `shares_from_every_seat`: a deal's number and the seed fix its cards, habits and noise.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from analysis.evaluation.simulation import Simulation
from analysis.kernels.arrays import Bools, Floats, Ints, Structs
from analysis.kernels.jit import kernel
from analysis.kernels.outlook import update_outlook
from analysis.kernels.policy import FORMULA, Players, formula_takes, takes_card
from analysis.kernels.table import NO_CARD, TABLE, opening_tables, pass_card, position_of, reveal, take
from analysis.kernels.workspace import Workspace, new_workspace
from engine import Action, Position
from engine.table import Table

DECISION = np.dtype([("table", TABLE), ("game", "i8"), ("took", "?")], align=True)
_NO_ANSWER = -1


class Played(NamedTuple):
    """Some games. In each, the player at place n of the list sits in seat n + shift."""

    games: Ints
    deals: Ints
    shifts: Ints
    ends: Structs  # each one's last table
    decisions: Structs  # empty unless they were recorded

    @property
    def scores(self) -> Ints:
        """By [game, seat]."""
        return (self.ends["penalty"] - self.ends["chips"])[:, : self.ends["players"][0]]

    @property
    def wins(self) -> Floats:
        """By [game, seat]: the share of the win."""
        scores = self.scores.T.copy()  # NumPy is slow along a short last axis
        lowest = scores == scores.min(axis=0)
        return (lowest / lowest.sum(axis=0)).T

    @property
    def places(self) -> Ints:
        """By [game, seat]: the place in the list of the player who sat there."""
        seats = np.arange(self.ends["players"][0])
        return ((seats - seats[:, None]) % len(seats)).take(self.shifts, axis=0)


@kernel
def play_until_asked(
    tables: Structs,
    deals: Structs,
    shifts: Ints,
    players: Players,
    asked: Bools,
    answer: int,
    decisions: Structs,
    space: Workspace,
) -> int:
    """Play the tables on, and return the number of moves. They are written to `decisions`, unless that is empty.

    It stops where a player who has to be `asked` has a choice. The next call brings the `answer`: 1 to take, or 0.
    """
    moves = 0
    stale = True  # whether the outlook is of an earlier card
    for game in range(len(tables)):
        table = tables[game]
        deal = deals[game]
        while table.left or table.card != NO_CARD:
            if table.card == NO_CARD:
                reveal(table, deal.deck[table.left - 1])
                stale = True
            player = table.mover - shifts[game]
            player += table.players * (player < 0)
            habit = players.habits[player, deal.habit[table.mover]]
            if table.chips[table.mover] == 0:
                took = True
            elif asked[player]:
                if answer == _NO_ANSWER:
                    return moves
                took = answer == 1
                answer = _NO_ANSWER
            elif habit.rule == FORMULA:  # which needs no outlook
                took = formula_takes(table, habit)
            else:
                if stale:
                    update_outlook(table, space.outlooks[0])
                    stale = False
                took = takes_card(table, habit, deal.noise_seed, players.networks, space)
            if len(decisions):
                decisions[moves].table = table
                decisions[moves].game = game
                decisions[moves].took = took
            moves += 1
            if took:
                take(table)
            else:
                pass_card(table)
    return moves


@dataclass(frozen=True, eq=False)
class Referee:
    """With `rotate`, each deal is played once from every seat, in consecutive games."""

    opening: Table
    players: Players
    seed: int
    rotate: bool = field(kw_only=True)
    record: bool = field(kw_only=True)

    def play(self, games: range, functions: Mapping[int, Callable[[Position], Action]]) -> Played:
        """`functions` stand in for some players, by place in the list. They are shown a Position, and no deal."""
        opening = self.opening
        numbers = np.arange(games.start, games.stop)
        deal_numbers, shifts = np.divmod(numbers, opening.players if self.rotate else 1)
        first, last = deal_numbers[[0, -1]].tolist()
        root = opening_tables([opening])
        deals = Simulation(root, self.players, self.seed).draw(first, last - first + 1).take(deal_numbers - first)
        tables = root.repeat(len(games))
        most_moves = opening.rules.cards_played * (opening.rules.start * opening.players + 1)
        room = np.empty(len(games) * most_moves * self.record, DECISION)
        asked = np.array([place in functions for place in range(opening.players)])
        space = new_workspace()
        moves = 0
        answer = _NO_ANSWER
        while True:
            moves += play_until_asked(tables, deals, shifts, self.players, asked, answer, room[moves:], space)
            waiting = np.flatnonzero(tables["card"] != NO_CARD)
            if not len(waiting):
                break
            table = tables[waiting[0]]
            function = functions[int(table["mover"] - shifts[waiting[0]]) % opening.players]
            answer = int(function(position_of(table)) is Action.TAKE)
        decisions = room[:moves].copy()
        decisions["game"] += games.start
        return Played(numbers, deal_numbers, shifts, tables, decisions)
