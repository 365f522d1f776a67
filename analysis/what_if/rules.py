"""What changes with the rules: the number of removed cards, the starting chips, or the size of the table."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from analysis.advice.cache import settled
from analysis.advice.question import Question, checked_choice
from analysis.advice.words.wording import counted, joined, numeral, percent, sentence, wins_in_100
from analysis.evaluation.playouts import Outcomes, play_on
from analysis.evaluation.tally import Z95, mean_of
from analysis.kernels.arrays import Floats
from analysis.players.model import Model
from analysis.players.styles import Style, expert_among
from analysis.players.version import model_name
from analysis.what_if.prices import price_of
from analysis.what_if.study import Snapshot, Study
from engine import Action, InputError, Position, Seat, rules
from engine.errors import quoted
from engine.table import Table

GAMES = 6000
PRICED_CARD = 25
_GAP = 21
_GAP_DEALS = 3000
_FIRST_CARD = 9  # of the game in which a gap is watched


class Rule(StrEnum):
    REMOVED = "removed"
    START = "start"
    PLAYERS = "players"


class Effect(StrEnum):
    VERDICT = "verdict"
    PRICE = "price"
    GAP = "gap"
    WINNING_SCORE = "winning_score"
    FIRST_SEAT = "first_seat"
    SKILL = "skill"


_VALUES = {
    Rule.REMOVED: range(0, rules.MOST_REMOVED + 1, 3),
    Rule.START: range(5, 21, 3),
    Rule.PLAYERS: range(rules.MIN_PLAYERS, rules.MAX_PLAYERS + 1),
}
_SUBJECTS = {
    Effect.PRICE: f"An opening {PRICED_CARD} is worth taking at",
    Effect.GAP: "A gap that you have from the start is filled",
    Effect.WINNING_SCORE: "The mean winning score is",
    Effect.FIRST_SEAT: "The starting seat’s edge is",
    Effect.SKILL: "Skill’s share is",
}


@dataclass(frozen=True)
class RuleChanges(Study):
    """What another rule does to the verdict or to whole games. Every rival plays as the question's next player does."""

    view = "rules"
    vary: Rule = Rule.REMOVED
    effect: Effect = Effect.VERDICT  # which the finding is about
    alone: bool = False  # whether the rows hold only that effect, or all of them

    def __post_init__(self) -> None:
        object.__setattr__(self, "vary", checked_choice(self.vary, Rule, "a rule to vary"))
        object.__setattr__(self, "effect", checked_choice(self.effect, Effect, "an effect of the rules"))
        if not isinstance(self.alone, bool):
            raise InputError(f"“alone” is {quoted(self.alone)}; it can be true or false.")

    @property
    def here(self) -> int:
        position = self.question.position
        return {Rule.REMOVED: position.cards_removed, Rule.START: position.start}.get(self.vary, position.players)

    def snapshots(self) -> Iterator[Snapshot]:
        values = sorted({*_VALUES[self.vary], self.here})
        openings = {value: opening for value in values if (opening := self._opening(value))}
        rows: list[dict[str, Any]] = []
        for value, opening in openings.items():
            row = {self.vary.value: value}
            for effect in [self.effect] if self.alone else Effect:
                row |= self._verdict(value) if effect is Effect.VERDICT else self._whole_game(effect, opening)
            rows.append(row | self._origin)
            frame = pd.DataFrame(rows)
            yield Snapshot(
                frame, len(rows) / len(openings), self._finding(frame) if len(rows) == len(openings) else None
            )

    @property
    def _origin(self) -> dict[str, Any]:
        return {
            "rivals": str(self.question.styles[1]),
            "seed": self.question.seed,
            "warnings": " ".join(self.question.position.warnings),
            "model": model_name(self.question.model),
        }

    def _opening(self, value: int) -> Table | None:
        """The opening table under this value of the rule, or None if the chips would pass their limit."""
        position = self.question.position
        players = value if self.vary is Rule.PLAYERS else position.players
        start = value if self.vary is Rule.START else position.rules.start_with(players, instead_of=position.players)
        removed = value if self.vary is Rule.REMOVED else position.cards_removed
        return Table.new(players, rules.Rules(start, removed)) if start * players <= rules.MAX_CHIPS else None

    def _position(self, value: int) -> Position | None:
        """This position under the other rule, if it still fits. Other starting chips change every stack alike."""
        position = self.question.position
        with suppress(InputError):
            if self.vary is Rule.REMOVED:
                return replace(position, rules=replace(position.rules, cards_removed=value))
            if self.vary is Rule.START:
                more = value - position.start
                if any(seat.possible_chips[-1] + more < 0 for seat in position.seats):
                    return None
                seats = tuple(seat.plus_chips(more) for seat in position.seats)
                return replace(position, seats=seats, rules=replace(position.rules, start=value))
        return position if value == self.here else None

    def _verdict(self, value: int) -> dict[str, Any]:
        position = self._position(value)
        if position is None:
            return dict.fromkeys(("position", "best", "confidence")) | _columns(Effect.VERDICT, np.full(3, np.nan))
        advice = settled(replace(self.question, position=position))
        measure = self.question.objective
        edge = measure.sign * advice.edge[measure].mean
        facts = {"position": str(position), "best": advice.best.value, "confidence": advice.confidence.value}
        return facts | _columns(Effect.VERDICT, _around(edge, advice.margin(measure)))

    def _whole_game(self, effect: Effect, opening: Table) -> dict[str, Any]:
        question = self.question
        return _columns(effect, _MEASURES[effect](opening, question.styles[1], question.seed, question.model))

    def _words(self, value: int) -> str:
        nouns = {Rule.REMOVED: "removed card", Rule.START: "starting chip", Rule.PLAYERS: "player"}
        return counted(value, nouns[self.vary])

    def _finding(self, frame: pd.DataFrame) -> str:
        values = frame[self.vary.value]
        if self.effect is Effect.VERDICT:
            fitting = frame.dropna(subset="best")
            if len(fitting) == 1:
                return f"This position fits only {self._words(self.here)}."
            calls = fitting.best.where(fitting.confidence != "close", "too close to call")
            noun = self._words(2).removeprefix("2 ")
            groups = {call: list(map(str, fitting[self.vary.value][calls == call])) for call in calls.unique()}
            return sentence("; ".join(f"{call} with {joined(found, 'or')} {noun}" for call, found in groups.items()))
        ends = zip(frame[self.effect.value].iloc[[0, -1]], values.iloc[[0, -1]], strict=True)
        first, last = (f"{_amount(self.effect, amount)} with {self._words(value)}" for amount, value in ends)
        return f"{_SUBJECTS[self.effect]} {first}, and {last}."


def _amount(effect: Effect, value: float) -> str:
    if np.isnan(value):
        return "no pot that can be paid"
    return {
        Effect.PRICE: counted(round(value), "chip"),
        Effect.GAP: f"{percent(value)} of the time",
        Effect.FIRST_SEAT: "+" * bool(value > 0) + wins_in_100(value),
        Effect.SKILL: percent(value),
    }.get(effect, numeral(value))


def _around(value: float, margin: float) -> Floats:
    """A value, and the two ends of its interval."""
    return np.array([value, value - margin, value + margin])


def _share(share: float, games: int) -> Floats:
    """A share and its interval by Agresti and Coull, since with no card removed a share can be all or nothing."""
    adjusted = (share * games + 2) / (games + 4)
    return _around(share, Z95 * (adjusted * (1 - adjusted) / (games + 4)) ** 0.5).clip(0, 1)


def _columns(effect: Effect, interval: Floats) -> dict[str, Any]:
    return dict(zip((effect.value, f"{effect}_low", f"{effect}_high"), interval.tolist(), strict=True))


def _price(opening: Table, rivals: Style, seed: int, model: Model) -> Floats:
    question = Question.against(opening.reveal(PRICED_CARD).position(), rivals, seed=seed, model=model)
    price = price_of(question)
    return np.array([price.pot, price.low, price.high], float)


def _gap(opening: Table, rivals: Style, seed: int, model: Model) -> Floats:
    with_gap = opening.with_seat(0, Seat((_GAP - 1, _GAP + 1), opening.rules.start)).reveal(_FIRST_CARD).position()
    asked = Question.against(with_gap, rivals, seed=seed, rollouts=_GAP_DEALS, model=model)
    return _share(settled(asked).tally.held_chance(Action.PASS, _GAP), _GAP_DEALS)


def _among_equals(opening: Table, rivals: Style, seed: int, model: Model) -> Outcomes:
    return play_on(opening, 0, (rivals,) * opening.players, range(GAMES), seed, model)


def _winning_score(opening: Table, rivals: Style, seed: int, model: Model) -> Floats:
    score = mean_of(_among_equals(opening, rivals, seed, model).scores.min(axis=1))
    return _around(score.mean, score.margin)


def _first_seat(opening: Table, rivals: Style, seed: int, model: Model) -> Floats:
    return _share(_among_equals(opening, rivals, seed, model).win.mean(dtype=float), GAMES) - 1 / opening.players


def _skill(opening: Table, rivals: Style, seed: int, model: Model) -> Floats:
    players = opening.players
    styles = (expert_among(rivals), *[rivals] * (players - 1))
    seatings = [replace(opening, turn=turn) for turn in range(players)]
    wins = np.concatenate([play_on(t, 0, styles, range(GAMES // players), seed ^ t.turn, model).win for t in seatings])
    return (_share(wins.mean(dtype=float), len(wins)) - 1 / players) / (1 - 1 / players)


# For each effect on whole games: its value at an opening, and the ends of its interval.
_MEASURES = {
    effect: lru_cache(maxsize=128)(measure)
    for effect, measure in {
        Effect.PRICE: _price,
        Effect.GAP: _gap,
        Effect.WINNING_SCORE: _winning_score,
        Effect.FIRST_SEAT: _first_seat,
        Effect.SKILL: _skill,
    }.items()
}
