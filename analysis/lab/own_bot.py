"""What can be learnt about a bot by watching it play."""

from typing import Any

import numpy as np

from analysis.kernels.arrays import Structs
from analysis.lab.progress import progress_bar
from analysis.lineup import GivenBot, Lineup
from analysis.players.reading import Reading
from analysis.question import MAX_SEED
from engine.rules import MAX_PLAYERS, MIN_PLAYERS, checked_number

MAX_WATCHED_GAMES = 10_000


def _lineup(bot: GivenBot, rivals: GivenBot, players: int, **rules: Any) -> Lineup:
    players = checked_number(players, "The number of players", MIN_PLAYERS, MAX_PLAYERS)
    return Lineup.of([bot, *[rivals] * (players - 1)], **rules)


def _own_decisions(lineup: Lineup, games: int, seed: int, progress: bool) -> Structs:
    """The first bot's unforced decisions, in games that it plays from every seat in turn."""
    games = checked_number(games, "The number of games", 1, MAX_WATCHED_GAMES)
    found = []
    with progress_bar(games, "games", shown=progress) as bar:
        for played in lineup.play(games, checked_number(seed, "The seed", 0, MAX_SEED), rotate=True, record=True):
            tables = played.decisions["table"]
            own = tables["mover"] == played.shifts[played.decisions["game"] - played.games[0]]
            found.append(played.decisions[own & (tables["chips"][np.arange(len(tables)), tables["mover"]] > 0)])
            bar.update(len(played.games))
    return np.concatenate(found)


def watch(
    bot: GivenBot,
    *,
    rivals: GivenBot = "mixed",
    players: int = MIN_PLAYERS,
    games: int = 60,
    seed: int = 0,
    progress: bool = True,
    **rules: Any,
) -> Reading:
    """A reading of a bot's moves in some games, which can stand for it as a rival in `advise`."""
    lineup = _lineup(bot, rivals, players, **rules)
    decisions = _own_decisions(lineup, games, seed, progress)
    return Reading(model=lineup.model).after_all(decisions["table"].copy(), took=decisions["took"].tolist())
