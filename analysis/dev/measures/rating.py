"""Whether a rating ranks simulated players as their true share of the wins does, and whether its interval is honest."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from analysis.advice.question import Question
from analysis.dev.measures.sample import Measurement, Sample, columns
from analysis.evaluation.tally import Estimate, mean_of
from analysis.evaluation.whole_games import shares_from_every_seat
from analysis.kernels.arrays import Floats, Structs
from analysis.kernels.habits import COST_BANDS, FORMULA, PRICES, PRICES_SHAPE, habit
from analysis.kernels.policy import takes
from analysis.kernels.table import SEATS
from analysis.kernels.workspace import new_workspace
from analysis.players.hidden_chips import guessed_table
from analysis.players.model import Model
from analysis.players.pools import players_of, pool
from analysis.players.self_play import new_tables, play_games
from analysis.players.styles import MIXED, with_biases
from analysis.players.table_reading import readings_through
from analysis.review.grading import Mark, is_choice_of, judged, marks_of_moves
from analysis.review.rating import improvement, scale_at
from analysis.teaching.placement import QUESTIONS, mark_for, question_of, right_answer
from engine import Action
from engine.record import Record
from engine.table import Table

SIZES = (3, 4, 5, 6, 7)
_PLAYERS = 80  # at each size
_GAMES = 5
_TESTS = (0, 1)  # the seeds of everyone's first test, and of a fresh one
_TRUE_GAMES = 3000
_RESAMPLES = 200


class Rated(NamedTuple):
    win: float  # their true share
    results: float  # the share of their five games that they won
    score: float  # their mean in those
    games: list[Mark]
    test: list[Mark]
    retest: list[Mark]


def _player(number: int, rng: np.random.Generator, model: Model) -> Structs:
    """A simulated player. By number they are of the population, a formula, a table of prices, or a faulty expert."""
    if number % 5 == 0:
        return rng.choice(pool(MIXED, model), 1)
    if number % 5 == 1:
        return habit(FORMULA, chip_worth=rng.uniform(1, 3), threshold=rng.uniform(0, 12))
    if number % 5 == 2:
        by_stack = np.array([0.6, 1, 1.3])[:, None] * rng.uniform(0.1, 0.7) * np.array([*COST_BANDS, 35])
        return habit(PRICES, prices=(by_stack + rng.normal(0, 1, PRICES_SHAPE)).clip(0), laps=rng.integers(3))
    size = rng.random()
    biases = {"bias": rng.normal(0, 4), "cost_bias": rng.normal(0, 2), "low_stack_bias": rng.normal(0, 3)}
    biases |= {"profit_bias": rng.uniform(0, 15), "bridge_bias": rng.uniform(0, 6), "noise": rng.uniform(0, 5)}
    return with_biases(**{name: size * bias for name, bias in biases.items()})


def _records(player: Structs, seats: int, rng: np.random.Generator, model: Model) -> Iterator[Record]:
    habits = rng.choice(pool(MIXED, model), (_GAMES, SEATS))
    habits[:, 0] = player
    moves = play_games(new_tables(rng, _GAMES, players=seats), habits, model.networks, int(rng.integers(2**62))).moves
    for game in (moves[moves["game"] == number] for number in range(_GAMES)):
        record = Record(tuple("ABCDEFG"[:seats]), Table.new(seats, turn=int(game["table"]["mover"][0])))
        for taken in game[game["took"]]["table"]:
            record = record.reveal(int(taken["card"])).finish_card(int(taken["mover"]), int(taken["pot"]))
        yield record


def _marks_in(record: Record, model: Model) -> list[Mark]:
    moves = enumerate(zip(record.moves, readings_through(record, (MIXED,) * len(record.names), model), strict=False))
    own = ((number, move, read) for number, (move, read) in moves if is_choice_of(0, move.table))
    return marks_of_moves((number, judged(Question.at(move.table, read), move.action)) for number, move, read in own)


def _tested(player: Structs, seats: int, test: int, rng: np.random.Generator, model: Model) -> list[Mark]:
    marks = []
    for position in (question_of(seats, MIXED, test, number, model) for number in range(QUESTIONS)):
        table = guessed_table(position, model.stacks)[0]
        taking = takes(table, player[0], int(rng.integers(2**62)), model.networks, new_workspace())
        played = Action.TAKE if taking else Action.PASS
        marks.append(mark_for(position, played, right=played is right_answer(position, MIXED, model)))
    return marks


def _rated(seats: int, number: int, model: Model) -> Rated:
    rng = np.random.default_rng([seats, number])
    player = _player(number, rng, model)
    seated = players_of([MIXED] * seats, model)
    seated.habits[0] = player
    win = shares_from_every_seat(Table.new(seats), seated, 1, range(_TRUE_GAMES // seats))[:, 0].mean()
    records = list(_records(player, seats, rng, model))
    marks = [mark for each in records for mark in _marks_in(each, model)]
    results = np.mean([((each.table.win_shares or [0])[0], each.table.seats[0].score) for each in records], axis=0)
    test, retest = (_tested(player, seats, seed, rng, model) for seed in _TESTS)
    return Rated(float(win), results[0], results[1], marks, test, retest)


def rank_correlation(first: Floats, second: Floats) -> Estimate:
    """Spearman's rank correlation, with its error by resampling the players. It is 0 where one side is all ties."""

    def among(chosen: Any) -> float:
        ranks = [pd.Series(values[chosen]).rank() for values in (first, second)]
        return float(np.corrcoef(ranks)[0, 1]) if all(each.std() for each in ranks) else 0.0

    resamples = np.random.default_rng(0).integers(len(first), size=(_RESAMPLES, len(first)))
    return Estimate(among(slice(None)), float(np.std(list(map(among, resamples)))))


def _rows(seats: int, rated: list[Rated], model: Model) -> Iterator[dict[str, Any]]:
    wins, results, scores = np.array([each[:3] for each in rated]).T
    scale = scale_at(Table.new(seats), MIXED, model)
    for source, values in (("wins in five games", results), ("scores in five games", -scores)):
        yield {"players": seats, "from": source, **columns(correlation=rank_correlation(values, wins))}
    for source, field in (("rating, five games", "games"), ("rating, test", "test"), ("rating, retest", "retest")):
        likeliest, low, high = np.array([scale.rating(getattr(each, field) or [Mark()]) for each in rated]).T
        yield {
            "players": seats,
            "from": source,
            **columns(correlation=rank_correlation(likeliest, wins), bias=mean_of(likeliest - wins)),
            "width": round(float(np.mean(high - low)), 3),
            "covered": round(float(np.mean((low <= wins) & (wins <= high))), 3),
        }


def rating(sample: Sample) -> Measurement:
    """Rate simulated players, and compare the ratings with their true shares of the wins.

    `bias` is the rating less the truth, and `covered` how often its interval held that. Rivals are `mixed`.
    """
    count = sample.size(_PLAYERS)
    rated: dict[int, list[Rated]] = {seats: [] for seats in SIZES}
    for seats, number in sample.each([(seats, number) for seats in SIZES for number in range(count)]):
        rated[seats].append(_rated(seats, number, sample.model))
    changes = [improvement(each.test, each.retest) for some in rated.values() for each in some]
    spans = {seats: np.percentile([each.win for each in some], [5, 95]) for seats, some in rated.items()}
    return {
        "rated_at_each_size": count,
        "true_wins_5th_to_95th": ", ".join(f"{low:.0%}–{high:.0%} at {seats}" for seats, (low, high) in spans.items()),
        "changes_claimed_without_any": sum(abs(change.mean) > change.margin for change in changes),
        "rows": [row for seats, some in rated.items() for row in _rows(seats, some, sample.model)],
    }
