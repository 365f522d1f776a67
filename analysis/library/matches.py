"""The stored rounds of a match. Each round's totals follow from the rounds before it."""

import sqlite3
from collections.abc import Iterable, Sequence

from analysis.library.stored_game import StoredGame, put_game, read_games


def by_match(games: Sequence[StoredGame]) -> list[StoredGame]:
    """The same order, but with each match's rounds together, where its last one stood."""
    places = {game.match or game.key: place for place, game in enumerate(games)}
    return sorted(games, key=lambda game: places[game.match or game.key])


def read_rounds(connection: sqlite3.Connection, match: str) -> list[StoredGame]:
    return read_games(connection, "json_extract(setup, '$.match') = ? AND NOT deleted", match)


def with_totals_from(game: StoredGame, rounds: Iterable[StoredGame]) -> StoredGame:
    """The round with the totals on which the round before it ended. It keeps its own if that one is not finished.

    Where two tabs made two versions of that round, it stays with the one that it follows, or else takes the later.
    """
    before = (each for each in rounds if each.round == game.round - 1 and len(each.names) == len(game.names))
    ends = [totals for each in before if each.finished and (totals := each.record.table.final_totals)]
    if not ends or game.record.opening.standing.totals in ends:
        return game
    return StoredGame.of(game.record.with_totals(ends[-1]), game.setup, game.key, game.played, game.origin)


def carry_totals(connection: sqlite3.Connection, games: Iterable[StoredGame]) -> None:
    """Work the totals out again in every match that one of these games belongs to."""
    matches: dict[str | None, list[StoredGame]] = {game.match: [] for game in games if game.match}
    stored = read_games(connection, "json_extract(setup, '$.match') != '' AND NOT deleted") if matches else []
    for game in sorted((game for game in stored if game.match in matches), key=lambda game: game.round):
        carried = with_totals_from(game, matches[game.match])
        matches[game.match].append(carried)
        if carried != game:
            put_game(connection, carried)
