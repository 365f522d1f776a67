"""Tournaments between bots. Every deal is played once from each seat, so the seats' luck cancels."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from analysis.evaluation.playouts import shares_from_every_seat
from analysis.evaluation.tally import Estimate, mean_of
from analysis.kernels.arrays import Floats
from analysis.lineup import MAX_GAMES, GivenBot, Lineup
from analysis.players.model import Model
from analysis.players.pools import players_of
from analysis.players.styles import Style
from analysis.version import model_name
from engine.rules import MAX_SEED, checked_number
from engine.table import Table

_DEALS_A_STEP = 1000


@dataclass(frozen=True)
class Results:
    bots: tuple[str, ...]
    games: int
    shares: tuple[Estimate, ...]
    model: Model

    def to_dict(self) -> dict[str, Any]:
        results = [
            {"bot": name, "win": share.mean, "win_error": share.error}
            for name, share in zip(self.bots, self.shares, strict=True)
        ]
        return {"games": self.games, "model": model_name(self.model), "results": results}


def share_against(player: Style, rivals: Style, opening: Table, model: Model, games: int, seed: int = 0) -> Estimate:
    """A player's share of the wins at a table of such rivals."""
    players = players_of([player, *[rivals] * (opening.players - 1)], model, opening.rules.cards_removed)
    return mean_of(shares_from_every_seat(opening, players, seed, range(games // opening.players))[:, 0])


def _steps(lineup: Lineup, deals: int, seed: int) -> Iterator[Floats]:
    """By [deal, player]: the mean share of the win over the seatings of some more deals."""
    players = lineup.opening.players
    if lineup.is_compiled:
        for first in range(0, deals, _DEALS_A_STEP):
            step = range(first, min(first + _DEALS_A_STEP, deals))
            yield shares_from_every_seat(lineup.opening, lineup.players, seed, step)
        return
    games = lineup.play(deals * players, seed, rotate=True)
    for _ in range(deals):
        yield np.mean([np.roll(game.wins, -game.shifts[0], axis=1) for game in islice(games, players)], axis=0)


def running_results(
    bots: Sequence[GivenBot],
    *,
    games: int,
    seed: int = 0,
    model: Model | None = None,
    **rules: Any,
) -> Iterator[Results]:
    """The results as play goes on. `games` is rounded up to whole deals, and to at least two.

    `rules` are the options of `Rules.of`.
    """
    lineup = Lineup.of(bots, model=model, **rules)
    seated = lineup.names
    deals = max(-(-checked_number(games, "The number of games", 1, MAX_GAMES) // len(seated)), 2)
    played = 0
    totals, squares = np.zeros((2, len(seated)))
    for shares in _steps(lineup, deals, checked_number(seed, "The seed", 0, MAX_SEED)):
        played = played + len(shares)
        totals = totals + shares.sum(0)
        squares = squares + (shares**2).sum(0)
        if played > 1:
            errors = np.sqrt(np.maximum(squares - totals**2 / played, 0) / (played - 1) / played)
            found = tuple(map(Estimate, (totals / played).tolist(), errors.tolist()))
            yield Results(seated, played * len(seated), found, lineup.model)


def tournament(bots: Sequence[GivenBot], **options: Any) -> Results:
    """The last of `running_results`."""
    return deque(running_results(bots, **options), maxlen=1)[0]
