"""Everyone at a table, read as the moves come."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from analysis.players.model import Model
from analysis.players.reading import Reading, reading_of
from analysis.players.styles import Drawn, Style
from engine import Action, Seat
from engine.record import Record
from engine.table import Table


@dataclass(frozen=True)
class TableReading:
    """Each seat's reading at one moment of a game.

    By seat. A seat that was given a fixed style is known to play it, and the rest are what their moves show.
    """

    given: tuple[Style, ...]
    readings: tuple[Reading, ...]
    model: Model

    @staticmethod
    def of(styles: Sequence[Style], model: Model) -> "TableReading":
        return TableReading(tuple(styles), tuple(reading_of(style, model) for style in styles), model)

    def after(self, table: Table, action: Action) -> "TableReading":
        seat = table.turn
        if not table.knows_movers_cards:  # so the card may have fitted one of theirs
            return self
        if table.mover.chips is None:  # an even share of the unknown chips is near enough
            possible = table.mover.possible_chips
            share = min(max(table.spare_chips // len(table.hidden_seats), possible[0]), possible[-1], table.spare_chips)
            table = replace(table, seats=tuple(each.with_chips(each.chips) for each in table.seats))
            table = table.with_seat(seat, Seat(table.mover.cards, max(share, action is Action.PASS)))
        reading = self.readings[seat].after(table.position(), action)
        return replace(self, readings=(*self.readings[:seat], reading, *self.readings[seat + 1 :]))

    @property
    def styles(self) -> tuple[Style, ...]:
        return tuple(
            r.style if isinstance(style, Drawn) else style for style, r in zip(self.given, self.readings, strict=True)
        )


@lru_cache(maxsize=8)
def readings_through(record: Record, styles: tuple[Style, ...], model: Model) -> tuple[TableReading, ...]:
    """The table as it was read before each of a game's moves, and last as it is read now."""
    found = [TableReading.of(styles, model)]
    for move in record.moves:
        found.append(found[-1].after(move.table, move.action))
    return tuple(found)
