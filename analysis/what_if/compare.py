"""A few scenarios side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from analysis.advice.question import Question
from analysis.advice.words.rivals import style_phrase
from analysis.advice.words.wording import card_list, chip_ranges, counted, joined, numeral, sentence
from analysis.what_if.study import Survey, calls_of
from engine import InputError
from engine.names import called, filled_names
from engine.rules import MAX_CHIPS, MAX_PLAYERS
from engine.table import OFFERED, REMOVED, Place, Table

MAX_SCENARIOS = 4
LABELS = "ABCD"


def differences(
    base: Question, other: Question, names: Sequence[str] = (), turns: tuple[int, int] = (0, 0)
) -> list[str]:
    """What `other` has in place of what `base` has. `names` are by seat, and `turns` are the two movers' seats."""
    old, new = (Table.of(each.position, turn=turn) for each, turn in zip((base, other), turns, strict=True))
    who = list(map(called, filled_names(tuple(names) or ("You",), MAX_PLAYERS)))
    found = [f"{new.players} players"] if new.players != old.players else []
    if new.turn != old.turn:
        found.append(f"{who[new.turn]} to move")
    found += _card_differences(old, new, who)
    if new.pot != old.pot:
        found.append(f"{counted(new.pot, 'chip')} on the card")
    styles = zip(old.in_seating_order(base.styles), new.in_seating_order(other.styles), strict=False)
    for seat, (was, now, (old_style, style)) in enumerate(zip(old.seats, new.seats, styles, strict=False)):
        if now.face_down != was.face_down:
            found.append(f"{who[seat]} with {counted(now.face_down, 'card')} face down")
        if now.between and now.between != was.between:
            found.append(f"{who[seat]} with {chip_ranges(now.possible_chips, highest=MAX_CHIPS)}")
        elif now.possible_chips != was.possible_chips:
            found.append(f"{who[seat]} with {'an unknown stack' if now.chips is None else counted(now.chips, 'chip')}")
        # A mover's style is for later decisions, so it changes with the turn.
        if style != old_style and (new.turn == old.turn or seat not in turns):
            found.append(f"{who[seat]} playing as {style_phrase(style)}")
    if new.unplaced != old.unplaced:
        found.append(f"{counted(new.cards_left, 'card')} to come")
    if new.rules.start != old.rules.start:
        found.append(f"starting stacks of {new.rules.start}")
    if new.rules.cards_removed != old.rules.cards_removed:
        found.append(f"{counted(new.rules.cards_removed, 'card')} removed")
    if new.standing.totals != old.standing.totals:
        found.append(
            f"totals of {joined(list(map(numeral, new.standing.totals)))}" if new.standing.totals else "level totals"
        )
    if new.standing.rounds != old.standing.rounds:
        found.append(f"{counted(new.standing.rounds, 'round')} to come")
    if other.objective is not base.objective:
        found.append(f"playing for the {other.objective}")
    if other.rollouts != base.rollouts:
        found.append(counted(other.rollouts, "deal") if other.rollouts else "no deeper look")
    return found + [f"another {name}" for name in ("seed", "method") if getattr(base, name) != getattr(other, name)]


def _card_differences(old: Table, new: Table, who: Sequence[str]) -> list[str]:
    before = old.places
    after = new.places
    moved = dict[Place | None, list[int]]()
    for card in sorted(before | after):
        if before.get(card) != after.get(card):
            moved.setdefault(after.get(card), []).append(card)
    where: dict[Place | None, str] = {None: "unseen", OFFERED: "on offer", REMOVED: "known to be out"}
    where |= {seat: f"with {name}" for seat, name in enumerate(who)}
    return [f"the {card_list(cards)} {where[place]}" for place, cards in moved.items()]


@dataclass(frozen=True)
class Comparison(Survey):
    """Some scenarios side by side. `question` is scenario A, from which the `others` are said to differ."""

    view = "compare"
    others: tuple[Question, ...] = ()

    def __post_init__(self) -> None:
        if len(self.others) >= MAX_SCENARIOS:
            raise InputError(f"{len(self.others) + 1} scenarios were given; the limit is {MAX_SCENARIOS}.")

    def points(self) -> list[tuple[dict[str, Any], Question]]:
        return [
            ({"scenario": label, "differences": "; ".join(differences(self.question, question))}, question.settling)
            for label, question in zip(LABELS, (self.question, *self.others), strict=False)
        ]

    def finding(self, frame: pd.DataFrame) -> str:
        calls = calls_of(frame).replace({"close": "too close to call", "forced": "a forced take"})
        groups = [f"{call} in {joined(list(frame.scenario[calls == call]))}" for call in calls.unique()]
        return sentence("; ".join(groups))
