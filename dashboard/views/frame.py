"""What surrounds every page."""

import re
import secrets
from contextlib import suppress
from html import escape
from urllib.parse import urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from analysis.cli.warm_up import COMPILING, needs_compiling, warming_up
from analysis.evaluation.workers import Priority, working
from analysis.library.database import LibraryError
from analysis.players.styles import PRIORS
from dashboard.state.attending import attend, code_for
from dashboard.state.link import SAFE_LINK
from dashboard.state.private_link import opened, sealed
from dashboard.state.serving import data_folder, key_cookie
from dashboard.state.tab import ENTRY
from dashboard.state.visit import Visit
from dashboard.views import joining
from dashboard.views.game import page as game
from dashboard.views.learn import page as learn
from dashboard.views.learn import phone
from dashboard.views.library import page as library
from dashboard.views.library.keeping import INVITATION
from dashboard.views.position import page as position
from dashboard.views.what_if import page as what_if
from dashboard.widgets.controls import download, progress_bar
from dashboard.widgets.safe_text import say, warning
from dashboard.widgets.session import (
    PLAYERS_COOKIE,
    TABLE_COOKIE,
    WELCOMED_COOKIE,
    browser_key,
    browser_token,
    browser_zone,
    screen,
    session,
    take_entries,
)
from dashboard.widgets.taps import button, static, surface

_CSS = "".join(map(static, ("page.css", "table.css", "learn.css", "today.css")))
# A browser without light-dark(), as on iOS 16, gets the colours by its system's scheme.
_LIGHT, _DARK = (
    "".join(f"{name}:{pair[side]};" for name, *pair in re.findall(r"(--\w+): light-dark\((#\w+), (#\w+)\)", _CSS))
    for side in (0, 1)
)
_OLDER = f".stApp{{{_LIGHT}}} @media (prefers-color-scheme: dark) {{.stApp{{{_DARK}}}}}"
_STYLE = f"<style>{_CSS} @supports not (color: light-dark(#000, #fff)) {{{_OLDER}}}</style>"
_SCRIPT = static("page.js")
_PAGES = {
    "position": ("Position", position.show),
    "what-if": ("What if", what_if.show),
    "game": ("Game", game.show),
    "library": ("Library", library.show),
    "learn": ("Learn", learn.show),
    "class": ("Class", phone.show),
    "table": ("Table", joining.show),
}


def show() -> None:
    pages = {
        path: st.Page(view, title=title, url_path=path, default=path == "position")
        for path, (title, view) in _PAGES.items()
    }
    page = st.navigation(list(pages.values()), position="hidden")
    visit = session()
    visit.zone = browser_zone() or visit.zone
    take_entries()
    context = get_script_run_ctx()
    path = page.url_path or "position"
    key = browser_key() if data_folder() else None
    address = opened({name: st.query_params.get_all(name) for name in st.query_params}, key)
    if invitation := address.pop(INVITATION, None):
        visit.invitation = invitation[0]
    if not visit.has_link:
        visit.is_welcomed = screen().was_welcomed = not ("p" in address or WELCOMED_COOKIE in st.context.cookies)
    if not address and not visit.has_link and (table := st.context.cookies.get(TABLE_COOKIE)) in PRIORS:
        visit.sync(address)
        visit.set_my_table(PRIORS[table])
    links = visit.sync(address, moved=bool(context and context.is_history_navigation))
    if visit.practising.waiting and not visit.notice:  # with a notice, the library has only just refused them
        with suppress(LibraryError), visit.lock:
            visit.store_waiting_answers()
    if code_for(visit, path) and not (browser_key() or screen().token):
        _page_script(visit, path, asks_token=True)  # and nothing else, until it is known who this is
        return
    with visit.lock:
        attend(visit, path, browser_token)
    # It stays set until that page is reached, since other input can overtake the switch.
    if (target := visit.going_to) and pages[target].title != page.title:
        st.switch_page(pages[target], query_params=sealed(visit.to_query(), target, key))
    if screen().page not in (None, path) and not visit.going_to:  # a message is about the page on which it came
        visit.notice, visit.link_faults = None, []
    screen().page, visit.going_to = path, None
    query = visit.to_query()
    for link in links or [query | {ENTRY: ["same"]}] * bool(invitation):
        st.query_params.from_dict(sealed(link, path, key))

    st.html(_STYLE)
    _page_script(visit, path)
    with st.container(key="nav", horizontal=True, vertical_alignment="center", gap="xxsmall", wrap=False):
        st.html('<b class="brand">No Thanks! <span>analysis</span></b>', width="content")
        in_class = visit.learning.code is not None and not visit.room_fault
        listed = {"library": bool(visit.library or data_folder()) and not in_class, "class": in_class, "table": False}
        is_pupils = path == "class" and not visit.room_fault  # the other pages would give them the answers
        for other in (other for other in pages if listed.get(other, True) and not is_pupils):
            with st.container(key="here" if other == path else None, width="content"):
                st.page_link(pages[other], query_params=sealed(query, other, key))
    # Always present, so that a message coming or going does not rebuild the page beneath it.
    with st.container(key="messages"):
        # Streamlit keeps the last run's elements until this one ends, unless something takes their place.
        with st.empty():
            if visit.link_faults:
                st.html("".join(map(warning, visit.link_faults)))
        with st.empty():
            if visit.notice:
                _notice(visit.notice)
        waiting = st.html(progress_bar(None, COMPILING)) if warming_up().is_alive() and needs_compiling() else None
    with st.container(key=f"page-{path}"), working(Priority.FOREGROUND, session):
        page.run()
    if waiting:
        waiting.empty()
    if (size := len(urlencode(visit.to_query(), doseq=True))) > SAFE_LINK:
        with st.expander(f"This page’s address has {size:,} characters"):
            say(f"Some servers refuse more than {SAFE_LINK:,}. This file holds the same, and opens on the Game page.")
            download("Save everything", visit.saved_page(), "nothanks-page.json")


def _page_script(visit: Visit, path: str, *, asks_token: bool = False) -> None:
    tab = screen()
    entering = visit.editor.place is not None and visit.draft.table.players
    lasting = {TABLE_COOKIE: visit.chosen_table, PLAYERS_COOKIE: entering}
    lasting[WELCOMED_COOKIE] = int(tab.was_welcomed and not visit.is_welcomed and not tab.is_forgotten)
    record = visit.playing.record
    seen = visit.attendance
    told = {
        "run": secrets.token_hex(4),
        "token": tab.token,
        "asksToken": asks_token,
        "lasting": {name: str(value or "") for name, value in lasting.items() if value or tab.is_forgotten},
        "staysAwake": bool(record and not record.table.is_over and path == "game" and not visit.playing.reviewing),
        "room": seen and {"ticket": seen.ticket, "stamp": seen.room.stamp(seen.member)},
        "hasManifest": key_cookie() is not None,
    }
    tab.is_forgotten = False

    def token_arrived() -> None:
        tab.token = tab.token or str(st.session_state["page-script"].get("token") or "")[:64] or secrets.token_hex(16)

    script = st.components.v2.component("page", js=_SCRIPT)
    script(key="page-script", data=told, on_wake_change=take_entries, on_token_change=token_arrived)


def _notice(text: str) -> None:
    """Show a message that floats, so that it is seen wherever the page is scrolled to. Any edit closes it."""
    close = button("close", "✕", label="Close this message")
    surface("notice", f'<p class="say warning floating" role="alert"><span>{escape(text)}</span>{close}</p>')
