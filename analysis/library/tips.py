"""How to play against someone: where the best plan against them differs from the usual one, and what that gains."""

from contextlib import suppress
from typing import NamedTuple

from analysis.advice.advising import answer
from analysis.advice.question import Question
from analysis.advice.words.wording import counted, sending_round
from analysis.evaluation.plans import pot_after
from analysis.evaluation.stopping import is_clear
from analysis.evaluation.tally import mean_of
from analysis.library.database import LibraryError
from analysis.library.friends import FEW_MOVES, Friend, settled_reading
from analysis.library.store import Store
from analysis.library.stored_game import digest
from analysis.players.model import Model
from analysis.players.styles import MIXED, Style
from analysis.players.version import analysis_version
from engine import Action, Position

DEALS = 6000
_CHOOSING_DEALS = 2000
_MOST_TIPS = 3
# Common decisions, each with how a tip names it.
_SITUATIONS = {
    "15:0/8:11/27:11/33:11": "With a 15 that suits nobody, early on",
    "28:0/8:11/14:11/21:11": "With a 28 that suits nobody, early on",
    "25:0/8,14:4/11,33:14/5,19:15": "With a 25 that suits nobody, when you have only 4 chips",
    "25:0/8,14:15/11,33:3/5,19:15": "With a 25 that suits nobody, when the next player has only 3 chips",
    "26:0/4-6,17-18,33-34:11/9-12,29-30:11/14-15,20-22:11": "With a 26 that suits nobody, late in the game",
    "31:0/6,30:11/12,19:11/9,24:11": "With a 31 that joins only your run",
    "18:0/6,17:11/12,30:11/9,24:11": "With an 18 that joins only your run",
}


class Tip(NamedTuple):
    text: str
    position: str
    gain: float  # in win share, each time that it comes up
    margin: float


def _best_laps(position: Position, rivals: Style, model: Model) -> int:
    advice = answer(Question.against(position, rivals, rollouts=_CHOOSING_DEALS, model=model))
    return 0 if advice.best is Action.TAKE else advice.laps or 0


def _plan_words(position: Position, laps: int) -> str:
    if laps == position.mover.stack:
        return "keep passing"
    if laps == 0 or position.cost() <= 0:
        return sending_round(laps)
    return f"wait for {counted(pot_after(position, laps), 'chip')}"


def _tip(text: str, style: Style, model: Model) -> Tip | None:
    """A tip for one situation, if the best plan against this style clearly gains, on deals that chose neither plan."""
    position = Position.parse(text)
    usual, better = (_best_laps(position, rivals, model) for rivals in (MIXED, style))
    if usual == better:
        return None
    before, after = Question.against(position, style, seed=1, model=model).play([usual, better], range(DEALS))
    gain = mean_of(after.win - before.win)
    if gain.mean < 0 or not is_clear(gain, DEALS):
        return None
    instead = f"against strangers you would {_plan_words(position, usual)}"
    return Tip(f"{_SITUATIONS[text]}, {_plan_words(position, better)} ({instead}).", text, gain.mean, gain.margin)


def tips_against(store: Store, friend: Friend, model: Model) -> list[Tip]:
    """The changes that clearly gain most against two players like them; none while they have made too few moves."""
    reading = settled_reading(store, friend, model)
    if reading.moves < FEW_MOVES:
        return []
    kept = store.derived("tips", analysis_version(model), friend.key).get(friend.key)
    if kept and kept["reading"] == digest(str(reading)):
        return [Tip(**tip) for tip in kept["tips"]]
    found = [_tip(text, reading.style, model) for text in _SITUATIONS]
    tips = sorted(filter(None, found), key=lambda tip: -tip.gain)[:_MOST_TIPS]
    value = {"reading": digest(str(reading)), "tips": [tip._asdict() for tip in tips]}
    with suppress(LibraryError):
        store.keep_derived("tips", analysis_version(model), friend.key, value)
    return tips
