"""A few scenarios side by side."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from analysis.question import Question
from analysis.text.rivals import style_phrase
from analysis.text.wording import counted, joined
from analysis.what_if.study import Survey
from engine import InputError, Position
from engine.position_text import write_cards

MAX_SCENARIOS = 4
LABELS = "ABCD"


def _seat_name(seat: int) -> str:
    return f"rival {seat}" if seat else "you"


def _places(position: Position) -> dict[int, str]:
    places = {card: f"with {_seat_name(at)}" for at, seat in enumerate(position.seats) for card in seat.cards}
    return places | dict.fromkeys(position.removed, "known removed") | {position.card: "offered"}


def differences(base: Question, other: Question) -> list[str]:
    """What `other` has in place of what `base` has. Rivals are numbered in turn order."""
    old = base.position
    new = other.position
    found = [f"{new.players} players"] if new.players != old.players else []
    before = _places(old)
    after = _places(new)
    moves = dict[str, list[int]]()
    for card in sorted(before | after):
        if before.get(card) != after.get(card):
            moves.setdefault(after.get(card, "unseen"), []).append(card)
    found += [f"{write_cards(cards)} {place}" for place, cards in moves.items()]
    if new.pot != old.pot:
        found.append(f"{counted(new.pot, 'chip')} on the card")
    for seat, (was, now) in enumerate(zip(old.seats, new.seats, strict=False)):
        if now.chips != was.chips:
            stack = "an unknown stack" if now.chips is None else counted(now.chips, "chip")
            found.append(f"{_seat_name(seat)} with {stack}")
        if other.styles[seat] != base.styles[seat]:
            found.append(f"{_seat_name(seat)} playing as {style_phrase(other.styles[seat])}")
    if new.start != old.start:
        found.append(f"starting stacks of {new.start}")
    if other.objective is not base.objective:
        found.append(f"playing for the {other.objective}")
    if other.rollouts != base.rollouts:
        found.append(counted(other.rollouts, "deal") if other.rollouts else "no deeper look")
    return found + [f"another {name}" for name in ("seed", "method") if getattr(base, name) != getattr(other, name)]


@dataclass(frozen=True)
class Comparison(Survey):
    """`question` is scenario A, from which the `others` are said to differ."""

    view = "compare"
    others: tuple[Question, ...] = ()

    def __post_init__(self) -> None:
        if len(self.others) >= MAX_SCENARIOS:
            raise InputError(f"{len(self.others) + 1} scenarios were given; the limit is {MAX_SCENARIOS}.")

    def points(self) -> list[tuple[dict[str, Any], Question]]:
        return [
            ({"scenario": label, "differences": "; ".join(differences(self.question, question))}, question)
            for label, question in zip(LABELS, (self.question, *self.others), strict=False)
        ]

    def finding(self, frame: pd.DataFrame) -> str:
        calls = frame.best.where(frame.confidence != "close", "too close to call")
        groups = [f"{call} in {joined(list(frame.scenario[calls == call]))}" for call in calls.unique()]
        sentence = "; ".join(groups)
        return f"{sentence[0].upper()}{sentence[1:]}."
