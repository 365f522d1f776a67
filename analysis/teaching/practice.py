"""Endless practice: positions from self-play whose answer is clear against every kind of rival."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from analysis.advice import WIN
from analysis.kernels.table import position_of
from analysis.players import networks, styles
from analysis.players.model import current_model
from analysis.players.self_play import games_between, new_tables
from analysis.question import Question
from analysis.teaching.quiz import PRICE_SPACING, Ask
from analysis.what_if import robustness
from analysis.what_if.prices import price_of
from analysis.what_if.variations import varied
from engine import Action, Position

PRICE_THEME = "price"
_GAMES = 24
_TRIES_A_BATCH = 12


@dataclass(frozen=True)
class Theme:
    title: str
    fits: Callable[[Position], bool]


THEMES = {
    "any": Theme("Anything", lambda position: position.pot > 0),
    "lone": Theme("Lone cards", lambda p: p.pot > 0 and min(map(p.cost, range(p.players))) > 0),
    "runs": Theme("Cards that suit you", lambda position: position.cost() <= 0),
    "short": Theme("Short of chips", lambda position: position.mover.stack <= 3),
    "end": Theme("The last cards", lambda position: position.cards_left <= 4),
    PRICE_THEME: Theme("At how many chips?", lambda p: p.pot == 0 and p.cost() >= 10 and p.cards_left > 3),
}


@dataclass(frozen=True)
class Level:
    gaps: tuple[float, float]  # the win share between the two actions
    take_logits: tuple[float, float]  # how sure the expert is, which finds likely positions without rollouts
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


def holds_for_all(position: Position | None, action: Action) -> bool:
    """Whether the action is clearly best against each kind of rival."""
    if position is None:
        return False
    answers = map(robustness.probe, robustness.against_each_style(Question.of(position)))
    return all(advice.best is action and advice.is_sure_of(advice.decided_by) for advice in answers)


def _suits(position: Position, theme: str, level: Level, wanted: Action) -> bool:
    question = Question.of(position)
    if theme == PRICE_THEME:
        if not level.cards_left[0] <= position.cards_left <= level.cards_left[1]:
            return False
        # The next option on either side has to be wrong, whoever the rivals are.
        pot = price_of(question, position.card).pot
        margin = PRICE_SPACING // 2
        if pot is None or pot < margin:
            return False
        below, above = (varied(position, pot=pot + step) for step in (-margin, margin))
        return holds_for_all(below, Action.PASS) and holds_for_all(above, Action.TAKE)
    advice = robustness.probe(question)
    gap = abs(advice.edge[WIN].mean)
    return advice.best is wanted and level.gaps[0] <= gap <= level.gaps[1] and holds_for_all(position, wanted)


def _candidates(rng: np.random.Generator, theme: str, level: Level, wanted: Action) -> Iterator[Position]:
    games = games_between(rng, new_tables(rng, _GAMES, players=int(rng.choice([3, 3, 4]))), [styles.EXPERT])
    take_logits = networks.evaluate(current_model().policies[0], games.policy_rows[games.free])[:, 0]
    take_logits *= 1 if wanted is Action.TAKE else -1
    likely = (theme == PRICE_THEME) | ((level.take_logits[0] <= take_logits) & (take_logits <= level.take_logits[1]))
    return filter(THEMES[theme].fits, map(position_of, rng.permutation(games.moves["table"][games.free][likely])))


def search(theme: str, level: str, seed: int) -> Iterator[Problem | None]:
    """None for each position turned down, and then the problem. Take and pass are equally often the answer."""
    rng = np.random.default_rng(seed)
    wanted = Action.TAKE if rng.random() < 0.5 else Action.PASS
    for batch in count(1):
        for _, position in zip(range(_TRIES_A_BATCH), _candidates(rng, theme, LEVELS[level], wanted), strict=False):
            if _suits(position, theme, LEVELS[level], wanted):
                yield Problem(Ask.PRICE if theme == PRICE_THEME else Ask.ACTION, position)
                return
            yield None
        wanted = wanted.other if batch % 4 == 0 else wanted  # some themes hardly ever have one of the answers
