"""The visit that belongs to this browser tab, and what the tab's widgets have been told."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta, timezone, tzinfo
from typing import Any
from urllib.parse import urlsplit

import streamlit as st

from analysis.library.background import BACKGROUND
from analysis.library.database import LibraryError
from analysis.library.visitors import VisitorsStore, hashed
from dashboard.state.serving import key_cookie, served_library
from dashboard.state.visit import Visit
from engine.formats.code_pages import code_page_of
from engine.rules import MAX_PLAYERS, MIN_PLAYERS

TABLE_COOKIE = "nothanks_table"
PLAYERS_COOKIE = "nothanks_players"
WELCOMED_COOKIE = "nothanks_welcomed"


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
    token: str | None = None  # stands in for the key of a browser without cookies; page.js keeps it in the tab
    is_forgotten: bool = False  # whether page.js has to erase its cookies
    was_welcomed: bool = False  # whether this tab began as a first visit
    page: str | None = None  # that was drawn last
    files_seen: set[str] = field(default_factory=set)
    controls: dict[str, Control] = field(default_factory=dict)


def _find_library(visit: Visit) -> None:
    """Look up this browser's library. Another device may have joined it to its own, or erased it, at any time."""
    with suppress(LibraryError):  # the last one found then stands
        store = served_library(browser_id(), st.get_option("server.address"), urlsplit(st.context.url or "").hostname)
        if store != visit.library:
            visit.library = store
            if store:
                BACKGROUND.wake(store)  # which resumes any grading
            if isinstance(store, VisitorsStore):
                store.folder.note_visit(store)


def screen() -> Screen:
    """This tab's state. Streamlit also takes each call as a chance to stop a run that newer input has overtaken."""
    if "screen" not in st.session_state:
        st.session_state["screen"] = Screen(Visit(code_page=code_page_of(st.context.locale)))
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


def browser_key() -> str | None:
    """The secret in the cookie that the server set, if the browser keeps cookies."""
    name = key_cookie()
    return (name and st.context.cookies.get(name)) or None


def browser_id() -> str | None:
    key = browser_key()
    return key and hashed(key)


def browser_token() -> str:
    """The hash by which a room knows this browser, even without cookies."""
    if known := browser_id():
        return known
    tab = screen()
    tab.token = tab.token or secrets.token_hex(16)
    return hashed(tab.token)


def usual_players() -> str:
    """The size of the table that this browser last entered, if it has entered one."""
    players = st.context.cookies.get(PLAYERS_COOKIE, "")
    return players if players in map(str, range(MIN_PLAYERS, MAX_PLAYERS + 1)) else ""


def take_entries() -> None:
    """Apply whatever has been entered in any control. Every callback does this first.

    A control's own callback would not do: a tap straight after typing can stop the run that would have called it.
    """
    visit = session()
    _find_library(visit)
    for control in list(screen().controls.values()):
        entered = st.session_state.get(control.key, control.value)
        with visit.lock:
            if entered != control.value:
                control.value = entered
                with visit.editing():
                    control.edit(entered)
