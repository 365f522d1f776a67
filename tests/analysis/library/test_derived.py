"""Friends, ratings, grades and drills."""

from datetime import datetime, timedelta
from threading import Event
from types import SimpleNamespace

import pytest

import analysis
from analysis import Reading, advise
from analysis.advice import cache
from analysis.evaluation import workers
from analysis.library import friends
from analysis.library.answers import Schedule
from analysis.library.background import Background
from analysis.library.drills import drills_in, variation
from analysis.library.friends import friend_named, friends_in, full_reading
from analysis.library.grades import grade, grading_of, grading_recent, marks_of, question_at
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame
from analysis.library.tips import tips_against
from analysis.play.setup import Setup, write_saved
from analysis.players.model import default_model
from analysis.players.styles import EXPERT
from analysis.review.grading import GradedMove, Kind
from analysis.review.rating import mean_mark
from engine import Action
from tests.helpers import add_games, played_record

MODEL = default_model()
NAMES = ("Ann", "Bo", "Cy")
STYLES = ("threshold-3", "beginner", "expert")


@pytest.fixture
def store(tmp_path):
    found = Store(tmp_path / "library.sqlite")
    add_games(found, (StoredGame.of(played_record(n, STYLES, NAMES), None if n else Setup()) for n in range(3)))
    found.set_own_name("Ann")
    return found


def test_bots_placeholders_and_the_user_are_no_friends(tmp_path):
    tables = {
        ("Ann", "Player 0", "Di"): Setup(),
        ("You", "Bot A", "Bot B"): Setup(bots=(EXPERT, EXPERT)),
        ("Anonymous player", "Ed", "Guest 2"): None,
        ("Ann", "Ed", "Flo"): Setup(),
    }
    store = Store(tmp_path / "library.sqlite")
    add_games(store, (StoredGame.of(played_record(n, STYLES, names), tables[names]) for n, names in enumerate(tables)))
    store.set_own_name("Ann")
    assert list(friends_in(store)) == ["ed", "di", "flo"]
    assert friend_named(store, "ann").name == "Ann"


def test_a_friends_reading_holds_all_their_moves_and_only_new_games_are_read_again(store, monkeypatch):
    full_reading(store, friend_named(store, "Bo"), MODEL)
    later = played_record(7, STYLES, NAMES)
    add_games(store, [StoredGame.of(later, None), StoredGame.of(played_record(8, STYLES, NAMES).undone(), None)])
    read, read_on = [], friends._read_on
    monkeypatch.setattr(friends, "_read_on", lambda *parts: read.append(parts[1]) or read_on(*parts))
    expected = Reading()
    for move in (move for game in store.games() for move in game.record.moves if move.table.turn == 1):
        expected = expected.after(move.table.position(), move.action)
    assert analysis.Library(store.path).reading("BO") == expected
    assert read == store.games()[3:]


def test_tips_against_a_patient_friend_say_to_wait_longer_and_hold_on_other_deals(store):
    tips = tips_against(store, friend_named(store, "Bo"), MODEL)
    assert 1 <= len(tips) <= 3
    assert all(tip.gain > tip.margin > 0 for tip in tips)
    assert tips_against(store, friend_named(store, "Bo"), MODEL) == tips
    patient, usual = (advise(tips[0].position, styles=["expert", style, style]) for style in ("beginner", "mixed"))
    assert patient.laps > (usual.laps if usual.best == "pass" else 0)
    add_games(store, [StoredGame.of(played_record(9, STYLES, ("Di", "Ed", "Flo")).undone(), None)])
    assert tips_against(store, friend_named(store, "Di"), MODEL) == []


@pytest.mark.parametrize(
    ("position", "played", "kind"),
    [
        ("30:0/-:11/-:11/-:11", "take", Kind.TOOK_EARLY),
        ("10:6/-:9/-:9/-:9", "pass", Kind.HELD_OUT),
        ("33:0/6,30-32:11/12,19-20:11/5,16,24-25:11", "take", Kind.NOT_SENT_ROUND),
        ("33:18/6,30-32:5/12,19-20:5/5,16,24-25:5", "pass", Kind.SENT_TOO_OFTEN),
        ("26:8/8,15:1/11,33:12/5,19:12", "pass", Kind.RAN_OUT),
        ("26:5/8,25:8/11,27:10/5,19:10", "pass", Kind.FED_A_RUN),
    ],
)
def test_each_kind_of_mistake(position, played, kind):
    graded = GradedMove(advise(position), Action(played))
    assert (graded.is_error, graded.kind) == (True, kind)


def test_grades_are_the_reviews_clear_errors_and_come_back_as_drills(store, tmp_path):
    for other in store.games()[1:]:
        store.delete(other.key)
    ((game, seat),) = grading_of(store, MODEL).waiting
    grade(store, game, seat, MODEL)
    (tmp_path / "game.json").write_text(write_saved(game.record, game.setup))
    decisions = analysis.review_game(tmp_path / "game.json").query("player == 'Ann' and grade != 'close'")
    library = analysis.Library(store.path)
    is_missed = decisions.grade == "missed chance"
    assert library.results().missed_chances[0] == is_missed.sum() > 0
    decisions = decisions[~is_missed]
    assert list(library.errors().loss) == list(decisions.loss[decisions.loss > 0]) != []
    assert (list(library.games().me), list(library.players().games)) == ([True, False, False], [1] * 3)

    graded = grading_of(store, MODEL).graded
    asked = question_at(game, drills_in(graded, [])[0].made[1].move, MODEL)
    variations = [variation(asked, number) for number in range(3)]
    assert len({each.position for each in (asked, *variations)}) > 2
    assert {cache.settled(each).best for each in variations} == {cache.settled(asked).best}
    store.set_own_name("cy")
    assert [seat for _, seat in grading_of(store, MODEL).waiting] == [2]


def test_each_friend_is_rated_from_their_own_moves_once(store, monkeypatch):
    def ratings():
        games = (list(grading_recent(store, friend_named(store, name).finished, MODEL))[-1] for name in NAMES[1:])
        return [mean_mark(marks_of(each.graded)) for each in games]

    beginner, expert = first = ratings()
    assert beginner.mean - beginner.margin > expert.mean > -expert.margin
    monkeypatch.delattr("analysis.library.grades.judged")
    assert ratings() == first


def test_a_drill_waits_longer_after_each_right_answer_and_is_due_from_the_morning():
    schedule, time, dues = Schedule("a", "b"), datetime.fromisoformat("2026-01-01T20:00:00-05:00"), []
    assert schedule.is_due(time)
    for right in (True, True, True, False):
        dues.append((schedule := schedule.after(time, right=right)).due[5:])
    assert dues == ["01-02T04:00:00-05:00", "01-04T04:00:00-05:00", "01-08T04:00:00-05:00", "01-01T20:10:00-05:00"]
    assert [schedule.is_due(time + timedelta(minutes=minutes)) for minutes in (9, 10)] == [False, True]
    tomorrow = schedule.after(time, right=True)
    assert [tomorrow.is_due(time + timedelta(hours=hours)) for hours in (5, 23)] == [False, True]
    assert tomorrow.is_due(datetime.fromisoformat("2026-01-02T08:00:00+01:00"))  # after a flight east


def test_grading_waits_while_anyone_else_does_and_then_goes_on(store, monkeypatch):
    waiting, quiet, finished = Event(), Event(), Event()
    clock = SimpleNamespace(monotonic=lambda: 9.0 * quiet.is_set(), sleep=lambda _: (waiting.set(), quiet.wait()))
    monkeypatch.setattr(workers, "time", clock)
    monkeypatch.setattr(workers, "_busy_until", 1.0)
    monkeypatch.setattr("analysis.library.background.tips_against", lambda *_: finished.set())
    Background().wake(store)
    assert waiting.wait(60)
    assert grading_of(store, MODEL).waiting
    quiet.set()
    assert finished.wait(120)
    assert len(grading_of(store, MODEL).graded) == 3
