"""Endless practice: positions from games against some rivals, with an answer that holds against strong ones too."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count, islice

import numpy as np

from analysis.advice.assessment import WIN
from analysis.advice.question import Question
from analysis.kernels.table import position_of
from analysis.players.model import Model
from analysis.players.sample_games import games_between
from analysis.players.self_play import new_tables
from analysis.players.styles import Style, expert_among
from analysis.review.grading import GradedMove, Kind, kind_at
from analysis.teaching.quiz import Ask, Quiz, quiz
from analysis.what_if import robustness
from analysis.what_if.prices import price_of
from engine import Action, Position, Seat

ANY_THEME = "any"
PRICE_THEME = "price"
_GAMES = 48
_TRIES_A_BATCH = 12


@dataclass(frozen=True)
class Theme:
    title: str
    fits: Callable[[Position], bool]


THEMES = {
    ANY_THEME: Theme("What I need most", lambda position: position.pot > 0),
    "lone": Theme("Cards that suit nobody", lambda p: p.pot > 0 and min(map(p.cost, range(p.players))) > 0),
    "runs": Theme("Cards that suit you", lambda position: position.cost() <= 0),
    "short": Theme("Short of chips", lambda position: position.mover.stack <= 3),
    "end": Theme("The last cards", lambda position: position.cards_left <= 4),
    PRICE_THEME: Theme("At how many chips?", lambda p: p.pot == 0 and p.cost() >= 10 and p.cards_left > 3),
}


@dataclass(frozen=True)
class Level:
    edges: tuple[float, float]  # the win share between the two actions, at a table of three
    logits: tuple[float, float]  # how sure the expert is, which finds likely positions without rollouts
    cards_left: tuple[int, int]  # for prices, which get harder to judge as the game goes on


LEVELS = {
    "easy": Level((0.09, 1), (2.5, 99), (17, 23)),
    "medium": Level((0.05, 0.09), (1.5, 4), (10, 16)),
    "hard": Level((0.02, 0.05), (0.8, 2.5), (4, 9)),
}


@dataclass(frozen=True)
class Problem:
    ask: Ask
    position: Position

    def quiz(self, rivals: Style, model: Model | None = None) -> Quiz:
        return quiz(self.ask, Question.against(self.position, rivals, model=model))


def as_at_a_table(position: Position) -> Position:
    """The position with the rivals' chips hidden."""
    return replace(position, seats=(position.mover, *(Seat(seat.cards, None) for seat in position.seats[1:])))


def is_clearly(action: Action, question: Question) -> bool:
    """Whether a move is so clearly right that the other would be an error."""
    advice = robustness.probe(question)
    return advice.finished and GradedMove(advice, action.other).is_error


def _suits(question: Question, theme: str, level: Level, wanted: Action) -> bool:
    position = question.position
    if theme == PRICE_THEME:
        if not level.cards_left[0] <= position.cards_left <= level.cards_left[1]:
            return False
        price = price_of(question)
        return bool(price.pot) and price.low == price.high
    edge = abs(robustness.probe(question).edge[WIN].mean) * (position.players / 3) ** 0.5
    return level.edges[0] <= edge <= level.edges[1] and is_clearly(wanted, question)


def _candidates(
    rng: np.random.Generator, theme: str, level: Level, wanted: Action, players: int, rivals: Style, model: Model
) -> Iterator[Position]:
    games = games_between(rng, new_tables(rng, _GAMES, players=players), [expert_among(rivals), rivals], model)
    own = games.free & (games.moves["table"]["mover"] == 0)
    logits = model.take_logits(games.moves["table"][own], expert_among(rivals).habit)
    logits *= 1 if wanted is Action.TAKE else -1
    likely = (theme == PRICE_THEME) | ((level.logits[0] <= logits) & (logits <= level.logits[1]))
    return map(as_at_a_table, map(position_of, rng.permutation(games.moves["table"][own][likely])))


def search(
    theme: str, level: str, seed: int, rivals: Style, model: Model, *, players: int = 3, weakness: Kind | None = None
) -> Iterator[Problem | None]:
    """Yield None for each position that is turned down, and then a problem. Take and pass are equally often right.

    With no theme chosen, it is one of those in which a player can show their `weakness`.
    """
    rng = np.random.default_rng(seed)
    ask = Ask.PRICE if theme == PRICE_THEME else Ask.ACTION
    wanted = Action.TAKE if rng.random() < 0.5 else Action.PASS

    def fits(position: Position) -> bool:
        if weakness and theme == ANY_THEME:
            return kind_at(position, weakness.played) is weakness
        return THEMES[theme].fits(position)

    for batch in count(1):
        candidates = filter(fits, _candidates(rng, theme, LEVELS[level], wanted, players, rivals, model))
        for position in islice(candidates, _TRIES_A_BATCH):
            question = Question.against(position, rivals, model=model)
            problem = Problem(ask, position)
            # A short run can look clear where the settled figures, which mark the answer, call it too close.
            if _suits(question, theme, LEVELS[level], wanted) and len(problem.quiz(rivals, model).right) == 1:
                yield problem
                return
            yield None
        yield None
        wanted = wanted.other if batch % 2 == 0 else wanted  # some themes hardly ever have one of the answers
