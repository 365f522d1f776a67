"""Whether two stored games are one, whatever their players are called and whichever seat is listed first."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from analysis.library.stored_game import StoredGame
from engine.formats.saved_game import read_words
from engine.names import is_placeholder, name_key
from engine.record import Round
from engine.table import Table, write_table

_FEWEST_ROWS = 3  # that tell one game from another at the same table
_MOST_CORRECTED = 2  # rows
_ROWS_INDEXED = 8


class Likeness(IntEnum):
    """What a game that is being added is to a stored one, from the furthest to the nearest."""

    OTHER = 0
    CORRECTION = 1  # a row or two apart, or under other rules
    LONGER = 2
    SAME = 3  # or the start of it


class _Outline(NamedTuple):
    names: list[str]  # from the starter
    terms: str  # the rules and the standing
    rows: list[object]  # without the takers, who follow from the chips


def _outline(game: StoredGame) -> _Outline:
    """From the text of its moves, as replaying a whole library would take too long."""
    _, opening, *words = game.moves.split("_")
    first = game.starter
    terms = opening[1:].split("~")
    totals = terms[3:]
    rows: list[object] = [
        write_table(entry) if isinstance(entry, Table) else (entry.card, entry.chips)
        for entry in read_words("_".join(words))
        if isinstance(entry, Table) or entry.taker is not None
    ]
    names = list(map(name_key, game.names[first:] + game.names[:first]))
    return _Outline(names, "~".join(terms[:3] + totals[first:] + totals[:first]), rows)


def have_same_moves(first: StoredGame, second: StoredGame) -> bool:
    return _outline(first)[1:] == _outline(second)[1:]


def likeness(new: StoredGame, stored: StoredGame) -> Likeness:
    if stored.origin in (new.fingerprint, new.origin) and (new.origin == new.fingerprint or new.moves == stored.moves):
        return Likeness.SAME  # as it was first added, though it may have been corrected or renamed since
    mine, theirs = _outline(new), _outline(stored)
    is_one = new.key == stored.key
    alike = [name for name, other in zip(mine.names, theirs.names, strict=False) if name == other]
    # Nobody plays one game twice, so one person is enough. Two tables may play one deal, and both say “Player 1”.
    if len(mine.names) != len(theirs.names) or not (
        is_one or alike == mine.names or not all(map(is_placeholder, alike))
    ):
        is_reseated = sorted(mine.names) == sorted(theirs.names)  # as after a slip in the first row
        return Likeness.CORRECTION if is_reseated and _is_corrected(mine.rows, theirs.rows) else Likeness.OTHER
    shorter, longer = sorted((mine.rows, theirs.rows), key=len)
    is_telling = is_one or len(shorter) >= _FEWEST_ROWS or (shorter == longer and alike == mine.names)
    if mine.terms == theirs.terms and shorter == longer[: len(shorter)] and is_telling:
        return Likeness.LONGER if len(mine.rows) > len(theirs.rows) else Likeness.SAME
    if new.origin == stored.fingerprint != new.fingerprint and is_one:
        return Likeness.LONGER  # this very game, corrected in another library
    return Likeness.CORRECTION if _is_corrected(mine.rows, theirs.rows) else Likeness.OTHER


def _is_corrected(new: list[object], old: list[object]) -> bool:
    shorter, longer = sorted((new, old), key=len)
    missing = sum(row not in longer for row in shorter)
    return len(shorter) > 3 * _MOST_CORRECTED and missing <= _MOST_CORRECTED


def in_place_of(new: StoredGame, stored: StoredGame, *, keeps_seats: bool) -> StoredGame:
    """The stored game with the new one's moves. Its seats stay where they are, since its setup is by seat."""
    record = new.record
    keys = list(map(name_key, stored.names))
    shift = stored.record.opening.turn - record.opening.turn
    if not keeps_seats:
        shift = next((keys.index(key) - at for at, key in enumerate(map(name_key, new.names)) if key in keys), shift)
    players = len(keys)
    entries = tuple(
        entry.rotated(-shift % players)
        if isinstance(entry, Table)
        else Round(entry.card, entry.chips, None if entry.taker is None else (entry.taker + shift) % players)
        for entry in record.entries
    )
    names = stored.names if keeps_seats else new.names[-shift % players :] + new.names[: -shift % players]
    turned = replace(record, names=names, opening=record.opening.rotated(-shift % players), entries=entries)
    return replace(StoredGame.of(turned, stored.setup, stored.key, stored.played), origin=new.origin)


class Index:
    """Finds a game's nearest among very many, by its key, its origin, and pairs of its first rows."""

    def __init__(self, games: Iterable[StoredGame]) -> None:
        self._games: dict[str, StoredGame] = {}
        self._keys: dict[object, dict[str, None]] = {}
        for game in games:
            self.put(game)

    def put(self, game: StoredGame) -> None:
        self._games[game.key] = game
        for mark in _marks(game):
            self._keys.setdefault(mark, {})[game.key] = None

    def __contains__(self, key: str) -> bool:
        return key in self._games

    def nearest(self, game: StoredGame) -> tuple[Likeness, StoredGame]:
        keys = dict.fromkeys(key for mark in _marks(game) for key in self._keys.get(mark, ()))
        found = ((likeness(game, self._games[key]), self._games[key]) for key in keys)
        return max(found, key=lambda pair: pair[0], default=(Likeness.OTHER, game))


def _marks(game: StoredGame) -> Iterator[object]:
    rows = _outline(game).rows[:_ROWS_INDEXED]
    yield from (game.key, game.origin, game.fingerprint)
    yield from pairwise(rows) if len(rows) > 1 else [tuple(rows)]
