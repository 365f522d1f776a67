"""The cards that nobody can see, on which a verdict may hinge: those of the deck, and those that lie face down."""

from dataclasses import replace
from itertools import product
from math import hypot
from statistics import NormalDist
from typing import NamedTuple

from analysis.advice.advising import Advice
from analysis.advice.assessment import WIN
from analysis.advice.cache import follow
from analysis.evaluation.exact import leaves_to_chance
from analysis.evaluation.plans import FEWEST_DEALS
from analysis.evaluation.tally import Column, Estimate, Objective, mean_of
from analysis.kernels.endgame import TOLERANCE
from engine import Action
from engine.table import Table

_MOST_TRIED = 60  # pairs of a rival and a card
_HOLDING_DEALS = 4096  # which give the chance of each, and the order in which to try them
_GLANCE = 1024  # deals, after which one that leans the verdict's way is left
_RARE = 1e-4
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
        """Whether one move is clearly better with the card in the deck, and the other without it."""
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
    """A hinge for each unseen card that may or may not be in the deck, the greatest swing first."""
    doubtful = (card for card in advice.position.unseen if 0 < advice.tally.deals_with(card) < advice.tally.deals)
    return sorted((hinge_on(advice, measure, card) for card in doubtful), key=lambda hinge: -abs(hinge.swing))


def turning_holdings(advice: Advice) -> tuple[list[Holding], bool]:
    """The face-down cards that would clearly turn the verdict, the likeliest first, and whether all were tried.

    Each is asked about as it would be if the user remembered it.
    """
    position = advice.position
    taken, passed = advice.question.play([0, advice.laps], range(min(advice.rollouts, _HOLDING_DEALS)))
    edges = taken.win - passed.win if advice.decided_by is WIN else passed.score - taken.score
    losses = edges if advice.best is Action.PASS else -edges
    holders = [seat for seat in range(1, position.players) if position.seats[seat].face_down or position.unplaced]
    suspicion = {}
    for seat, card in product(holders, position.unseen):
        held = taken.holder[:, card] == seat
        loss = mean_of(losses[held]) if held.sum() >= FEWEST_DEALS else Estimate(float(losses.mean()), 0)
        suspicion[Holding(seat, card, max(float(held.mean()), _RARE))] = loss.mean + loss.margin
    suspects = sorted(suspicion, key=lambda holding: -suspicion[holding])[:_MOST_TRIED]
    found = (each for each in suspects if _turns(advice, each))
    return sorted(found, key=lambda holding: -holding.chance), len(suspicion) <= _MOST_TRIED


def _turns(advice: Advice, holding: Holding) -> bool:
    table = Table.of(advice.position).with_card(holding.card, holding.seat)
    if (seat := table.seats[holding.seat]).face_down:
        table = table.with_seat(holding.seat, replace(seat, face_down=seat.face_down - 1))
    else:
        table = replace(table, unplaced=table.unplaced - 1)
    looks = follow(replace(advice.question.first_look, position=table.position()))
    last = next(each for each in looks if each.finished or (each.best is advice.best and each.rollouts >= _GLANCE))
    return last.rules_out(advice.best)
