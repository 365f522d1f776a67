"""Before a page is drawn, its tab looks at the room that the page belongs to."""

from collections.abc import Callable
from dataclasses import replace

from analysis.library.database import LibraryError
from analysis.library.friends import known_from
from analysis.library.stored_game import StoredGame
from analysis.play.setup import Setup
from analysis.players.model import default_model
from dashboard.state.classroom import change_class
from dashboard.state.learning import Learning
from dashboard.state.playing import Playing
from dashboard.state.rooms import Attendance, Kind, NoRoomError
from dashboard.state.serving import rooms
from dashboard.state.shared_table import AWAY
from dashboard.state.sitting import Sitting
from dashboard.state.visit import Visit
from engine import InputError


def code_for(visit: Visit, page: str) -> str | None:
    """The code of the room that a page shows, or is asked to join."""
    joining = visit.learning.code
    return {"game": visit.playing.room, "learn": visit.learning.class_code, "class": joining, "table": joining}.get(
        page
    )


def attend(visit: Visit, page: str, member: Callable[[], str]) -> None:
    """Set `visit.attendance`, and bring the page's state into line with the room."""
    visit.attendance = visit.room_fault = None
    if (code := code_for(visit, page)) is None:
        return
    try:
        attendance = rooms().attend(code, member())
        if attendance.room.kind is Kind.TABLE:
            _at_table(visit, page, attendance)
        else:
            _in_class(visit, page, attendance)
    except InputError as error:
        visit.room_fault = str(error)
        if isinstance(error, NoRoomError) and page == "learn":
            visit.learning.leave_class()
        elif page == "game" and not visit.playing.reviewing:
            visit.playing = Playing(setup=Setup(table=visit.my_table), room=code)


def _at_table(visit: Visit, page: str, attendance: Attendance) -> None:
    if page != "game":
        visit.learning.code = visit.learning.class_code = None
        visit.join_table(attendance.room.code)
        return
    playing = visit.playing
    before = playing.sitting
    sitting = Sitting.of(attendance, visit.library, visit.now)
    seat = sitting.seat
    stand_in = "" if seat is None else sitting.table.places[seat].stand_in
    if stand_in == AWAY or (stand_in and before is None):  # a tab that only lay open has to be tapped
        sitting.take_seat_back()
    try:
        sitting.collect_games()
    except LibraryError as error:
        visit.notice = f"The game was not stored yet. {error}"
    if visit.overtaken_at not in (None, sitting.table.ply):
        visit.notice = visit.overtaken_at = None
    playing.sitting = sitting
    if not playing.reviewing:
        key = playing.key
        if lost := playing.follow_table():
            visit.notice = lost
        if playing.key != key and playing.record and visit.library and seat is not None:
            _recall_friends(visit)
    visit.attendance = sitting.attendance


def _recall_friends(visit: Visit) -> None:
    playing = visit.playing
    known = known_from(visit.library, StoredGame.of(playing.game, playing.setup), default_model())
    playing.setup = replace(playing.setup, known=known)


def _in_class(visit: Visit, page: str, attendance: Attendance) -> None:
    state, room = visit.learning, attendance.room
    if page == "learn" and attendance.member == room.host:
        # Only a change in this tab is passed on, or two tabs of the teacher's would answer each other for ever.
        if not state.joining and state.showing != state.published:
            change_class(attendance, lambda classroom: classroom.show(state.showing))
            state.published = state.showing
            attendance = rooms().attend(room.code, attendance.member)
    elif page != "class":  # whoever opens the teacher's address in another browser is a pupil
        visit.learning = Learning(code=room.code)
        visit.playing.room = None if page == "game" else visit.playing.room
        visit.going_to = "class"
    visit.attendance = attendance
