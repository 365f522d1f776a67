"""A price guide that fits on a page, distilled from the expert's decisions, and common rules to set beside it."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analysis.teaching.figures import shipped
from engine import Action, Position
from engine.rules import CARDS_PLAYED

# The last value of each band.
STAGES = {"The first eight cards": 8, "The middle eight": 16, "The last eight": 24}
STACKS = {"1–3 chips": 3, "4–9 chips": 9, "10 or more": 99}
COSTS = {"3–9": 9, "10–15": 15, "16–21": 21, "22–27": 27, "28–31": 31, "32–35": 35}
GUIDE = "This guide"


def _band(bands: dict[str, int], value: int) -> int:
    return bisect_left(list(bands.values()), value)


def _view(position: Position) -> dict[str, float]:
    """All that the guide looks at. `temptation` is the next round's pot as a share of the keenest rival's cost."""
    rivals = range(1, position.players)
    costs = [position.cost(seat) if position.seats[seat].chips != 0 else 0 for seat in rivals]
    return {
        "stage": _band(STAGES, CARDS_PLAYED - position.cards_left),
        "stack": _band(STACKS, position.mover.stack),
        "cost": _band(COSTS, position.cost()) if position.cost() > 0 else -1,
        "pot": position.pot,
        "temptation": (position.pot + position.players - 1) / max(min(costs), 0.01),
    }


def _cut(values: "pd.Series[float]", took: "pd.Series[bool]", cuts: Sequence[float]) -> float:
    """The threshold for taking that disagrees with the fewest decisions."""
    return min(cuts, key=lambda cut: ((values >= cut) != took).sum())


@dataclass(frozen=True)
class PriceGuide:
    prices: list[list[list[int]]]  # [stage][stack][cost]: take at this many chips
    send_round: list[float]  # [stage]: pass a card that suits you while its temptation is under this

    @staticmethod
    def distilled(positions: Sequence[Position], took: Sequence[bool]) -> "PriceGuide":
        seen = pd.DataFrame(map(_view, positions)).assign(took=took)
        prices = np.zeros((len(STAGES), len(STACKS), len(COSTS)), int)
        for cell, rows in seen[seen.cost >= 0].groupby(["stage", "stack", "cost"]):
            prices[cell] = _cut(rows.pot, rows.took, range(36))  # type: ignore[index]
        shares = [step / 20 for step in range(21)]
        own = [seen[(seen.cost < 0) & (seen.stage == stage)] for stage in range(len(STAGES))]
        # A dearer card never has a lower price, whatever a thin cell suggests.
        rising = np.maximum.accumulate(prices, axis=-1).tolist()
        return PriceGuide(rising, [_cut(rows.temptation, rows.took, shares) for rows in own])

    @staticmethod
    def shipped() -> "PriceGuide":
        return PriceGuide(**shipped("rules")["guide"])

    def choose(self, position: Position) -> Action:
        view = _view(position)
        stage, stack, cost = (int(view[key]) for key in ("stage", "stack", "cost"))
        ready = (
            view["temptation"] >= self.send_round[stage]
            if cost < 0
            else position.pot >= self.prices[stage][stack][cost]
        )
        return Action.TAKE if ready else Action.PASS


def _at_share(share: float) -> Callable[[Position], Action]:
    def choose(position: Position) -> Action:
        return Action.TAKE if position.cost() <= 0 or position.pot >= share * position.card else Action.PASS

    return choose


# Each also takes at once a card that joins one's own.
COMMON_RULES = {
    "Take at a quarter of face value": _at_share(1 / 4),
    "Take at a third of face value": _at_share(1 / 3),
    "Take at half of face value": _at_share(1 / 2),
    "Take only when the chips cover the card": _at_share(1),
}
