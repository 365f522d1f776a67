"""The page at which a room's code is typed."""

from dashboard.state.rooms import tidy_code
from dashboard.widgets.controls import action, text_box
from dashboard.widgets.safe_text import alert, say
from dashboard.widgets.session import session


def show() -> None:
    visit = session()
    say("Join a table or a class", "lead")
    code_box("The code")
    if visit.room_fault:
        alert(visit.room_fault)


def code_box(label: str) -> None:
    visit = session()

    def join(text: str) -> None:
        visit.learning.code = tidy_code(text)
        visit.going_to = "table"

    text_box(label, "room-code", visit.learning.code or "", join, width=300)
    action("Join", lambda: None, type="primary")  # tapping it enters the text
