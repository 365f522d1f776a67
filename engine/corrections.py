"""Putting a game's entries right. A table that was picked up later holds the slip too, so it is put right as well."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.errors import InputError
from engine.names import called
from engine.record import BrokenRecordError, Entry, Record
from engine.table import OFFERED, REMOVED, Table


class Corrected(NamedTuple):
    record: Record
    stacks_kept: int | None  # the entry whose stacks, set by hand, keep a change of chips from going further


def corrected(record: Record, entries: Sequence[Entry]) -> Corrected:
    """The game with these entries in place of its own. Raises BrokenRecordError for the first that is impossible."""
    carried: list[Entry] = []
    stacks_kept = None
    for index, entry in enumerate(entries):
        if isinstance(entry, Table) and entry in record.entries:
            was = record.table_before(record.entries.index(entry))
            now = replace(record, entries=tuple(carried)).table
            try:
                entry = _with_cards_carried(entry, was, now, record.names)
            except InputError as error:
                raise BrokenRecordError(index, str(error)) from error
            if _chips(entry) == _chips(was):
                entry = _with_chips_carried(entry, was, now)
            elif _chips(was) != _chips(now):
                stacks_kept = index
        carried.append(entry)
    return Corrected(replace(record, entries=tuple(carried)), stacks_kept)


def _chips(table: Table) -> list[int | None]:
    return [table.pot, *(seat.chips for seat in table.seats)]


def _with_cards_carried(table: Table, was: Table, now: Table, names: Sequence[str]) -> Table:
    """A picked-up table with a correction's cards.

    `was` and `now` are where the earlier entries led, before and after.
    """
    old = was.places
    new = now.places
    set_by_hand = table.places
    places = {card: place for card, place in set_by_hand.items() if card in new or card not in old}
    for card, place in new.items():
        if place == old.get(card):
            continue
        # The card that was on offer may have been taken during the missed moves.
        target = set_by_hand.get(was.card or card) if place == OFFERED else place
        if (found := set_by_hand.get(card)) not in (None, old.get(card), target):
            where = (
                f"with {called(names[found])}" if isinstance(found, int) else "out" if found == REMOVED else "on offer"
            )
            raise InputError(f"The table that was set there already has the {card} {where}.")
        if target is not None:
            places[card] = target
    return table.with_places(places)


def _with_chips_carried(table: Table, was: Table, now: Table) -> Table:
    seats = tuple(
        seat.with_chips(counted.chips, counted.between) for seat, counted in zip(table.seats, now.seats, strict=True)
    )
    return replace(table, seats=seats, pot=now.pot, turn=now.turn if table.turn == was.turn else table.turn)
