"""How the decision depends on which cards were removed. The simulated players never know."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from analysis.advice.advising import Advice
from analysis.advice.assessment import WIN
from analysis.advice.cache import follow, settled
from analysis.advice.hinges import given_card, hinge_on
from analysis.advice.question import Question
from analysis.advice.words.facts import appearance_chance
from analysis.advice.words.wording import joined, points, wins_in_100
from analysis.evaluation.tally import Column, Objective
from analysis.what_if.study import Snapshot, Study, origin_of
from engine import Action
from engine.table import REMOVED, Table

DEALS = 40_000
_SIDES = {"in_deck": True, "removed": False}


@dataclass(frozen=True)
class RemovedNine(Study):
    view = "removed"

    def snapshots(self) -> Iterator[Snapshot]:
        question = replace(self.question, rollouts=self.question.rollouts or DEALS)
        for advice in follow(question):
            frame = pd.DataFrame([self._row(advice, card) for card in advice.position.unseen])
            progress = 1.0 if advice.finished else advice.rollouts / (question.rollouts or DEALS)
            yield Snapshot(frame, progress, self._finding(advice, frame) if advice.finished else None)

    def _row(self, advice: Advice, card: int) -> dict[str, Any]:
        row: dict[str, Any] = {
            "card": card,
            "appears": appearance_chance(advice.position),
            "in_deck_share": advice.tally.deals_with(card) / advice.tally.deals,
            **{f"mine_after_{action}": advice.tally.held_chance(action, card) for action in Action},
        }
        for side, in_deck in _SIDES.items():
            for measure in Objective:
                found = {c.name.lower(): given_card(advice, measure, c, card, in_deck=in_deck) for c in Column}
                row |= {f"{side}_{name}_{measure}": estimate.mean for name, estimate in found.items()}
                row[f"{side}_edge_{measure}_error"] = found["edge"].error
        return row | {"role": self._role(advice, card), "decided_by": advice.decided_by.value} | origin_of(advice)

    def known_removed(self, card: int) -> Question | None:
        """The question once everyone knows that a card is out; None if all that are out are known already."""
        position = self.question.position
        if len(position.removed) == position.cards_removed:
            return None
        return replace(self.question, position=Table.of(position).with_card(card, REMOVED).position())

    def _role(self, advice: Advice, card: int) -> str:
        """“decides” if the best action turns on the card, “matters” if the edge does, or else “none”."""
        hinge = hinge_on(advice, advice.decided_by, card)
        if not (advice.finished and hinge.turns):
            return "matters" if hinge.matters else "none"
        # Players who know that a card is out play differently, and the two answers must not disagree.
        known = self.known_removed(card)
        return "decides" if known and settled(known).best is hinge.favours.other else "matters"

    @staticmethod
    def _finding(advice: Advice, frame: pd.DataFrame) -> str:
        position = advice.position
        measure = advice.decided_by
        if not position.cards_left or len(position.unseen) == position.cards_left:
            return "No card is in doubt: " + (
                "all the unseen ones will appear." if position.cards_left else "this is the last."
            )
        if Action.PASS not in position.actions:
            return "You must take this card, so no unseen one changes the decision."
        swing = measure.sign * (frame[f"in_deck_edge_{measure}"] - frame[f"removed_edge_{measure}"])
        ranked = frame.assign(swing=swing).sort_values("swing", key=abs, ascending=False, kind="stable")
        deciding, mattering = (ranked[ranked.role == role] for role in ("decides", "matters"))
        if not deciding.empty:
            top = deciding.iloc[0]
            others = deciding.iloc[1:]
            alike, opposite = (
                list(map(str, others.card[(others.swing * top.swing > 0) == each])) for each in (True, False)
            )
            action = Action.TAKE if top.swing > 0 else Action.PASS
            also = f" The same goes for the {joined(alike)}." if alike else ""
            also += f" With the {joined(opposite)} it is the other way round." if opposite else ""
            return (
                f"The decision hangs on the {top.card}: {action} if it is in the deck, {action.other} if it "
                f"was removed.{also}"
            )
        if mattering.empty:
            return "No single card decides this: no difference is larger than chance would give among so many cards."
        top = mattering.iloc[0]
        size = wins_in_100(abs(top.swing)) if measure is WIN else points(abs(top.swing))
        return (
            f"No single card clearly turns the decision. The {top.card} matters most: "
            f"in the deck, it makes taking {'better' if top.swing > 0 else 'worse'} by {size}."
        )
