"""The people in the library: their records, and a reading of each from all that they have played."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from analysis.evaluation.workers import give_way
from analysis.library.database import LibraryError
from analysis.library.people import is_named
from analysis.library.store import Store
from analysis.library.stored_game import Seated, StoredGame, digest, seats_of
from analysis.players.model import Model
from analysis.players.reading import Reading, evenly_shared, from_unrounded, unrounded
from analysis.players.styles import UNSET, Read, Unset
from analysis.players.version import analysis_version
from engine import Action, InputError
from engine.errors import quoted
from engine.names import name_key

FEW_MOVES = 40  # about one game's, which tell too little of a person


@dataclass(frozen=True)
class Friend:
    name: str  # as it was last spelt
    games: tuple[Seated, ...]  # oldest first

    @property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def finished(self) -> list[Seated]:
        """This person's finished games of which the moves are known."""
        return [(game, seat) for game, seat in self.games if game.can_be_graded]

    def to_dict(self) -> dict[str, Any]:
        """This person's record, which counts the games that were finished with every score known."""
        scored = [(game, seat, shares[seat]) for game, seat in self.games if (shares := game.win_shares)]
        return {
            "name": self.name,
            "games": len(self.games),
            "finished": len(scored),
            "wins": sum(share for *_, share in scored),
            "mean_score": fmean(game.scores[seat] or 0 for game, seat, _ in scored) if scored else None,
            "even_wins": sum(1 / len(game.names) for game, *_ in scored),
        }


def people_in(games: Sequence[StoredGame], own_name: str = "") -> dict[str, Friend]:
    """Everyone with a name, by `name_key`, those with most games first. The owner's include those played as “You”."""
    played: dict[str, list[Seated]] = {}
    names = {}
    for game in games:
        for key, seat in game.people.items():
            played.setdefault(key, []).append((game, seat))
            names[key] = game.names[seat]
    if is_named(own_name) and (own := seats_of(own_name, games)):
        played[name_key(own_name)] = own
        names[name_key(own_name)] = own_name
    ranked = sorted(played.items(), key=lambda item: (-len(item[1]), item[0]))
    return {key: Friend(names[key], tuple(theirs)) for key, theirs in ranked}


def friends_in(store: Store) -> dict[str, Friend]:
    """Everyone with a name but the library's owner."""
    owner = name_key(store.own_name())
    return {key: each for key, each in people_in(store.games()).items() if key != owner}


def friend_named(store: Store, name: str) -> Friend:
    """The person of this name, or of any spelling that they have had."""
    friends = people_in(store.games(), store.own_name())
    name = name if name_key(name) in friends else store.name_of(name)
    if name_key(name) not in friends:
        known = ", ".join(friend.name for friend in list(friends.values())[:12])
        raise InputError(f"Nobody in the library is called {quoted(name)}." + (f" It has {known}." if known else ""))
    return friends[name_key(name)]


def _read_on(reading: Reading, game: StoredGame, seat: int) -> Reading:
    moves = [move for _, move in game.choices(seat)]
    if not moves:
        return reading
    tables = np.concatenate([evenly_shared(move.table.position()) for move in moves])
    return reading.after_all(tables, took=[move.action is Action.TAKE for move in moves])


def settled_reading(store: Store, friend: Friend, model: Model) -> Reading:
    """A person's reading from their finished games. It is kept, so only games added since then are read."""
    games = friend.finished
    prints = [(game.moves, seat) for game, seat in games]
    kept = store.derived("reading", analysis_version(model), friend.key).get(friend.key)
    count = kept["games"] if kept and kept["digest"] == digest(prints[: kept["games"]]) else 0
    reading = from_unrounded(kept["reading"], model) if kept and count else Reading(model=model)
    for game, seat in games[count:]:
        give_way()
        reading = _read_on(reading, game, seat)
    if count < len(games):
        with suppress(LibraryError):  # a library that cannot be written still has its games
            value = {"games": len(games), "digest": digest(prints), "reading": unrounded(reading)}
            store.keep_derived("reading", analysis_version(model), friend.key, value)
    return reading


def full_reading(store: Store, friend: Friend, model: Model) -> Reading:
    """A person's reading from all that they have played, in unfinished games too."""
    reading = settled_reading(store, friend, model)
    for game, seat in friend.games:
        reading = reading if game.finished else _read_on(reading, game, seat)
    return reading


def style_of(store: Store, name: str, model: Model) -> Read | Unset:
    """Where the reading of a person of this name starts."""
    with suppress(InputError):
        return full_reading(store, friend_named(store, name), model).style
    return UNSET


def known_from(store: Store | None, game: StoredGame, model: Model) -> tuple[Read | Unset, ...]:
    """By seat, the readings from which a game starts. There are none if the library knows nobody in it."""
    people = game.people.values()
    known = tuple(
        style_of(store, name, model) if store and seat in people else UNSET for seat, name in enumerate(game.names)
    )
    return () if set(known) == {UNSET} else known


def readable_friends(store: Store | None) -> dict[str, Friend]:
    """The library's friends; nobody if there is no library, or if it cannot be read, which its own page explains."""
    with suppress(LibraryError):
        return friends_in(store) if store else {}
    return {}
