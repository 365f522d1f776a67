"""Which game is which: whether two are one, whatever their players are called and whichever seat is listed first."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from analysis.library.clock import day_of
from analysis.library.stored_game import StoredGame, digest
from engine.formats.saved_game import read_moves, read_words
from engine.names import YOU, is_placeholder, is_you, name_key
from engine.record import Round
from engine.table import Table, write_table

_FEWEST_ROWS = 3  # that tell one game from another at the same table
_MOST_CORRECTED = 2  # rows
_RUN = 4  # so many rows in a row are all but unique to one game
_RUN_ROWS = _RUN * (_MOST_CORRECTED + 1)  # among which a correction leaves one such run whole
_TOTALS = re.compile(r"/totals=[-\d,]+")


class Likeness(IntEnum):
    """What a game that is being added is to a stored one, from the furthest to the nearest."""

    OTHER = 0
    STRANGERS = 1  # its moves, or nearly, but with nobody in common: another table, or every name misread
    CORRECTION = 2  # a row or two apart, or under other rules
    LONGER = 3
    SAME = 4  # or the start of it


class _Outline(NamedTuple):
    """A game as its text gives it, since replaying a whole library would take too long."""

    game: StoredGame
    names: list[str]  # from the starter; the owner's is “you”
    terms: str  # the rules and the standing
    rows: list[object]  # without the takers, who follow from the chips
    fingerprint: str
    results: frozenset[tuple[str, int | None]]


def _outline(game: StoredGame, own_name: str = "") -> _Outline:
    if not game.moves:
        results = sorted(zip(map(name_key, game.names), game.scores, strict=True))
        return _Outline(game, [], "", list(results), digest(game.played, results), _results(game, own_name))
    version, opening, *words = game.moves.split("_")
    table = read_moves(f"{version}_{opening}", game.names).opening
    entries = read_words("_".join(words))
    keys = list(map(name_key, game.names))
    rules = (table.rules.start, sorted(table.rules.removed))
    terms = (table.rules.cards_removed, table.in_turn_order(table.standing.totals), table.standing.rounds)
    played = [
        (write_table(entry), keys[entry.turn])
        if isinstance(entry, Table)
        else (entry.card, entry.chips, entry.taker is None)
        for entry in entries
    ]
    # Libraries hold this hash, so what goes into it must stay as it is.
    fingerprint = digest(list(table.in_turn_order(keys)), *rules, terms, played)
    rows: list[object] = [row[0] if len(row) == 2 else row[:2] for row in played if row[-1] is not True]
    if (seat := game.my_seat(own_name)) is not None:
        keys[seat] = name_key(YOU)
    return _Outline(
        game, list(table.in_turn_order(keys)), repr((rules, terms)), rows, fingerprint, _results(game, own_name)
    )


def _results(game: StoredGame, own_name: str) -> frozenset[tuple[str, int | None]]:
    """Each player's name and final score, with “you” for the owner. An unfinished game has none."""
    seat = game.my_seat(own_name)
    names = (name_key(YOU if at == seat else name) for at, name in enumerate(game.names))
    return frozenset(zip(names, game.scores, strict=True) if game.finished else ())


def fingerprint_of(game: StoredGame) -> str:
    """A hash that is the same for one game whichever seat is listed first, and however its names are cased."""
    return _outline(game).fingerprint


def version_of(moves: str) -> str:
    """A hash that tells the states of one stored game apart. A match's totals are derived, and count for nothing."""
    _, opening, *words = moves.split("_")
    return digest(opening.split("~")[0], [_TOTALS.sub("", word) for word in words])


def as_added(game: StoredGame, now: datetime) -> StoredGame:
    """The game with its origin, and with the present time unless it has its own."""
    return replace(game, played=game.played or now.isoformat(), origin=game.origin or fingerprint_of(game))


def have_same_moves(first: StoredGame, second: StoredGame) -> bool:
    one, other = _outline(first), _outline(second)
    return (one.terms, one.rows) == (other.terms, other.rows)


def is_start_of(first: StoredGame, second: StoredGame) -> bool:
    """Whether the second game has all the moves of the first, whatever a match's totals have become."""
    if not (first.moves and second.moves):
        return not first.moves and sorted(map(str, first.scores)) == sorted(map(str, second.scores))
    start, whole = ([_TOTALS.sub("", str(row)) for row in _outline(game).rows] for game in (first, second))
    return start == whole[: len(start)] and first.record.opening.rules == second.record.opening.rules


def _likeness(new: _Outline, stored: _Outline) -> Likeness:
    if not (new.game.moves and stored.game.moves):
        return _likeness_by_scores(new, stored)
    is_unchanged = new.game.origin == new.fingerprint
    is_from_it = stored.game.origin in (new.fingerprint, new.game.origin)
    if is_from_it and (is_unchanged or new.game.moves == stored.game.moves):
        return Likeness.SAME  # as it was first added, though it may have been corrected or renamed since
    is_one = new.game.key == stored.game.key
    alike = [name for name, other in zip(new.names, stored.names, strict=False) if name == other]
    # Nobody plays one game twice, so one person is enough. Two tables may play one deal, and both say “Player 1”.
    shares_a_person = is_one or alike == new.names or any(is_you(name) or not is_placeholder(name) for name in alike)
    if len(new.names) != len(stored.names):
        return Likeness.OTHER
    is_corrected = _is_corrected(new.rows, stored.rows)
    if not shares_a_person:
        is_reseated = sorted(new.names) == sorted(stored.names)  # as after a slip in the first row
        return Likeness.OTHER if not is_corrected else Likeness.CORRECTION if is_reseated else Likeness.STRANGERS
    shorter, longer = sorted((new.rows, stored.rows), key=len)
    is_telling = is_one or len(shorter) >= _FEWEST_ROWS or (shorter == longer and alike == new.names)
    if new.terms == stored.terms and shorter == longer[: len(shorter)] and is_telling:
        return Likeness.LONGER if len(new.rows) > len(stored.rows) else Likeness.SAME
    if is_one and not is_unchanged and new.game.origin == stored.fingerprint:
        return Likeness.LONGER  # this very game, corrected in another library
    return Likeness.CORRECTION if is_corrected else Likeness.OTHER


def _likeness_by_scores(new: _Outline, stored: _Outline) -> Likeness:
    """How alike two games are if either lacks its moves.

    They are one if the same people had the same scores that day.
    """
    one, other = new.game, stored.game
    fuller = Likeness.LONGER if one.moves else Likeness.SAME
    if one.key == other.key or (one.origin and one.origin == other.origin):
        return fuller
    is_same_day = not (one.played and other.played) or not _days(one).isdisjoint(_days(other))
    if not (is_same_day and new.results and dict(new.results).keys() == dict(stored.results).keys()):
        return Likeness.OTHER
    differing = len(new.results - stored.results)
    is_corrected = differing == 1 and one.played and not (one.moves or other.moves)
    return Likeness.CORRECTION if is_corrected else Likeness.OTHER if differing else fuller


def _days(game: StoredGame) -> set[str]:
    """The dates that someone might write down for a game: a night that runs past midnight has two."""
    return {game.played[:10], *[day_of(game.time).isoformat()] * game.has_time}


def _is_corrected(new: list[object], old: list[object]) -> bool:
    shorter, longer = sorted((new, old), key=len)
    return len(shorter) > 3 * _MOST_CORRECTED and len(set(shorter).difference(longer)) <= _MOST_CORRECTED


def _shift(new: StoredGame, stored: StoredGame) -> int:
    """How many seats further on the stored game has the new one's players."""
    keys = list(map(name_key, stored.names))
    by_person = (keys.index(key) - seat for key, seat in new.people.items() if key in keys)
    by_starter = stored.starter - new.starter
    return by_starter if _outline(new).rows[:1] == _outline(stored).rows[:1] else next(by_person, by_starter)


def with_moves_of(new: StoredGame, stored: StoredGame) -> StoredGame:
    """The stored game with the new one's moves. Its seats stay where they are, since its setup is by seat."""
    if not (new.moves and stored.moves):
        return replace(new, key=stored.key, played=stored.played)
    record = new.record
    shift = _shift(new, stored)
    players = len(stored.names)
    entries = tuple(
        entry.rotated(-shift % players)
        if isinstance(entry, Table)
        else Round(entry.card, entry.chips, None if entry.taker is None else (entry.taker + shift) % players)
        for entry in record.entries
    )
    turned = replace(record, names=stored.names, opening=record.opening.rotated(-shift % players), entries=entries)
    return StoredGame.of(turned, stored.setup, stored.key, stored.played, new.origin)


def with_date_of(new: StoredGame, stored: StoredGame) -> StoredGame:
    """The stored game with the new one's date, if it has one. A day alone does not replace a time on that day."""
    return (
        stored if stored.played.startswith(new.played.removesuffix("00:00:00")) else replace(stored, played=new.played)
    )


def with_names_of(new: StoredGame, stored: StoredGame) -> StoredGame:
    """The stored game with the new one's names. A placeholder replaces no name, and “You” stays the user's seat."""
    if not (new.moves and stored.moves):
        return stored  # they were matched by their names
    first = -_shift(new, stored) % len(new.names)
    given = new.names[first:] + new.names[:first]
    is_as_added = new.origin == stored.origin and not have_same_moves(new, stored)  # then its seats may have moved
    names = tuple(
        old if is_you(old) or is_placeholder(name) or (is_as_added and name_key(old) != name_key(name)) else name
        for old, name in zip(stored.names, given, strict=True)
    )
    return replace(stored, names=names if len(set(map(name_key, names))) == len(names) else given)


class Index:
    """Finds the games that are like one among very many, by its key, its origin, and its first rows."""

    def __init__(self, games: Iterable[StoredGame], own_name: str = "") -> None:
        self._own_name = own_name
        self._outlines: dict[str, _Outline] = {}
        self._keys: dict[object, dict[str, None]] = {}
        for game in games:
            self.put(game)

    def put(self, game: StoredGame) -> None:
        outline = self._outlines[game.key] = _outline(game, self._own_name)
        for mark in _marks(outline, [len(outline.rows) < _RUN_ROWS]):
            self._keys.setdefault(mark, {})[game.key] = None

    def __contains__(self, key: str) -> bool:
        return key in self._outlines

    def alike(self, game: StoredGame) -> list[tuple[Likeness, StoredGame]]:
        """The indexed games that are at all like this one, the nearest first."""
        if not self._outlines:
            return []
        new = _outline(game, self._own_name)
        marks = _marks(new, [True, False] if len(new.rows) < _RUN_ROWS else [True])
        others = (self._outlines[key] for key in dict.fromkeys(k for mark in marks for k in self._keys.get(mark, ())))
        ranked = [
            (_likeness(new, each), each.game.key == game.key, each.rows == new.rows, each.game) for each in others
        ]
        return [(each[0], each[-1]) for each in sorted(ranked, key=lambda each: each[:3], reverse=True) if each[0]]

    def same_as(self, game: StoredGame) -> StoredGame | None:
        """The game that holds this one already, if there is one."""
        return next((stored for likeness, stored in self.alike(game) if likeness is Likeness.SAME), None)


def _marks(outline: _Outline, are_short: Sequence[bool]) -> Iterator[object]:
    """The keys under which a game is indexed. Many games share a pair of rows, so pairs serve only for short games."""
    rows = outline.rows[:_RUN_ROWS]
    yield from filter(None, (outline.game.key, outline.game.origin, outline.fingerprint, outline.results))
    if not outline.game.moves:
        yield from (outline.results - {result} for result in outline.results)
        return
    yield from (tuple(rows[at : at + _RUN]) for at in range(len(rows) - _RUN + 1))
    for is_short in are_short:
        yield from ((is_short, pair) for pair in (pairwise(rows) if len(rows) > 1 else [tuple(rows)]))
