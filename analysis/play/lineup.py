"""The bots at a table, be they styles or a user's functions, and the games that they play."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, count
from typing import Any, TypeAlias

from analysis.evaluation.whole_games import Played, Referee
from analysis.kernels.habits import Players
from analysis.play.bots import Bot, bot
from analysis.players.model import Model, default_model
from analysis.players.pools import players_of
from analysis.players.reading import GivenStyle
from analysis.players.styles import RANDOM, Advisor, Style, parse_bot
from engine import Action, InputError, Position
from engine.errors import quoted
from engine.rules import Rules
from engine.table import Table

MAX_GAMES = 10_000_000

GivenBot: TypeAlias = GivenStyle | Advisor | Bot | Callable[[Position], Any]


class _BotError(InputError):
    """A failure that names its bot already, so a function that only wraps that bot lets it through."""


@dataclass(frozen=True)
class Function:
    """A user's bot. Its failures name it and the position, so that they can be tried again."""

    name: str
    function: Callable[[Position], Any]

    def __str__(self) -> str:
        return self.name

    def choose(self, position: Position) -> Action:
        """The function's move. It is not asked about a forced take."""
        if Action.PASS not in position.actions:
            return Action.TAKE
        try:
            move = self.function(position)
        except _BotError:
            raise
        except Exception as error:
            raise _BotError(f"The bot {quoted(self)} failed at {position}: it raised {error!r:.200}.") from error
        if not isinstance(move, str) or move.strip().lower() not in position.actions:
            raise _BotError(
                f"The bot {quoted(self)} failed at {position}: {quoted(move)} is not a move; return “take” or “pass”."
            )
        return Action(move.strip().lower())


Entrant: TypeAlias = Style | Advisor | Function


def checked_bot(given: GivenBot) -> Entrant:
    """A style, the advisor, a function of a position, or an object that can `choose`."""
    function = getattr(given, "choose", given)
    if isinstance(given, Function):
        return given
    if isinstance(given, str) or not callable(function):  # NumPy's strings have a `choose` of their own
        return parse_bot(given)
    named = given.func if isinstance(given, partial) else getattr(given, "__self__", given)
    return Function(getattr(named, "__name__", type(named).__name__), function)


def told_apart(bots: Iterable[Entrant]) -> tuple[Entrant, ...]:
    """The bots, with a number after the name of each function that another bot has already."""
    given = list(bots)
    owners: dict[str, Entrant] = {str(each): each for each in given if not isinstance(each, Function)}

    def named(each: Function) -> Function:
        numbered = (replace(each, name=f"{each} {number}") for number in count(2))
        return next(one for one in chain([each], numbered) if owners.setdefault(one.name, one) == one)

    return tuple(named(each) if isinstance(each, Function) else each for each in given)


@dataclass(frozen=True, eq=False)
class Lineup:
    bots: tuple[Entrant, ...]
    opening: Table
    model: Model
    hidden_stacks: bool = False

    @staticmethod
    def of(
        bots: Iterable[GivenBot] | str, *, model: Model | None = None, hidden_stacks: bool = False, **rules: Any
    ) -> "Lineup":
        """A line-up with one bot for each seat. `rules` are the options of `Rules.of`."""
        if not isinstance(bots, Iterable):
            raise InputError(f"Give a list with a bot for each seat, not {quoted(checked_bot(bots))} alone.")
        seated = told_apart(map(checked_bot, bots.split(",") if isinstance(bots, str) else bots))
        opening = Table.new(len(seated), Rules.of(len(seated), **rules))
        return Lineup(seated, opening, model or default_model(), bool(hidden_stacks))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(map(str, self.bots))

    @property
    def is_compiled(self) -> bool:
        """Whether the kernels can play every seat."""
        return all(isinstance(each, Style) for each in self.bots)

    @cached_property
    def players(self) -> Players:
        """The habits of the styles. Any other seat has a stand-in, which is never used."""
        styles = [each if isinstance(each, Style) else RANDOM for each in self.bots]
        return players_of(styles, self.model, self.opening.rules.cards_removed)

    def play(self, games: range, seed: int, *, rotate: bool, record: bool = False) -> Iterator[Played]:
        """The games in order: in pieces on all cores, or one at a time in this thread if Python plays a seat."""
        referee = Referee(
            self.opening, self.players, seed, rotate=rotate, record=record, hides_stacks=self.hidden_stacks
        )
        if self.is_compiled:
            return referee.in_pieces(games)
        return (referee.play(range(game, game + 1), self._functions()) for game in games)

    def _functions(self) -> dict[int, Callable[[Position], Action]]:
        """The players whom Python plays in one game, by place in the list.

        The advisor starts each game knowing nobody.
        """
        return {
            place: (bot(each, model=self.model) if isinstance(each, Advisor) else each).choose
            for place, each in enumerate(self.bots)
            if not isinstance(each, Style)
        }
