"""The price guide in words, the search for its five numbers, and common rules to set beside it."""

from collections.abc import Callable
from statistics import mode

import numpy as np

from analysis.advice.advising import Advice
from analysis.advice.words.facts import after_pass
from analysis.advice.words.wording import counted, percent, times
from analysis.kernels.habits import FORMULA, habit
from analysis.play.bots import bot
from analysis.players.strategy import LINES, QUOTED_CARD, Strategy, cell_of, guide_of, price_guide, whole_numbers
from analysis.players.styles import MIXED, Named, Prior
from engine import Action
from engine.rules import Rules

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

_START = (8, 12, 16, 20, 1.5)
_SPREAD = np.array([2, 2, 2, 2, 0.5])
_PAIRS = 8  # of guides that are tried in each round of a search
_KEPT = 5

_PARTS = {
    "a tenth of": 1 / 10,
    "a fifth of": 1 / 5,
    "a quarter of": 1 / 4,
    "a third of": 1 / 3,
    "two fifths of": 2 / 5,
    "half": 1 / 2,
    "two thirds of": 2 / 3,
    "three quarters of": 3 / 4,
    "all of": 1,
}
_FEW_CHIPS = 2
_LAST_CARDS = 3
_LIKELY = 0.6


def best_numbers(win_share: Callable[[Strategy, int], float], rounds: int) -> list[int]:
    """The numbers of the guide that wins most, by an evolution strategy. `win_share` is given each round's seed.

    The top is flat, so the later rounds are averaged: the last alone would follow the noise.
    """
    rng = np.random.default_rng(0)
    path = [np.array(_START)]
    for seed in range(1, rounds + 1):
        steps = rng.normal(size=(_PAIRS, len(LINES))) * _SPREAD
        tried = path[-1] + np.vstack([steps, -steps])
        shares = [win_share(guide_of(whole_numbers(numbers)), seed) for numbers in tried]
        path.append(tried[np.argsort(shares)[-_KEPT:]].mean(axis=0))
    return whole_numbers(np.mean(path[len(path) // 2 :], axis=0))


def guide_sentence(strategy: Strategy) -> str:
    """A guide as a player can remember it."""
    few, usual, *_, laps = (line.nearest(strategy) for line in LINES)
    part = min(_PARTS, key=lambda part: abs(_PARTS[part] * QUOTED_CARD - usual))
    when = f"once the chips on it reach {part} its number" if usual > 1 else "almost at once"
    sooner = ", sooner if you are short of chips" * (few < usual)
    joining = f"send it round {times(laps)} first" if laps else "take it at once"
    return f"Take a card {when}{sooner}. If it joins one of your runs, {joining}."


def guide_line(advice: Advice) -> str | None:
    """What the guide says of a position, and why the advice departs from it. None for a forced take."""
    position = advice.position
    if Action.PASS not in position.actions:
        return None
    kinds = [style for style in advice.question.styles[1:] if isinstance(style, Prior)]
    guide = price_guide(mode(kinds or [MIXED]).name, position.players)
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
    return f"{'only ' * (chance < 0.5)}{percent(chance)} of the time"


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
