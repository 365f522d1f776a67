"""What a player can expect while the decision is not theirs: on a rival's turn, or before the next card."""

from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean

from analysis.advice.advising import Advice
from analysis.evaluation.exact import AUTO_CARDS, Exact, solved_styles
from analysis.evaluation.plans import FEWEST_DEALS, Branch, joined_branch
from analysis.evaluation.playouts import play_on
from analysis.evaluation.tally import Objective
from analysis.players.model import Model
from analysis.players.styles import Style
from engine import Action
from engine.table import Table

DEALS = 4096


@dataclass(frozen=True)
class Forecast:
    win: float
    score: float
    takes: float | None  # the chance that the mover takes the card now; None between cards
    deals: int  # 0 if solved


def _weighed(branches: list[Branch], takes: float | None, advice: Advice) -> Forecast | None:
    if not branches:
        return None
    whole = joined_branch(branches)
    deals = round(whole.chance * advice.rollouts)
    if advice.rollouts and deals < FEWEST_DEALS:
        return None
    return Forecast(whole.win, whole.score, None if takes is None else takes / whole.chance, deals)


def forecast_from_verdict(advice: Advice, played: Action, pot: int, *, taken: bool) -> Forecast | None:
    """The forecast that the player's last verdict holds already, once its card carries `pot`, or was `taken` with it.

    So the figure that a verdict gives for a move is the one shown after it. None if its deals hardly went that way.
    """
    if played is Action.TAKE:
        return Forecast(advice.taking.win.mean, advice.taking.score.mean, None, advice.rollouts)
    now = [branch for branch in advice.branches if branch.chips == pot]
    if taken:
        return _weighed(now, None, advice)
    later = [branch for branch in advice.branches if (branch.chips or 0) >= pot]
    return _weighed(later, sum(branch.chance for branch in now), advice)


@lru_cache(maxsize=1024)
def forecast(
    table: Table, me: int, styles: tuple[Style, ...], objective: Objective, seed: int, model: Model
) -> Forecast:
    """For a game that is not over. `styles` are by seat, and `me` is a seat whose stack is known."""
    to_come = table.cards_left - (table.card is None)
    if to_come > AUTO_CARDS or not table.is_known:
        played = play_on(table, me, styles, range(DEALS), seed, model)
        takes = float((played.pot == table.pot).mean()) if table.card else None
        return Forecast(float(played.win.mean(dtype=float)), float(played.score.mean()), takes, DEALS)
    later = table.in_turn_order(styles)
    seat = (me - table.turn) % table.players
    offers = [table] if table.card else [table.reveal(card) for card in table.unseen]
    found = [
        Exact(each.position(), objective, solved_styles(later), model, later=later).for_seat(seat) for each in offers
    ]
    win = fmean(value.win.mean for _, value in found)
    return Forecast(win, fmean(value.score.mean for _, value in found), found[0][0] if table.card else None, 0)
