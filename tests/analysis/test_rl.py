import copy

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from analysis.rl import env
from engine import Game, InputError

TABLES = [
    {},
    {"seats": ["mixed", None, "random", None], "reward": "score", "tactical": True, "render_mode": "ansi"},
    {"seats": ["threshold-8", "threshold-8", None], "hidden_stacks": True, "removed": 15},
]


@pytest.mark.filterwarnings("ignore:Observation:UserWarning")  # that it is a dict, as a mask needs
@pytest.mark.parametrize("options", TABLES)
def test_it_passes_pettingzoos_own_tests(options):
    api_test(env(**options), num_cycles=200)
    seed_test(lambda: env(**options))


def rewards_of(table, seed):
    table.reset(seed=seed)
    rewards = {}
    for agent in table.agent_iter():
        observation, rewards[agent], over, _, info = table.last()
        if not over:
            position = info["position"]
            assert observation["action_mask"].tolist() == [position.mover.chips > 0, 1]
            assert observation["observation"][:3].tolist() == [position.card, position.pot, position.cards_left]
            seats = observation["observation"][3:].reshape(position.players, -1)
            shown = [(set(np.flatnonzero(seat[:33]) + 3), seat[33]) for seat in seats]
            assert shown == [(seat.cards, seat.chips) for seat in position.seats]
        table.step(None if over else int(position.pot > 4 or not position.mover.chips))
    return rewards, info["scores"]


def test_the_rewards_are_the_games_result():
    rewards, scores = rewards_of(env([None, "expert", None], reward="score"), 1)
    assert rewards == {"player_0": -scores[0], "player_2": -scores[2]}
    rewards, scores = rewards_of(env(), 1)
    assert rewards[f"player_{np.argmin(scores)}"] == sum(rewards.values()) == 1
    assert rewards_of(env(), 2)[1] != scores


def test_a_game_is_never_over_at_its_reset():
    table = env([lambda position: "pass" if position.card == 35 else "take", None, None])
    for seed in range(20):
        table.reset(seed=seed)
        assert not any(table.terminations.values())
    with pytest.raises(InputError, match="before an agent had a turn"):
        env([lambda position: "take", None, None]).reset()


def sampled_game(table, seed=None):
    """The manual's loop."""
    table.reset(seed=seed)
    for agent in table.agent_iter():
        observation, _, over, _, info = table.last()
        table.step(None if over else table.action_space(agent).sample(observation["action_mask"]))
    return info["scores"]


def test_a_seed_repeats_the_manuals_loop_and_unseeded_copies_differ():
    assert len({tuple(sampled_game(env([None, "expert", "mixed"]), 0)) for _ in range(3)}) == 1
    table = env()
    assert len({tuple(rewards_of(copy.deepcopy(table), None)[1]) for _ in range(4)}) > 1


def test_the_observation_holds_neither_the_deck_nor_hidden_stacks(monkeypatch):
    def seen(rest, moves, hidden):
        monkeypatch.setattr("analysis.rl.Game", lambda **options: Game(deck=[3, 4, *rest], **options))
        table = env(hidden_stacks=hidden)
        table.reset()
        for move in moves:
            table.step(move)
        return table.observe("player_0")["observation"].tolist()

    low, high = range(5, 27), range(14, 36)
    assert seen(low, [0, 1], False) == seen(high, [0, 1], False)
    assert seen(low, [0, 1], False)[36::35] == [10, 12, 11]
    assert seen(low, [0, 1], True)[36::35] == [10, -1, -1]


def test_bad_input_is_refused():
    table = env(start=0)
    table.reset()
    for action, reason in ((0, "no chips"), (2, "“2”"), ("take", "0 \\(pass\\)")):
        with pytest.raises(InputError, match=reason):
            table.step(action)
    for options in ({"seats": ["expert"] * 3}, {"seats": [None] * 8}, {"reward": "fun"}, {"render_mode": "film"}):
        with pytest.raises(InputError):
            env(**options)
