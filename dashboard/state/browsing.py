"""Where a visitor is on the Library page."""

from dataclasses import dataclass, field

SHELVES = {"games": "Games", "friends": "Friends"}
ON_TODAY = ("leaks", "drills")  # shelves that links may name, and that open Learn


@dataclass
class Browsing:
    shelf: str = "games"
    page: int = 0  # of the list of games
    deleted: bool = False  # whether it lists the deleted ones
    last_deleted: str | None = None  # which keeps its place in the list, to be brought back
    friend: str | None = None
    merging: str | None = field(default=None, compare=False)  # the friend to merge with, once that is confirmed
    is_erasing: bool = field(default=False, compare=False)  # whether that is being asked about
    correction: str = field(default="", compare=False)  # the question, if the files that wait may correct a game
    report: list[str] = field(default_factory=list, compare=False)  # on the files that were last added
    unread: list[tuple[str, bytes]] = field(default_factory=list, compare=False)  # those that were refused
