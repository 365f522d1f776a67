"""Where a visitor is on the Library page."""

from dataclasses import dataclass, field

from analysis.library.exchange import KEY, MAX_ITEMS
from dashboard.state.query import Link, Query, written
from engine import Action, InputError, Position
from engine.errors import quoted
from engine.names import checked_name

SHELVES = {"games": "Games", "friends": "Friends", "leaks": "My leaks", "drills": "Drills"}
DRILL_FIELDS = ("drill", "drill_guess")


def read_key(text: str) -> str:
    if not KEY.fullmatch(text):
        raise InputError(f"{quoted(text)} is not the name of a stored game.")
    return text


@dataclass
class Browsing:
    shelf: str = "games"
    page: int = 0  # of the list of games
    friend: str | None = None
    drill: tuple[str, str] | None = None  # the game and position of the one on the screen
    guess: str | None = None
    merging: str | None = field(default=None, compare=False)  # the friend to merge with, once that is confirmed
    deleted: list[str] = field(default_factory=list, compare=False)  # the games that Undo would bring back
    report: list[str] = field(default_factory=list, compare=False)  # on the files that were last added
    unread: list[tuple[str, bytes]] = field(default_factory=list, compare=False)  # those that were refused

    def to_query(self) -> Query:
        return written(
            shelf=self.shelf != Browsing.shelf and self.shelf,
            older=self.page,
            friend=self.friend,
            drill=self.drill and "@".join(self.drill),
            drill_guess=self.guess,
        )

    @staticmethod
    def from_link(link: Link) -> "Browsing":
        return Browsing(
            link.choice("shelf", SHELVES),
            link.number("older", 0, MAX_ITEMS) or 0,
            link.read("friend", checked_name),
            link.read(
                "drill", lambda text: (read_key(text.partition("@")[0]), str(Position.parse(text.partition("@")[2])))
            ),
            link.option("drill_guess", [action.capitalize() for action in Action]),
        )
