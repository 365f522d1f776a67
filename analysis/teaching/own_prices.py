"""The price guide that a player has been following, whether they knew it or not."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from analysis.bots import bot
from analysis.players.strategy import HIGHEST, PRICE_CELLS, Strategy, cell_of
from analysis.teaching.price_guide import LINES, guide_of
from engine import Action, InputError
from engine.record import Record

_MOST_LAPS = 6


class OwnPrices(NamedTuple):
    strategy: Strategy
    decisions: int
    agreeing: int  # of those, the ones that the strategy makes too


def own_prices(games: Iterable[tuple[Record, int]], guide: Strategy) -> OwnPrices:
    """The numbers that agree with most of a seat's decisions in each game. Where those leave a choice, the guide's."""
    moves = [
        (move.table.position(), move.action is Action.TAKE)
        for record, seat in games
        for move in record.moves
        if move.table.turn == seat and move.table.mover.chips
    ]
    if not moves:
        raise InputError("There are no decisions of yours to go by yet. Play or follow a game first.")
    cells, pots, took = np.array([(cell_of(position), position.pot, took) for position, took in moves]).T
    lone = cells < PRICE_CELLS
    joining = [move for move, is_lone in zip(moves, lone, strict=True) if not is_lone]

    def on_lone_cards(strategy: Strategy) -> int:
        return int(((pots >= np.take(strategy.cells, cells)) == took)[lone].sum())

    def on_joining_cards(strategy: Strategy) -> int:
        player = bot(strategy)
        return sum((player.choose(position) is Action.TAKE) == took for position, took in joining)

    numbers = []
    for line in LINES:
        agreeing, highest = (on_lone_cards, HIGHEST) if line.rows else (on_joining_cards, _MOST_LAPS)
        nearest_first = np.argsort(np.abs(np.arange(highest + 1) - line.nearest(guide)), kind="stable").tolist()
        numbers.append(nearest_first[np.argmax([agreeing(line.put(guide, number)) for number in nearest_first])])
    strategy = guide_of(numbers)
    return OwnPrices(strategy, len(moves), on_lone_cards(strategy) + on_joining_cards(strategy))
