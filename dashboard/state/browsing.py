"""Where a visitor is on the Library page."""

from dataclasses import dataclass, field

from analysis.library.standings import Period
from analysis.library.words import Doubt

SHELVES = {"games": "Games", "friends": "Standings"}
ON_TODAY = ("leaks", "drills")  # shelves that links may name, and that open Learn


@dataclass
class Upload:
    """The files that were last added, what the user has said of them, and what came of it."""

    files: list[tuple[str, bytes]] = field(default_factory=list)
    replacing: bool | None = None
    mine: bool | None = None
    report: str = ""
    is_correction: bool = False  # whether the report asks if they correct a stored game
    doubts: dict[Doubt, str] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    unread: list[tuple[str, bytes]] = field(default_factory=list)
    undoing: str = ""  # the library's last import, if that is this one


@dataclass
class Browsing:
    shelf: str = "games"
    page: int = 0  # of the list of games
    deleted: bool = False  # whether it lists the deleted ones
    last_deleted: str | None = None  # which keeps its place in the list, to be brought back
    period: Period | None = None  # of the standings; unless one is chosen, the shortest that has a game
    friend: str | None = None
    merging: str | None = field(default=None, compare=False)  # the friend to merge with, once that is confirmed
    is_erasing: bool = field(default=False, compare=False)  # whether that is being asked about
    is_forgetting: bool = field(default=False, compare=False)  # whether forgetting the friend is being asked about
    is_leaving: bool = field(default=False, compare=False)  # whether “Forget me” is being asked about
    offered: str | None = field(default=None, compare=False, repr=False)  # the secret for another device
    upload: Upload = field(default_factory=Upload, compare=False)
