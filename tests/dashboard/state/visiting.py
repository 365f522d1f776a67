"""A tab's state, used without a browser."""

from urllib.parse import parse_qs, urlencode

from analysis.players.styles import as_rival, parse_style
from dashboard.state.draft import Draft
from dashboard.state.editor import Editor
from dashboard.state.visit import Visit


def tapped(start, *taps):
    editor = Editor(Draft.of(start) if isinstance(start, str) else start)
    for tap in taps:
        editor.tap(*tap.partition(" ")[::2])
    return editor.draft


def do(visit, *edits):
    """Each as one action of the user's."""
    for edit in edits:
        with visit.editing():
            edit(visit)
    return visit


def tap(words):
    return lambda visit: visit.editor.tap(*words.partition(" ")[::2])


def undo(page):
    return lambda visit: visit.step(page, back=True)


def redo(page):
    return lambda visit: visit.step(page, back=False)


def styles(*names):
    """As they are kept for the people at a table."""
    return tuple(as_rival(parse_style(name)) for name in names)


def opened(link):
    visit = Visit()
    visit.sync(parse_qs(link))
    return visit


def reloaded(visit):
    again = opened(urlencode(visit.to_query(), doseq=True))
    assert not again.link_faults
    return again
