"""A question to guess at, with its answer worked out by the engine."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import TypeAlias

from analysis.advice.advising import Advice
from analysis.advice.assessment import SCORE
from analysis.advice.cache import settled
from analysis.advice.explanation import explained
from analysis.advice.ledger import Ledger
from analysis.advice.question import Question
from analysis.advice.words.facts import appearance_chance, reasons
from analysis.advice.words.verdict import headline, verdict
from analysis.advice.words.wording import counted, numeral, percent, tenths
from analysis.teaching.bayes import Seen, updates
from analysis.what_if.prices import price_of
from engine import Action, Position, Seat
from engine.names import called
from engine.position_text import write_cards
from engine.scoring import card_cost, runs

_COST_SPACING = 4
SEAT_NAMES = ("You", *(f"Player {number}" for number in range(2, 8)))
_OPTIONS = 3
_PERCENT_SPACING = 15  # any wider, and a chance of 83% could only be the last option
_WORTH_SAYING = 2  # points, to a beginner

Rows: TypeAlias = tuple[tuple[str, ...], ...]


class Ask(StrEnum):
    ACTION = "action"
    PRICE = "price"
    SCORE = "score"
    APPEARS = "appears"
    EXPECTED = "expected"
    BELIEF = "belief"


PROMPTS = {
    Ask.ACTION: "Take or pass?",
    Ask.PRICE: "At how many chips would you take it?",
    Ask.SCORE: "What does this hand score?",
    Ask.APPEARS: "What is the chance that any one unseen card will appear?",
    Ask.EXPECTED: "What would the next card cost you, on average?",
    Ask.BELIEF: "After this move, what is the chance that the player is the patient sort?",
}


@dataclass(frozen=True)
class Quiz:
    """A question with its options. `right` holds every option that counts, which is both moves in a close call."""

    options: tuple[str, ...]
    right: tuple[str, ...]
    answer: str
    why: tuple[str, ...]
    advice: Advice | None = None
    prompt: str = ""  # in place of the usual one
    given: Rows = ()  # figures to work from, under a row of headings
    shares: tuple[tuple[str, float], ...] = ()  # drawn with the answer, in place of the advice
    ledger: Ledger | None = None  # likewise


def _spread(right: int, spacing: int, allowed: range, subject: object) -> list[int]:
    """Evenly spaced options. Where the right one stands among them is random, but fixed for the subject."""
    firsts = [right - spacing * below for below in range(_OPTIONS)]
    fitting = [first for first in firsts if first in allowed and first + spacing * (_OPTIONS - 1) in allowed]
    first = random.Random(str(subject)).choice(fitting or [right])
    return list(range(first, first + spacing * _OPTIONS, spacing))


def _action(question: Question, names: Sequence[str]) -> Quiz:
    position = question.position
    advice = settled(question.settling)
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


def for_beginners(asked: Quiz, names: Sequence[str] = SEAT_NAMES) -> Quiz:
    """The same question, with the move alone for an answer: no plan, no ladder, and no small gap in the score."""
    advice = asked.advice
    if advice is None or Action.PASS not in advice.position.actions:
        return asked
    saved = advice.value(advice.best.other).score.mean - advice.value(advice.best).score.mean
    answer = f"{headline(advice)}."
    if abs(saved) >= _WORTH_SAYING and advice.is_sure_of(SCORE):
        points = f"about {counted(abs(round(saved)), 'point')}"
        answer += f" That saves {points}." if saved > 0 else f" That costs {points}, but wins more often."
    shares = tuple((f"{action.capitalize()} wins", advice.value(action).win.mean) for action in Action)
    return replace(asked, answer=answer, why=tuple(reasons(advice, names)[1:]), shares=shares)


def with_ledger(asked: Quiz, names: Sequence[str] = SEAT_NAMES) -> Quiz:
    """The same question, answered by the move, its reason and its ledger."""
    found = asked.advice and explained(asked.advice.question, names)
    if not (found and found.ledger):
        return asked
    return replace(asked, answer=f"{headline(found.advice)}.", why=(found.reason,), ledger=found.ledger)


def _price(question: Question, names: Sequence[str]) -> Quiz:
    position = question.position
    price = price_of(question)
    card = position.card
    why = tuple(reasons(price.advice, names)[1:])
    if price.pot is None or price.low is None or price.high is None:
        return Quiz(
            (str(position.pot), str(position.pot + position.players), "Never"), ("Never",), f"Let the {card} go.", why
        )
    # The card comes back a lap dearer each time, and no other option may be among the pots that do as well.
    spacing = max(price.pot - price.low, price.high - price.pot) + position.players
    options = tuple(map(str, _spread(price.pot, spacing, range(position.pot, 99), position)))
    return Quiz(options, (str(price.pot),), f"Take the {card} {'at ' * bool(price.high)}{price}.", why)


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


def _percentages(chance: float, subject: object) -> tuple[tuple[str, ...], tuple[str]]:
    """The options for a chance, and the right one."""
    right = round(100 * chance)
    # A chance near 100% can only be the last option. To even the places out, no other above a half is.
    lowest = right - _PERCENT_SPACING * (1 if 50 < right <= 100 - _PERCENT_SPACING else 2)
    options = _spread(right, _PERCENT_SPACING, range(max(lowest, 0), 101), subject)
    return tuple(f"{value}%" for value in options), (f"{right}%",)


def _appears(position: Position) -> Quiz:
    options, right = _percentages(appearance_chance(position), position)
    unseen = len(position.unseen)
    if not unseen:
        why = "Every other card is in a hand, or known to be removed."
        prompt = "What is the chance that another card will appear?"
        return Quiz(options, right, "None will: 0%.", (why,), prompt=prompt)
    rest = "were removed, or lie face down" if position.face_down else "were removed"
    why = f"Of {counted(unseen, 'unseen card')}, {position.cards_left} will be revealed. The rest {rest}."
    hand = position.mover.cards
    # Every unseen card has the same chance, so the one named is the one that the mover wants most.
    card = min(position.unseen, key=lambda card: card_cost(hand, card))
    answer = f"The chance that the {card} appears is {position.cards_left} in {unseen}: {right[0]}."
    return Quiz(options, right, answer, (why,), prompt=f"What is the chance that the {card} will appear?")


def _expected(position: Position) -> Quiz:
    if not position.cards_left:
        return Quiz(("0", "10", "20"), ("0",), "Nothing: this card is the last.", ())
    costs = [card_cost(position.mover.cards, card) for card in position.unseen]
    mean = sum(costs) / len(costs)
    return Quiz(
        tuple(map(numeral, _spread(round(mean), _COST_SPACING, range(-99, 99), position))),
        (numeral(mean),),
        f"{numeral(sum(costs))} ÷ {len(costs)} = {tenths(mean)} points.",
        ("Each unseen card is as likely as any other to come next, so add up their costs and divide by their number.",),
        prompt=f"Say that a rival takes the {position.card}. {PROMPTS[Ask.EXPECTED]}",
        given=(("Unseen", *map(str, position.unseen)), ("Costs you", *map(numeral, costs))),
    )


@lru_cache(maxsize=64)
def belief_quiz(moves: tuple[Seen, ...], name: str) -> Quiz:
    """What the last of one player's moves says about them."""
    found = updates(moves)
    prior, if_patient, if_not, posterior = found[-1]
    action, position = moves[-1]
    patient, other = round(1000 * prior * if_patient), round(1000 * (1 - prior) * if_not)
    options, right = _percentages(posterior, position)
    steps = (f"{move.action.capitalize()} at {counted(move.position.pot, 'chip')}" for move in moves)
    return Quiz(
        options,
        right,
        f"{right[0]}, {'up' if posterior > prior else 'down'} from {percent(prior)}."
        if percent(prior) != percent(posterior)
        else f"Still {right[0]}.",
        (
            f"Of 1,000 such players, about {patient} are patient and {action} here ({prior:.0%} × {if_patient:.0%}). "
            f"About {other} are not, and {action} too ({1 - prior:.0%} × {if_not:.0%}). "
            f"So it is {patient} in {patient + other:,}.",
        ),
        prompt=f"{called(name, opening=True)} {'took' if action is Action.TAKE else 'passed on'} the {position.card}. "
        "How likely is the patient sort now?",
        given=(
            ("", "Patient", "Not"),
            ("Chance before", percent(prior), percent(1 - prior)),
            (f"Would {action} here", percent(if_patient), percent(if_not)),
        ),
        shares=(("At first", found[0].prior), *zip(steps, (each.posterior for each in found), strict=True)),
    )


def from_last_answer(asked: Quiz) -> Quiz:
    """The same question about a belief, with the chance before left to be carried over."""
    headings, (before, *_), *rest = asked.given
    return replace(asked, given=(headings, (before, "Your last answer", "The rest"), *rest))


@lru_cache(maxsize=256)
def quiz(ask: Ask, subject: Question | Seat, names: tuple[str, ...] = SEAT_NAMES) -> Quiz:
    """What to guess at about a table or a hand, and the answer. `names` are in position order."""
    if isinstance(subject, Seat):
        return _score(subject)
    if ask is Ask.SCORE:
        return _score(subject.position.mover)
    if ask is Ask.APPEARS:
        return _appears(subject.position)
    if ask is Ask.EXPECTED:
        return _expected(subject.position)
    if ask is Ask.BELIEF:
        return belief_quiz((Seen(subject.position.actions[-1], subject.position),), names[0])
    return _action(subject, names) if ask is Ask.ACTION else _price(subject, names)
