"""Tables and seats as position text. Unlike a position, a table may be incomplete."""

from engine.position import Seat
from engine.position_text import Fields, SeatFields, read_fields, read_seat_fields, write_fields, write_seat_fields
from engine.table import Table


def write_seat(seat: Seat) -> str:
    return write_seat_fields(SeatFields(seat.cards, seat.chips))


def read_seat(text: str) -> Seat:
    return Seat(*read_seat_fields(text))


def write_table(table: Table) -> str:
    """The position text, with `?` for the offered card if there is none yet."""
    seats = tuple(SeatFields(seat.cards, seat.chips) for seat in table.in_turn_order(table.seats))
    terms = (table.cards_removed, table.in_turn_order(table.totals), table.rounds)
    return write_fields(Fields(table.card, table.pot, seats, table.removed, table.start, *terms))


def read_table(text: str, *, turn: int = 0) -> Table:
    """The first seat in the text becomes seat number `turn`."""
    fields = read_fields(text)
    seats = tuple(Seat(*seat) for seat in fields.seats)
    terms = (fields.cards_removed, fields.totals[-turn:] + fields.totals[:-turn], fields.rounds)
    return Table(seats[-turn:] + seats[:-turn], fields.start, turn, fields.card, fields.pot, fields.removed, *terms)
