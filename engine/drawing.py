"""A table as a few lines of text, or as HTML for a notebook."""

from collections.abc import Sequence
from html import escape

from engine.layout import Layout, Seat
from engine.position_text import write_seat
from engine.rules import Rules
from engine.scoring import runs

# Notebooks drop style sheets, and may be light or dark.
_CARD = "display:inline-block;min-width:1.3em;padding:.25em .2em;border:1px solid #85827c;border-radius:4px"
_CELL = "padding:.25em .7em;text-align"
_HEADINGS = ("", "Cards", "Chips", "Score")


def table_text(layout: Layout, names: Sequence[str] = (), turn: int = 0) -> str:
    """The offer, and a line for each seat. Without `names`, the seats are counted from the player to move."""
    rows = [_HEADINGS, *_rows(layout, names, turn)]
    name, cards = (max(len(row[column]) for row in rows) for column in (0, 1))
    lines = [f"{row[0]:{name}}  {row[1]:{cards}}  {row[2]:>5}  {row[3]:>5}" for row in rows]
    return "\n".join([_offer(layout), *lines, *_notes(layout)])


def table_html(layout: Layout, names: Sequence[str] = (), turn: int = 0) -> str:
    """The offer and the seats in HTML, with each hand drawn as cards."""

    def row(tag: str, cells: Sequence[str]) -> str:
        aligned = zip(cells, ("left", "left", "right", "right"), strict=True)
        return "<tr>" + "".join(f'<{tag} style="{_CELL}:{side}">{cell}</{tag}>' for cell, side in aligned) + "</tr>"

    rows = "".join(
        row("td", [escape(name).replace(" ", "&nbsp;"), _hand_html(seat), chips, points])
        for seat, (name, _, chips, points) in zip(layout.seats, _rows(layout, names, turn), strict=True)
    )
    notes = "".join(f"<div><small>{escape(note)}</small></div>" for note in _notes(layout))
    return f"<div><div><b>{_offer(layout)}</b></div><table>{row('th', _HEADINGS)}{rows}</table>{notes}</div>"


def _offer(layout: Layout) -> str:
    if layout.card is None:
        return "No card is on offer." if layout.cards_left else "The game is over."
    chips, cards = _counted(layout.pot, "chip"), _counted(layout.cards_left, "card")
    return f"The {layout.card} is offered with {chips}; {cards} to come."


def _rows(layout: Layout, names: Sequence[str], turn: int) -> list[tuple[str, str, str, str]]:
    names = names or ["You", "Next player", *(f"Player {seat + 1}" for seat in range(2, layout.players))]
    return [
        (
            name + " (to move)" * (index == turn and layout.card is not None),
            write_seat(seat).partition(":")[0],
            write_seat(seat).partition(":")[2] or "?",
            "?" if points is None else str(points),
        )
        for index, (name, seat, points) in enumerate(zip(names, layout.seats, layout.scores, strict=True))
    ]


def _hand_html(seat: Seat) -> str:
    """A hand in HTML. Its runs stand apart, and the card of each that counts is bold."""

    def card(face: object, *, counts: bool = False) -> str:
        weight = "font-weight:bold" if counts else "opacity:.7"
        return f'<span style="{_CARD};text-align:center;margin:1px 0;{weight}">{face}</span>'

    groups = ["".join(card(face, counts=face == run[0]) for face in run) for run in runs(seat.cards)]
    return "&ensp;".join(groups + [card("x")] * seat.face_down) or "–"


def _notes(layout: Layout) -> list[str]:
    notes = []
    if layout.unplaced:
        notes.append(f"Rivals also hold {_counted(layout.unplaced, 'card')} face down.")
    if layout.rules != Rules.of(layout.players):
        notes.append(f"Under {layout.rules.in_words(layout.players)}.")
    if layout.is_match:
        totals = ", ".join(str(layout.standing.total_of(seat)) for seat in range(layout.players))
        notes.append(
            f"A match, with totals of {totals} so far and {_counted(layout.standing.rounds, 'round')} to come."
        )
    return [*notes, *filter(None, [layout.miscount])]


def _counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'s' * (number != 1)}"
