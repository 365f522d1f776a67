"""The visit that belongs to this browser tab, and what the tab's widgets have been told."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta, timezone, tzinfo
from typing import Any
from urllib.parse import urlsplit

import streamlit as st

from analysis.library.background import background_of
from analysis.library.store import Store
from dashboard.state.serving import served_library
from dashboard.state.visit import Visit
from engine.formats.code_pages import code_page_of
from engine.rules import MAX_PLAYERS, MIN_PLAYERS

COOKIE = "nothanks_class"
TABLE_COOKIE = "nothanks_table"
PLAYERS_COOKIE = "nothanks_players"


@dataclass
class Control:
    name: str
    value: Any  # as the browser last had it
    edit: Callable[[Any], None]
    renewals: int = 0  # how often its widget has been replaced
    title: str | None = None  # of a drop-down's value

    @property
    def key(self) -> str:
        return f"{self.name}:{self.renewals}"


@dataclass
class Screen:
    visit: Visit = field(default_factory=Visit)
    name: str = field(default_factory=lambda: secrets.token_hex(8))  # a new one shows that the server forgot the tab
    taps_seen: dict[str, tuple[str, int]] = field(default_factory=dict)
    browser: str | None = None  # tells a class's teacher and its phones apart; page.js keeps it in a cookie
    files_seen: set[str] = field(default_factory=set)
    controls: dict[str, Control] = field(default_factory=dict)


def _library() -> Store | None:
    store = served_library(st.get_option("server.address"), urlsplit(st.context.url or "").hostname)
    if store:
        background_of(store)  # which resumes any grading
    return store


def screen() -> Screen:
    """Streamlit also takes each call as a chance to stop a run that newer input has overtaken."""
    if "screen" not in st.session_state:
        st.session_state["screen"] = Screen(Visit(library=_library(), code_page=code_page_of(st.context.locale)))
    found: Screen = st.session_state["screen"]
    return found


def session() -> Visit:
    return screen().visit


def browser_zone() -> tzinfo | None:
    minutes_behind = st.context.timezone_offset
    return (
        None
        if minutes_behind is None or abs(minutes_behind) >= 24 * 60
        else timezone(-timedelta(minutes=minutes_behind))
    )


def browser_token() -> str:
    tab = screen()
    tab.browser = tab.browser or st.context.cookies.get(COOKIE, "")[:64] or secrets.token_hex(16)
    return tab.browser


def usual_players() -> str:
    """The size of the table that this browser last entered, if it has entered one."""
    players = st.context.cookies.get(PLAYERS_COOKIE, "")
    return players if players in map(str, range(MIN_PLAYERS, MAX_PLAYERS + 1)) else ""


def take_entries() -> None:
    """Apply whatever has been entered in any control. Every callback does this first.

    A control's own callback would not do: a tap straight after typing can stop the run that would have called it.
    """
    visit = session()
    for control in list(screen().controls.values()):
        entered = st.session_state.get(control.key, control.value)
        with visit.lock:
            if entered != control.value:
                control.value = entered
                with visit.editing():
                    control.edit(entered)
