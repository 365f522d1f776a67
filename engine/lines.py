"""The lines of play that have been tried from one table, and the place in them that is being looked at."""

import re
from dataclasses import dataclass, replace

from engine.errors import InputError, quoted
from engine.rules import Action
from engine.table import Table

Ply = Action | int  # a move, or a card that is revealed
Line = tuple[Ply, ...]

MAX_LINES = 12
MAX_PLIES = 400  # in all the lines together
_LETTERS = {"t": Action.TAKE, "p": Action.PASS}


def after_ply(table: Table, ply: Ply) -> Table:
    return table.after(ply) if isinstance(ply, Action) else table.reveal(ply)


def write_line(line: Line) -> str:
    """
    >>> write_line((Action.PASS, Action.TAKE, 25))
    'pt25'
    """
    return "".join(ply.value[0] if isinstance(ply, Action) else str(ply) for ply in line)


def read_line(text: str) -> Line:
    if len(text) > 2 * MAX_PLIES:
        raise InputError(f"A line has more than the limit of {MAX_PLIES} moves and cards.")
    if not re.fullmatch(r"[tp0-9]+", text):
        raise InputError(f"{quoted(text)} is not a line: use t for a take, p for a pass, and numbers for cards.")
    return tuple(_LETTERS.get(word) or int(word) for word in re.findall(r"[tp]|[0-9]{1,2}", text))


@dataclass(frozen=True)
class Lines:
    """The lines tried. Each runs from the start to its end, so lines that branch share their first plies."""

    tried: tuple[Line, ...] = ()
    chosen: int = 0
    depth: int = 0  # how many plies of the chosen line have been played

    def __post_init__(self) -> None:
        if len(self.tried) > MAX_LINES or sum(map(len, self.tried)) > MAX_PLIES:
            raise InputError(
                f"The limit is {MAX_LINES} lines, with {MAX_PLIES} moves and cards in all. Remove a line first."
            )

    @property
    def line(self) -> Line:
        return self.tried[self.chosen] if self.tried else ()

    @property
    def path(self) -> Line:
        return self.line[: self.depth]

    def at(self, chosen: int, depth: int) -> "Lines":
        chosen = min(max(chosen, 0), max(len(self.tried) - 1, 0))
        return replace(self, chosen=chosen, depth=min(max(depth, 0), len(self.tried[chosen]) if self.tried else 0))

    def after(self, ply: Ply) -> "Lines":
        """The lines after one more ply, which follows a line that has it next, or else lengthens or starts one."""
        path = (*self.path, ply)
        for index in sorted(range(len(self.tried)), key=lambda index: index != self.chosen):
            if self.tried[index][: len(path)] == path:
                return self.at(index, len(path))
        index = self.chosen if self.depth == len(self.line) else len(self.tried)
        return Lines((*self.tried[:index], path, *self.tried[index + 1 :]), index, len(path))

    def branching(self, index: int) -> int:
        """How many of a line's first plies an earlier line has too."""
        line = self.tried[index]
        shared = (
            depth for depth in range(len(line), 0, -1) if any(o[:depth] == line[:depth] for o in self.tried[:index])
        )
        return next(shared, 0)

    def without_chosen(self) -> "Lines":
        return Lines((*self.tried[: self.chosen], *self.tried[self.chosen + 1 :]))
