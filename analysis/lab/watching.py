"""A reading of a bot, made by watching it play."""

from typing import Any

import numpy as np

from analysis.lab.progress import progress_bar
from analysis.lineup import GivenBot, Lineup
from analysis.players.reading import Reading
from engine.rules import MAX_PLAYERS, MAX_SEED, MIN_PLAYERS, checked_number

MAX_GAMES = 10_000


def watch(
    bot: GivenBot,
    *,
    rivals: GivenBot = "mixed",
    players: int = MIN_PLAYERS,
    games: int = 200,
    seed: int = 0,
    progress: bool = True,
    **rules: Any,
) -> Reading:
    """A reading of a bot's moves, which can stand for it as a rival in `advise`. It takes each seat in turn.

    `rules` are `tactical`, `removed` and `start`.
    """
    players = checked_number(players, "The number of players", MIN_PLAYERS, MAX_PLAYERS)
    games = checked_number(games, "The number of games", 1, MAX_GAMES)
    lineup = Lineup.of([bot, *[rivals] * (players - 1)], **rules)
    reading = Reading(model=lineup.model)
    with progress_bar(games, "games", shown=progress) as bar:
        for played in lineup.play(
            range(games), checked_number(seed, "The seed", 0, MAX_SEED), rotate=True, record=True
        ):
            tables = played.decisions["table"]
            own = played.places[played.decisions["game"] - played.games[0], tables["mover"]] == 0
            own &= tables["chips"][np.arange(len(tables)), tables["mover"]] > 0
            if own.any():
                reading = reading.after_all(tables[own], took=played.decisions["took"][own].tolist())
            bar.update(len(played.games))
    return reading
