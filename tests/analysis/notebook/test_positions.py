import pandas as pd
import pytest

import analysis
from analysis.advice.advising import advice_html, advice_text
from analysis.advice.words.verdict import headline
from analysis.advice.words.wording import percent
from dashboard.figures import figure
from engine import InputError, Position
from tests.helpers import MIDDLE, NEARLY_OVER

FORCED = "30:2/-:0/5:15/9:16"


def test_advise_many_gives_the_numbers_of_advise_and_the_columns_of_sweep():
    positions = pd.Series([MIDDLE, Position.parse(NEARLY_OVER), FORCED, "9:1/4:11/-/-/-"], index=[7, 3, 9, 1])
    frame = analysis.advise_many(positions, seed=4, objective="score")
    for index, position in positions.items():
        alone = analysis.advise(position, seed=4, objective="score")
        found = frame.loc[index, ["position", "best", "take_win", "take_score", "rollouts"]].tolist()
        assert found == [str(position), alone.best, *alone.taking.means, alone.rollouts]
    assert ["pot", *frame] == ["pot", *analysis.advise_many([])] == list(analysis.sweep(MIDDLE, rollouts=2))


@pytest.mark.parametrize(("positions", "reason"), [([MIDDLE, "36/-/-/-"], "position 1 .*36"), (MIDDLE, "a list")])
def test_advise_many_names_what_it_refuses(positions, reason):
    with pytest.raises(InputError, match=reason):
        analysis.advise_many(positions)


def test_a_chip_is_worth_more_than_its_point_until_the_last_card():
    early = analysis.chip_value("25:0/4:3/9:15/14:15", rollouts=8000)
    assert (early.points - 2 * early.points_error > 1, early.rollouts) == (True, 8000)
    last = analysis.chip_value("26:0/3-10:11/11-17,27:11/18-24:11", objective="score", styles="threshold-30")
    assert (last.points, last.points_error, last.method) == (pytest.approx(1), 0, "exact")


@pytest.mark.parametrize(
    ("position", "styles"),
    [(MIDDLE, None), (MIDDLE, "beginner"), (NEARLY_OVER, None), (FORCED, None), ("35:0/-:11/-/-", None)],
)
def test_advice_is_drawn_briefly_with_the_best_rung_marked(position, styles):
    advice = analysis.advise(position, styles=styles, rollouts=200)
    text = advice_text(advice)
    (marked,) = [row for row in advice_html(advice).split("<details>")[0].split("<tr>") if "weight:bold" in row]
    assert percent(advice.value(advice.best).win.mean, 1) in marked
    assert len(text) < 600
    assert ("wait until" in text) == (len(advice.plans) > 2 or (len(advice.plans) == 2 and not advice.plan))
    assert headline(advice) in text
    assert headline(advice) in advice_html(advice)


def test_every_result_has_its_figure():
    quick = {"rollouts": 2, "styles": "threshold-8"}
    cards = analysis.sweep(MIDDLE, vary="card", **quick)
    high = figure(cards[cards.card > 30])
    assert (set(high.data[0].x), high.layout.xaxis.title.text) == ({31, 32, 33, 34, 35}, "The offered card")
    for result in (
        analysis.advise(MIDDLE, **quick),
        analysis.price_list(MIDDLE, **quick),
        analysis.decision_map(MIDDLE, y="rival", size=2, **quick),
        analysis.removed_nine(MIDDLE, **quick),
        analysis.compare([MIDDLE, FORCED], **quick),
    ):
        assert figure(result).data
    with pytest.raises(InputError, match="charts of"):
        figure(pd.DataFrame())


def test_advice_and_positions_draw_themselves():
    advice = analysis.advise(MIDDLE, rollouts=20)
    assert (repr(advice), advice._repr_html_()) == (advice_text(advice), advice_html(advice))
    assert advice.position._repr_html_() in advice._repr_html_()
