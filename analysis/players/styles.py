"""The ways of playing a seat. Text is parsed into these once, and `str` gives it back for links, files and results."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from analysis.kernels.arrays import Structs
from analysis.kernels.features import TABLE_KIND
from analysis.kernels.habits import COIN, FORMULA, NETWORK, PERFECT_PLAY, habit
from analysis.kernels.logistic import BRISK, OFF_EQUILIBRIUM, PATIENT, STRONG
from analysis.players import strategy
from analysis.players.reading_text import PREFIX, read_reading
from analysis.players.strategy import Guide, Strategy
from engine import InputError
from engine.errors import quoted
from engine.rules import MIN_PLAYERS

MAX_THRESHOLD = 999


def table_kind(shares: ArrayLike, experts: ArrayLike) -> Structs:
    """What the expert is told of its table.

    `shares` is by [..., rival, kind]. `experts` is by [..., rival]: the chance that a strong one plays as it does.
    """
    shares = np.asarray(shares)
    strong = shares[..., STRONG] + 1e-9
    kind = np.zeros(shares.shape[:-2], TABLE_KIND)
    kind["patient"] = shares[..., PATIENT].mean(axis=-1)
    kind["brisk"] = shares[..., BRISK].mean(axis=-1)
    kind["not_strong"] = 1 - strong.max(axis=-1)
    kind["off_equilibrium"] = 1 - (strong * experts).sum(axis=-1) / strong.sum(axis=-1)
    return kind


@dataclass(frozen=True)
class _Name:
    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Named(_Name):
    """One fixed habit."""

    habit: Structs = field(compare=False, repr=False)


class Planner(Named):
    """The mover as an expert who is told what is believed of the rivals, and for whom a pass is the best plan."""


@dataclass(frozen=True)
class Threshold:
    """Takes once a card's cost, less its chips, is at most so many points."""

    points: int

    def __str__(self) -> str:
        return f"threshold-{self.points}"

    @property
    def habit(self) -> Structs:
        return habit(FORMULA, chip_worth=1, threshold=self.points)


@dataclass(frozen=True)
class Prior(_Name):
    """Someone from the population, with these chances of being patient, brisk or strong."""

    shares: tuple[float, ...]
    experts: tuple[float, ...] = (0.0,) * len(OFF_EQUILIBRIUM)  # the chance that a strong one is each expert


Fixed: TypeAlias = Named | Threshold | Strategy


@dataclass(frozen=True)
class Read(_Name):
    """Someone from the population, as a reading has them. One without `moves` has only the style to `start` from."""

    moves: int
    start: Fixed | Prior | None = None

    @staticmethod
    def starting_from(style: "Style") -> "Read":
        return style if isinstance(style, Read) else Read(f"{PREFIX}{style}", 0, style)


class Unset(_Name):
    """A rival who was given no style, and so plays like the rest of the user's table."""


class Advisor(_Name):
    """A bot that follows the advice. No rollout can play it."""


Style: TypeAlias = Fixed | Prior | Read
Drawn: TypeAlias = Prior | Read  # their habits are drawn afresh for each deal

MIXED = Prior("mixed", (0.5, 0.04, 0.46), (0.02, 0.12, 0.06, 0.04, 0.03, 0.03))
NEWCOMER = Prior("newcomer", (0.9, 0.08, 0.02), MIXED.experts)
EXPERIENCED = Prior("experienced", (0.06, 0.06, 0.88), (0.02, 0.5, 0.12, 0.08, 0.04, 0.04))
PRIORS = {prior.name: prior for prior in (MIXED, NEWCOMER, EXPERIENCED)}


def _expert(name: str, shares: tuple[float, ...], experts: tuple[float, ...]) -> Named:
    """The expert who is told of such a table. Its noise keeps anybody from knowing its price to the chip."""
    return Named(name, habit(NETWORK, logit_noise=1.0, table_kind=table_kind([shares], sum(experts))))


EXPERT = _expert("expert", (0.2, 0.05, 0.75), MIXED.experts)
_TOLD_EXPERTS: dict[Style, Named] = {
    rivals: _expert(f"expert-{rivals}", rivals.shares, rivals.experts) for rivals in (NEWCOMER, EXPERIENCED)
}
EXPERTS = (EXPERT, *_TOLD_EXPERTS.values())
PLANNER = Planner("expert", habit(NETWORK, table_kind=EXPERT.habit["table_kind"]))
PERFECT = Named("perfect", habit(PERFECT_PLAY))  # only in the endgame solver
RANDOM = Named("random", habit(COIN))
UNSET = Unset("mixed")
ADVISOR = Advisor("advisor")


def expert_among(rivals: Style) -> Named:
    """The expert who is told of such a table. It can be told only of newcomers and of experienced players."""
    return _TOLD_EXPERTS.get(rivals, EXPERT)


def with_biases(**biases: ArrayLike) -> Structs:
    """The habit of someone with a good player's sense of the table, and some faults."""
    return habit(NETWORK, table_kind=table_kind([EXPERIENCED.shares], experts=0), **biases)


# Players whom people know from their own table.
RIVALS = (
    Named("beginner", habit(FORMULA, chip_worth=1.25, threshold=4)),
    Named("hoarder", with_biases(bias=1, cost_bias=1, low_stack_bias=4)),
    Named("chaser", with_biases(bridge_bias=7, profit_bias=2)),
    Named("careful", with_biases(profit_bias=15)),
)
_BY_NAME: dict[str, Named | Prior] = {**{each.name: each for each in (*EXPERTS, *RIVALS, RANDOM)}, **PRIORS}


def parse_style(given: object) -> Style:
    """A style from its text, or from a Reading."""
    return given if isinstance(given, Style) else _parsed(str(given).strip())


@lru_cache(maxsize=256)
def _parsed(text: str) -> Style:
    name = text.lower().removeprefix(PREFIX)
    if text.startswith(PREFIX) and name[:1].isdigit():
        return Read(text, read_reading(text).moves)
    style: Style
    if match := re.fullmatch(r"threshold-(-?[0-9]{1,9})", name):
        if abs(int(match[1])) > MAX_THRESHOLD:
            raise InputError(f"The threshold in {quoted(text)} is past the limit of {MAX_THRESHOLD}.")
        style = Threshold(int(match[1]))
    elif name.startswith(strategy.PREFIX):
        style = Strategy.parse(name)
    elif name == "guide":
        style = Guide.at(MIN_PLAYERS)
    elif name in _BY_NAME:
        style = _BY_NAME[name]
    else:
        known = f"The styles are {', '.join(_BY_NAME)}, guide, threshold-N, and readings."
        reason = "It is a bot for whole games only." if text.lower() == ADVISOR.name else known
        raise InputError(f"{quoted(text)} is not a style for a seat. {reason}")
    return Read.starting_from(style) if text.lower().startswith(PREFIX) else style


def at_table(style: Style, players: int) -> Style:
    """The style as it plays at a table of this size, which matters only for the guide."""
    return Guide.at(players) if isinstance(style, Guide) else style


def parse_bot(given: object) -> Style | Advisor:
    return ADVISOR if str(given).strip().lower() == ADVISOR.name else parse_style(given)


def parse_seats(given: object, players: int) -> tuple[Style, ...]:
    """A style for each seat, given either one for all seats or one for each."""
    each = given if isinstance(given, Iterable) and not isinstance(given, str) else str(given).split(",")
    styles = tuple(at_table(parse_style(style), players) for style in each)
    if len(styles) not in (1, players):
        raise InputError(f"{len(styles)} styles were given for {players} players; give one, or one each.")
    return styles * (players // len(styles))


def parse_from_mover(given: object, players: int) -> tuple[Style, ...]:
    """The styles of a position's seats. None gives the defaults."""
    mover, *rivals = parse_seats([EXPERT, *[MIXED] * (players - 1)] if given is None else given, players)
    return (as_mover(mover), *rivals)


def as_mover(style: Style) -> Style:
    """What a style's name means where it is given for the mover."""
    return PLANNER if style == EXPERT else style


def as_rival(style: Style) -> Style | Unset:
    """What a style's name means where it is kept for a person at the user's table."""
    return UNSET if style == MIXED else EXPERT if style == PLANNER else style


def filled(styles: Iterable[Style | Unset], table: Prior) -> tuple[Style, ...]:
    """The styles, with the kind of table standing for each that is not set."""
    return tuple(table if isinstance(style, Unset) else style for style in styles)


def is_read(style: Style | Unset) -> bool:
    """Whether a style is a reading that has seen a move."""
    return isinstance(style, Read) and style.moves > 0
