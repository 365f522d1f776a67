"""Teaches the two networks that read a table: one guesses hidden stacks, the other the kinds of rivals."""

from collections.abc import Iterator

import numpy as np

from analysis.kernels.arrays import Array
from analysis.kernels.table import SEATS
from analysis.players.hidden_chips import STACKS_SHAPE, stack_curves, stack_features
from analysis.players.networks import Layers, softmax
from analysis.players.population import habits_of, kinds_at_tables
from analysis.players.reading_rivals import KINDS_SHAPE, SORTS, kind_features
from analysis.players.self_play import new_tables, play_games
from analysis.training.optimiser import Learner, initial_layers

_GAMES_A_ROUND = 256
_SAMPLE = 0.25
_EXPERT_SHARE = 0.6  # of movers: someone who follows the advice plays like the expert, whoever else is there
_HIDDEN_SHARE = 0.3
_RATE = 0.003


def stack_examples(rng: np.random.Generator, tables: Array) -> tuple[Array, Array, Array]:
    """For each table: a rival to guess, the later rivals who are unknown too, and their chips together."""
    rows = np.arange(len(tables))
    players = tables["players"][:, None]
    distance = (np.arange(SEATS) - tables["mover"][:, None]) % players
    guessed = rng.integers(1, players - 1)
    later = (distance > guessed) & (np.arange(SEATS) < players)
    fewer = later & (rng.random(later.shape) < 0.85)
    later = np.where(fewer.any(axis=1, keepdims=True), fewer, later)
    seats = (tables["mover"] + guessed[:, 0]) % players[:, 0]
    return seats, later, tables["chips"][rows, seats] + (tables["chips"] * later).sum(axis=1)


def _teach_stacks(learner: Learner, rng: np.random.Generator, tables: Array, rate: float) -> None:
    seats, later, spare = stack_examples(rng, tables)
    curves, possible = stack_curves(spare)
    rows = np.arange(len(tables))

    def loss_gradient(outputs: Array) -> Array:
        chances = softmax(np.einsum("nkc,nc->nk", curves, outputs), possible)
        return np.einsum("nk,nkc->nc", chances, curves) - curves[rows, tables["chips"][rows, seats]]

    learner.step(stack_features(tables, seats, later, spare), loss_gradient, rate)


def _teach_kinds(learner: Learner, rng: np.random.Generator, tables: Array, kinds: Array, rate: float) -> None:
    seats = (tables["mover"] + rng.integers(1, tables["players"])) % tables["players"]
    truth = np.eye(KINDS_SHAPE[-1])[SORTS[kinds[np.arange(len(tables)), seats]]]
    rows = kind_features(tables, seats, rng.random(len(tables)) < _HIDDEN_SHARE)
    learner.step(rows, lambda outputs: softmax(outputs, True) - truth, rate)


def learn_readers(networks: Array, *, rounds: int, seed: int) -> Iterator[tuple[Layers, Layers]]:
    """Fit both by maximum likelihood on games within the pool, reporting after each round."""
    rng = np.random.default_rng(seed)
    stacks = Learner(initial_layers(rng, STACKS_SHAPE))
    reader = Learner(initial_layers(rng, KINDS_SHAPE))
    for number in range(rounds):
        kinds = kinds_at_tables(rng, _GAMES_A_ROUND)
        rate = _RATE * (1 - number / rounds)
        kinds[rng.random(len(kinds)) < _EXPERT_SHARE, 0] = 0
        tables = new_tables(rng, _GAMES_A_ROUND)
        habits = habits_of(rng, kinds)
        moves = play_games(tables, habits, networks, int(rng.integers(2**62))).moves
        seen = moves[(moves["table"]["mover"] == 0) & (rng.random(len(moves)) < _SAMPLE)]
        _teach_stacks(stacks, rng, seen["table"], rate)
        _teach_kinds(reader, rng, seen["table"], kinds[seen["game"]], rate)
        yield stacks.layers, reader.layers
