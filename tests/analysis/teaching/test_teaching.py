import json
import zlib
from base64 import urlsafe_b64encode

import pytest

from analysis import advise
from analysis.advice.question import Question
from analysis.dev.measures.sample import Sample
from analysis.dev.measures.teaching import gaps
from analysis.players.model import default_model
from analysis.players.styles import PRIORS
from analysis.teaching import figures, practice
from analysis.teaching.chip_value import chip_value
from analysis.teaching.lessons import Lesson, Step, course, packed, read_lesson, unpacked, write_lesson
from analysis.teaching.quiz import Ask
from engine import Action, InputError
from tests.helpers import ENDGAME, MIDDLE

STEPS = {
    f"{name}-{n}": step for name, lesson in course().items() for n, step in enumerate(lesson.steps, 1) if step.asks
}


@pytest.mark.parametrize("name", STEPS)
def test_each_lessons_stated_answer_is_the_analysis(name):
    step = STEPS[name]
    asked = step.quiz()
    assert asked.right == (step.answer,)
    assert step.answer in asked.options
    assert len(set(asked.options)) > 1
    if step.ask is Ask.ACTION:
        assert advise(step.subject, styles=step.styles or None, rollouts=10_000, seed=1).best == step.answer.lower()


def test_lessons_round_trip_through_files_and_links():
    assert len(course()) == 10
    for lesson in course().values():
        assert read_lesson(write_lesson(lesson).encode("utf-16")) == lesson == unpacked(packed(lesson))


def test_a_step_keeps_its_objective_styles_and_names():
    question = Question.of(MIDDLE, objective="score", styles="expert,beginner,hoarder")
    (step,) = unpacked(packed(Lesson("T", (Step.of(question, ("Ann", "Bo", "Cy")),)))).steps
    assert (step.quiz().advice.question, step.names) == (question.settling, ("Ann", "Bo", "Cy"))
    larger = step.edited("position", f"{MIDDLE}/-")
    assert (list(map(str, larger.styles[2:])), larger.names[2:]) == (["hoarder", "mixed"], ("Cy", "Player 4"))
    versions = [json.loads(write_lesson(Lesson("T", (each,))))["version"] for each in (step, Step("Words."))]
    assert versions == [2, 1]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ({"position": "36/-:11/-/-"}, "Step 2: “position” cannot be read.*36"),
        ({"position": MIDDLE, "ask": "why"}, "Step 2: “why”"),
        ({"postion": MIDDLE}, "Step 2: “postion” is not a field"),
        ({"note": 7}, "Step 2: “note” should be text"),
        ({"note": "x" * 601}, "Step 2: .*600"),
        ({"hand": "4", "ask": "price"}, "Step 2: .*needs a “position”"),
        ({"hand": "4", "styles": ["beginner"]}, "Step 2: “styles” needs a “position”"),
        ({"position": MIDDLE, "names": ["A"]}, "Step 2: there are 1 “names” for 3"),
        ({}, "Step 2: it needs"),
        ("hello", "Step 2: it should be an object"),
    ],
)
def test_a_broken_lesson_names_the_place(step, message):
    document = {"format": "nothanks-lesson", "version": 1, "title": "T", "steps": [{"note": "Fine."}, step]}
    with pytest.raises(InputError, match=message):
        read_lesson(json.dumps(document).encode())


def test_a_link_cannot_unpack_without_bound():
    with pytest.raises(InputError, match="too long"):
        unpacked(urlsafe_b64encode(zlib.compress(b" " * 5_000_000)).decode())


def test_the_chip_value_near_the_end_is_the_exact_solvers():
    value = chip_value(Question.of(ENDGAME))
    poor, rich = (advice.value(advice.best) for advice in (advise(ENDGAME), advise(ENDGAME.replace(":6/", ":7/"))))
    assert (value.win.mean, value.points.mean) == pytest.approx(
        (rich.win.mean - poor.win.mean, poor.score.mean - rich.score.mean)
    )


@pytest.mark.parametrize("stack", [0, 1, 6])
def test_the_sampled_chip_value_converges_on_the_exact_one(stack):
    text, options = (
        ENDGAME.replace(":6/", f":{stack}/"),
        {"styles": "threshold-9,threshold-14,random", "objective": "score"},
    )
    exact, sampled = (chip_value(Question.of(text, method=method, **options)) for method in ("exact", "rollouts"))
    for part in ("points", "win", "win_face"):
        assert getattr(sampled, part).mean == pytest.approx(
            getattr(exact, part).mean, abs=4 * getattr(sampled, part).error + 1e-9
        )


def test_on_the_last_card_a_spare_chip_is_worth_its_face():
    value = chip_value(Question.of("4:9/5-11,14:8/15-22:8/25-31:8"))
    assert (value.points.mean, value.win.mean) == (1, value.win_face.mean)


def test_the_shipped_chance_of_filling_a_gap_is_what_fresh_games_give():
    shipped = figures.gap_chances().set_index("cards_left")
    for row in gaps(Sample(default_model(), 0.2))["rows"][4:20:4]:
        assert row["filled"] == pytest.approx(shipped.filled[row["cards_left"]], abs=0.06)
        assert row["filled"] < shipped.appears[row["cards_left"]] + 0.04


@pytest.mark.parametrize(
    ("theme", "level", "rivals"),
    list(zip(practice.THEMES, ["easy", "medium", "hard"] * 2, ["mixed", "newcomer", "experienced"] * 2, strict=True)),
)
def test_practice_problems_fit_their_theme_and_hold_on_other_deals(theme, level, rivals):
    *_, problem = practice.search(theme, level, 1, PRIORS[rivals], default_model())
    asked = problem.quiz(PRIORS[rivals])
    assert practice.THEMES[theme].fits(problem.position)
    assert len(asked.right) == 1
    assert asked.right[0] in asked.options
    if problem.ask is Ask.ACTION:
        styles = ["expert", *[rivals] * (problem.position.players - 1)]
        assert advise(problem.position, styles=styles, rollouts=5000, seed=8).best is Action(asked.right[0].lower())
