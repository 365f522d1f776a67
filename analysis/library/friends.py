"""The people in the library: their records, and a reading of each from all that they have played."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from analysis.evaluation.workers import give_way
from analysis.library.database import LibraryError
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame, digest
from analysis.players.model import Model
from analysis.players.reading import Reading, evenly_shared, from_unrounded, unrounded
from analysis.players.styles import UNSET, Read, Unset
from analysis.review.marks import is_choice_of
from analysis.version import analysis_version
from engine import Action, InputError
from engine.errors import quoted
from engine.names import name_key

FEW_MOVES = 40  # about one game's, which tell too little of a person


@dataclass(frozen=True)
class Friend:
    name: str  # as it was last spelt
    games: tuple[StoredGame, ...]  # oldest first

    @property
    def key(self) -> str:
        return name_key(self.name)

    def to_dict(self) -> dict[str, Any]:
        """The record counts the games that were finished with every score known."""
        results = [
            (shares[seat], game.scores[seat] or 0)
            for game in self.games
            if (shares := game.win_shares) and (seat := game.people[self.key]) is not None
        ]
        return {
            "name": self.name,
            "games": len(self.games),
            "finished": len(results),
            "wins": sum(share for share, _ in results),
            "mean_score": fmean(score for _, score in results) if results else None,
        }


def people_in(games: Sequence[StoredGame]) -> dict[str, Friend]:
    """Everyone with a name, by `name_key`, those with most games first."""
    played: dict[str, list[StoredGame]] = {}
    for game in games:
        for key in game.people:
            played.setdefault(key, []).append(game)
    ranked = sorted(played.items(), key=lambda item: (-len(item[1]), item[0]))
    return {key: Friend(own[-1].names[own[-1].people[key]], tuple(own)) for key, own in ranked}


def friends_in(store: Store) -> dict[str, Friend]:
    """The same without the user, who is the one in their own seat in most of their games."""
    own_name = store.own_name()
    return {
        key: each
        for key, each in people_in(store.games()).items()
        if 2 * sum(game.my_seat(own_name) == game.people[key] for game in each.games) <= len(each.games)
    }


def friend_named(store: Store, name: str) -> Friend:
    """By any spelling that they have had."""
    friends = people_in(store.games())
    name = name if name_key(name) in friends else store.name_of(name)
    if name_key(name) not in friends:
        known = ", ".join(friend.name for friend in list(friends.values())[:12])
        raise InputError(f"Nobody in the library is called {quoted(name)}." + (f" It has {known}." if known else ""))
    return friends[name_key(name)]


def _read_on(reading: Reading, friend: Friend, game: StoredGame) -> Reading:
    seat = game.people[friend.key]
    moves = [move for move in game.record.moves if is_choice_of(seat, move.table)]
    if not moves:
        return reading
    tables = np.concatenate([evenly_shared(move.table.position()) for move in moves])
    return reading.after_all(tables, took=[move.action is Action.TAKE for move in moves])


def settled_reading(store: Store, friend: Friend, model: Model) -> Reading:
    """The reading from their finished games. It is kept, so only games added since then are read."""
    games = [game for game in friend.games if game.finished]
    prints = [game.fingerprint for game in games]
    kept = store.derived("reading", analysis_version(model), friend.key).get(friend.key)
    count = kept["games"] if kept and kept["digest"] == digest(prints[: kept["games"]]) else 0
    reading = from_unrounded(kept["reading"], model) if kept and count else Reading(model=model)
    for game in games[count:]:
        give_way()
        reading = _read_on(reading, friend, game)
    if count < len(games):
        with suppress(LibraryError):  # a library that cannot be written still has its games
            value = {"games": len(games), "digest": digest(prints), "reading": unrounded(reading)}
            store.keep_derived("reading", analysis_version(model), friend.key, value)
    return reading


def full_reading(store: Store, friend: Friend, model: Model) -> Reading:
    """The reading from all that they have played, in unfinished games too."""
    reading = settled_reading(store, friend, model)
    for game in friend.games:
        reading = reading if game.finished else _read_on(reading, friend, game)
    return reading


def style_of(store: Store, name: str, model: Model) -> Read | Unset:
    """Where the reading of a person of this name starts."""
    with suppress(InputError):
        return full_reading(store, friend_named(store, name), model).style
    return UNSET


def readable_friends(store: Store | None) -> dict[str, Friend]:
    """Nobody, if there is no library or it cannot be read: its own page says why."""
    with suppress(LibraryError):
        return friends_in(store) if store else {}
    return {}
