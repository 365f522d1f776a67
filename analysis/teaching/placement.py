"""A test of twenty questions that tell players apart, with the rivals' chips hidden.

Every wrong take counts the same, as does every wrong pass. Each question is the one that brings that count nearest
to the true ratings of a panel of simulated players, so a test's result lies on the scale of games.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np

from analysis.advice.cache import settled
from analysis.advice.question import Question
from analysis.evaluation.whole_games import shares_from_every_seat
from analysis.evaluation.workers import give_way
from analysis.kernels.arrays import Floats, Structs
from analysis.kernels.habits import FORMULA, habit
from analysis.kernels.policy import takes
from analysis.kernels.table import position_of
from analysis.kernels.workspace import new_workspace
from analysis.players.model import Model
from analysis.players.pools import players_of, pool
from analysis.players.sample_games import games_between
from analysis.players.self_play import new_tables
from analysis.players.styles import MIXED, Style, expert_among, with_biases
from analysis.review.grading import WORTH, Kind, Mark, kind_at
from analysis.review.rating import scale_at
from analysis.teaching.practice import as_at_a_table, is_clearly
from engine import Action, Position
from engine.table import Table

# The mistakes that the questions invite, so that each kind can show. Take and pass are equally often right.
_INVITED = (
    *[{Kind.HELD_OUT}] * 5,
    *[{Kind.RAN_OUT, Kind.HELD_OUT}] * 3,
    *[{Kind.FED_A_RUN, Kind.SENT_TOO_OFTEN}] * 2,
    *[{Kind.TOOK_EARLY}] * 8,
    *[{Kind.NOT_SENT_ROUND}] * 2,
)
QUESTIONS = len(_INVITED)
_WRONG_ANSWER = 4.5  # points; more leaves too few wrong answers to rank by, and less cannot reach the weakest players
_DECISIONS_A_QUESTION = 2.5  # as a test tells about as much as three games
_GAMES = 60
_CANDIDATES = 400
_LOGITS = (1.5, 7.0)  # the expert's: an answer that is likely to be clear, and not obvious
_PANEL = 96
_PANEL_GAMES = 420
_LEAST_WIN = 0.04  # below which the panel's games are too few to tell players apart


class _Item(NamedTuple):
    position: Position
    mistake: Kind  # that the wrong answer is
    wrong: Floats  # by member of the panel: 0, or what their wrong move is worth


def _member(number: int, rng: np.random.Generator, model: Model) -> Structs:
    if number % 4 == 0:
        return rng.choice(pool(MIXED, model), 1)
    if number % 4 == 1:
        return habit(FORMULA, chip_worth=rng.uniform(1, 3.5), threshold=rng.uniform(0, 10))
    either_way = dict(zip(("bias", "cost_bias", "low_stack_bias"), rng.normal(0, (4, 2, 2)), strict=True))
    one_way = dict(zip(("profit_bias", "bridge_bias", "noise"), rng.uniform(0, (15, 5, 4)), strict=True))
    size = rng.random()
    return with_biases(**{name: size * bias for name, bias in (either_way | one_way).items()})


@lru_cache(maxsize=16)
def _panel(players: int, rivals: Style, model: Model) -> tuple[Structs, Floats]:
    """Simulated players with all sorts of faults, and the mean mark that each one's share of the wins stands for."""
    rng = np.random.default_rng(0)
    habits = np.concatenate([_member(number, rng, model) for number in range(_PANEL)])
    opening = Table.new(players)
    seated = players_of([rivals] * players, model)
    scale = scale_at(opening, rivals, model)
    ratings = []
    for each in habits:
        give_way()
        seated.habits[0] = each
        win = shares_from_every_seat(opening, seated, 0, range(_PANEL_GAMES // players))[:, 0].mean()
        ratings.append(scale.mean_mark_for(max(win, _LEAST_WIN)))
    return habits, np.array(ratings)


@lru_cache(maxsize=16)
def _items(players: int, rivals: Style, seed: int, batch: int, model: Model) -> list[_Item]:
    """Positions from games at such a table, no two on one card."""
    rng = np.random.default_rng([seed, batch])
    games = games_between(rng, new_tables(rng, _GAMES, players=players), [MIXED, rivals], model)
    logits = model.take_logits(games.moves["table"], expert_among(rivals).habit)
    usable = rng.permutation(np.flatnonzero(games.free & (_LOGITS[0] < abs(logits)) & (abs(logits) < _LOGITS[1])))
    by_card = {(games.moves["game"][at], games.moves["table"]["card"][at]): at for at in usable}
    habits = list(_panel(players, rivals, model)[0])
    space = new_workspace()
    items = []
    for at in list(by_card.values())[:_CANDIDATES]:
        give_way()
        table, should_take = games.moves["table"][at], logits[at] > 0
        taking = np.array([takes(table, each, at * _PANEL + n, model.networks, space) for n, each in enumerate(habits)])
        position = as_at_a_table(position_of(table))
        wrong_move = Action.PASS if should_take else Action.TAKE
        items.append(_Item(position, kind_at(position, wrong_move), WORTH[wrong_move] * (taking != should_take)))
    return items


def _best_first(players: int, rivals: Style, seed: int, earlier: tuple[_Item, ...], model: Model) -> Iterator[_Item]:
    """The candidates for the next question."""
    kinds = _INVITED[np.random.default_rng(seed).permutation(QUESTIONS)[len(earlier)]]
    wanted = _panel(players, rivals, model)[1] * (len(earlier) + 1) / _WRONG_ANSWER
    missing = wanted - np.sum([item.wrong for item in earlier], axis=0)
    asked = {item.position for item in earlier}
    for batch in count():  # more games, should all of a batch be too close to call
        items = (i for i in _items(players, rivals, seed, batch, model) if i.mistake in kinds)
        yield from sorted((i for i in items if i.position not in asked), key=lambda i: np.sum((missing - i.wrong) ** 2))
        kinds = {kind for kind in Kind if kind.played is min(kinds).played}  # some tables hardly have this kind


@lru_cache(maxsize=512)
def _first(number: int, players: int, rivals: Style, seed: int, model: Model) -> tuple[_Item, ...]:
    def is_sound(item: _Item) -> bool:
        return is_clearly(item.mistake.played.other, Question.against(item.position, rivals, model=model))

    earlier = _first(number - 1, players, rivals, seed, model) if number > 1 else ()
    return (*earlier, next(filter(is_sound, _best_first(players, rivals, seed, earlier, model))))


def question_of(players: int, rivals: Style, seed: int, number: int, model: Model) -> Position:
    """Question `number`, from 0, of the test with this seed.

    Its answer is clear against these rivals and strong ones.
    """
    return _first(number + 1, players, rivals, seed, model)[-1].position


def right_answer(position: Position, rivals: Style, model: Model) -> Action:
    return settled(Question.against(position, rivals, model=model)).best


def mark_for(position: Position, played: Action, *, right: bool) -> Mark:
    """An answer's mark, on the scale of a game's."""
    mark = Mark() if right else Mark(WORTH[played] * _WRONG_ANSWER, kind_at(position, played), str(position))
    return mark._replace(weight=_DECISIONS_A_QUESTION)
