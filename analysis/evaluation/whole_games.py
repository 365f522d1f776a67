"""Whole games that keep their last table, and on request every move. A seat may be played from Python.

A deal's number and the seed fix its cards, habits and noise.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from analysis.evaluation.simulation import Simulation
from analysis.evaluation.workers import in_parallel, thread_count
from analysis.kernels.arrays import Floats, Ints, Structs
from analysis.kernels.habits import Players
from analysis.kernels.table import NO_CARD, opening_tables, position_of
from analysis.kernels.whole_games import DECISION, NO_ANSWER, play_until_asked
from analysis.kernels.workspace import new_workspace
from analysis.players.self_play import win_shares_in
from engine import Action, Position
from engine.table import Table

# The most games in one piece of work, which is then under a tenth of a second.
_PIECE = 4096
_RECORDED_PIECE = 64


class Played(NamedTuple):
    """Some games. In each, the player at place n of the list sits in seat n + shift."""

    games: Ints
    deals: Ints
    shifts: Ints
    ends: Structs  # each one's last table
    decisions: Structs  # empty unless they were recorded

    @property
    def scores(self) -> Ints:
        """The final scores, by [game, seat]."""
        return (self.ends["penalty"] - self.ends["chips"])[:, : self.ends["players"][0]]

    @property
    def wins(self) -> Floats:
        """By [game, seat]: the share of the win."""
        return win_shares_in(self.ends)[:, : self.ends["players"][0]]

    @property
    def places(self) -> Ints:
        """By [game, seat]: the place in the list of the player who sat there."""
        seats = np.arange(self.ends["players"][0])
        return ((seats - seats[:, None]) % len(seats)).take(self.shifts, axis=0)

    @property
    def wins_by_place(self) -> Floats:
        """By [game, place in the list of players]: the share of the win."""
        seats = np.arange(self.ends["players"][0])
        return np.take_along_axis(self.wins, (seats + self.shifts[:, None]) % len(seats), axis=1)


@dataclass(frozen=True, eq=False)
class Referee:
    """Plays whole games from one opening. With `rotate`, each deal is played from every seat in consecutive games."""

    opening: Table
    players: Players
    seed: int
    rotate: bool = field(kw_only=True)
    record: bool = field(default=False, kw_only=True)
    hides_stacks: bool = field(default=False, kw_only=True)

    def in_pieces(self, games: range) -> Iterator[Played]:
        """Games between styles alone, played on all cores, in order. A piece never splits a deal."""
        seats = self.opening.players
        size = min(_RECORDED_PIECE if self.record else _PIECE, -(-len(games) // thread_count()))
        size += -size % seats
        pieces = [games[first : first + size] for first in range(0, len(games), size)]
        ahead = 4 * thread_count()  # so that games do not pile up before a slow reader
        for first in range(0, len(pieces), ahead):
            yield from in_parallel(lambda piece: self.play(piece, {}), pieces[first : first + ahead])

    def play(self, games: range, functions: Mapping[int, Callable[[Position], Action]]) -> Played:
        """Play some games. `functions` play for some players, by place in the list, and are shown a Position alone."""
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
            moves += play_until_asked(
                tables, deals, shifts, self.players, asked, answer, self.hides_stacks, room[moves:], space
            )
            waiting = np.flatnonzero(tables["card"] != NO_CARD)
            if not len(waiting):
                break
            table = tables[waiting[0]]
            function = functions[int(table["mover"] - shifts[waiting[0]]) % opening.players]
            position = position_of(table)
            seen = Table.of(position).seen_by(0).position() if self.hides_stacks else position
            answer = int(function(seen) is Action.TAKE)
        decisions = room[:moves].copy()
        decisions["game"] += games.start
        return Played(numbers, deal_numbers, shifts, tables, decisions)


def shares_from_every_seat(opening: Table, players: Players, seed: int, deals: range) -> Floats:
    """By [deal, player]: the mean share of the win when each deal is played once from every seat."""
    seats = opening.players
    pieces = Referee(opening, players, seed, rotate=True).in_pieces(range(deals.start * seats, deals.stop * seats))
    return np.concatenate([each.wins_by_place for each in pieces]).reshape(-1, seats, seats).mean(axis=1)
