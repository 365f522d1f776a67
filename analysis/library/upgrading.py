"""Libraries before version 3, and exports of version 1, took the seat that got advice for the user's own."""

import sqlite3
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from analysis.library.people import OWNER, set_setting, setting
from analysis.library.stored_game import StoredGame, carry_totals, put_game, read_games
from analysis.players.styles import UNSET, is_read
from engine.names import YOU, is_placeholder, name_key, with_name


def likely_owner(games: Sequence[StoredGame]) -> str:
    """The person whose seat got the advice in most games, or nobody."""
    votes: Counter[str] = Counter()
    names = {}
    for game in games:
        if (setup := game.setup) is None:
            continue
        name = game.names[setup.me]
        # Giving a rival a style in a sheet's review also made a setup, with the starter's seat for the user's.
        is_restyled = setup.me == game.starter and any(style != UNSET and not is_read(style) for style in setup.known)
        if is_placeholder(name) or game.my_seat("") is not None:
            votes[""] += not setup.bots
        elif not is_restyled:
            votes[name_key(name)] += 1
            names[name_key(name)] = name
    return next((names.get(key, "") for key, count in votes.most_common(1) if 2 * count > votes.total()), "")


def with_owner_seated(game: StoredGame, own_name: str) -> StoredGame:
    """The game with “You” in the seat that got advice, if that has no name and the owner sits nowhere else."""
    if game.setup and game.my_seat(own_name) is None and is_placeholder(game.names[game.setup.me]):
        return replace(game, names=with_name(game.names, game.setup.me, YOU))
    return game


def upgrade(connection: sqlite3.Connection) -> None:
    """Name the library's owner, keep their games theirs, and mend the totals of its matches."""
    own_name = setting(connection, OWNER) or likely_owner(read_games(connection, "setup != '{}' AND NOT deleted"))
    if own_name:
        set_setting(connection, OWNER, own_name)
    games = read_games(connection, "setup != '{}'")
    for game in games:
        if (seated := with_owner_seated(game, own_name)) != game:
            put_game(connection, seated)
    carry_totals(connection, games)
