"""Half-remembered tables: the fit of the face-down cards, and what hiding cards does to the chance of winning."""

import random
from dataclasses import replace

import numpy as np

from analysis.advice.question import Question
from analysis.dev.measures.sample import Measurement, Sample, columns
from analysis.evaluation.tally import mean_of
from analysis.kernels.arrays import Floats
from analysis.kernels.table import table_of
from analysis.players.face_down import ANY_RIVAL, WEIGHTS, features, seats_for, spelt_out
from analysis.players.networks import softmax
from analysis.players.sample_games import real_positions
from engine import Position

_FORGOTTEN = 0.3  # of the rivals' cards
_STEPS = 12
_DEALS = 400


def half_remembered(position: Position, rng: random.Random, *, placed: bool) -> tuple[Position, list[tuple[int, int]]]:
    """The position with some of the rivals' cards face down, and each of those as (seat, card)."""
    held = [(at, card) for at, seat in enumerate(position.seats) for card in sorted(seat.cards) if at]
    lost = [each for each in held if rng.random() < _FORGOTTEN]
    cards = [{card for seat, card in lost if seat == at} for at in range(position.players)]
    seats = (
        replace(seat, cards=seat.cards - gone, face_down=placed * len(gone))
        for seat, gone in zip(position.seats, cards, strict=True)
    )
    return replace(position, seats=tuple(seats), unplaced=0 if placed else len(lost)), lost


def _choices(position: Position, rng: random.Random) -> list[tuple[Floats, int]]:
    """For each face-down card as it is drawn: the features of every card that it could be, and the true one."""
    placed = rng.random() < 0.5
    vague, lost = half_remembered(position, rng, placed=placed)
    rng.shuffle(lost)
    table = table_of(vague)[0]
    hands = spelt_out(table["hands"][None, : vague.players])
    unseen = spelt_out(np.array(table["unseen"]))
    found = []
    for seat, card in sorted(lost, key=lambda each: placed * each[0]):
        seats = seats_for(seat if placed else ANY_RIVAL)
        rows = np.stack(np.broadcast_arrays(*features(table, hands, table["chips"][None, : vague.players], seats)), -1)
        choice = (seat - seats.start) * unseen.sum() + unseen[:card].sum()
        found.append((rows[0][:, unseen].reshape(-1, len(WEIGHTS)), int(choice)))
        hands[0, seat, card], unseen[card] = True, False
    return found


def _fitted(choices: list[tuple[Floats, int]]) -> Floats:
    """The likeliest weights, by Newton's method."""
    rows = np.zeros((len(choices), max(len(each) for each, _ in choices), len(WEIGHTS)))
    for at, (each, _) in enumerate(choices):
        rows[at, : len(each)] = each
    possible = np.arange(rows.shape[1]) < np.array([len(each) for each, _ in choices])[:, None]
    chosen = np.sum([each[choice] for each, choice in choices], axis=0)
    weights = np.zeros(len(WEIGHTS))
    for _ in range(_STEPS):
        chances = softmax((rows @ weights).astype(np.float32), possible)[..., None]
        means = (chances * rows).sum(axis=1)
        curvature = np.tensordot(chances * rows, rows, ([0, 1], [0, 1])) - means.T @ means + np.eye(len(weights))
        weights += np.linalg.solve(curvature, chosen - means.sum(axis=0) - weights).clip(-1, 1)
    return weights


def forgotten(sample: Sample) -> Measurement:
    """Fit the weights of face-down cards, and measure on other positions how hiding cards shifts the chance to win."""
    rng = random.Random(0)
    fitting, trying = (real_positions(np.random.default_rng(n), sample.size(n), sample.model) for n in (3000, 400))
    weights = _fitted([choice for position in fitting for choice in _choices(position, rng)])
    wins = []
    for position in sample.each(trying):
        placed, unplaced = (half_remembered(position, rng, placed=each)[0] for each in (True, False))
        returned = replace(unplaced, unplaced=0)
        asked = (
            Question.of(each, rollouts=_DEALS, model=sample.model) for each in (position, placed, unplaced, returned)
        )
        wins.append([float(question.play([0], range(_DEALS))[0].win.mean()) for question in asked])
    whole, *others = np.array(wins).T
    ways = ("face down", "holder unknown too", "back in the deck")
    rows = [{"cards": way, **columns(shift=mean_of(each - whole))} for way, each in zip(ways, others, strict=True)]
    return {"positions": len(wins), "weights": dict(zip(WEIGHTS, weights.round(2).tolist(), strict=True)), "rows": rows}
