import random

import pytest

from analysis import Reading, advise, bot
from analysis.play import bots
from analysis.players.styles import MIXED, PLANNER
from engine import Action, Position
from engine.game import play, shuffled_deck
from engine.table import Table
from tests.helpers import MIDDLE


@pytest.fixture
def questions(monkeypatch):
    """What the advisor asks; it is answered quickly."""
    asked = []

    def answer(question):
        asked.append(question)
        return advise(question.position, styles="expert", rollouts=16)

    monkeypatch.setattr(bots, "answer", answer)
    return asked


def test_the_advisor_reads_its_rivals_from_its_own_turns_alone(questions):
    players = [bot(name).choose for name in ("advisor", "threshold-2", "expert")]
    for seed in (0, 1):
        questions.clear()
        tables = list(play(Table.new(3), shuffled_deck(random.Random(seed)), players))
        assert questions[0].styles == (PLANNER, MIXED, MIXED)
        patient, strong = map(Reading, questions[-1].styles[1:])
        assert 0.7 < patient.moves / sum(table.awaits(1) and table.can_pass for table in tables) <= 1
        assert patient.take_chance("25:9/-:8/-:8/-:8") < 0.3 < 0.7 < strong.take_chance("25:9/-:8/-:8/-:8")


def test_the_advisor_reads_nothing_into_unrelated_positions(questions):
    advisor = bot("advisor")
    for text in (MIDDLE, MIDDLE, "30:0/-:11/-:11/-:11", "9:1/4:11/-/-/-"):
        assert advisor.choose(Position.parse(text)) in list(Action)
    assert {style for question in questions for style in question.styles} == {PLANNER, MIXED}
