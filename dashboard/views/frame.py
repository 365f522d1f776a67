"""What surrounds every page."""

import streamlit as st

from analysis.cli.warm_up import COMPILING, needs_compiling, warm_up
from dashboard.views.game import page as game
from dashboard.views.learn import page as learn
from dashboard.views.position import page as position
from dashboard.views.what_if import page as what_if
from dashboard.widgets.safe_text import alert
from dashboard.widgets.session import session
from dashboard.widgets.taps import static

_STYLE = f"<style>{static('page.css')}{static('table.css')}{static('learn.css')}</style>"
_PAGES = {
    "position": ("Position", position.show),
    "what-if": ("What if", what_if.show),
    "game": ("Game", game.show),
    "learn": ("Learn", learn.show),
}


def show() -> None:
    pages = {
        path: st.Page(view, title=title, url_path=path, default=path == "position")
        for path, (title, view) in _PAGES.items()
    }
    page = st.navigation(list(pages.values()), position="hidden")
    visit = session()
    link = visit.sync({key: st.query_params.get_all(key) for key in st.query_params})
    target = visit.going_to
    visit.going_to = None
    if target and pages[target].title != page.title:
        st.switch_page(pages[target], query_params=visit.to_query())
    if link is not None:
        st.query_params.from_dict(link)

    st.html(_STYLE)
    with st.container(key="nav", horizontal=True, vertical_alignment="center", gap="xxsmall", wrap=False):
        st.html('<b class="brand">No Thanks! <span>analysis</span></b>', width="content")
        for each in pages.values():
            with st.container(key="here" if each.title == page.title else None, width="content"):
                st.page_link(each, query_params=visit.to_query())
    # Always present, so that a message coming or going does not rebuild the page beneath it.
    with st.container(key="messages"):
        for fault in visit.link_faults:
            alert(fault)
        if visit.notice:
            alert(visit.notice, "floating")
        if needs_compiling():
            with st.spinner(COMPILING, show_time=True):
                warm_up()
    with st.container(key=f"page-{page.url_path or 'position'}"):
        page.run()
