"""Who is who. A person is all the spellings that they have had, and one of them owns the library."""

import re
import sqlite3
from collections.abc import Collection, Mapping
from dataclasses import replace

from analysis.library.stored_game import StoredGame
from analysis.players.styles import MIXED, UNSET, Advisor, is_read
from engine.names import anonymised, is_you, name_key

OWNER = "me"  # a setting: their name, “You” if they have said that they go by none, or nothing until they are asked


def setting(connection: sqlite3.Connection, name: str) -> str:
    return str(next(iter(connection.execute("SELECT value FROM settings WHERE name = ?", [name])), [""])[0])


def set_setting(connection: sqlite3.Connection, name: str, value: str) -> None:
    connection.execute("REPLACE INTO settings VALUES (?, ?)", [name, value])


def is_named(own_name: str) -> bool:
    """Whether the owner of a library has given their name."""
    return bool(own_name) and not is_you(own_name)


class People:
    """The library's table of spellings, within one transaction."""

    def __init__(self, connection: sqlite3.Connection, games: list[StoredGame]) -> None:
        self._connection = connection
        self.earlier: dict[str, str] = dict(connection.execute("SELECT spelling, name FROM spellings"))
        self._names = {key: game.names[seat] for game in games for key, seat in game.people.items()}
        if is_named(own_name := setting(connection, OWNER)):
            self._names.setdefault(name_key(own_name), own_name)

    def __contains__(self, name: str) -> bool:
        return name_key(self.name_of(name)) in self._names

    def name_of(self, spelling: str) -> str:
        key = name_key(spelling)
        return self.earlier.get(key) or self._names.get(key, spelling)

    def named(self, game: StoredGame, *, keeps_case: bool = False) -> StoredGame:
        """The game with everyone's present name. Two spellings that sit at one table are two people, and stay."""
        wanted = list(game.names)
        for key, seat in game.people.items():
            if key in self.earlier or not keeps_case:
                wanted[seat] = self.name_of(wanted[seat])
        keys = list(map(name_key, wanted))
        names = (new if keys.count(key) == 1 else old for old, new, key in zip(game.names, wanted, keys, strict=True))
        game = replace(game, names=tuple(names))
        for key, seat in game.people.items():
            self._names.setdefault(key, game.names[seat])
        return game

    def rename(self, old: str, new: str) -> None:
        """Make all of a person's spellings stand for the new name, which then stands for nobody else."""
        earlier = {key: new if name_key(name) == name_key(old) else name for key, name in self.earlier.items()}
        self.replace({key: name for key, name in (earlier | {name_key(old): new}).items() if key != name_key(new)})

    def learn(self, spellings: Mapping[str, str]) -> None:
        """Take in another library's earlier spellings. This one keeps its own names, and merges nobody."""
        earlier = dict(self.earlier)
        by_name: dict[str, list[str]] = {}
        for key, name in spellings.items():
            by_name.setdefault(name, [name_key(name)]).append(key)
        for name, keys in by_name.items():
            known = [key for key in keys if key in earlier or key in self._names]
            own = earlier.get(known[0]) or self._names[known[0]] if known else name
            earlier |= {key: own for key in keys if key not in known and key != name_key(own)}
        self.replace(earlier)

    def replace(self, earlier: Mapping[str, str]) -> None:
        self.earlier = dict(earlier)
        self._connection.execute("DELETE FROM spellings")
        self._connection.executemany("INSERT INTO spellings VALUES (?, ?)", self.earlier.items())


def _named_for(name: str) -> str:
    """The `name_key` of the person whom a seat is named for, as “Bo’s bot” is for Bo."""
    return re.sub(r"'s (bot|twin)$", "", name_key(name))


def without_names(game: StoredGame, people: Collection[str]) -> StoredGame:
    """The game with placeholders for the seats that are named for these people."""
    seats = [seat for seat, name in enumerate(game.names) if name_key(name) in people or _named_for(name) in people]
    return replace(game, names=anonymised(game.names, seats))


def with_readings_only_of(game: StoredGame, people: Collection[str]) -> StoredGame:
    """The game without the readings in its setup that could be anyone else's. Only a seat's name shows whose one is."""
    if (setup := game.setup) is None:
        return game
    stays = [is_you(name) or name_key(name) in people or _named_for(name) in people for name in game.names]
    known = tuple(style if stays[seat] or not is_read(style) else UNSET for seat, style in enumerate(setup.known))
    bots = tuple(
        bot if stays[seat % len(stays)] or bot is None or isinstance(bot, Advisor) or not is_read(bot) else MIXED
        for seat, bot in enumerate(setup.bots, setup.me + 1)
    )
    return replace(game, setup=replace(setup, known=known, bots=bots))
