"""The cards that nobody can see, on which a verdict may hinge: those of the deck, and those that lie face down."""

from dataclasses import replace
from math import hypot
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from analysis.advice import WIN, Advice
from analysis.cache import settled
from analysis.evaluation.exact import leaves_to_chance
from analysis.evaluation.plans import FEWEST_DEALS
from analysis.evaluation.stopping import SETTLED_DEALS
from analysis.evaluation.tally import Column, Estimate, Objective, mean_of
from analysis.kernels.endgame import TOLERANCE
from engine import Action
from engine.table import Table

_SUSPECTS = 4
_FALSE_FINDINGS = 0.01  # the chance of naming any card when none matters


class Hinge(NamedTuple):
    """The edge of taking when an unseen card is in the deck, and when it is not."""

    card: int
    measure: Objective
    inside: Estimate
    outside: Estimate
    bar: float  # the standard errors that a difference has to pass

    @property
    def swing(self) -> float:
        """How much better taking is with the card in the deck."""
        return self.measure.sign * (self.inside.mean - self.outside.mean)

    @property
    def matters(self) -> bool:
        return abs(self.swing) > self.bar * hypot(self.inside.error, self.outside.error) + TOLERANCE

    @property
    def turns(self) -> bool:
        """Whether each move is clearly the better one on its side."""
        both_sure = all(abs(side.mean) > side.margin + TOLERANCE for side in (self.inside, self.outside))
        return self.matters and both_sure and self.inside.mean * self.outside.mean < 0

    @property
    def favours(self) -> Action:
        """The move that gains from the card being in the deck."""
        return Action.TAKE if self.swing > 0 else Action.PASS


class Holding(NamedTuple):
    """A card that a rival may hold face down."""

    seat: int
    card: int
    chance: float


def given_card(advice: Advice, measure: Objective, column: Column, card: int, *, in_deck: bool) -> Estimate:
    found = advice.tally.estimate(measure, column, card=card, in_deck=in_deck)
    # An exact tally lists every order of the cards, and is a sample only where a seat decides by chance.
    return found._replace(error=0.0) if advice.question.is_exact and not leaves_to_chance(advice.styles) else found


def hinge_on(advice: Advice, measure: Objective, card: int) -> Hinge:
    inside, outside = (given_card(advice, measure, Column.EDGE, card, in_deck=side) for side in (True, False))
    # Bonferroni's bar, as every unseen card gets its chance to look important.
    bar = NormalDist().inv_cdf(1 - _FALSE_FINDINGS / (2 * len(advice.position.unseen)))
    return Hinge(card, measure, inside, outside, bar)


def hinges_of(advice: Advice, measure: Objective) -> list[Hinge]:
    """For each card that is in doubt, the greatest swing first."""
    doubtful = (card for card in advice.position.unseen if 0 < advice.tally.deals_with(card) < advice.tally.deals)
    return sorted((hinge_on(advice, measure, card) for card in doubtful), key=lambda hinge: -abs(hinge.swing))


def turning_holdings(advice: Advice) -> list[Holding]:
    """The face-down cards with which the other move would clearly be better, the likeliest first."""
    position = advice.position
    taken, passed = advice.question.play([0, advice.laps], range(min(advice.rollouts, SETTLED_DEALS[-1])))
    edges = taken.win - passed.win if advice.decided_by is WIN else passed.score - taken.score
    losses = edges if advice.best is Action.PASS else -edges
    suspects = {}
    for card in position.unseen:
        for seat in range(1, position.players):
            if np.count_nonzero(held := taken.holder[:, card] == seat) >= FEWEST_DEALS:
                loss = mean_of(losses[held])
                suspects[Holding(seat, card, float(held.mean()))] = loss.mean + loss.error
    # Those deals only point to some. Each is then asked about, as it would be if the user remembered it.
    likeliest = sorted(suspects, key=lambda holding: -suspects[holding])[:_SUSPECTS]
    found = (each for each in likeliest if suspects[each] > 0 and _turns(advice, each))
    return sorted(found, key=lambda holding: -holding.chance)


def _turns(advice: Advice, holding: Holding) -> bool:
    table = Table.of(advice.position).with_card(holding.card, holding.seat)
    if (seat := table.seats[holding.seat]).face_down:
        table = table.with_seat(holding.seat, replace(seat, face_down=seat.face_down - 1))
    else:
        table = replace(table, unplaced=table.unplaced - 1)
    return settled(replace(advice.question.first_look, position=table.position())).rules_out(advice.best)
