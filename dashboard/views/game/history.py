"""Putting a followed game right: correcting an earlier card, or catching up after missed moves."""

from functools import partial

import streamlit as st

from analysis.text.wording import counted
from dashboard.state.draft import Draft
from dashboard.state.editor import Editor
from dashboard.state.playing import Correction, Playing
from dashboard.widgets.controls import action, choose
from dashboard.widgets.safe_text import alert, say
from dashboard.widgets.table_editor import table_editor
from engine import rules
from engine.formats.notation import write_table
from engine.record import Entry, Round
from engine.table import Table


def show(playing: Playing) -> None:
    with st.expander("Correct an earlier card"):
        _correction(playing)
    with st.expander("Catch up after missed moves"):
        _catch_up(playing)
    names = dict(enumerate(playing.game.names))
    choose("Whose turns get advice", "me", names, playing.me, partial(setattr, playing, "me"))


def _title(number: int, entry: Entry, names: tuple[str, ...]) -> str:
    if isinstance(entry, Table):
        return f"{number}. Picked up from {write_table(entry)}"
    fate = "is on offer" if entry.taker is None else f"went to {names[entry.taker]}"
    return f"{number}. The {entry.card} {fate} with {counted(entry.chips, 'chip')}"


def _correction(playing: Playing) -> None:
    names = playing.game.names
    pending = playing.correction
    entries = pending.entries if pending else playing.game.entries
    if not entries:
        say("Nothing has been entered yet.", "note")
        return

    def pick(index: int) -> None:
        playing.correction = Correction(entries, index, pending.fault if pending else None)

    if pending and pending.fault:
        broken = pending.fault.entry
        alert(f"Not applied yet, since entry {broken + 1} would be impossible. {pending.fault.reason}")
        say("Correct that entry too, or drop it and all that follow.", "note")
        dropped = len(entries) - broken
        action(f"Drop the last {dropped} {'entry' if dropped == 1 else 'entries'}", playing.drop_impossible)
    titles = {index: _title(index + 1, entry, names) for index, entry in enumerate(entries)}
    choose("Entry", "entry-to-correct", titles, pending.index if pending else None, pick, placeholder="Choose a card")
    if pending:
        _form(playing, entries[pending.index], f"{pending.index}-{titles[pending.index]}")


def _form(playing: Playing, entry: Entry, key: str) -> None:
    names = playing.game.names
    keys = [f"fix-{part}-{key}" for part in ("card", "chips", "taker")]
    if isinstance(entry, Round):
        with st.container(horizontal=True):
            st.number_input("Card", rules.LOWEST_CARD, rules.HIGHEST_CARD, entry.card, key=keys[0], width=130)
            st.number_input("Chips on it", 0, rules.MAX_CHIPS, entry.chips, key=keys[1], width=130)
            st.selectbox(
                "Taken by",
                range(len(names)),
                entry.taker,
                names.__getitem__,
                key=keys[2],
                filter_mode=None,
                placeholder="Nobody yet",
            )
    with st.container(horizontal=True):
        if isinstance(entry, Round):
            action("Apply", lambda: playing.correct(Round(*(st.session_state[each] for each in keys))), type="primary")
        action("Strike it out", lambda: playing.correct(None))
        action("Cancel", partial(setattr, playing, "correction", None), type="tertiary")


def _catch_up(playing: Playing) -> None:
    record = playing.game
    editor = playing.resync
    if editor is None:
        say("Set the table as it lies now and go on from there. Stacks that you cannot know may stay unknown.", "note")
        action("Set the table", partial(setattr, playing, "resync", Editor(Draft.of(record.table, record.names))))
        return
    table_editor("resync", editor, resizable=False)
    if editor.draft.hint is None:
        for warning in editor.draft.table.position().warnings:
            alert(warning)
    with st.container(horizontal=True):
        action(
            "Go on from this table", lambda: playing.change(playing.game.pick_up(editor.draft.table)), type="primary"
        )
        action("Cancel", partial(setattr, playing, "resync", None), type="tertiary", key="cancel-resync")
