"""What is guessed about rivals' stacks, and how strong the styles are."""

import numpy as np
import pytest

from analysis import advise
from analysis.evaluation.simulation import Simulation
from analysis.play.tournament import tournament
from analysis.players.hidden_chips import likely_stacks
from analysis.players.model import default_model
from analysis.players.pools import take_rates
from analysis.players.population import Population
from analysis.players.styles import MIXED, RIVALS, parse_seats
from analysis.players.version import model_name
from analysis.teaching import figures
from analysis.what_if import robustness
from engine import Position


def test_drawn_stacks_share_the_known_total_as_predicted():
    position = Position.parse("21:3/20,22:5/7-9,30/14:6/33,35/-")
    drawn = Simulation.of(position, (MIXED,) * 5, 0, default_model()).draw(0, 30_000)["chips"]
    assert set(drawn.sum(axis=1)) == {52}
    assert (set(drawn[:, 0]), set(drawn[:, 2])) == ({5}, {6})
    for seat, chances in likely_stacks(position, default_model().stacks, np.zeros(7)).items():
        assert np.bincount(drawn[:, seat], minlength=len(chances)) / len(drawn) == pytest.approx(chances, abs=0.012)


def test_a_verdict_that_depends_on_the_split_says_how():
    advice = advise("33:0/32:10/12,20:0-4/5,16")
    *_, turns = robustness.stack_reversals(advice)
    assert advice.best == "pass"
    assert turns[0].stacks[0] == 0
    assert robustness.unless(advice, turns).startswith(
        ("Pass, unless the next player has no chips", "Pass, unless the next player has 0–")
    )
    *_, unlikely = robustness.stack_reversals(advise("33:0/32:10/12,20/5,16"))
    assert unlikely == []  # with no range given, an empty stack has a chance of under 1%
    assert robustness.unless(advise("33:0/32:10/12,20:11/5,16:12"), []) is None


@pytest.mark.parametrize(
    ("players", "tactical"), [(3, False), (3, True), (4, False), (5, True), (6, False), (7, False)]
)
def test_the_expert_does_better_against_the_population_than_any_other_style(players, tactical):
    """Beating an even share would show little: most styles do."""

    def share(style):
        return tournament([style, *["mixed"] * (players - 1)], games=1200 * players, tactical=tactical).shares[0]

    expert = share("expert")
    for other in map(share, ["experienced", *RIVALS]):
        assert expert.mean - expert.margin > other.mean + other.margin


def test_a_reading_shifts_the_guess_at_a_hidden_stack():
    position, model = Position.parse("21:3/20,22:5/7,18,30/9,14,32"), default_model()

    def expected_stack(*seat_styles):
        chances = likely_stacks(position, model.stacks, take_rates(parse_seats(seat_styles, 3), model))[1]
        return chances @ np.arange(len(chances))

    assert abs(expected_stack("expert", "expert", "beginner") - expected_stack("expert", "beginner", "expert")) > 0.5


def test_the_models_name_follows_its_features(monkeypatch):
    model, features = default_model(), Population.features
    name = model_name(model)

    def shifted(self, tables):
        rows = features(self, tables)
        rows[0, 3] += 0.01
        return rows

    monkeypatch.setattr(Population, "features", shifted)
    assert model_name.__wrapped__(model) != name


def test_rotating_the_seats_cancels_their_luck():
    assert [share.mean for share in tournament(["threshold-8"] * 4, games=400).shares] == pytest.approx([0.25] * 4)


@pytest.mark.parametrize("name", figures.SHIPPED)
def test_shipped_figures_belong_to_the_shipped_model(name):
    assert figures.shipped(name)["model"] == model_name(default_model())


def test_a_shipped_strength_is_what_a_match_gives():
    shipped, fresh = (
        figures.strengths("rivals").shares["hoarder"],
        tournament(["hoarder", "mixed", "mixed"], games=6000, seed=9).shares[0],
    )
    assert fresh.mean == pytest.approx(shipped.mean, abs=4 * fresh.error)
