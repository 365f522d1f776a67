"""A price guide of five numbers for each table, and common rules to set beside it."""

from collections.abc import Callable, Sequence
from itertools import product
from statistics import mode
from typing import NamedTuple

import numpy as np

from analysis.advice import Advice
from analysis.bots import bot
from analysis.kernels.arrays import Floats
from analysis.kernels.habits import FORMULA, habit
from analysis.players.strategy import CELLS, HIGHEST, Strategy, cell_of
from analysis.players.styles import MIXED, Named, Prior
from analysis.teaching.figures import shipped
from analysis.text.explain import after_pass
from analysis.text.wording import counted, percent, times
from engine import Action
from engine.rules import MIN_PLAYERS, Rules

# The bands of a Strategy, in words.
STAGES = ("The first eight cards", "The middle eight", "The last eight")
STACKS = ("1–3 chips", "4–9 chips", "10 or more")
COSTS = ("3–9", "10–15", "16–21", "22–27", "28–31", "32–35")
GUIDE = "This guide"
EXPERTS = "The expert"
GAMES = 21_000  # for each rule at each table

# Each also takes at once a card that joins one's own.
COMMON_RULES = (
    Named("Take at a quarter of face value", habit(FORMULA, chip_worth=4)),
    Named("Take at a third of face value", habit(FORMULA, chip_worth=3)),
    Named("Take at half of face value", habit(FORMULA, chip_worth=2)),
    Named("Take only when the chips cover the card", habit(FORMULA, chip_worth=1)),
)

QUOTED_CARD = 30
_TYPICAL_CARDS = np.array([6, 12.5, 18.5, 24.5, QUOTED_CARD, 33.5])  # of each band of COSTS


class Line(NamedTuple):
    """One of a guide's numbers: the price of QUOTED_CARD in some rows of a strategy, or with no rows, its laps."""

    title: str
    rows: tuple[tuple[int, int], ...]  # each a stage and a stack

    def put(self, strategy: Strategy, number: int) -> Strategy:
        """The strategy with this line set. Other cards are priced in proportion."""
        if not self.rows:
            return strategy.with_laps([number] * len(STAGES))
        return strategy.with_rows(self.rows, _whole(Strategy.checked(number) * _TYPICAL_CARDS / QUOTED_CARD))

    def nearest(self, strategy: Strategy) -> int:
        if not self.rows:
            return strategy.laps[0]
        stage, stack = self.rows[0]
        return strategy.prices[stage][stack][list(_TYPICAL_CARDS).index(QUOTED_CARD)]

    def number(self, strategy: Strategy) -> int | None:
        """None where no one number gives the strategy's prices."""
        return number if self.put(strategy, number := self.nearest(strategy)) == strategy else None


# More numbers than these won next to nothing more.
LINES = (
    *(Line(f"Holding {name}", ((0, stack), (1, stack))) for stack, name in enumerate(STACKS)),
    Line("In the last eight cards", tuple(product([2], range(len(STACKS))))),
    Line("Times round the table", ()),
)
_START = (8, 12, 16, 20, 1.5)
_SPREAD = np.array([2, 2, 2, 2, 0.5])
_PAIRS = 8  # of guides that are tried in each round of a search
_KEPT = 5

_FEW_CHIPS = 2
_LAST_CARDS = 3
_LIKELY = 0.6


def _whole(prices: Floats) -> list[int]:
    return list(np.floor(prices + 0.5).clip(0, HIGHEST).astype(int).tolist())


def guide_of(numbers: Sequence[int]) -> Strategy:
    """The strategy with a number for each of LINES."""
    strategy = Strategy((0,) * CELLS)
    for line, number in zip(LINES, numbers, strict=True):
        strategy = line.put(strategy, number)
    return strategy


def price_guide(rivals: Prior, players: int = MIN_PLAYERS) -> Strategy:
    return guide_of(shipped("rules")["guides"][rivals.name][str(players)])


def net_cost_rule(points: int) -> Strategy:
    """The prices for “take a card once it costs so many points or fewer, net of its chips”, band by band."""
    every_row = list(product(range(len(STAGES)), range(len(STACKS))))
    return Strategy((0,) * CELLS).with_rows(every_row, _whole(_TYPICAL_CARDS - points))


def best_numbers(win_share: Callable[[Strategy, int], float], rounds: int) -> list[int]:
    """The numbers of the guide that wins most, by an evolution strategy. `win_share` is given each round's seed.

    The top is flat, so the later rounds are averaged: the last alone would follow the noise.
    """
    rng = np.random.default_rng(0)
    path = [np.array(_START)]
    for seed in range(1, rounds + 1):
        steps = rng.normal(size=(_PAIRS, len(LINES))) * _SPREAD
        tried = path[-1] + np.vstack([steps, -steps])
        shares = [win_share(guide_of(_whole(numbers)), seed) for numbers in tried]
        path.append(tried[np.argsort(shares)[-_KEPT:]].mean(axis=0))
    return _whole(np.mean(path[len(path) // 2 :], axis=0))


def guide_line(advice: Advice) -> str | None:
    """What the guide says of a position, and why the advice departs from it. None for a forced take."""
    position = advice.position
    if Action.PASS not in position.actions:
        return None
    kinds = [style for style in advice.question.styles[1:] if isinstance(style, Prior)]
    guide = price_guide(mode(kinds or [MIXED]), position.players)
    number = guide.cells[cell_of(position)]
    move = bot(guide, model=advice.question.model).choose(position)
    is_lone = position.cost() > 0
    price = number if is_lone else number * position.players
    if is_lone and move is Action.PASS:
        quoted = f"wait for {counted(price, 'chip')} on this {position.card}"
    elif is_lone:
        quoted = f"take this {position.card} " + (f"from {counted(price, 'chip')}" if price else "at once")
    elif move is Action.TAKE:
        quoted = "take it now"
    else:
        quoted = f"send it round {times(number)} in all"
    opening = f"The price guide, a rounded rule, would {quoted}"
    if not advice.is_firm:
        return f"{opening}; here the two moves are too close to call."
    if move is not advice.best:
        return f"{opening}, but {_departure(advice)}."
    # The card comes round only every so many chips, so a plan within a lap of the price keeps to it.
    plans = advice.level_plans if move is Action.PASS and advice.plan else []
    if plans and plans[-1].chips + position.players <= price:
        is_short = position.mover.stack - plans[-1].laps <= _FEW_CHIPS
        return f"{opening}, but here {'your chips would run low' if is_short else 'a rival would often take it'} first."
    if plans and plans[0].chips >= price + position.players:
        return (
            f"{opening}, but here the chance of {plans[0].chips} chips ({percent(plans[0].returns)}) is worth the wait."
        )
    return f"{opening}, so it {'agrees' if move is Action.TAKE else 'passes too'}."


def _how_often(chance: float) -> str:
    if not 0.05 < chance < 0.95:
        return "nearly always" if chance > 0.5 else "hardly ever"
    return f"in {'only ' * (chance < 0.5)}{percent(chance)} of deals"


def _departure(advice: Advice) -> str:
    """The first fact on the verdict's side that the guide does not look at."""
    position = advice.position
    card = position.card
    rivals = range(1, position.players)
    returns = after_pass(advice).returns
    wanted = any(position.cost(seat) <= 0 for seat in rivals)
    empty = any(position.seats[seat].chips == 0 for seat in rivals)
    gaps = [card + way for way in (1, -1) if card + way in position.unseen and card + 2 * way in position.mover.cards]
    is_lone = position.cost() > 0
    ending = position.cards_left <= _LAST_CARDS
    facts = {
        Action.TAKE: (
            (wanted, "it would join a rival’s run"),
            (ending, "so near the end, the scores decide"),
            (is_lone and bool(gaps), f"the {min(gaps, default=card)} may yet join it to your run"),
            (position.mover.stack <= _FEW_CHIPS, "you are nearly out of chips"),
            (returns < _LIKELY, f"here it comes back {_how_often(returns)}"),
        ),
        Action.PASS: (
            (empty and is_lone, "a rival with no chips cannot refuse it"),
            (ending, "so near the end, the scores decide"),
            (returns >= _LIKELY, f"here it comes back with more {_how_often(returns)}"),
        ),
    }[advice.best]
    is_usual = position.rules == Rules.of(position.players) and not position.is_match
    blind = "it does not look at the scores or the other hands" if is_usual else "it is for one standard game"
    return next((words for holds, words in facts if holds), blind)
