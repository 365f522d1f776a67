"""The card grid and the table beneath it, for entering a position."""

from collections.abc import Callable
from functools import partial
from html import escape

from dashboard.state.editor import Editor
from dashboard.widgets.table import badge, card_grid, offer_row, seat_row
from dashboard.widgets.taps import button, stepper, surface
from engine import rules
from engine.table import OFFERED, REMOVED, Place


def table_editor(
    key: str, editor: Editor, *, resizable: bool = True, on_tap: Callable[[str, str], None] | None = None
) -> None:
    surface(key, _html(editor, resizable), on_tap or editor.tap)


def _html(editor: Editor, resizable: bool) -> str:
    table = editor.draft.table
    tools = [button("undo", "Undo", off=not editor.history), button("clear", "Clear")]
    if resizable:
        fewer = button("players -1", "−", label="One player fewer", off=table.players == rules.MIN_PLAYERS)
        more = button("players 1", "+", label="One player more", off=table.players == rules.MAX_PLAYERS)
        tools.append(f'<span class="stepper end">{fewer}<span>{table.players} players</span>{more}</span>')
    seats = "".join(_seat(editor, seat) for seat in range(table.players))
    offer = offer_row(table, stepper("pot", table.pot, "Chips on the card", blank="0"))
    return (
        f'<div class="table" data-quick><div class="row">{"".join(tools)}</div>'
        f"<small>Choose whose cards to enter, then tap them.</small>{_places(editor)}"
        f"{card_grid(partial(_cell, editor))}{offer}{seats}</div>"
    )


def _places(editor: Editor) -> str:
    places: list[tuple[Place, str]] = [(OFFERED, "Offered")]
    places += [
        (seat, f'{badge(seat)}<span class="name">{escape(name)}</span>') for seat, name in enumerate(editor.draft.names)
    ]
    buttons = (
        button(f"place {p}", text, kind="pill", on=editor.place == p) for p, text in [*places, (REMOVED, "Removed")]
    )
    return f'<div class="row places" role="group" aria-label="Whose cards">{"".join(buttons)}</div>'


def _cell(editor: Editor, card: int) -> str:
    place = editor.draft.table.places.get(card)
    if isinstance(place, int):
        return button(
            f"card {card}",
            f"{card}{badge(place)}",
            kind=f"held seat-{place}",
            label=f"Card {card}, {editor.draft.names[place]}",
        )
    return button(f"card {card}", str(card), kind=place or "", label=f"Card {card}, {place or 'unseen'}")


def _seat(editor: Editor, seat: int) -> str:
    table = editor.draft.table
    name = editor.draft.names[seat]
    counted = table.counted()
    chips = table.seats[seat].chips
    deduced = counted.seats[seat].chips
    stack = stepper(f"chips-{seat}", chips, f"Chips of {name}", blank="?" if deduced is None else f"={deduced}")
    unknown = button(f"chips-{seat} ?", "?", label=f"Chips of {name}: unknown", on=chips is None, kind="quiet")
    moves = button(f"turn {seat}", "to move", kind="turn", label=f"{name} to move", on=seat == table.turn)
    return seat_row(counted, seat, name, chips=f'<span class="stack">{stack}{unknown}</span>', mark=moves)
