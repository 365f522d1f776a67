"""The lines tried, as a small tree in which each move has its verdict."""

from html import escape

from analysis.advice.assessment import WIN
from analysis.advice.words.wording import percent, tenths
from analysis.review.grading import Grade
from dashboard.state.lines import Node, nodes_along
from dashboard.state.visit import Visit
from dashboard.widgets.taps import button, surface
from engine import Action
from engine.lines import Ply
from engine.names import doing


def show(visit: Visit) -> None:
    lines = visit.editor.draft.lines
    if lines.tried:
        rows = "".join(_row(visit, index) for index in range(len(lines.tried)))
        surface("lines", f'<div class="lines" role="group" aria-label="Lines tried">{rows}</div>', visit.editor.tap)


def _row(visit: Visit, index: int) -> str:
    """One line that was tried, from where it leaves the earlier lines."""
    start = visit.editor.draft
    lines = start.lines
    line = lines.tried[index]
    first = lines.branching(index)
    opening = "<small>Or:</small>" if index else button("go 0 0", "Start", on=not lines.depth)
    plies = []
    for depth, (node, ply) in enumerate(zip(nodes_along(start, line, visit.my_table), line, strict=False), 1):
        if depth > first:
            words, verdict, is_error = _described(node, ply)
            html = f'<span class="name">{depth}. {escape(words)}</span><small>{verdict}</small>'
            plies.append(button(f"go {index} {depth}", html, kind="error" * is_error, on=line[:depth] == lines.path))
    forget = button("forget", "✕", label="Remove this line") if index == lines.chosen else ""
    return f'<div class="row">{opening}{"".join(plies)}{forget}</div>'


def _described(node: Node, ply: Ply) -> tuple[str, str, bool]:
    """What was played, what the engine makes of it, and whether it was an error of the user's."""
    draft = node.draft
    if not isinstance(ply, Action):
        return f"The {ply}", "is revealed", False
    words = doing(draft.addressed_names[draft.table.turn], ply.value)
    if not draft.table.counted().can_pass:
        return words, "forced", False
    if draft.you is not None:
        takes = node.forecast().takes or 0.0
        return words, f"{percent(takes if ply is Action.TAKE else 1 - takes)} likely", False
    graded = node.graded(ply)
    value = graded.advice.value(ply)
    worth = (
        f"wins {percent(value.win.mean)}" if graded.advice.decided_by is WIN else f"scores {tenths(value.score.mean)}"
    )
    mark = "✗" if graded.is_error else {Grade.BEST: "✓", Grade.MISSED: "○"}.get(graded.grade, "≈")
    return words, f"{mark} {graded.grade}, {worth}", graded.is_error
