"""Policy iteration: the value network learns from play, and the policy learns what the values prefer."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from analysis import networks
from analysis.kernels.jit import Array
from analysis.kernels.network import pack
from analysis.kernels.selfplay import look_back
from analysis.kernels.table import SEATS
from analysis.networks import Layers
from analysis.training.games import new_tables, play_games
from analysis.training.league import league_seats
from analysis.training.optimiser import Learner

GAMES_A_ROUND = 128
_TRACES = np.array([0.95, 0.65], np.float32)
_WIN_PER_POINT = 0.0007  # small, so that the score matters only once the win is decided
_SCORE_WEIGHT = 0.15
_VALUE_STEPS, _POLICY_STEPS = 5, 3
_VALUE_SAMPLE = 0.55  # one card's decisions are much alike, so the value network sees only some
_LEAGUE_SIZE = 12

Seating = Callable[[np.random.Generator, Array, int], tuple[Array, Array]]


@dataclass(frozen=True)
class _Lesson:
    value_rows: Array
    value_targets: Array
    policy_rows: Array
    gaps: Array


@dataclass(frozen=True)
class Progress:
    policy: Layers
    value: Layers
    regret: float  # the mean win share that a decision gave up, in the value network's opinion


def _prepare(
    rng: np.random.Generator, policies: list[Layers], value: Layers, seating: Seating, players: int | None
) -> _Lesson:
    tables = new_tables(rng, GAMES_A_ROUND, players=players)
    habits, learns = seating(rng, tables, len(policies) - 1)
    games = play_games(tables, habits, pack(policies), int(rng.integers(2**62)), learns)
    moves, rows, free = games.moves, games.value_rows, games.free
    took, last_card = moves["played"], moves["table"]["left"] == 0
    learning = free & learns[moves["game"], moves["table"]["mover"]]

    values = np.zeros((2, len(moves), 2, SEATS), np.float32)
    values[0] = networks.values(value, rows[0])
    needed = (learning | took | moves["chosen"]) & ~last_card
    values[1, needed] = networks.values(value, rows[1, needed])
    passed = np.roll(values[0], -1, axis=0)
    passed[took & free] = networks.values(value, rows[2, took & free])
    targets, gaps = np.zeros_like(values), np.zeros((len(moves), 2), np.float32)
    look_back(moves, values, passed, _TRACES, targets, gaps, np.zeros((2, SEATS), np.float32))

    kept = np.stack([rng.random(len(moves)) < _VALUE_SAMPLE, took & ~last_card])
    for_value = tuple(rng.permutation(np.argwhere(kept)).T)
    for_policy = rng.permutation(np.flatnonzero(learning))
    gap = gaps[:, 0] - _WIN_PER_POINT * gaps[:, 1]
    return _Lesson(rows[for_value], targets[for_value], games.policy_rows[for_policy], gap[for_policy])


def _teach_value(value: Learner, rows: Array, targets: Array, rate: float) -> None:
    def slope(outputs: Array) -> Array:
        error = (networks.values_from(outputs, rows) - targets) * networks.seated(rows)[:, None]
        error[:, 1] *= _SCORE_WEIGHT / networks.SCORE_UNIT
        return error.reshape(outputs.shape)

    value.step(rows, slope, rate)


def _teach_policy(policy: Learner, rows: Array, gaps: Array, rate: float) -> float:
    """Logistic loss weighted by what is at stake, so the sign learnt is that of the mean gap."""
    stakes, regret = np.abs(gaps), 0.0

    def slope(outputs: Array) -> Array:
        nonlocal regret
        regret = float(np.mean(stakes * ((outputs[:, 0] > 0) != (gaps > 0))))
        return (20 * stakes * (0.5 + 0.5 * np.tanh(outputs[:, 0] / 2) - (gaps > 0)))[:, None]

    policy.step(rows, slope, rate)
    return regret


def improve(
    policy_layers: Layers,
    value_layers: Layers,
    *,
    rounds: int,
    seed: int,
    rate: float,
    first_round: int = 0,
    rivals: tuple[Layers, ...] = (),
    seating: Seating = league_seats,
    players: int | None = None,
) -> Iterator[Progress]:
    """Train, reporting after each round. The learning rate falls to nothing by the last.

    One thread plays the next round while this one learns from the last, always with the same lag, so a
    seed gives one result. `rivals` stay in the league for good, ahead of the learner's past versions.
    """
    policy, value = Learner(policy_layers), Learner(value_layers)
    past: list[Layers] = [policy.layers]
    with ThreadPoolExecutor(1) as player:

        def next_lesson(number: int) -> Callable[[], _Lesson]:
            rng, policies = np.random.default_rng([seed, number]), [policy.layers, *rivals, *past]
            return player.submit(_prepare, rng, policies, value.layers, seating, players).result

        coming = next_lesson(first_round)
        for number in range(first_round + 1, rounds + 1):
            lesson, coming = coming(), next_lesson(number)
            pace = rate * min(1.0, 0.01 + 1.4 * (1 - number / rounds))
            for part in range(_VALUE_STEPS):
                rows, targets = lesson.value_rows[part::_VALUE_STEPS], lesson.value_targets[part::_VALUE_STEPS]
                _teach_value(value, rows, targets, pace)
            regrets = [
                _teach_policy(policy, lesson.policy_rows[at::_POLICY_STEPS], lesson.gaps[at::_POLICY_STEPS], pace)
                for at in range(_POLICY_STEPS)
            ]
            if number % max(rounds // 25, 1) == 0:
                past = [*past, policy.layers][-_LEAGUE_SIZE:]
            yield Progress(policy.layers, value.layers, float(np.mean(regrets)))
