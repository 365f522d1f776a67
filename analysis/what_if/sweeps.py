"""Take against pass along one axis."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import pandas as pd

from analysis.advice.question import Question, checked_choice
from analysis.advice.words.wording import card_list, chip_ranges, counted, joined
from analysis.what_if.study import Survey
from analysis.what_if.variations import SWEEP_LIMIT, Axis, along
from engine import InputError
from engine.rules import MAX_CHIPS, checked_number

SWEEP_AXES = (Axis.POT, Axis.CHIPS, Axis.CARD)


@dataclass(frozen=True)
class Sweep(Survey):
    view = "sweep"
    vary: Axis = Axis.POT
    highest: int = SWEEP_LIMIT  # in chips, if the rivals can pay them

    def __post_init__(self) -> None:
        object.__setattr__(self, "vary", checked_choice(self.vary, Axis, "something to vary"))
        checked_number(self.highest, "“highest”", 0, MAX_CHIPS)
        if self.vary not in SWEEP_AXES:
            raise InputError(f"A sweep varies {joined(SWEEP_AXES, 'or')}, not “{self.vary}”.")

    def points(self) -> list[tuple[dict[str, Any], Question]]:
        positions = along(self.question.position, self.vary, self.highest)
        return [({self.vary.value: value}, replace(self.question, position=p)) for value, p in positions.items()]

    def takes(self, frame: pd.DataFrame) -> list[int]:
        """The values at which to take. Beside a clear stretch of chips, one that only leans to take is left out."""
        chosen = frame.best == "take"
        clear = chosen & (frame.confidence != "close")
        if clear.any() and self.vary is not Axis.CARD:
            chosen &= clear.groupby((~chosen).cumsum()).transform("any")
        return list(frame[self.vary.value][chosen])

    def finding(self, frame: pd.DataFrame) -> str:
        values = frame[self.vary.value]
        card = self.question.position.card
        takes = self.takes(frame)
        close = list(values[frame.confidence == "close"])
        lowest = int(values.min())
        highest = int(values.max())
        if self.vary is Axis.CARD:
            doubt = f" Too close to call: {card_list(close)}." if close else ""
            return (f"Take these cards: {card_list(takes)}." if takes else "Pass on every card.") + doubt
        where = "at" if self.vary is Axis.POT else "when you hold"
        if (frame.confidence == "forced").all():
            return f"With no chips to pay, you must take the {card} whatever lies on it."
        if len(takes) in (0, len(frame)):
            span = f"{lowest}–{highest} chips" if highest > lowest else chip_ranges([lowest], highest=highest)
            main = f"{'Take' if takes else 'Pass on'} the {card} {where} any of {span}."
        else:
            main = f"Take the {card} {where} {chip_ranges(_bridged(takes, list(values)), highest=highest, word='and')}."
        if self.vary is Axis.POT:
            main = f"Holding {counted(self.question.position.mover.stack, 'chip')}, {main[0].lower()}{main[1:]}"
        doubt = chip_ranges(close, highest=highest + 1, word="and")
        if close:
            main += f" Taking and passing are very close {where} {doubt}."
        return main + by_score_sentence(frame, self.vary, self.question)


def by_score_sentence(frame: pd.DataFrame, vary: Axis, question: Question) -> str:
    """A sentence, after a space, for where a chart of wins shows no gain and the score picks the move."""
    values = frame[vary.value]
    by_score = list(values[(frame.decided_by != question.objective) & (frame.confidence != "forced")])
    if not by_score:
        return ""
    amounts = chip_ranges(_bridged(by_score, list(values)), highest=int(values.max()), word="and")
    where = "at" if vary is Axis.POT else "when you hold"
    return f" The score decides {where} {amounts}, since the win is the same either way."


def _bridged(chosen: list[int], tried: list[int]) -> list[int]:
    """The chosen values, and the untried ones between two chosen neighbours."""
    pairs = pairwise(tried)
    return sorted({*chosen, *(n for a, b in pairs if a in chosen and b in chosen for n in range(a, b))})
