"""Matches between bots. Every deal is played once from each seat, so the seats' luck cancels."""

import random
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from analysis.bots import ADVISOR, bot, checked_bot
from analysis.evaluation.simulation import Simulation
from analysis.evaluation.tally import Estimate
from analysis.evaluation.workers import workers
from analysis.kernels.arrays import Array
from analysis.kernels.table import opening_tables
from analysis.players import styles
from analysis.players.model import current_model
from analysis.question import MAX_SEED, checked_number
from engine.game import Player, play, shuffled_deck
from engine.scoring import win_shares
from engine.table import Table

MAX_GAMES = 10_000_000
_DEALS_A_STEP = 1000


@dataclass(frozen=True)
class Standings:
    bots: tuple[str, ...]
    games: int
    shares: tuple[Estimate, ...]

    def to_dict(self) -> dict[str, Any]:
        results = [
            {"bot": name, "win": share.mean, "win_error": share.error}
            for name, share in zip(self.bots, self.shares, strict=True)
        ]
        return {"games": self.games, "model": styles.model_name(), "results": results}


def compiled_shares(table: Table, pools: Array, networks: Array, seed: int, deals: range) -> Array:
    """[deal, bot]: the mean share of the win over the seatings, for bots given as pools of habits."""

    def seated(shift: int) -> Array:
        simulation = Simulation(opening_tables([table]), np.roll(pools, shift, axis=0), networks, seed)
        wins = simulation.play(simulation.draw(deals.start, len(deals)))["wins"][0, :, : len(pools)]
        return np.roll(wins, -shift, axis=1)

    return np.mean(list(workers().map(seated, range(len(pools)))), axis=0, dtype=float)


def refereed_shares(table: Table, players: Sequence[Player], deck: Sequence[int]) -> Array:
    """The same for one deal and any players, under the readable rules."""
    shares = []
    for shift in range(len(players)):
        end = deque(play(table, deck, [*players[-shift:], *players[:-shift]]), maxlen=1)[0]
        shares.append(np.roll(win_shares([seat.score for seat in end.seats]), -shift))
    return np.mean(shares, axis=0)


def _steps(bots: tuple[str, ...], table: Table, deals: int, seed: int) -> Iterator[Array]:
    if ADVISOR in bots:
        rng = random.Random(seed)
        for _ in range(deals):
            players = [bot(name, None if name == ADVISOR else rng.getrandbits(62)).choose for name in bots]
            yield refereed_shares(table, players, shuffled_deck(rng, table.removed))[None]
    else:
        for first in range(0, deals, _DEALS_A_STEP):
            step = range(first, min(first + _DEALS_A_STEP, deals))
            yield compiled_shares(table, styles.pools(bots), current_model().networks, seed, step)


def matches(bots: Sequence[str], *, games: int, seed: int = 0, tactical: bool = False) -> Iterator[Standings]:
    """The standings as the match goes on. `games` is rounded up to whole deals, and to at least two."""
    names = tuple(map(checked_bot, bots))
    table = Table.standard(len(names), tactical=tactical)
    deals = max(-(-checked_number(games, "The number of games", 1, MAX_GAMES) // len(names)), 2)
    played = 0
    totals = np.zeros(len(names))
    squares = np.zeros(len(names))
    for shares in _steps(names, table, deals, checked_number(seed, "The seed", 0, MAX_SEED)):
        played = played + len(shares)
        totals = totals + shares.sum(0)
        squares = squares + (shares**2).sum(0)
        if played > 1:
            errors = np.sqrt(np.maximum(squares - totals**2 / played, 0) / (played - 1) / played)
            yield Standings(
                names, played * len(names), tuple(map(Estimate, (totals / played).tolist(), errors.tolist()))
            )


def match(bots: Sequence[str], *, games: int, seed: int = 0, tactical: bool = False) -> Standings:
    return deque(matches(bots, games=games, seed=seed, tactical=tactical), maxlen=1)[0]
