"""Tournaments and leagues between bots. Every deal is played once from each seat, so the seats' luck cancels."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from boltons.iterutils import chunked_iter

from analysis.evaluation.tally import Estimate, mean_of
from analysis.evaluation.whole_games import shares_from_every_seat
from analysis.kernels.arrays import Floats
from analysis.play.lineup import MAX_GAMES, Entrant, Function, GivenBot, Lineup, checked_bot, told_apart
from analysis.players.model import Model
from analysis.players.pools import players_of
from analysis.players.styles import Style
from analysis.players.version import model_name
from engine import InputError
from engine.rules import MAX_PLAYERS, MAX_SEED, MIN_PLAYERS, checked_number
from engine.table import Table

MAX_ENTRANTS = 1000
_MOST_CYCLES = 500  # of a league; more games make longer stays at each table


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


def _by_deal(lineup: Lineup, deals: range, seed: int) -> Iterator[Floats]:
    """By [deal, player]: the mean share of the win over the seatings of some more deals."""
    seats = lineup.opening.players
    pieces = (
        each.wins_by_place for each in lineup.play(range(deals.start * seats, deals.stop * seats), seed, rotate=True)
    )
    for some in chunked_iter(pieces, 1 if lineup.is_compiled else seats):
        yield np.concatenate(some).reshape(-1, seats, seats).mean(axis=1)


def running_results(
    bots: Sequence[GivenBot],
    *,
    games: int,
    seed: int = 0,
    model: Model | None = None,
    **rules: Any,
) -> Iterator[Results]:
    """The results as play goes on. `games` is rounded up to whole deals, and to at least two.

    `rules` are the options of `Lineup.of`.
    """
    lineup = Lineup.of(bots, model=model, **rules)
    seated = lineup.names
    deals = max(-(-checked_number(games, "The number of games", 1, MAX_GAMES) // len(seated)), 2)
    played = 0
    totals, squares = np.zeros((2, len(seated)))
    for shares in _by_deal(lineup, range(deals), checked_number(seed, "The seed", 0, MAX_SEED)):
        played = played + len(shares)
        totals = totals + shares.sum(0)
        squares = squares + (shares**2).sum(0)
        if played > 1:
            errors = np.sqrt(np.maximum(squares - totals**2 / played, 0) / (played - 1) / played)
            found = tuple(map(Estimate, (totals / played).tolist(), errors.tolist()))
            yield Results(seated, played * len(seated), found, lineup.model)


def tournament(bots: Sequence[GivenBot], **options: Any) -> Results:
    """Play a tournament to its end. It takes the options of `running_results`."""
    return deque(running_results(bots, **options), maxlen=1)[0]


def _entrants(given: Mapping[str, GivenBot] | Iterable[GivenBot]) -> dict[str, Entrant]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise InputError("Give a league's entrants as a dict of names and bots.")
    bots = told_apart(map(checked_bot, given.values() if isinstance(given, Mapping) else given))
    names = list(map(str, given if isinstance(given, Mapping) else bots))
    checked_number(len(bots), "The number of entrants", 2, MAX_ENTRANTS)
    if len(set(names)) < len(names):
        raise InputError("Two entrants have one name. Give a dict, with a name of its own for each.")
    pairs = zip(names, bots, strict=True)
    return {name: replace(each, name=name) if isinstance(each, Function) else each for name, each in pairs}


def league_results(
    entrants: Mapping[str, GivenBot] | Iterable[GivenBot], *, players: int, games: int, seed: int, **rules: Any
) -> Results:
    """Each entrant's share of the wins, with the games that each sat in. `rules` are the options of `Lineup.of`.

    In each cycle the entrants stand in a ring in a fresh order, and every stretch of the ring makes one table. So all
    play equally often from every seat. `games` is rounded up to whole cycles, and to at least two.
    """
    named = _entrants(entrants)
    bots = list(named.values())
    players = checked_number(players, "The number of players", MIN_PLAYERS, MAX_PLAYERS)
    seed = checked_number(seed, "The seed", 0, MAX_SEED)
    deals = max(-(-checked_number(games, "The number of games", 1, MAX_GAMES) // (len(bots) * players)), 2)
    rng = np.random.default_rng(seed)
    sittings: list[list[tuple[float, int]]] = [[] for _ in bots]  # by entrant: each table's share, and its weight
    played = 0
    for stay in map(len, np.array_split(range(deals), min(deals, _MOST_CYCLES))):
        ring = rng.permutation(len(bots))
        for first in range(len(bots)):
            seated = ring.take(range(first, first + players), mode="wrap")
            lineup = Lineup.of([bots[each] for each in seated], **rules)
            shares = np.concatenate(list(_by_deal(lineup, range(played, played + stay), seed))).mean(axis=0)
            played += stay
            for each in set(seated.tolist()):
                sittings[each].append((shares[seated == each].mean(), stay * (seated == each).sum()))
    estimates = tuple(_over_tables(*np.transpose(each)) for each in sittings)
    return Results(tuple(named), deals * players * min(players, len(bots)), estimates, lineup.model)


def _over_tables(shares: Floats, weights: Floats) -> Estimate:
    """An entrant's mean share, with an error over tables, which allows for the luck of the opponents and the cards."""
    mean = float(np.average(shares, weights=weights))
    return Estimate(mean, mean_of(weights * (shares - mean) / weights.mean()).error)
