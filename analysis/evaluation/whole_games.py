"""Whole games that keep their last table, and on request every move. A seat may be played from Python.

They are the games of `shares_from_every_seat`: a deal's number and the seed fix its cards, habits and noise.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from analysis.evaluation.simulation import Simulation
from analysis.kernels.arrays import Floats, Ints, Structs
from analysis.kernels.habits import Players
from analysis.kernels.table import NO_CARD, opening_tables, position_of
from analysis.kernels.whole_games import DECISION, NO_ANSWER, play_until_asked
from analysis.kernels.workspace import new_workspace
from engine import Action, Position
from engine.table import Table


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
        answer = NO_ANSWER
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
