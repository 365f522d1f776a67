"""Starting a game, or opening one from a file."""

from dataclasses import replace
from functools import partial
from operator import setitem

import streamlit as st

from analysis.players.styles import ADVISOR
from dashboard.state.draft import filled_names
from dashboard.state.playing import Playing, against_bots
from dashboard.state.visit import Visit
from dashboard.widgets.controls import action, choose, upload
from dashboard.widgets.rivals import my_table_switch
from dashboard.widgets.safe_text import say
from dashboard.widgets.settings import style_guide, style_titles
from engine import rules
from engine.formats.saved_game import read_game
from engine.names import MAX_NAME, split_names
from engine.record import Record
from engine.table import Table

_WAYS = {"follow": "Follow a real game", "bots": "Play against bots", "file": "Open a file"}
_SIZES = range(rules.MIN_PLAYERS, rules.MAX_PLAYERS + 1)


def show(visit: Visit) -> None:
    with st.container(width=620):
        way = st.pills(
            "Game",
            list(_WAYS),
            default="follow",
            format_func=_WAYS.__getitem__,
            required=True,
            wrap=True,
            label_visibility="collapsed",
        )
        {"follow": _follow, "bots": _bots, "file": _file}[str(way)](visit)
        if visit.playing.record:
            action(
                "Back to the current game",
                lambda: setattr(visit.playing, "choosing", False),
                type="tertiary",
                icon=":material/arrow_back:",
            )


def _table_size() -> int:
    return int(st.segmented_control("Players", _SIZES, default=3, required=True, key="new-players") or 3)


def _opening(players: int) -> Table:
    """The new game's table, from the widgets' values as they are when Start is tapped."""
    return replace(Table.standard(players, tactical=st.session_state["new-tactical"]), turn=_starter(players))


def _starter(players: int) -> int:
    return min(int(st.session_state.get("starter", 0)), players - 1)


def _who_starts(names: tuple[str, ...]) -> None:
    remember = partial(setitem, st.session_state, "starter")
    choose("Who starts", "new-first", dict(enumerate(names)), _starter(len(names)), remember)
    st.toggle(
        "Tactical variant", key="new-tactical", help="The 10, 20 and 30 are out, and everyone starts with 10 chips."
    )


def _follow(visit: Visit) -> None:
    say("Tap in each card and move. The page counts everyone's chips, and advises on your turn.")
    players = _table_size()
    defaults = filled_names(("Me",), players)
    with st.grid(4, min_column_width=140):
        for seat, name in enumerate(defaults):
            st.text_input(
                f"Seat {seat + 1}" if seat else "You", placeholder=name, key=f"new-name-{seat}", max_chars=MAX_NAME
            )

    def names() -> tuple[str, ...]:
        return tuple(st.session_state[f"new-name-{seat}"].strip() or name for seat, name in enumerate(defaults))

    def start() -> None:
        visit.playing = Playing(Record(names(), _opening(players)))

    def carry_on() -> None:
        table = visit.draft.table
        opening = Table.new(table.players, turn=table.turn, start=table.start, removed=table.removed)
        visit.playing = Playing(
            Record(visit.draft.names, opening).pick_up(table), me=table.turn, known=visit.draft.styles
        )

    say("Name the seats in the order of play, from you.", "note")
    _who_starts(names())
    my_table_switch(visit)
    with st.container(horizontal=True):
        action("Start", start, type="primary", width=140)
        action("Continue from the Position page", carry_on, disabled=visit.draft.hint is not None)


def _bots(visit: Visit) -> None:
    players = _table_size()
    names = ("You", *(f"Bot {letter}" for letter in "ABCDEF"[: players - 1]))
    titles = style_titles() | {ADVISOR: "Advisor (follows the advice)"}
    with st.grid(2, min_column_width=220):
        for name in names[1:]:
            st.selectbox(name, list(titles), format_func=titles.__getitem__, key=f"new-{name}", filter_mode=None)
    _who_starts(names)
    st.toggle("Show everyone's chips", key="new-open")
    st.toggle("Tutor: speaks only after a real mistake", value=True, key="new-tutor")

    def start() -> None:
        chosen = st.session_state
        styles = tuple(chosen[f"new-{name}"] for name in names[1:])
        record = Record(names, _opening(players))
        visit.playing = against_bots(record, styles, open_chips=chosen["new-open"], tutor=chosen["new-tutor"])

    action("Start", start, type="primary", width=140)
    with st.expander("How the bots play"):
        style_guide()


def _file(visit: Visit) -> None:
    def opened(data: bytes) -> None:
        order = st.session_state["sheet-players"].strip()
        visit.playing = Playing(read_game(data, split_names(order) if order else None), reviewing=True)

    def try_again() -> None:
        if file := st.session_state.get("game-file"):
            with visit.editing():
                opened(file.getvalue())

    upload("A saved game (JSON), or a score sheet (CSV with the columns card, taker and chips)", "game-file", opened)
    st.text_input(
        "Players in seat order, if a sheet does not show it",
        placeholder="A, B, C",
        key="sheet-players",
        on_change=try_again,
    )
