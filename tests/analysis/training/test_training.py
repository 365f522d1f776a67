from dataclasses import replace

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from analysis.evaluation.playouts import shares_from_every_seat
from analysis.kernels.habits import FORMULA, NETWORK, Players, habit
from analysis.kernels.network import SMALL_SHAPE, pack
from analysis.players import networks
from analysis.players.model import Model, default_model, save_networks
from analysis.players.population import BRISK
from analysis.training import fine_tuning, league
from analysis.training.actor_critic import actor_critic
from analysis.training.optimiser import gradients, initial_layers
from analysis.training.policy_iteration import Agent, Hyperparameters, policy_iteration
from analysis.training.population import learn_population, real_players
from analysis.training.recipe import train_model
from engine import InputError
from engine.table import Table
from tests.helpers import random_record


def test_gradients_match_finite_differences():
    rng = np.random.default_rng(0)
    layers, rows = [layer.astype(float) for layer in initial_layers(rng, (4, 5, 3, 2))], rng.normal(size=(9, 4))

    def loss():
        return (networks.evaluate(layers, rows) ** 2).sum() / 2 / len(rows)

    for layer, gradient in zip(layers, gradients(layers, rows, lambda outputs: outputs), strict=True):
        for place in np.ndindex(layer.shape):
            before = loss()
            layer[place] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx(gradient[place], abs=1e-6)


@pytest.mark.parametrize(("algorithm", "rounds"), [(policy_iteration, 60), (actor_critic, 200)])
def test_a_little_training_beats_a_threshold(algorithm, rounds):
    policy, critic = (initial_layers(np.random.default_rng(seed), SMALL_SHAPE) for seed in (0, 1))
    agent = Agent(policy, default_model().value if algorithm is policy_iteration else critic)
    with threadpool_limits(1):  # as in the recipe: more threads only wait for each other
        *_, taught = algorithm(agent, Hyperparameters(rounds, 0.006, league.mirror(0), players=3))
    pools = np.stack([habit(NETWORK), *[habit(FORMULA, chip_worth=1, threshold=0)] * 2])
    before, after = (
        shares_from_every_seat(Table.new(3), Players(pools, pack([each.policy])), 0, range(500))[:, 0].mean()
        for each in (agent, taught)
    )
    assert after > before + 0.15


def test_training_follows_its_seed_and_resumes(tmp_path, monkeypatch):
    monkeypatch.setattr(fine_tuning, "_GAMES_A_BATCH", 16)  # whole batches take most of the time

    done = []

    def train(folder, seed=5):
        (tmp_path / folder).mkdir(exist_ok=True)
        return train_model(tmp_path / folder, scale=0.0001, seed=seed, report=lambda _, share: done.append(share))

    model = train("first")
    assert done == sorted(done)
    assert done[-1] == pytest.approx(1)
    assert model.fingerprint == train("second").fingerprint
    (tmp_path / "first" / "expert.npz").unlink()
    assert model.fingerprint == train("first").fingerprint
    model.save(tmp_path / "model.npz")
    assert Model.load(tmp_path / "model.npz").fingerprint == model.fingerprint
    with pytest.raises(InputError, match="another seed"):
        train("first", seed=6)


def test_a_wrong_model_file_is_refused(tmp_path):
    path = tmp_path / "model.npz"
    save_networks(path, {"expert": [np.zeros((3, 3))]})
    with pytest.raises(InputError, match="expert"):
        Model.load(path)
    replace(default_model(), expert=[40 * layer for layer in default_model().expert]).save(path)
    with pytest.raises(InputError, match="limit is ±16"):
        Model.load(path)
    np.savez(path, format=3)
    with pytest.raises(InputError, match="format 3"):
        Model.load(path)


def test_real_games_pull_the_population_towards_their_players():
    experts = [default_model().expert]
    hasty = real_players([random_record(seed, passing=0.3) for seed in range(3)])
    plain, pulled = (learn_population(experts, real, scale=0.02, seed=0) for real in ([], hasty))
    # They join the brisk kind, which is judged on the tables that they met.
    features = plain.features(np.concatenate([player.tables for player in hasty]))
    before, after = (networks.sigmoid(features @ each.means[BRISK]).mean() for each in (plain, pulled))
    assert after > before + 0.1
