"""One history for Undo, Redo, Back and the link."""

from urllib.parse import parse_qs, urlencode

from dashboard.state.history import MAX_LINKED
from dashboard.state.tab import ENTRY
from dashboard.state.visit import Visit
from engine import Action
from tests.dashboard.state.visiting import do, opened, redo, reloaded, tap, undo
from tests.helpers import MIDDLE

GAME = "g=1_a11_30b4_9x1&player=A&player=B&player=C"


def test_undo_takes_back_the_last_thing_done_and_not_the_last_card_entered():
    visit = do(opened(f"p={MIDDLE}"), *map(tap, ("place 1", "card 33", "done", "play p", "play p")), undo("position"))
    assert (visit.editor.draft.lines.path, 33 in visit.draft.table.seats[1].cards) == ((Action.PASS,), True)
    assert do(reloaded(visit), redo("position")).editor.draft.lines.path == (Action.PASS,) * 2
    assert do(visit, undo("position"), undo("position")).draft.text == MIDDLE
    assert not visit.can_step("position", back=True)


def test_a_new_edit_leaves_nothing_to_redo():
    visit = do(opened(f"p={MIDDLE}"), tap("card 4"), undo("position"), tap("card 5"))
    assert not visit.can_step("position", back=False)


def test_back_is_an_undo_that_redo_takes_back():
    visit = opened(f"p={MIDDLE}")
    first = do(visit, tap("card 4")).to_query()
    do(visit, tap("card 5")).sync(first, moved=True)
    assert visit.draft.table.card == 4
    assert do(visit, redo("position")).draft.table.card == 5
    assert do(visit, undo("position"), undo("position")).draft.table.card == 21


def test_each_action_tells_the_browser_what_it_was():
    visit = opened(f"p={MIDDLE}")
    do(visit, tap("place 1"), tap("card 4"), undo("position"), lambda visit: setattr(visit.exploring, "view", "map"))
    assert [link[ENTRY][0] for link in visit.sync({"p": [MIDDLE]})] == [
        "edit position",
        "undo position",
        "view",
        "same",
    ]


def test_a_game_from_a_link_is_taken_back_a_move_at_a_time_and_redone():
    visit = do(opened(GAME), *[undo("game")] * 3)
    assert visit.to_query()["g"] == ["1_a11_30x4"]
    assert do(visit, *[redo("game")] * 3).to_query()["g"] == parse_qs(GAME)["g"]


def test_undo_does_not_reach_into_an_earlier_game():
    visit = do(opened(GAME), lambda visit: visit.playing.play(Action.TAKE), Visit.start_new_game)
    assert not visit.can_step("game", back=True)


def test_a_link_holds_the_latest_steps_and_a_tab_holds_more():
    visit = do(opened(f"p={MIDDLE}"), *(tap(f"pot {number % 50}") for number in range(120)))
    assert len(visit.to_query()["history"][0]) <= MAX_LINKED
    assert 20 <= len(reloaded(visit).history.done) < len(visit.history.done) == 120


def test_a_damaged_history_costs_only_itself():
    visit = opened(urlencode({"p": MIDDLE, "history": "abc"}))
    assert ("“history”" in visit.link_faults[0], visit.draft.text) == (True, MIDDLE)
