"""What surrounds every page."""

import re
import secrets
from contextlib import suppress
from html import escape
from urllib.parse import urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from analysis.cli.warm_up import COMPILING, needs_compiling
from analysis.evaluation.workers import Priority, working
from analysis.library.database import LibraryError
from analysis.players.styles import PRIORS
from dashboard.state.link import SAFE_LINK
from dashboard.state.serving import unexpected_host
from dashboard.views.game import page as game
from dashboard.views.learn import page as learn
from dashboard.views.learn import phone
from dashboard.views.library import page as library
from dashboard.views.position import page as position
from dashboard.views.what_if import page as what_if
from dashboard.widgets.controls import download, progress_bar
from dashboard.widgets.safe_text import alert, say
from dashboard.widgets.session import (
    COOKIE,
    PLAYERS_COOKIE,
    TABLE_COOKIE,
    browser_token,
    browser_zone,
    session,
    take_entries,
)
from dashboard.widgets.taps import button, static, surface
from engine.errors import quoted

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
}


def show() -> None:
    if (name := unexpected_host(st.context.headers.get("Host", ""))) is not None:
        remedy = "If that name is yours, start it with --public-name and the name."
        alert(f"This dashboard does not answer to the name {quoted(name)}. {remedy}")
        return
    pages = {
        path: st.Page(view, title=title, url_path=path, default=path == "position")
        for path, (title, view) in _PAGES.items()
    }
    page = st.navigation(list(pages.values()), position="hidden")
    visit = session()
    visit.zone = browser_zone() or visit.zone
    take_entries()
    context = get_script_run_ctx()
    address = {key: st.query_params.get_all(key) for key in st.query_params}
    if not address and not visit.has_link and (table := st.context.cookies.get(TABLE_COOKIE)) in PRIORS:
        visit.sync(address)
        visit.set_my_table(PRIORS[table])
    links = visit.sync(address, moved=bool(context and context.is_history_navigation))
    if visit.practising.waiting and not visit.notice:  # with a notice, the library has only just refused them
        with suppress(LibraryError), visit.lock:
            visit.store_waiting_answers()
    visit.join_unless_teacher(browser_token())
    # It stays set until that page is reached, since other input can overtake the switch.
    if (target := visit.going_to) and pages[target].title != page.title:
        st.switch_page(pages[target], query_params=visit.to_query())
    visit.going_to = None
    for link in links:
        st.query_params.from_dict(link)

    st.html(_STYLE)
    cookie = (visit.learning.teaching or page.url_path == "class") and f"{COOKIE}={browser_token()}"
    entering = visit.editor.place is not None and visit.draft.table.players
    lasting = {TABLE_COOKIE: visit.chosen_table, PLAYERS_COOKIE: entering}
    told = {
        "run": secrets.token_hex(4),
        "cookie": cookie,
        "lasting": [f"{name}={value}" for name, value in lasting.items() if value],
    }
    st.components.v2.component("page", js=_SCRIPT)(key="page-script", data=told, on_wake_change=take_entries)
    query = visit.to_query()
    with st.container(key="nav", horizontal=True, vertical_alignment="center", gap="xxsmall", wrap=False):
        st.html('<b class="brand">No Thanks! <span>analysis</span></b>', width="content")
        in_class = visit.learning.code is not None
        listed = {"library": visit.library is not None and not in_class, "class": in_class}
        is_pupils = page.url_path == "class"  # the other pages would give them the answers
        for each in (each for path, each in pages.items() if listed.get(path, True) and not is_pupils):
            with st.container(key="here" if each.title == page.title else None, width="content"):
                st.page_link(each, query_params=query)
    # Always present, so that a message coming or going does not rebuild the page beneath it.
    with st.container(key="messages"):
        for fault in visit.link_faults:
            alert(fault)
        if visit.notice:
            _notice(visit.notice)
        waiting = st.html(progress_bar(None, COMPILING)) if needs_compiling() else None
    with st.container(key=f"page-{page.url_path or 'position'}"), working(Priority.FOREGROUND, session):
        page.run()
    if waiting:
        waiting.empty()
    if (size := len(urlencode(visit.to_query(), doseq=True))) > SAFE_LINK:
        with st.expander(f"This page’s address has {size:,} characters"):
            say(f"Some servers refuse more than {SAFE_LINK:,}. This file holds the same, and opens on the Game page.")
            download("Save everything", visit.saved_page(), "nothanks-page.json")


def _notice(text: str) -> None:
    """It floats, so that it shows wherever the page is scrolled to. Its button closes it as any edit would."""
    close = button("close", "✕", label="Close this message")
    surface("notice", f'<p class="say warning floating" role="alert"><span>{escape(text)}</span>{close}</p>')
