"""Any run of edits, Undo, reload and Back keeps what was entered, and the link gives the state back."""

from copy import deepcopy
from dataclasses import replace
from urllib.parse import parse_qs, urlencode

from hypothesis import settings
from hypothesis import strategies as some
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from analysis import Reading
from analysis.teaching.lessons import Step
from analysis.teaching.practice import Problem
from analysis.teaching.quiz import Ask
from dashboard.state.playing import Playing
from dashboard.state.position_link import EXAMPLES
from dashboard.state.visit import KEEP, Visit
from engine import Action, Position
from engine.formats.notation import read_table
from tests.dashboard.state.visiting import opened, reloaded
from tests.helpers import AWKWARD_NAMES, MIDDLE, random_record

SEATS = some.integers(0, 2)
CARDS = some.integers(3, 35)
NAMES = some.sampled_from([*AWKWARD_NAMES, "a/b", 'c, "d"', "e&f=g", "Player 4"])
STYLES = some.sampled_from(["mixed", "expert", "beginner", "newcomer", str(Reading().after(MIDDLE, "pass"))])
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
    return deepcopy((visit.editor, visit.my_table, visit.exploring, visit.playing, visit.new_game, visit.learning))


class Tab(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.visit = Visit(playing=Playing(random_record(1, cards=3)))
        self.address = self.visit.to_query()
        self.visit.sync(self.address)
        self.history = []  # each earlier address, with the state that it showed
        self.games = []  # what each Undo should give
        self.asked = 0

    def act(self, edit):
        before = state_of(self.visit)
        with self.visit.editing():
            edit()
        if self.visit.notice:
            assert state_of(self.visit) == before
        if (link := self.visit.sync(self.address)) is not None:
            self.history.append((self.address, before, list(self.games)))
            self.address = parse_qs(urlencode(link, doseq=True))

    def change(self, edit):
        self.act(lambda: self.visit.editor.edit(edit))

    def play(self, edit):
        before = self.visit.playing.game
        self.act(lambda: edit(self.visit.playing))
        if self.visit.playing.game != before:
            self.games.append(before)

    @rule(tap=TAPS)
    def tap_and_maybe_undo(self, tap):
        before = self.visit.draft
        self.act(lambda: self.visit.editor.tap(*tap))
        if self.visit.draft != before and len(self.history) % 3 == 0:
            self.act(lambda: self.visit.editor.tap("undo", ""))
            assert self.visit.draft == before

    @rule(taps=some.lists(WALKS, min_size=1, max_size=4))
    def walk(self, taps):
        me = self.visit.draft.me
        for tap in taps:
            self.act(lambda tap=tap: self.visit.editor.tap(*tap))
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
        self.change(lambda draft: replace(draft.with_variant(tactical=tactical), objective="score", rollouts=rollouts))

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
        self.act(lambda: self.visit.exploring.pins[0].tap(*tap))

    @rule(card=CARDS, action=some.sampled_from(Action))
    def follow(self, card, action):
        if self.visit.playing.game.table.card is None:
            self.play(lambda playing: playing.change(playing.game.reveal(card)))
        self.play(lambda playing: playing.play(action, self.visit.my_table))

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
            self.play(Playing.finish_catch_up)

    @rule(index=SEATS, card=CARDS, insert=some.booleans(), finish=some.booleans())
    def correct(self, index, card, insert, finish):
        self.act(lambda: self.visit.playing.open_entry(index))
        if insert:
            self.act(self.visit.playing.correction.insert)
        self.act(lambda: self.visit.playing.correction.set("card", card))
        if finish:
            self.play(Playing.apply_correction)

    @precondition(lambda self: self.games)
    @rule()
    def undo_in_the_game(self):
        self.act(self.visit.playing.undo)
        assert self.visit.playing.game == self.games.pop()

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
        self.act(practising.move_on)
        self.act(lambda: setattr(practising, "problem", Problem(Ask.SCORE, Position.parse(MIDDLE))))
        self.act(lambda: practising.answer("0", "mixed"))
        self.asked += 1

    @rule()
    def reload(self):
        self.visit = opened(urlencode(self.address, doseq=True))

    @precondition(lambda self: self.history)
    @rule()
    def follow_an_outdated_page_button(self):
        before = state_of(self.visit)
        self.address = self.visit.sync(self.history[-1][0] | {KEEP: ["1"]})
        assert state_of(self.visit) == before

    @precondition(lambda self: self.history)
    @rule()
    def back(self):
        address, expected, self.games = self.history.pop()
        self.address = self.visit.sync(address) or address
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
    monkeypatch.setattr("dashboard.state.visit.MAX_LINK", 100)
    visit = opened(f"p={MIDDLE}")
    for _ in range(3):
        with visit.editing():
            visit.exploring.pin(visit.draft)
    assert "would not fit" in visit.notice
    assert len(reloaded(visit).exploring.pins) == len(visit.exploring.pins) == 2
