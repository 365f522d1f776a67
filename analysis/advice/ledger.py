"""What taking changes in the mover's final lead over the best-placed rival, in lines that add up."""

from typing import NamedTuple

from analysis.advice.assessment import Assessment


class Ledger(NamedTuple):
    """What taking gains over passing, in points, by its causes. All lines but `rivals` are the mover's own score."""

    card: float  # the offered one
    chips: float  # won or paid on it
    runs: float  # later cards that join a run, with the chips won on them
    forced: float  # later cards taken at a loss for want of chips, likewise
    later: float  # other later cards and chips
    rivals: float  # the lowest of their scores

    @property
    def lead(self) -> float:
        return sum(self)


def gets_card(advice: Assessment) -> list[float]:
    """By seat from the mover: the chance of ending up with the offered card after a pass."""
    seats = range(advice.position.players)
    return [sum(branch.chance for branch in advice.branches if branch.seat == seat) for seat in seats]


def ledger_of(advice: Assessment) -> Ledger:
    """The ledger of a decision that is not forced, from the deals behind its verdict."""
    position = advice.position
    card = -position.cost() * (1 - gets_card(advice)[0])
    chips = float(position.pot)
    for branch in advice.branches:
        pot = branch.chips or 0
        paid = -((position.pot - pot) // position.players)
        chips -= branch.chance * (pot * (branch.seat == 0) - paid)
    runs, forced = advice.tally.difference("runs"), advice.tally.difference("forced")
    later = -advice.edge.score.mean - card - chips - runs - forced
    return Ledger(card, chips, runs, forced, later, advice.tally.difference("best_rival"))
