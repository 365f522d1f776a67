"""Putting a followed game right: correcting an earlier card, or catching up after missed moves."""

from functools import partial

import streamlit as st

from analysis.advice.words.wording import counted
from dashboard.state.correcting import Correction
from dashboard.state.playing import Playing
from dashboard.state.visit import Visit
from dashboard.widgets.controls import action, choose, control
from dashboard.widgets.safe_text import alert, say, tag
from dashboard.widgets.settings import number_box
from dashboard.widgets.table import badge
from dashboard.widgets.table_editor import table_editor
from dashboard.widgets.taps import button, surface
from engine import rules
from engine.names import called
from engine.record import Entry, Round
from engine.table import Table

_NOBODY = -1


def show(visit: Visit) -> None:
    playing = visit.playing
    with st.expander("Correct an earlier card", expanded=bool(playing.correction)):
        _correction(visit)
    with st.expander("Catch up after missed moves", expanded=bool(playing.catch_up)):
        _catch_up(playing)
    if not playing.shared:
        control(st.toggle, "Advice on my turns", "advises", playing.advises, partial(setattr, playing, "advises"))
        choose("Whose turns get advice", "me", dict(enumerate(playing.game.names)), playing.me, playing.advise_seat)


def _title(number: int, entry: Entry, names: tuple[str, ...]) -> str:
    if isinstance(entry, Table):
        return f"{number}. Caught up, with {counted(entry.cards_taken, 'card')} taken"
    fate = "is on offer" if entry.taker is None else f"went to {called(names[entry.taker])}"
    return f"{number}. The {entry.card} {fate} with {counted(entry.chips, 'chip')}"


def _correction(visit: Visit) -> None:
    playing = visit.playing
    pending = playing.correction
    entries = pending.entries if pending else playing.game.entries
    if not entries:
        say("Nothing has been entered yet.", "note")
        return
    titles = {index: _title(index + 1, entry, playing.game.names) for index, entry in enumerate(entries)}
    chosen = pending.index if pending else None
    choose("Entry", "entry-to-correct", titles, chosen, playing.open_entry, placeholder="Choose a card")
    if pending is None:
        return
    with st.container():
        if isinstance(pending.entry, Table):
            table_editor("fix-table", pending.editor(pending.entry), "game", playing.tap_table, playing.me)
        else:
            _card_form(pending, pending.entry)
    with st.container():
        fault = pending.fault
        if fault:
            why = f"Not applied yet, since entry {fault.entry + 1} would be impossible. {fault.reason}"
            alert(f"{why} Correct that entry, or drop it and all that follow.", "into-view")
        elif isinstance(pending.entry, Table) and pending.entry.miscount:
            alert(pending.entry.miscount)

    def apply(start: int = 0, stop: int | None = 0) -> None:
        """Apply the entries, less those from `start` up to `stop`."""
        pending.strike(start, stop)
        visit.notice = playing.apply_correction()

    with st.container(horizontal=True):
        action("Apply", apply, type="primary")
        action("Strike it out", partial(apply, pending.index, pending.index + 1))
        action("Insert a missed card before it", pending.insert)
        action("Cancel", partial(setattr, playing, "correction", None), type="tertiary")
        if fault:
            dropped = len(entries) - fault.entry
            action(
                f"Drop the last {dropped} {'entry' if dropped == 1 else 'entries'}", partial(apply, fault.entry, None)
            )


def _card_form(pending: Correction, entry: Round) -> None:
    def number(label: str, part: str, lowest: int, highest: int) -> None:
        number_box(label, f"fix-{part}", getattr(entry, part), partial(pending.set, part), range(lowest, highest + 1))

    with st.container(horizontal=True):
        number("Card", "card", rules.LOWEST_CARD, rules.HIGHEST_CARD)
        number("Chips on it", "chips", 0, rules.MAX_CHIPS)
        choose(
            "Taken by",
            "fix-taker",
            dict(enumerate(pending.record.names)) | {_NOBODY: "Nobody yet"},
            _NOBODY if entry.taker is None else entry.taker,
            lambda seat: pending.set("taker", None if seat == _NOBODY else seat),
        )


def _catch_up(playing: Playing) -> None:
    editor = playing.catch_up
    if editor is None:
        say(
            "Set the table as it lies now and go on from there. Every stack that you do not set counts as unknown.",
            "note",
        )
        action("Set the table", playing.start_catch_up)
        return
    table_editor("catch-up", editor, "game", playing.tap_table, playing.me)
    miscount = editor.draft.table.miscount
    with st.container():
        if miscount:
            alert(f"{miscount} Put a stack right, or tap “?” beside it.")
    names = playing.game.names
    turns = (
        button(f"go-on {seat}", badge(seat, names) + tag("span", name, "name"), kind="taker", off=bool(miscount))
        for seat, name in enumerate(names)
    )
    html = (
        f'<div class="table">{tag("b", "To go on: whose turn is it now?")}<div class="row">{"".join(turns)}</div></div>'
    )
    surface("caught-up", html, lambda _, seat: playing.finish_catch_up(int(seat) % len(names)))
    action("Cancel", partial(setattr, playing, "catch_up", None), type="tertiary", key="cancel-catch-up")
