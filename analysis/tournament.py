"""Tournaments between bots. Every deal is played once from each seat, so the seats' luck cancels."""

import random
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from analysis.bots import bot
from analysis.evaluation.playouts import shares_from_every_seat
from analysis.evaluation.tally import Estimate, mean_of
from analysis.kernels.arrays import Floats
from analysis.players.model import Model, default_model
from analysis.players.pools import players_of
from analysis.players.reading import GivenStyle
from analysis.players.styles import ADVISOR, Advisor, Style, parse_bot
from analysis.question import MAX_SEED, checked_choice
from analysis.version import model_name
from engine import Action
from engine.game import Player, play, shuffled_deck
from engine.rules import Rules, checked_number
from engine.scoring import win_shares
from engine.table import Table

MAX_GAMES = 10_000_000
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


def refereed_shares(table: Table, players: Sequence[Player], deck: Sequence[int]) -> Floats:
    """Each player's mean share of the win over the seatings of one deal, under the readable rules."""
    shares = []
    for shift in range(len(players)):
        end = deque(play(table, deck, [*players[-shift:], *players[:-shift]]), maxlen=1)[0]
        shares.append(np.roll(win_shares([seat.score for seat in end.seats]), -shift))
    return np.asarray(np.mean(shares, axis=0))


def _steps(
    bots: Sequence[Style | Advisor | Player], table: Table, deals: int, seed: int, model: Model
) -> Iterator[Floats]:
    names = [each for each in bots if isinstance(each, Style)]
    if len(names) == len(bots):
        for first in range(0, deals, _DEALS_A_STEP):
            step = range(first, min(first + _DEALS_A_STEP, deals))
            yield shares_from_every_seat(table, players_of(names, model, table.rules.cards_removed), seed, step)
        return
    rng = random.Random(seed)
    for _ in range(deals):
        players = [
            bot(each, None if each == ADVISOR else rng.getrandbits(62), model=model).choose
            if not callable(each)
            else _checked_player(each)
            for each in bots
        ]
        yield refereed_shares(table, players, shuffled_deck(rng, table.rules))[None]


def _checked_player(function: Player) -> Player:
    meaning = f"a move, which {_name_of(function)} has to give"
    return lambda position: checked_choice(function(position), Action, meaning)


def _name_of(player: object) -> str:
    return getattr(player, "__name__", type(player).__name__) if callable(player) else str(player)


def running_results(
    bots: Sequence[GivenStyle | Advisor | Player],
    *,
    games: int,
    seed: int = 0,
    model: Model | None = None,
    **rules: Any,
) -> Iterator[Results]:
    """The results as play goes on. `games` is rounded up to whole deals, and to at least two.

    `rules` are the options of `Rules.of`.
    """
    model = model or default_model()
    seated = [each if callable(each) else parse_bot(each) for each in bots]
    table = Table.new(len(seated), Rules.of(len(seated), **rules))
    deals = max(-(-checked_number(games, "The number of games", 1, MAX_GAMES) // len(seated)), 2)
    played = 0
    totals, squares = np.zeros((2, len(seated)))
    for shares in _steps(seated, table, deals, checked_number(seed, "The seed", 0, MAX_SEED), model):
        played = played + len(shares)
        totals = totals + shares.sum(0)
        squares = squares + (shares**2).sum(0)
        if played > 1:
            errors = np.sqrt(np.maximum(squares - totals**2 / played, 0) / (played - 1) / played)
            found = tuple(map(Estimate, (totals / played).tolist(), errors.tolist()))
            yield Results(tuple(map(_name_of, seated)), played * len(seated), found, model)


def tournament(bots: Sequence[GivenStyle | Advisor | Player], **options: Any) -> Results:
    """The last of `running_results`."""
    return deque(running_results(bots, **options), maxlen=1)[0]
