"""A tab's state, used without a browser."""

from urllib.parse import parse_qs, urlencode

from dashboard.state.draft import Draft
from dashboard.state.editor import Editor
from dashboard.state.visit import Visit


def tapped(start, *taps):
    editor = Editor(Draft.of(start) if isinstance(start, str) else start)
    for tap in taps:
        editor.tap(*tap.partition(" ")[::2])
    return editor.draft


def opened(link):
    visit = Visit()
    visit.sync(parse_qs(link))
    return visit


def reloaded(visit):
    again = opened(urlencode(visit.to_query(), doseq=True))
    assert not again.link_faults
    return again
