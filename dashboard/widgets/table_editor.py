"""The picker that changes a table: whose cards, how many chips, and the grid of cards."""

from collections.abc import Callable
from functools import partial
from html import escape

from dashboard.state.draft import Draft
from dashboard.state.editor import Editor, vague_stacks
from dashboard.widgets.table import badge, card_grid, whole_table
from dashboard.widgets.taps import button, stepper, surface, undo_buttons
from engine import rules
from engine.names import called, whose
from engine.table import OFFERED, REMOVED, Place

_QUICK_CHIPS = range(11)


def table_editor(
    key: str, editor: Editor, page: str, on_tap: Callable[[str, str], None], me: int | None = None
) -> None:
    """The table with its picker always open, and above it, where a growing hand cannot move it."""
    draft = editor.draft
    place = OFFERED if editor.place is None else editor.place
    table = whole_table(draft.table.counted(), draft.names, tappable=True, chosen=place)
    opened = picker(editor, place, page, button("clear", "New table"), me)
    surface(key, f'<div class="table">{opened}{table}</div>', on_tap, page=page)


def picker(editor: Editor, place: Place, page: str, last_tool: str, me: int | None = None) -> str:
    """The picker in HTML. `me` is the user's seat, for a table that does not say so itself."""
    draft = editor.draft.shown
    players = draft.table.players
    tools = [undo_buttons(page)]
    is_rival = isinstance(place, int) and place != (draft.me if me is None else me)
    forgotten = (
        _face_down(draft, place) if isinstance(place, int) and (is_rival or draft.table.seats[place].face_down) else ""
    )
    if page != "game":  # whose players are fixed
        fewer = button("players -1", "−", label="One player fewer", off=players == rules.MIN_PLAYERS)
        more = button("players 1", "+", label="One player more", off=players == rules.MAX_PLAYERS)
        tools.append(f'<span class="stepper">{fewer}<span>{players} players</span>{more}</span>')
    return (
        f'<div class="picker"><div class="row"><span class="row" data-quick>{"".join(tools)}</span>'
        f'<span class="end">{last_tool}</span></div>'
        f'<div class="picker {f"seat-{place}" if isinstance(place, int) else place}" data-quick>'
        f"{_places(draft, place)}{_chips(editor, place, is_rival=is_rival)}"
        f"{card_grid(partial(_cell, draft), forgotten)}</div></div>"
    )


def _places(draft: Draft, chosen: Place) -> str:
    def pill(place: Place, html: str, label: str = "") -> str:
        return button(f"place {place}", html, kind="pill", label=label, on=place == chosen)

    seats = (pill(seat, badge(seat, draft.names), name) for seat, name in enumerate(draft.names))
    pills = pill(OFFERED, "Offered") + "".join(seats) + pill(REMOVED, "Deck")
    return f'<div class="row places" role="group" aria-label="Whose cards">{pills}</div>'


def _chips(editor: Editor, place: Place, *, is_rival: bool) -> str:
    """The picker's controls for chips. Their height never changes, so that the grid stays under the finger."""
    draft = editor.draft.shown
    table = draft.table
    if place == REMOVED:
        left = stepper("left", table.cards_left, "Cards to come", blank="0")
        return (
            f'<div class="counting"><div class="row heading"><p>Cards to come</p>{left}</div>'
            "<small>Tap any cards that everyone knows to be removed.</small></div>"
        )
    if isinstance(place, int):
        name = draft.names[place]
        verb = f"chips-{place}"
        chips = table.seats[place].chips
        deduced = table.counted().seats[place].chips
        label = f"{whose(name)} chips"
        words = f'<span class="name">{escape(called(name, opening=True))}</span>'
        words += button(f"turn {place}", "to move", kind="turn", label=f"{name} to move", on=place == table.turn)
        box = stepper(verb, chips, label, blank="?" if deduced is None else f"={deduced}")
        box += button(
            f"{verb} ?",
            "?",
            label=f"{label}: unknown",
            on=chips is None and not table.seats[place].between,
            kind="quiet",
        )
    else:
        verb = "pot"
        chips = table.pot
        words = "The card and its chips"
        box = stepper(verb, chips, "Chips on the card", blank="0")
    coins = (
        button(f"{verb} {amount}", str(amount), kind="coin", label=f"Chips: {amount}", on=amount == chips)
        for amount in (_QUICK_CHIPS[:-3] if is_rival else _QUICK_CHIPS)
    )
    vague = (
        button(f"{verb} {word}", word, kind="coin vague", on=between == table.seats[int(place)].between)
        for word, between in (vague_stacks(table) if is_rival else {}).items()
    )
    lower = f'<div class="coins" role="group" aria-label="Chips">{"".join((*coins, *vague))}</div>'
    if editor.replaced and place == OFFERED:
        lower = _who_took(editor.replaced[0], draft.names)
    return f'<div class="counting"><div class="row heading"><p>{words}</p>{box}</div>{lower}</div>'


def _face_down(draft: Draft, seat: int) -> str:
    """The buttons that give a rival forgotten cards, which fill the grid's spare cells."""
    count = draft.table.seats[seat].face_down
    fewer = button(f"face-down-{seat} less", "−", label="One forgotten card fewer", off=not count)
    more = button(f"face-down-{seat} more", "+ forgotten", label="One forgotten card more", kind="forgotten")
    return fewer + more


def _who_took(card: int, names: tuple[str, ...]) -> str:
    takers = (
        button(f"took {at}", badge(at, names), kind="pill", label=f"{name} took it") for at, name in enumerate(names)
    )
    nobody = button("took nobody", "Nobody", kind="pill")
    return f'<div class="coins taken" role="group"><small>Who took the {card}?</small>{"".join(takers)}{nobody}</div>'


def _cell(draft: Draft, card: int) -> str:
    place = draft.table.places.get(card)
    if isinstance(place, int):
        html = f"{card}{badge(place, draft.names)}"
        return button(f"card {card}", html, kind=f"held seat-{place}", label=f"Card {card}, {draft.names[place]}")
    return button(f"card {card}", str(card), kind=place or "", label=f"Card {card}, {place or 'unseen'}")
