"""Who is who. A person is all the spellings that they have had, and games show the latest as their name."""

import sqlite3
from collections.abc import Mapping

from analysis.library.stored_game import StoredGame
from engine.names import name_key


class People:
    """The library's table of spellings, within one transaction."""

    def __init__(self, connection: sqlite3.Connection, games: list[StoredGame]) -> None:
        self._connection = connection
        self.earlier: dict[str, str] = dict(connection.execute("SELECT spelling, name FROM spellings"))
        self._names = {key: game.names[seat] for game in games for key, seat in game.people.items()}

    def name_of(self, spelling: str) -> str:
        key = name_key(spelling)
        return self.earlier.get(key) or self._names.get(key, spelling)

    def named(self, game: StoredGame) -> StoredGame:
        """The game with everyone's present name. Two spellings that sit at one table are two people, and stay."""
        wanted = [self.name_of(name) if name_key(name) in game.people else name for name in game.names]
        keys = list(map(name_key, wanted))
        game = game.named(
            [new if keys.count(name_key(new)) == 1 else old for old, new in zip(game.names, wanted, strict=True)]
        )
        for key, seat in game.people.items():
            self._names.setdefault(key, game.names[seat])
        return game

    def rename(self, old: str, new: str) -> None:
        """All of a person's spellings now stand for the new name, which stands for nobody else."""
        earlier = {key: new if name_key(name) == name_key(old) else name for key, name in self.earlier.items()}
        self.replace({key: name for key, name in (earlier | {name_key(old): new}).items() if key != name_key(new)})

    def learn(self, spellings: Mapping[str, str]) -> None:
        """Take in another library's earlier spellings. This one keeps its own names, and merges nobody."""
        earlier = dict(self.earlier)
        for name in dict.fromkeys(spellings.values()):
            keys = [name_key(name), *(key for key, each in spellings.items() if each == name)]
            known = [key for key in keys if key in earlier or key in self._names]
            own = earlier.get(known[0]) or self._names[known[0]] if known else name
            earlier |= {key: own for key in keys if key not in known and key != name_key(own)}
        self.replace(earlier)

    def replace(self, earlier: Mapping[str, str]) -> None:
        self.earlier = dict(earlier)
        self._connection.execute("DELETE FROM spellings")
        self._connection.executemany("INSERT INTO spellings VALUES (?, ?)", self.earlier.items())
