"""A bot's rating and its leaks, graded as a person’s are."""

import textwrap
from dataclasses import dataclass
from html import escape

import pandas as pd

from analysis.advice.words.rivals import rivals_phrase
from analysis.advice.words.wording import percent_interval, wins_in_100
from analysis.evaluation.tally import Estimate
from analysis.play.bots import bot as named_bot
from analysis.play.lineup import Function, GivenBot, checked_bot
from analysis.players.model import default_model
from analysis.players.reading import GivenStyle
from analysis.players.styles import Advisor, parse_style
from analysis.players.version import model_name
from analysis.teaching.trial import FUNCTION_GAMES, function_trial, trial
from engine.rules import MAX_PLAYERS, MIN_PLAYERS, checked_number
from engine.table import Table

MIN_GAMES = 30  # below which an interval would mean little
MAX_GAMES = 10_000
_COLUMNS = ("leak", "share", "loss", "loss_error", "rule", "position", "played", "best")


@dataclass(frozen=True, eq=False)
class Report:
    """How a bot fares, and where it loses.

    Each estimate has a `mean`, one standard `error`, and the `margin` of its 95% interval.
    """

    bot: str
    rivals: str
    games: int
    win: Estimate
    experts_win: Estimate  # in the same seat, against the same rivals
    rating: Estimate | None  # the share of games that its graded moves would win; None if it never had a choice
    leaks: pd.DataFrame
    model: str
    _if_no_leak: str

    def __repr__(self) -> str:
        paragraphs = [self._summary(), *(f"{n}. {a} {b}" for n, (a, b) in enumerate(self._leak_words(), 1))]
        return "\n".join(
            textwrap.fill(each, 100, subsequent_indent="   ", break_on_hyphens=False) for each in paragraphs
        )

    def _repr_html_(self) -> str:
        items = "".join(f"<li><b>{escape(title)}</b> {escape(cure)}</li>" for title, cure in self._leak_words())
        return f"<div><p>{escape(self._summary())}</p><ol>{items}</ol></div>"

    def _summary(self) -> str:
        return (
            f"{self.bot} wins {percent_interval(self.win)} of {self.games:,} games against {self.rivals}; "
            f"the expert wins {percent_interval(self.experts_win)}."
        ) + f" {self._if_no_leak}" * self.leaks.empty

    def _leak_words(self) -> list[tuple[str, str]]:
        return [
            (
                f"{leak['leak']}: {wins_in_100(leak['loss'], Estimate(0, leak['loss_error']).margin)}.",
                f"{leak['rule']} It chose to {leak['played']} at {leak['position']}",
            )
            for leak in self.leaks.to_dict("records")
        ]


def rate(
    bot: GivenBot, *, rivals: GivenStyle = "mixed", players: int = MIN_PLAYERS, games: int = FUNCTION_GAMES
) -> Report:
    """How a bot fares beside the expert at a table of such rivals, and a row of `leaks` for each way that it loses.

    `games` is for a function. A style is quick, and always plays as many as the expert.
    """
    players = checked_number(players, "The number of players", MIN_PLAYERS, MAX_PLAYERS)
    games = checked_number(games, "The number of games", MIN_GAMES, MAX_GAMES)
    own, others, model = checked_bot(bot), parse_style(rivals), default_model()
    if isinstance(own, Function | Advisor):
        choose = (own if isinstance(own, Function) else named_bot(own)).choose
        found = function_trial(choose, players, others, model, games)
    else:
        found = trial(Table.new(players), own, others, model)
    rows = []
    for each in found.weaknesses:
        advice = each.example.advice
        example = (str(advice.position), each.example.played.value, advice.best.value)
        rows.append((each.situation, each.share, *each.loss, str(each.remedy), *example))
    leaks = pd.DataFrame(rows, columns=_COLUMNS)
    table = rivals_phrase([others] * (players - 1))
    rating = found.rating.estimate if found.rating else None
    return Report(
        str(own), table, found.games, found.own, found.experts, rating, leaks, model_name(model), found.if_no_leak
    )
