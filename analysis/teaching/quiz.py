"""A question to guess at, with its answer worked out by the engine."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from analysis.advice import Advice
from analysis.cache import settled
from analysis.question import Question
from analysis.text.explain import appearance_chance, cost_sentence, reasons
from analysis.text.verdict import verdict
from analysis.text.wording import counted
from analysis.what_if.prices import price_of
from engine import Action, Position, Seat
from engine.position_text import write_cards
from engine.scoring import card_cost, runs

PRICE_SPACING = 4
SEAT_NAMES = ("You", *(f"Player {number}" for number in range(2, 8)))
_OPTIONS = 3


class Ask(StrEnum):
    ACTION = "action"
    PRICE = "price"
    SCORE = "score"
    APPEARS = "appears"


PROMPTS = {
    Ask.ACTION: "Take or pass?",
    Ask.PRICE: "At how many chips would you take it?",
    Ask.SCORE: "What does this hand score?",
    Ask.APPEARS: "What is the chance that any one unseen card will appear?",
}


@dataclass(frozen=True)
class Quiz:
    """`right` holds every option that counts: both, when take against pass is too close to call."""

    options: tuple[str, ...]
    right: tuple[str, ...]
    answer: str
    why: tuple[str, ...]
    advice: Advice | None = None
    prompt: str = ""  # in place of the usual one


def _spread(right: int, spacing: int, allowed: range, subject: object) -> list[int]:
    """Evenly spaced options. Where the right one stands among them is random, but fixed for the subject."""
    firsts = [right - spacing * below for below in range(_OPTIONS)]
    fitting = [first for first in firsts if first in allowed and first + spacing * (_OPTIONS - 1) in allowed]
    first = random.Random(str(subject)).choice(fitting or [right])
    return list(range(first, first + spacing * _OPTIONS, spacing))


def _action(question: Question, names: Sequence[str]) -> Quiz:
    position = question.position
    advice = settled(question)
    words = verdict(advice)
    either = not advice.is_firm or (Action.PASS in position.actions and not advice.favoured_by(advice.decided_by))
    options = tuple(action.capitalize() for action in Action)
    return Quiz(
        options,
        options if either else (advice.best.capitalize(),),
        str(words),
        (*filter(None, [words.bet]), *words.notes, *reasons(advice, names)),
        advice,
    )


def _price(question: Question, names: Sequence[str]) -> Quiz:
    position = question.position
    price = price_of(question, position.card)
    card = position.card
    if price.pot is None:
        answer = f"No pot that the rivals can pay makes the {card} worth taking."
        return Quiz(("0", "5", "Never"), ("Never",), answer, tuple(reasons(price.advice, names)))
    options = tuple(map(str, _spread(price.pot, PRICE_SPACING, range(99), position)))
    high = price.pot if price.high is None else price.high
    doubt = [f"Sampling leaves the exact price between {price.low} and {high}."] if high > price.low else []
    why = (cost_sentence(price.advice.position), *reasons(price.advice, names)[1:2], *doubt)
    return Quiz(
        options, (str(price.pot),), f"Take the {card} at {counted(price.pot, 'chip') if price.pot else 'once'}.", why
    )


def _score(seat: Seat) -> Quiz:
    starts = [run.start for run in runs(seat.cards)]
    slips = [
        sum(seat.cards) - seat.stack,
        sum(run[-1] for run in runs(seat.cards)) - seat.stack,
        sum(starts) + seat.stack,
    ]
    others = [value for value in dict.fromkeys([*slips, seat.score - 7, seat.score + 9]) if value != seat.score]
    wrong = random.Random(write_cards(seat.cards)).sample([*others[:2], seat.score - 11], _OPTIONS - 1)
    working = (" + ".join(map(str, starts)) or "0") + (f" − {counted(seat.stack, 'chip')}" if seat.stack else "")
    why = ("Only the lowest card of each run counts, and each chip takes off a point.",)
    return Quiz(
        tuple(map(str, sorted({seat.score, *wrong}))),
        (str(seat.score),),
        f"{working} = {seat.score}." if " " in working else f"It scores {seat.score}.",
        why,
    )


def _appears(position: Position) -> Quiz:
    chance = round(100 * appearance_chance(position))
    unseen = len(position.unseen)
    options = tuple(f"{value}%" for value in _spread(chance, 20, range(101), position))
    why = (
        f"{counted(unseen, 'card')} are unseen, and {position.cards_left} of them will be revealed; the "
        "rest were removed.",
    )
    hand = position.mover.cards
    # Every unseen card has the same chance, so the one named is the one that the mover wants most.
    card = min(position.unseen, key=lambda card: card_cost(hand, card), default=position.card)
    answer = f"The chance that the {card} appears is {position.cards_left} in {unseen}: {chance}%."
    return Quiz(options, (f"{chance}%",), answer, why, prompt=f"What is the chance that the {card} will appear?")


@lru_cache(maxsize=256)
def quiz(ask: Ask, subject: Question | Seat, names: tuple[str, ...] = SEAT_NAMES) -> Quiz:
    """What to guess at about a table or a hand, and the answer. `names` are in position order."""
    if isinstance(subject, Seat):
        return _score(subject)
    if ask is Ask.SCORE:
        return _score(subject.position.mover)
    if ask is Ask.APPEARS:
        return _appears(subject.position)
    return _action(subject, names) if ask is Ask.ACTION else _price(subject, names)
