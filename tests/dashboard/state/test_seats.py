"""A seat is a person: name, style, cards and chips stay together."""

from dataclasses import replace

import pytest

from dashboard.state.draft import EXAMPLES, Draft
from dashboard.state.editor import Editor
from dashboard.state.visit import Visit
from engine.table import read_table
from tests.dashboard.state.visiting import reloaded, styles, tapped
from tests.helpers import MIDDLE

NAMED = Draft.of(MIDDLE, ("Ann", "Bob", "Cy"), styles("mixed", "hoarder", "beginner"))
FOUR = Draft.of(
    "21:3/20,22:5/7-9,30:12/14:13/33-34:11", ("Ann", "Bob", "Cy", "Di/Do"), styles(*["mixed"] * 3, "chaser")
)


def after_reload(draft):
    return reloaded(Visit(Editor(draft))).draft


def hands(draft):
    return {name: sorted(seat.cards) for name, seat in zip(draft.names, draft.table.seats, strict=True)}


@pytest.mark.parametrize(
    ("text", "mover"),
    [
        ("21:4/14:12/20,22:5/7-9,30:12", "Cy"),
        ("21:4/20,22:4/7-9,30:12/14:13", "Ann"),
        ("5:0/7-9,30:12/14:13/20,22:8", "Bob"),
    ],
)
def test_a_pasted_text_leaves_everyone_their_cards(text, mover):
    draft = tapped(NAMED, "turn 2").with_text(text)
    assert (hands(draft), draft.position_names[0], draft.text) == (hands(NAMED), mover, text)


def test_a_style_stays_with_its_player_through_turns_and_reloads():
    moving = after_reload(tapped(NAMED, "turn 2"))
    assert moving.position_styles == styles("beginner", "mixed", "hoarder")
    assert tapped(moving, "turn 0") == NAMED
    from_a_game = Draft.of(replace(NAMED.table, turn=2), NAMED.names, NAMED.styles)
    assert after_reload(from_a_game) == from_a_game


@pytest.mark.parametrize("between", [lambda draft: draft, after_reload])
def test_a_player_who_leaves_returns_whole(between):
    assert tapped(between(tapped(FOUR, "players -1")), "players 1") == FOUR


def test_a_card_given_away_meanwhile_stays_where_it_is():
    assert hands(tapped(FOUR, "players -1", "place 0", "card 33", "players 1"))["Di/Do"] == [34]


@pytest.mark.parametrize("text", ["9:0/-:11/-/-/out=4,20", "9:1/5:8/-/-/start=9", "9:0/-:11/-:11/-:11"])
def test_tactical_and_back_changes_nothing(text):
    tactical = after_reload(Draft.of(text).with_variant(tactical=True))
    assert tactical.table.rules.is_tactical
    assert not tactical.position.warnings
    assert tactical.with_variant(tactical=False) == Draft.of(text)


def test_an_example_changes_the_cards_and_not_the_people():
    draft = replace(FOUR, objective="score").with_table(read_table(EXAMPLES["First card"]))
    again = draft.with_table(read_table(EXAMPLES["Five players"]))
    assert (again.names[:4], again.styles[:4], again.objective) == (FOUR.names, FOUR.styles, "score")


def test_a_cleared_table_has_the_starting_stack_of_its_size():
    assert tapped(MIDDLE, "clear", *["players 1"] * 4).table.rules.start == 7


def test_a_deduced_stack_will_do_for_the_mover():
    draft = tapped(MIDDLE, "chips-2 ?", "turn 2")
    assert draft.hint is None
    assert str(draft.position) == draft.text == "21:3/14:13/20,22:5/7-9,30:12"
