import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from analysis.dev.training import expert, seating
from analysis.dev.training.expert import Agent, Course, train_expert
from analysis.dev.training.learner import initial_network
from analysis.dev.training.population import fitted_to, real_players
from analysis.dev.training.recipe import train_model
from analysis.dev.training.teacher import initial_teacher, values
from analysis.evaluation.whole_games import shares_from_every_seat
from analysis.kernels.endings import ENDING, walk_back
from analysis.kernels.habits import JUDGING, NETWORK, Players
from analysis.kernels.logistic import BRISK
from analysis.kernels.network import POLICY_SHAPE, pack
from analysis.players import networks
from analysis.players.model import Model, default_model, load_networks, save_networks
from analysis.players.styles import NEWCOMER, Threshold, expert_among
from engine import InputError
from engine.table import Table
from tests.helpers import ROOT, random_record


def course(rounds, **options):
    return Course(rounds, 0.01, seating.varied(default_model().population, **options), (0,))


def fresh():
    rng = np.random.default_rng(0)
    return Agent(initial_network(rng, POLICY_SHAPE), initial_teacher(rng))


@pytest.fixture(autouse=True)
def _small_rounds(monkeypatch):
    """Each size of table takes seconds to compile."""
    monkeypatch.setattr(expert, "_GAMES", {3: 32, 4: 4})
    monkeypatch.setattr(expert, "_LARGER_TABLES", (4,))


def test_a_little_training_beats_a_threshold():
    *_, taught = train_expert(fresh(), course(80))
    pools = np.stack([expert_among(NEWCOMER).habit, *[Threshold(8).habit] * 2])
    before, after = (
        shares_from_every_seat(Table.new(3), Players(pools, pack([each.expert])), 0, range(500))[:, 0].mean()
        for each in (fresh(), taught)
    )
    assert after > max(before + 0.2, 0.5)


@pytest.mark.parametrize(("solved", "edges", "worth"), [(False, [-0.1, 0.2, 0], 0.4), (True, [0.1, 0.2, 0], 0.3)])
def test_walking_back_follows_the_habits_or_else_the_best_moves(solved, edges, worth):
    """A card with one ending, and then a last card with three. Seat 1 gains by a take, but makes half of them."""
    endings = np.zeros(4, ENDING)
    endings["taker"], endings["chance"] = [0, 0, 1, 2], [1, 0, 0.5, 1]
    endings["first"], endings["last"], endings["played"] = [1, 1, 0, 0], [1, 0, 0, 1], [1, 0, 0, 1]
    endings["game_over"] = [0, 1, 1, 1]
    values = np.zeros((4, 3, 2), np.float32)
    values[..., 0] = [[0.9, 0.1, 0], [0.3, 0.3, 0.4], [0.2, 0.5, 0.3], [0.6, 0.3, 0.1]]
    found = np.zeros(4, np.float32)
    walk_back(endings, np.array([solved]), 1e-4, values, found, np.zeros((3, 3, 2), np.float32))
    assert found[1:] == pytest.approx(edges, abs=1e-6)
    assert values[0, 0, 0] == pytest.approx(worth)


def test_the_teacher_values_a_table_alike_whichever_seat_is_called_the_first():
    rng = np.random.default_rng(0)
    tables, seats = (rng.normal(size=shape).astype("f4") for shape in ((5, 16), (5, 3, 32)))
    found, turned = (values(fresh().teacher, tables, each) for each in (seats, np.roll(seats, 1, axis=1)))
    assert np.roll(found, 1, axis=1) == pytest.approx(turned, abs=1e-4)
    assert found[..., 0].sum(axis=1) == pytest.approx(1, abs=1e-5)


def test_the_learner_is_told_the_chances_from_which_its_rivals_are_drawn():
    seated = course(1, solved_share=0).matchmaker(np.random.default_rng(0), 4000, 3, default_model().expert)
    told, rivals = seated.players.habits["table_kind"]["patient"][:, 0], seated.players.habits[:, 1]
    is_strong = np.isin(rivals["rule"], (NETWORK, JUDGING))
    assert [is_strong[told < 0.2].mean() > 0.75, is_strong[told > 0.8].mean() < 0.1] == [True, True]
    assert 0.35 < is_strong[told == 0.5].mean() < 0.55


def test_training_follows_its_seed_and_resumes(tmp_path):
    done = []

    def train(folder, seed=5):
        (tmp_path / folder).mkdir(exist_ok=True)
        options = {"scale": 0.0001, "seed": seed, "report": lambda _, share: done.append(share)}
        return train_model(default_model(), tmp_path / folder, **options)

    model = train("first")
    assert done == sorted(done)
    assert done[-1] == pytest.approx(1)
    assert model.fingerprint == train("second").fingerprint
    (tmp_path / "first" / "house-0.npz").unlink()
    assert model.fingerprint == train("first").fingerprint
    model.save(tmp_path / "model.npz")
    assert Model.load(tmp_path / "model.npz").fingerprint == model.fingerprint
    assert model.population.tag == default_model().population.tag  # so stored readings keep their meaning
    with pytest.raises(InputError, match="another seed"):
        train("first", seed=6)


@pytest.mark.parametrize(
    ("flags", "field"), [(["--exploit"], "win"), (["--strangers"], "strangers"), (["--polish", 1], "model")]
)
def test_the_other_kinds_of_training_run(nothanks, tmp_path, monkeypatch, flags, field):
    monkeypatch.setattr("analysis.cli.training._EXPLOITER_DEALS", 200)
    status, printed, _ = nothanks("train", tmp_path, "--scale", 0.001, "--json", *flags)
    found = json.loads(printed)[field]
    assert status == 0
    assert 0.2 < found < 0.45 if field == "win" else load_networks(Path(found))


def test_nothing_but_training_needs_jax(tmp_path):
    code = (
        "import sys; sys.modules['jax'] = None; from dashboard.launch import main; import dashboard.views.frame;"
        f"main(['advise', '35:0/-:11/-/-']); exit(main(['train', {str(tmp_path)!r}]))"
    )
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert (run.returncode, "Pass" in run.stdout, "[train]" in run.stderr) == (2, True, True)


def test_a_wrong_model_file_is_refused(tmp_path):
    path = tmp_path / "model.npz"
    save_networks(path, {"expert": [np.zeros((3, 3))]})
    with pytest.raises(InputError, match="expert"):
        Model.load(path)
    replace(default_model(), expert=[40 * layer for layer in default_model().expert]).save(path)
    with pytest.raises(InputError, match="limit is ±16"):
        Model.load(path)
    np.savez(path, format=4)
    with pytest.raises(InputError, match="format 4"):
        Model.load(path)


def test_real_games_pull_the_population_towards_their_players():
    hasty = real_players([random_record(seed, passing=0.3) for seed in range(3)])
    plain, pulled = (fitted_to(real, default_model(), scale=0.02, seed=0) for real in ([], hasty))
    # They join the brisk kind, which is judged on the tables that they met.
    features = plain.features(np.concatenate([player.tables for player in hasty]))
    before, after = (networks.sigmoid(features @ each.means[BRISK]).mean() for each in (plain, pulled))
    assert after > before + 0.1
