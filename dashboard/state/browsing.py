"""Where a visitor is on the Library page."""

from dataclasses import dataclass, field

SHELVES = {"games": "Games", "friends": "Friends", "leaks": "My leaks", "drills": "Drills"}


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
