"""The marks of people's stored games, from which their ratings and leaks follow."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from analysis.games.setup import Setup
from analysis.library.database import LibraryError
from analysis.library.friends import Friend
from analysis.library.store import Store
from analysis.library.stored_game import Seated, StoredGame
from analysis.players.model import Model
from analysis.review.marks import Mark, marks_in
from analysis.review.mistakes import Kind
from analysis.version import analysis_version

RECENT_GAMES = 10  # that make a present rating


class MarkedGame(NamedTuple):
    game: StoredGame
    seat: int
    marks: list[Mark]


def _marks_from(kept: dict[str, Any]) -> list[Mark]:
    return [Mark()] * int(kept["alike"]) + [Mark(loss, Kind(kind), *rest) for loss, kind, *rest in kept["others"]]


def _marked_now(store: Store, game: StoredGame, seat: int, model: Model) -> dict[str, Any]:
    marks = marks_in(game.record, seat, (game.setup or Setup()).readings(game.record, model))
    kept = {"alike": marks.count(Mark()), "others": [mark for mark in marks if mark.kind]}
    with suppress(LibraryError):  # a library that cannot be written still has its games
        store.keep_derived("marks", analysis_version(model), game.seat_key(seat), kept)
    return kept


def marked(store: Store, games: Sequence[Seated], model: Model, latest: int = RECENT_GAMES) -> list[MarkedGame]:
    """Those of the games that have marks, in order. The `latest` ones are marked now if need be."""
    kept = store.derived("marks", analysis_version(model))
    found = []
    for age, (game, seat) in enumerate(reversed(games)):
        if marks := kept.get(game.seat_key(seat)) or (age < latest and _marked_now(store, game, seat, model)):
            found.append(MarkedGame(game, seat, _marks_from(marks)))
    return [each for each in reversed(found) if each.marks]


def recent_games_of(store: Store, friend: Friend, model: Model) -> list[MarkedGame]:
    return marked(store, friend.finished[-RECENT_GAMES:], model)


def marks_of(games: Sequence[MarkedGame]) -> list[Mark]:
    return [mark for each in games for mark in each.marks]
