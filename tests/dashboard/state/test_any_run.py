"""Any run of edits, Undo, reload and Back keeps what was entered, and the link gives the state back."""

from copy import deepcopy
from dataclasses import replace
from datetime import datetime
from urllib.parse import parse_qs, urlencode

from hypothesis import settings
from hypothesis import strategies as some
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from analysis import Reading
from analysis.evaluation.tally import Objective
from analysis.players.model import default_model
from analysis.players.styles import parse_style
from analysis.teaching.lessons import Step
from analysis.teaching.practice import Problem
from analysis.teaching.quiz import Ask
from dashboard.state.draft import EXAMPLES
from dashboard.state.link import UNDOABLE
from dashboard.state.playing import Playing
from dashboard.state.tab import ENTRY
from dashboard.state.today import Today
from dashboard.state.visit import Visit
from engine import Action, Position
from engine.table import read_table
from tests.dashboard.state.visiting import opened, reloaded
from tests.helpers import AWKWARD_NAMES, MIDDLE, random_record

SEATS = some.integers(0, 2)
CARDS = some.integers(3, 35)
NAMES = some.sampled_from([*AWKWARD_NAMES, "a/b", 'c, "d"', "e&f=g", "Player 4"])
STYLES = some.sampled_from(["mixed", "expert", "beginner", "newcomer", Reading().after(MIDDLE, "pass")]).map(
    parse_style
)
TAPS = some.one_of(
    some.tuples(some.just("card"), CARDS.map(str)),
    some.tuples(some.just("place"), some.sampled_from(["0", "1", "2", "offered", "removed"])),
    some.tuples(some.sampled_from(["pot", "chips-0", "chips-2"]), some.sampled_from(["more", "less", "?", "7", "x"])),
    some.tuples(some.just("turn"), SEATS.map(str)),
    some.just(("clear", "")),
)
WALKS = some.one_of(
    some.tuples(some.just("play"), some.sampled_from(["t", "p", "pp", "pt", "t25", "4"])),
    some.sampled_from([("step", "-1"), ("step", "1"), ("go", "1 1"), ("forget", "")]),
)


def state_of(visit):
    """All that Back returns to. It leaves practice alone."""
    return deepcopy((visit.editor.draft, visit.exploring, visit.playing, visit.new_game, visit.learning))


class Tab(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.visit = Visit(playing=Playing(random_record(1, cards=3)))
        self.address = self.visit.to_query()
        self.visit.sync(self.address)
        self.entries = []  # the browser's earlier addresses, each with the state that it showed
        self.asked = 0

    def act(self, edit):
        before = state_of(self.visit)
        with self.visit.editing():
            edit()
        if self.visit.notice:
            assert state_of(self.visit) == before
        self.write(self.visit.sync(self.address), before)

    def write(self, links, before=None):
        """As page.js does, but for an Undo that could move the browser back."""
        for link in links:
            if link.pop(ENTRY) != ["same"]:
                self.entries.append((self.address, before))
            self.address = parse_qs(urlencode(link, doseq=True))

    def undoable(self, page, edit):
        """Do it, and now and then check that Undo and Redo go between just these two states."""
        before = self.visit.edits()
        self.act(edit)
        if (after := self.visit.edits()) != before and len(self.entries) % 3 == 0:
            if len(self.entries) % 2 and self.visit.history.text:  # a link has no room for a step with a reading
                self.reload()
            for back, expected in ((True, before), (False, after)):
                self.act(lambda back=back: self.visit.step(page, back=back))
                assert self.visit.edits() == expected

    def change(self, edit):
        self.undoable("position", lambda: self.visit.editor.edit(edit))

    def play(self, edit):
        self.undoable("game", lambda: edit(self.visit.playing))

    @rule(tap=TAPS)
    def tap(self, tap):
        self.undoable("position", lambda: self.visit.editor.tap(*tap))

    @rule(taps=some.lists(WALKS, min_size=1, max_size=4))
    def walk(self, taps):
        me = self.visit.draft.me
        for tap in taps:
            self.undoable("position", lambda tap=tap: self.visit.editor.tap(*tap))
        assert self.visit.draft.me == me

    @rule(step=some.sampled_from(["1", "-1"]))
    def resize(self, step):
        people = list(zip(self.visit.draft.names, self.visit.draft.styles, strict=True))
        self.act(lambda: self.visit.editor.tap("players", step))
        assert list(zip(self.visit.draft.names, self.visit.draft.styles, strict=True))[: len(people) - 1] == people[:-1]

    @rule(seat=SEATS, name=NAMES, style=STYLES)
    def describe_the_last_players(self, seat, name, style):
        seat = self.visit.draft.table.players - 1 - seat
        self.change(lambda draft: draft.with_name(seat, name).with_style(seat, style))

    @rule(tactical=some.booleans(), rollouts=some.sampled_from([None, 50_000]))
    def choose_settings(self, tactical, rollouts):
        self.change(
            lambda draft: replace(draft.with_variant(tactical=tactical), objective=Objective.SCORE, rollouts=rollouts)
        )

    @rule(removed=some.integers(0, 15), total=some.integers(-5, 60), rounds=SEATS)
    def change_the_rules(self, removed, total, rounds):
        totals = (total,) * self.visit.draft.table.players
        self.change(lambda draft: draft.with_rules(cards_removed=removed).with_standing(totals=totals, rounds=rounds))

    @rule(text=some.sampled_from(list(EXAMPLES.values())), pasted=some.booleans())
    def take_another_table(self, text, pasted):
        names = self.visit.draft.names[:3]
        self.change(lambda draft: draft.with_text(text) if pasted else draft.with_table(read_table(text)))
        assert self.visit.draft.names[:3] == names

    @rule(tap=TAPS)
    def pin_and_change(self, tap):
        self.act(lambda: self.visit.exploring.pin(self.visit.draft))
        self.act(lambda: setattr(self.visit.exploring, "editing", 0))
        self.undoable("what-if", lambda: self.visit.exploring.tap_pin(*tap))

    @rule(card=CARDS, action=some.sampled_from(Action))
    def follow(self, card, action):
        if self.visit.playing.game.table.card is None:
            self.play(lambda playing: playing.change(playing.game.reveal(card)))
        self.play(lambda playing: playing.play(action))

    @rule(seat=SEATS, chips=some.integers(0, 5))
    def skip_to_the_taker(self, seat, chips):
        self.act(lambda: setattr(self.visit.playing, "taker", seat))
        self.play(lambda playing: playing.change(playing.game.finish_card(seat, chips)))

    @rule(tap=TAPS, finish=some.booleans())
    def catch_up(self, tap, finish):
        if self.visit.playing.catch_up is None:
            self.act(self.visit.playing.start_catch_up)
        self.act(lambda: self.visit.playing.catch_up.tap(*tap))
        if finish:
            self.play(lambda playing: playing.finish_catch_up(1))

    @rule(index=SEATS, card=CARDS, insert=some.booleans(), finish=some.booleans())
    def correct(self, index, card, insert, finish):
        self.act(lambda: self.visit.playing.open_entry(index))
        if insert:
            self.act(self.visit.playing.correction.insert)
        self.act(lambda: self.visit.playing.correction.set("card", card))
        if finish:
            self.play(Playing.apply_correction)

    @rule(page=some.sampled_from(list(UNDOABLE)), back=some.booleans())
    def undo_or_redo(self, page, back):
        others = [each for each in UNDOABLE if each != page]
        before = self.visit.edits(*others)
        self.act(lambda: self.visit.step(page, back=back))
        assert (self.visit.notice, self.visit.edits(*others)) == (None, before)

    @rule(seat=SEATS, name=NAMES, style=STYLES)
    def fill_in_a_new_game(self, seat, name, style):
        self.act(lambda: (self.visit.new_game.rename(seat, name), self.visit.new_game.choose_bot(seat, style)))

    @rule(note=NAMES)
    def write_a_lesson(self, note):
        learning = self.visit.learning
        self.act(lambda: learning.edit_step(0, "note", note))
        if not self.visit.draft.hint:
            self.act(lambda: learning.splice(0, 1, Step.of(self.visit.question(), self.visit.draft.position_names)))
        self.act(learning.forward)

    @rule()
    def practise(self):
        practising = self.visit.practising
        today = Today(self.visit, None, default_model(), datetime(2026, 3, 1))
        self.act(lambda: practising.choose("doing", "questions"))
        self.act(lambda: setattr(practising, "problem", Problem(Ask.SCORE, Position.parse(MIDDLE))))
        self.act(lambda: today.answer(today.quiz(practising.problem).options[0]))
        self.asked += 1

    @rule()
    def reload(self):
        self.visit = opened(urlencode(self.address, doseq=True))

    @precondition(lambda self: self.entries)
    @rule()
    def back(self):
        self.address, expected = self.entries.pop()
        self.write(self.visit.sync(self.address, moved=True))
        assert state_of(self.visit) == expected

    @invariant()
    def the_link_gives_the_state_back(self):
        again = opened(urlencode(self.address, doseq=True))
        assert not again.link_faults
        assert (state_of(again), again.practising) == (state_of(self.visit), self.visit.practising)
        assert self.visit.practising.asked == self.asked


TestTab = Tab.TestCase
TestTab.settings = settings(max_examples=12, stateful_step_count=25)


def test_an_edit_that_the_link_could_not_hold_is_refused(monkeypatch):
    monkeypatch.setattr("dashboard.state.tab.MAX_LINK", 180)
    visit = opened(f"p={MIDDLE}")
    for _ in range(3):
        with visit.editing():
            visit.exploring.pin(visit.draft)
    assert "would not fit" in visit.notice
    assert len(reloaded(visit).exploring.pins) == len(visit.exploring.pins) == 2
