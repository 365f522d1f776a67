"""What a first visit opens on: what the site is for, and three ways on."""

from functools import partial

from dashboard.state.new_game import NewGame
from dashboard.state.visit import Visit
from dashboard.widgets.safe_text import tag
from dashboard.widgets.taps import button, surface

_PURPOSE = "Get better at the card game No Thanks!, where the lowest score wins: see whether to take a card, and why."
_WAYS = {"rules": "How to play", "play": "Play a game", "enter": "Enter my table"}


def show(visit: Visit) -> None:
    ways = "".join(button(way, title, kind="wide" + " primary" * (way == "play")) for way, title in _WAYS.items())
    example = tag("small", "For example, at the table on this page:")
    html = f'<div class="table welcome">{tag("p", _PURPOSE, "say")}<div class="row">{ways}</div>{example}</div>'
    surface("welcome", html, partial(_tap, visit))


def _tap(visit: Visit, way: str, _detail: str) -> None:
    visit.is_welcomed = False
    if way == "rules":
        visit.learning.bring(None, "scoring")
        visit.going_to = "learn"
    elif way == "play":
        visit.new_game = NewGame("bots")
        visit.start_new_game()
    else:
        visit.editor.tap("clear", "")
