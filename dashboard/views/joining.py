"""The page at which a room's code is typed."""

from collections.abc import Callable
from functools import partial

from dashboard.state.rooms import tidy_code
from dashboard.widgets.controls import action, text_box
from dashboard.widgets.safe_text import alert, say
from dashboard.widgets.session import session


def show() -> None:
    visit = session()
    say("Join a table or a class", "lead")
    code_box("The code", partial(setattr, visit.learning, "code"))
    if visit.room_fault:
        alert(visit.room_fault)


def code_box(label: str, join: Callable[[str], None]) -> None:
    text_box(label, "room-code", session().learning.code or "", lambda text: join(tidy_code(text)), width=300)
    action("Join", lambda: None, type="primary")  # tapping it enters the text
