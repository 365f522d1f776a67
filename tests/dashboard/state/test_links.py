"""The dashboard's state: taps, links, and games against bots."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from analysis import Reading
from analysis.advice.question import Question
from analysis.play.dealing import new_game
from analysis.play.setup import Setup
from analysis.players.model import default_model
from analysis.players.styles import EXPERIENCED, EXPERT, MIXED, RANDOM, parse_seats
from analysis.teaching.lessons import Lesson, Step
from dashboard.state.draft import EXAMPLES, Draft
from dashboard.state.editor import Editor
from dashboard.state.link import length
from dashboard.state.playing import Playing
from dashboard.state.visit import Visit
from engine import Action, Position
from engine.record import Record
from engine.table import Table, write_table
from tests.dashboard.state.visiting import do, opened, reloaded, tap, tapped
from tests.helpers import MIDDLE, random_record


@pytest.mark.parametrize(
    ("taps", "expected"),
    [
        (["place 1", "card 20"], "21:3/22:5/7-9,20,30:12/14:13"),
        (["place 0", "card 20", "card 21"], "?:0/21-22:8/7-9,30:12/14:13"),
        (["card 14"], "14:3/20,22:5/7-9,30:12/-:13"),
        (["place removed", "card 30", "pot more", "chips-0 less"], "21:4/20,22:4/7-9:12/14:13/out=30"),
        (["chips-1 ?", "chips-2 ", "turn 0"], "21:3/20,22:5/7-9,30/14"),
        (["turn 2", "chips-2 7"], "21:3/14:7/20,22:5/7-9,30:12"),
        (["players 1"], "21:3/20,22:5/7-9,30:12/14:13/-"),
        (["clear"], "?:0/-/-/-"),
        (["card 35", "card 34", "took 2"], "34:0/20,22:5/7-9,30:12/14,21:16"),
        (["card 35", "took nobody", "took 2"], "35:3/20,22:5/7-9,30:12/14:13"),
    ],
)
def test_taps_edit_the_table(taps, expected):
    assert write_table(tapped(MIDDLE, *taps).table) == expected


def test_a_half_entered_table_says_what_is_missing():
    assert "on offer" in tapped(MIDDLE, "clear").hint
    assert "“Player 2”" in tapped(MIDDLE, "clear", "card 9", "turn 1").hint
    assert "only 33" in tapped(MIDDLE, "clear", "card 9", "chips-0 11", "pot 30").hint
    assert "How many chips do you have?" in tapped(MIDDLE, "clear", "card 9", "place 0", "card 10").hint
    assert all(Draft.of(text).hint is None and not Position.parse(text).warnings for text in EXAMPLES.values())


def test_another_variant_keeps_the_start_and_the_lines_and_a_deeper_look_outlasts_a_step():
    editor = Editor(replace(tapped("21:3/22:5/7-9:12/14:13", "play pp"), rollouts=50_000))
    editor.tap("step", "-1")
    assert editor.draft.shown.rollouts == 50_000
    editor.edit_start(lambda start: start.with_variant(tactical=True))
    assert (editor.draft.table.pot, len(editor.draft.lines.line), editor.draft.shown.table.rules.start) == (3, 2, 10)


def test_a_player_who_is_added_after_a_paste_brings_no_cards():
    pasted = Draft.of(f"{MIDDLE}/33-34:11").with_text("9:0/-:11/-:11/-:11")
    assert tapped(pasted, "players 1").table.cards_taken == 0


def test_a_step_can_become_a_hand_and_a_position_again():
    hand = Step("Note.", Position.parse(MIDDLE)).edited("subject", "5-7,14:4")
    assert (hand.quiz().right, hand.edited("subject", MIDDLE)) == (("15",), Step("Note.", Position.parse(MIDDLE)))


def test_a_refused_edit_changes_nothing():
    visit = opened(f"p={MIDDLE}")
    for edit, named in (
        (lambda: visit.editor.tap("pot", "lots"), "lots"),
        (lambda: visit.editor.change(visit.draft.with_variant(tactical=True)), "20"),
    ):
        with visit.editing():
            edit()
        assert named in visit.notice
        assert write_table(visit.draft.table) == MIDDLE


def test_back_is_followed_but_a_late_address_bar_is_not():
    visit, first = opened(f"p={MIDDLE}"), {"p": [MIDDLE]}
    for card in ("4", "5"):
        assert do(visit, tap(f"card {card}")).sync(first)[-1]["p"][0].startswith(f"{card}:")
    visit.sync(first, moved=True)
    assert visit.draft.table.card == 21


@pytest.mark.parametrize(
    ("link", "named"),
    [
        ("p=36/-:11/-/-", "36"),
        ("rollouts=99999999", "1,000,000"),
        ("styles=wizard", "wizard"),
        ("name=A&name=B", "2 names"),
        ("p=9/-:11/-/-&p=8/-:11/-/-", "more than once"),
        ("view=chart", "chart"),
        ("&".join(["pin=p%3D9/-:11/-/-"] * 5), "limit"),
        ("g=3_a11&player=A&player=B&player=C", "newer release"),
        ("g=1_a11_30b4_8&player=A&player=B&player=C", "cut short"),
        ("lesson=own&own=abc", "damaged"),
        ("name=" + "x" * 40_000, "30,000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_damaged_link_says_what_is_wrong(link, named):
    assert named in opened(link).link_faults[0]


def test_an_overlapping_run_does_not_make_an_edit_look_like_back():
    visit, first = opened(f"p={MIDDLE}"), {"p": [MIDDLE]}

    with ThreadPoolExecutor(1) as older_run:
        older_run.submit(do, visit, tap("card 4")).result()
        do(visit, tap("card 5"))
        older_run.submit(visit.sync, first).result()
    visit.sync(first)
    assert visit.draft.table.card == 5


def test_a_damaged_position_is_not_replaced_by_an_example():
    visit = opened("p=36/-:11/-/-")
    assert visit.draft.hint
    assert visit.refused["text"].text == "36/-:11/-/-"


def test_a_game_against_bots_holds_no_coming_card():
    start = Record(("You", "A", "B"), Table.new(3)).reveal(30)
    visit, revealed = Visit(playing=Playing(start, Setup(bots=(MIXED, RANDOM)))), set()
    for _ in range(30):
        playing = reloaded(visit).playing
        playing.play(Action.TAKE)
        revealed.add(playing.record.table.card)
    assert len(revealed) > 5


def test_bots_play_a_game_to_its_end():
    record = Record(tuple("ABCDEFG"), Table.new(7, turn=3))
    playing = Playing(*new_game(record, Setup(bots=(EXPERT, MIXED, RANDOM) * 2), default_model()))
    while not playing.record.table.is_over:
        assert playing.is_my_turn
        playing.play(Action.PASS if playing.record.table.can_pass else Action.TAKE)
    again = reloaded(Visit(playing=playing)).playing
    again.step(back=True)
    assert again.is_my_turn


def test_the_tutor_stops_only_for_a_blunder_and_twice_at_most():
    start = Record(("You", "A", "B"), Table.new(3, turn=1)).reveal(34).play(Action.TAKE).reveal(35)
    start = start.play(Action.PASS).play(Action.PASS)
    playing = Playing(start, Setup(bots=(EXPERT, EXPERT), tutor=True))
    for _ in range(2):
        playing.play(Action.TAKE)
        assert (playing.is_paused, playing.record.table.card) == (True, None)
        playing.step(back=True)
        assert playing.record == start
    playing.play(Action.TAKE)
    assert playing.is_my_turn
    mistake = Playing(Record(("You", "A", "B"), Table.new(3)).reveal(35), playing.setup)
    mistake.play(Action.TAKE)
    assert (mistake.is_my_turn, mistake.stops) == (True, 0)


def test_my_table_stands_for_rivals_without_a_style_of_their_own():
    visit = opened(f"p={MIDDLE}&styles=mixed,hoarder,mixed&table=experienced")
    assert visit.question().to_dict()["styles"] == ["mixed", "hoarder", "experienced"]
    visit = opened("g=1_a11_30x0&player=A&player=B&player=C&known=mixed,mixed,hoarder&table=newcomer")
    read = visit.playing.readings[-1]
    assert list(map(Reading, read.styles)) == [Reading("newcomer"), Reading("newcomer"), Reading("hoarder")]


def test_a_bots_style_is_known_and_an_unknown_one_is_read():
    playing = Playing(random_record(2, cards=3), Setup(me=1, bots=parse_seats("beginner,mixed", 2)))
    unknown, _, beginner = playing.readings[-1].styles
    assert str(beginner) == "beginner"
    assert Reading(unknown).moves == sum(m.table.turn == 0 and m.table.can_pass for m in playing.game.moves) > 0


def test_a_position_opened_from_a_game_asks_the_same_question_after_a_reload():
    visit = Visit(playing=Playing(random_record(5, players=4, cards=6).reveal(3), Setup(table=EXPERIENCED)))
    record, read = visit.playing.game, visit.playing.readings[-1]
    visit.open(Draft.of(record.table, record.names, read.styles))
    assert reloaded(visit).question() == Question.at(record.table, read)
    assert length(visit.to_query()) < 400  # the readings follow from the game, so they are not spelt out


def test_a_damaged_field_costs_only_itself():
    pins = "pin=p%3D9/-:11/-/-&pin=p%3D99/-&pin=p%3D8/-:11/-/-%26rollouts%3D50000"
    visit = opened(f"p={MIDDLE}&seed=x&objective=score&{pins}&g=1_a11_30b4&player=A&player=B&player=C&me=9")
    assert len(visit.link_faults) == 3
    assert (visit.draft.text, visit.draft.objective) == (MIDDLE, "score")
    assert [(pin.draft.table.card, pin.draft.rollouts) for pin in visit.exploring.pins] == [(9, None), (8, 50_000)]
    assert visit.playing.game.table.cards_taken == 1


def test_an_unsaved_lesson_is_replaced_only_when_agreed():
    state, other = Visit().learning, Lesson("Other", (Step("Words."),))
    state.edit_step(0, "note", "Mine.")
    own = state.own
    state.offer(other)
    assert (state.own, state.offered) == (own, other)
    state.saved = own
    state.offer(other)
    assert (state.own, state.offered) == (other, None)


def test_a_saved_page_opens_as_its_link_does():
    saved, visit = opened(f"p={MIDDLE}&line=ppt&g=1_a11_30b4&player=A&player=B&player=C&table=newcomer"), Visit()
    visit.load_game(saved.saved_page().encode())
    assert visit.to_query() == saved.to_query()
