"""The Position page: take or pass?"""

from dataclasses import replace

import streamlit as st

from analysis.players.model import default_model
from analysis.players.styles import Read
from dashboard.state.draft import DEPTHS, EXAMPLES
from dashboard.state.serving import most_deals
from dashboard.state.tab import POSITION_TEXT
from dashboard.state.visit import Visit
from dashboard.views.position import answer, board, lines, welcome
from dashboard.widgets.controls import action, page_places, panel, tabs
from dashboard.widgets.rivals import my_table_switch, show_readings
from dashboard.widgets.safe_text import say
from dashboard.widgets.session import session
from dashboard.widgets.settings import house_rules, position_text, seating, style_guide, table_settings
from dashboard.widgets.verdict_card import how_button
from engine.table import write_table


def show() -> None:
    visit = session()
    with st.container(key="greeting"):
        welcome.show(visit) if visit.is_welcomed else st.empty()
    top, entry, chart, beside, more = page_places()
    # The table comes first, so that a tap shows at once however long the answer takes.
    with entry:
        board.show(visit.editor)
        tried = st.container(key="tried")
    with more:
        reasons = st.container()
        _tools(visit)
        _settings(visit)

    with top:
        with st.container(key="switch"):
            st.empty() if visit.is_welcomed else my_table_switch(visit)
        answer.show(visit, chart, reasons, beside)
    with tried:
        lines.show(visit)


def _tools(visit: Visit) -> None:
    draft = visit.draft
    with st.container(horizontal=True, vertical_alignment="center"):
        if draft.hint is None:
            _look_deeper(visit)
            how_button(visit, draft)
        if draft.fault is None:
            _play_it_out(visit)


def _look_deeper(visit: Visit) -> None:
    editor = visit.editor
    depth = next((deals for deals in DEPTHS if most_deals() >= deals > (editor.draft.rollouts or 0)), None)
    if depth and not visit.question().is_exact:
        action(
            f"Look deeper ({depth:,} games)",
            lambda: editor.change(replace(editor.draft, rollouts=depth)),
            icon=":material/search:",
            key="deeper",
        )


def _play_it_out(visit: Visit) -> None:
    label = "Play it out against bots"
    record = visit.playing.record
    if visit.library or record is None or record.table.is_over or not record.moves:
        action(label, visit.play_out, icon=":material/smart_toy:")
        return
    with st.popover(label, icon=":material/smart_toy:"):
        say("The Game page has a game in progress.")
        action("Replace that game", visit.play_out)


def _settings(visit: Visit) -> None:
    editor = visit.editor
    with st.container():
        _readings(visit)
    is_damaged = bool(visit.link_faults and visit.refused)
    with st.expander("Paste, copy or share this table", key="text-panel", expanded=is_damaged):
        position_text(POSITION_TEXT, editor)
    if players := panel("Players, turn and variant", "players-panel"):
        with players:
            seating("settings", editor)
            table_settings("settings", editor)
            style_guide()
    if terms := panel("House rules and matches", "rules-panel"):
        with terms:
            house_rules("rules", editor)

    def show_example(text: str | None) -> None:
        if text:
            editor.change(editor.draft.with_example(text))

    current = write_table(editor.draft.table)
    titles = {text: title for title, text in EXAMPLES.items()}
    chosen = current if current in titles else None
    tabs("Examples", "example", titles, chosen, show_example, named=True, required=False)


def _readings(visit: Visit) -> None:
    """Show what was read of the rivals, if the position came from a game."""
    draft = visit.draft
    model = default_model()
    seats = enumerate(zip(draft.names, draft.styles, strict=True))
    read = {
        seat: (name, style)
        for seat, (name, style) in seats
        if seat != draft.me and isinstance(style, Read) and style.moves
    }
    if read and (opened := panel("How your rivals play", "position-rivals")):
        with opened:
            show_readings(read, model)
