"""Finds the slip in a sheet that is not a possible game.

A game often fails some rows after the slip. So every single change to the sheet is tried, and the row named is the
one whose changes most readily give a possible game.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations
from typing import NamedTuple

from engine import rules
from engine.errors import InputError, quoted
from engine.formats.sheet_facts import SheetRules
from engine.formats.sheet_rows import Row, RowError
from engine.names import DEFAULT_NAMES, name_key
from engine.record import BrokenRecordError, Record, Round
from engine.table import Table

Seating = tuple[str | None, ...]  # None for a player who took no card

_MOST_SEATINGS = 8
_EMPTY_SEAT = 0.1  # how much less likely a seating is for each player who took no card
_WORTH_NAMING = 0.3  # another row is named too, if it is at least this likely beside the first
_FEWEST_TO_SHOW_A_RULE = 5

_CHIPS = "its chips look wrong"
_NAME = "its taker looks wrong"
_SWAPPED = "it looks swapped with the next"
_MISSING = "a row seems to be missing before it"
_EXTRA = "it looks like one row too many"


class RulesError(InputError):
    """The sheet can be read once its rules are given."""


class _Take(NamedTuple):
    seat: int | None  # None for a name that has no seat
    chips: int


def replayed(rows: Sequence[Row], names: Sequence[str], said: SheetRules) -> Record:
    """The game, or an error at the row where it stops being possible."""
    rounds = [
        Round(row.card, take.chips, take.seat) for row, take in zip(rows, _takes(rows, tuple(names)), strict=True)
    ]
    known = next((index for index, each in enumerate(rounds) if each.taker is None), len(rounds))
    first = ((rounds[0].taker or 0) - rounds[0].chips) % len(names)
    try:
        record = Record(tuple(names), Table.new(len(names), said.at(len(names)), turn=first), tuple(rounds[:known]))
    except BrokenRecordError as error:
        raise RowError(rows[error.entry].number, error.reason) from error
    if known < len(rows):
        raise RowError(rows[known].number, f"{quoted(rows[known].taker)} is not one of {', '.join(names)}.")
    return record


def named(seating: Seating) -> list[str]:
    return [name or f"(seat {seat})" for seat, name in enumerate(seating, 1)]


def check_cards(rows: Sequence[Row]) -> None:
    """Refuse a card that is there twice, naming both rows."""
    first: dict[int, Row] = {}
    for row in rows:
        other = first.setdefault(row.card, row)
        if other is not row:
            same = other[1:] == row[1:]
            advice = "Delete one." if same else "One of the two is another card."
            raise RowError(row.number, f"the {row.card} appears twice, here and in row {other.number}. {advice}")


def slip_in(rows: Sequence[Row], players: Sequence[str] | None, said: SheetRules) -> InputError:
    """What is wrong with rows that are not a possible game, with the players in that seat order or in any."""
    seatings = [tuple(players)] if players else _likeliest_seatings(rows)
    seatings = [each for each in seatings if said.at(len(each)).start * len(each) <= rules.MAX_CHIPS] or seatings
    weights: dict[tuple[int, str], float] = defaultdict(float)
    by_seating: dict[Seating, float] = dict.fromkeys(seatings, 0.0)
    for seating in seatings:
        played_by = said.at(len(seating))
        for index, slip, weight, takes in _repairs(_takes(rows, seating), len(seating), played_by):
            if _is_possible(takes, len(seating), played_by):
                weights[index, slip] += weight * _EMPTY_SEAT ** seating.count(None)
                by_seating[seating] += weight * _EMPTY_SEAT ** seating.count(None)
    if (len(rows) >= _FEWEST_TO_SHOW_A_RULE and not weights) and _fits_turn_moving_on(rows, players):
        return InputError(
            "The sheet fits only a game in which the turn moves on after a take. That is a common mistake: "
            "whoever takes a card reveals the next, and decides on it first."
        )
    if not weights and (other := _other_rules(rows, seatings, said)):
        return RulesError(other)
    try:
        replayed(rows, named(max(seatings, key=by_seating.__getitem__)), said)
    except RowError as fault:
        return _blamed(rows, weights, fault) if weights else fault
    return InputError("The sheet does not fit any seat order. Check the chips and the names.")


def _other_rules(rows: Sequence[Row], seatings: Sequence[Seating], said: SheetRules) -> str | None:
    """The house rule under which the rows would be a game, if there is one."""
    for seating in seatings:
        players = len(seating)
        played_by = said.at(players)
        removed = min(played_by.cards_removed, len(rules.CARDS) - len(rows))
        for start in range(played_by.start, rules.MAX_CHIPS // players + 1):
            if _is_possible(_takes(rows, seating), players, rules.Rules(start, removed)):
                needs = [f"at least {start} starting chips"] * (start > played_by.start)
                needs += [f"at most {removed} cards removed"] * (removed < played_by.cards_removed)
                return f"The sheet fits only a game with {' and '.join(needs)}. Say its rules." if needs else None
    return None


def _blamed(rows: Sequence[Row], weights: dict[tuple[int, str], float], fault: RowError) -> RowError:
    by_row: dict[int, float] = defaultdict(float)
    for (index, _), weight in weights.items():
        by_row[index] += weight
    (index, most), *others = sorted(by_row.items(), key=lambda item: -item[1])[:3]
    slip = max((each for at, each in weights if at == index), key=lambda each: weights[index, each])
    rivals = [f"row {rows[at].number}" for at, weight in others if weight >= _WORTH_NAMING * most]
    doubt = f" (or else the slip is in {' or '.join(rivals)})" if rivals else ""
    later = "" if fault.row == rows[index].number else f"The game fails at row {fault.row}: "
    return RowError(rows[index].number, f"{slip}{doubt}. {later}{fault.reason}")


def _takes(rows: Sequence[Row], seating: Seating) -> list[_Take]:
    seats = {name_key(name): seat for seat, name in enumerate(seating) if name}
    return [_Take(seats.get(name_key(row.taker)), row.chips) for row in rows]


def _out_of_turn(takes: Sequence[_Take], players: int, *, moves_on: int = 0) -> int:
    """How many takes do not follow from the one before."""
    return sum(
        old.seat is None or new.seat != (old.seat + moves_on + new.chips) % players for old, new in pairwise(takes)
    )


def _is_possible(takes: Sequence[_Take], players: int, played_by: rules.Rules) -> bool:
    """Whether the takes make a game, whatever their cards. Of the thousands that are tried, few get past the turns."""
    if len(takes) > played_by.cards_played or _out_of_turn(takes, players) or not takes or takes[0].seat is None:
        return False
    try:
        opening = Table.new(players, played_by, turn=(takes[0].seat - takes[0].chips) % players)
        rounds = (Round(card, take.chips, take.seat) for card, take in zip(opening.unseen, takes, strict=False))
        Record(DEFAULT_NAMES[:players], opening, tuple(rounds))
    except InputError:
        return False
    return True


def _repairs(takes: list[_Take], players: int, played_by: rules.Rules) -> Iterator[tuple[int, str, float, list[_Take]]]:
    """Each single change: its row, the slip that it undoes, how likely that slip is, and the takes after it."""
    pots = range(played_by.start * players + 1)
    short = played_by.cards_played - len(takes)
    for index, (seat, chips) in enumerate(takes):
        before = takes[:index]
        after = takes[index + 1 :]
        for pot in pots:
            # A miscount is likelier than a slip of the pen, and small pots are commoner than large ones.
            weight = (0.2 / max(abs(pot - chips), 1) ** 2 + 0.01) * 0.9**pot / 0.9 ** min(chips, 5)
            yield index, _CHIPS, weight, [*before, _Take(seat, pot), *after]
            if index and short > 0:
                missing = _Take(((before[-1].seat or 0) + pot) % players, pot)
                yield index, _MISSING, (1 if short == 1 else 0.03) * 0.8**pot, [*before, missing, *takes[index:]]
        for other in range(players):
            yield index, _NAME, 1 / players, [*before, _Take(other, chips), *after]
        if after:
            yield index, _SWAPPED, 1.0, [*before, after[0], takes[index], *after[1:]]
        if short < 0:
            yield index, _EXTRA, 1.0 + (not after), [*before, *after]


def _all_seatings(rows: Sequence[Row]) -> Iterator[Seating]:
    """At each size of table, every order of the commonest names."""
    spellings = {name_key(row.taker): row.taker for row in reversed(rows)}
    first, *rest = (spellings[key] for key, _ in Counter(name_key(row.taker) for row in rows).most_common())
    for players in range(rules.MIN_PLAYERS, rules.MAX_PLAYERS + 1):
        others = [*rest, *[None] * players][: players - 1]
        yield from ((first, *order) for order in dict.fromkeys(permutations(others)))


def _likeliest_seatings(rows: Sequence[Row]) -> list[Seating]:
    faults = {seating: _out_of_turn(_takes(rows, seating), len(seating)) for seating in _all_seatings(rows)}
    ranked = sorted(faults, key=lambda seating: faults[seating] + seating.count(None))
    return [seating for seating in ranked[:_MOST_SEATINGS] if faults[seating] <= faults[ranked[0]] + 2]


def _fits_turn_moving_on(rows: Sequence[Row], players: Sequence[str] | None) -> bool:
    seatings = [tuple(players)] if players else _all_seatings(rows)
    return any(not _out_of_turn(_takes(rows, seating), len(seating), moves_on=1) for seating in seatings)
