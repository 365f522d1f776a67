"""Tables as position text. Unlike a position, a table may be incomplete."""

from engine.position_text import read_layout, write_layout
from engine.table import Table


def write_table(table: Table) -> str:
    """The position text, with `?` for the offered card if there is none yet."""
    return write_layout(table.rotated(table.turn))


def read_table(text: str, *, turn: int = 0) -> Table:
    """The first seat in the text becomes seat number `turn`."""
    return Table.of(read_layout(text), turn=turn)
