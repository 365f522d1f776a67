"""Pinned scenarios side by side."""

from functools import partial
from typing import Any

import streamlit as st

from analysis.advice.cache import settled
from analysis.advice.words.verdict import verdict
from analysis.what_if.compare import LABELS, MAX_SCENARIOS, Comparison, differences
from dashboard.charts.what_if import side_by_side
from dashboard.state.exploring import Exploring
from dashboard.state.visit import Visit
from dashboard.views.what_if.study import show_study
from dashboard.widgets.controls import action
from dashboard.widgets.rivals import my_table_switch
from dashboard.widgets.safe_text import alert, say, tag
from dashboard.widgets.settings import house_rules, position_text, table_settings
from dashboard.widgets.table import whole_table
from dashboard.widgets.table_editor import table_editor
from dashboard.widgets.taps import button, surface, undo_buttons


def show(visit: Visit) -> None:
    state = visit.exploring
    results = st.container()
    cards = st.container()
    editing = st.container()
    full = len(state.pins) == MAX_SCENARIOS
    action(
        f"{MAX_SCENARIOS} are pinned: remove one to pin another" if full else "Pin the current position",
        lambda: state.pin(visit.draft),
        type="secondary" if state.pins else "primary",
        icon=":material/push_pin:",
        disabled=full,
    )
    with st.container():
        if state.editing is None and (steps := undo_buttons("what-if", only_if_any=True)):
            surface("scenario-steps", f'<div class="row">{steps}</div>', page="what-if")
    with st.expander("Rivals"):
        my_table_switch(visit)
    if not state.pins:
        with results:
            say(f"Pin up to {MAX_SCENARIOS} scenarios, change anything in each, and see them side by side.", "lead")
        return
    unready = [(index, pin.draft.hint) for index, pin in enumerate(state.pins) if pin.draft.hint]
    if state.editing is not None:
        with editing:
            _edit(state, state.editing)
    with results:
        if unready:
            alert(f"Scenario {LABELS[unready[0][0]]} is not ready. {unready[0][1]}")
        else:
            first, *others = (visit.question(pin.draft) for pin in state.pins)
            note = "Bars are how far each figure may be out. Tap a point to open its position."
            show_study(Comparison(first, tuple(others)), side_by_side, note, partial(_open, visit))
    with cards:
        html = "".join(_card(visit, index, ready=not unready) for index in range(len(state.pins)))
        surface("scenarios", f'<div class="cards-side-by-side">{html}</div>', partial(_tap, visit))


def _open(visit: Visit, point: Any) -> None:
    visit.open(visit.exploring.pins[LABELS.index(point[2])].draft)


def _tap(visit: Visit, verb: str, detail: str) -> None:
    state = visit.exploring
    index = int(detail)
    if index >= len(state.pins):
        return
    if verb == "edit":
        state.editing = index
    elif verb == "copy":
        state.pin(state.pins[index].draft)
        state.editing = len(state.pins) - 1
    else:
        state.unpin(index)


def _card(visit: Visit, index: int, *, ready: bool) -> str:
    state = visit.exploring
    draft = state.pins[index].draft
    label = LABELS[index]
    words = ""
    if ready:
        first = state.pins[0].draft
        turns = (first.table.turn, draft.table.turn)
        changes = differences(visit.question(first), visit.question(draft), draft.names, turns)
        difference = (
            f"Against A: {'; '.join(changes) or 'no difference yet'}."
            if index
            else "The others are compared with this."
        )
        said = verdict(settled(visit.question(draft).settling))
        words = tag("p", f"{said} {said.bet}") + tag("small", difference)
    tools = (
        button(f"edit {index}", "Change", label=f"Change {label}"),
        button(
            f"copy {index}", "Copy", label=f"Copy {label}", off="Remove one first" * (len(state.pins) == MAX_SCENARIOS)
        ),
        button(f"remove {index}", "Remove", label=f"Remove {label}"),
    )
    return (
        f'<div class="panel"><div class="row heading"><p><b>{label}</b></p>{"".join(tools)}</div>{words}'
        f"{whole_table(draft.table.counted(), draft.names)}</div>"
    )


def _edit(state: Exploring, index: int) -> None:
    editor = state.pins[index]

    with st.container(border=True, key=f"changing-{index}"):
        with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
            say(f"Changing scenario {LABELS[index]}", "lead into-view")
            action("Done", partial(setattr, state, "editing", None), type="primary")
        left, right = st.columns(2, gap="large")
        with left:
            table_editor(f"scenario-{index}", editor, "what-if", state.tap_pin)
        with right:
            table_settings(f"scenario-{index}", editor, names=False)
            position_text(f"scenario-{index}-text", editor)
            with st.expander("House rules and matches"):
                house_rules(f"scenario-{index}", editor)
