"""The table on the Position page, with the buttons that play on from it or change it."""

from dashboard.state.draft import EXAMPLES
from dashboard.state.editor import Editor
from dashboard.widgets.safe_text import tag
from dashboard.widgets.session import usual_players
from dashboard.widgets.table import badge, unseen_grid, whole_table
from dashboard.widgets.table_editor import picker
from dashboard.widgets.taps import button, pass_button, surface, undo_buttons
from engine.lines import write_line
from engine.table import write_table


def show(editor: Editor) -> None:
    draft = editor.draft.shown
    is_open = editor.place is not None
    table = whole_table(draft.table.counted(), draft.names, you=draft.me, tappable=True, chosen=editor.place)
    undo = "" if is_open else undo_buttons("position", only_if_any=True)
    new = button(f"clear {usual_players() if _is_example(editor) else ''}".strip(), "New table")
    heading = f'<div class="row heading">{tag("p", _caption(editor), "say note")}{undo}{new}</div>'
    below = _moves(editor) if editor.place is None else picker(editor, editor.place, "position", button("done", "Done"))
    html = f'<div class="{"into-view" * is_open}">{table}</div><div class="dock">{below}</div>'
    # It comes afresh after Done and after each move, and then page.js shows the answer.
    html += f'<i class="to-top" data-fresh="{write_line(editor.draft.lines.path)}"></i>' * (not is_open)
    surface("table", f'<div class="table">{heading}{html}</div>', editor.tap, page="position")


def _is_example(editor: Editor) -> bool:
    return write_table(editor.draft.table) in EXAMPLES.values()


def _caption(editor: Editor) -> str:
    draft = editor.draft
    if editor.place is not None and draft.lines.tried:
        return "A change starts afresh from this table. Undo brings your lines back."
    if _is_example(editor):
        return "An example table. Tap it to change it."
    return "Tap the table to change it."


def _moves(editor: Editor) -> str:
    draft = editor.draft.shown
    table = draft.table.counted()
    lines = editor.draft.lines
    back = button("step -1", "◀", kind="arrow", label="Back a move", off=not lines.depth, keys="ArrowLeft")
    at_end = lines.depth == len(lines.line)
    forward = button("step 1", "▶", kind="arrow", label="Forward a move", off=at_end, keys="ArrowRight")
    if table.card is None and not draft.fault:
        heading = f"{back}<p>Which card comes next?</p>{button('draw', 'Draw one', kind='arrow')}{forward}"
        return f'<div class="row heading">{heading}</div>{unseen_grid(table, "play")}'
    who = "" if draft.you is None else badge(table.turn, draft.names)
    take = button("play t", f"{who or '▲'} Take", kind="move take", label="Take", off=draft.fault or False)
    passing = pass_button("play p", who or "▼", can_pass=table.can_pass, off=draft.fault or False, quick=True)
    return f'<div class="row heading">{back}{take}{passing}{forward}</div>'
