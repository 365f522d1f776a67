"""Undo in a game. It takes back one move, except after a larger change, which leaves a checkpoint in the link."""

from dataclasses import replace
from typing import NamedTuple

from dashboard.state.query import read_number
from engine import InputError
from engine.errors import quoted
from engine.formats.saved_game import read_word, write_word
from engine.record import MAX_ENTRIES, Entry, Record

MAX_CHECKPOINTS = 40
_MOST_STEPS = 99_999


class Checkpoint(NamedTuple):
    """When the game has this many steps, Undo puts `entries` in place of those from `start` up to `stop`."""

    steps: int
    start: int
    stop: int
    entries: tuple[Entry, ...]

    @staticmethod
    def between(before: Record, after: Record) -> "Checkpoint":
        old = before.entries
        new = after.entries
        start = _shared(old, new)
        ending = _shared(old[start:][::-1], new[start:][::-1])
        return Checkpoint(steps_of(after), start, len(new) - ending, old[start : len(old) - ending])

    def restored(self, record: Record) -> Record:
        return replace(record, entries=(*record.entries[: self.start], *self.entries, *record.entries[self.stop :]))

    def __str__(self) -> str:
        return f"{self.steps}~{self.start}~{self.stop}~{write_words(self.entries)}"

    @staticmethod
    def parse(text: str) -> "Checkpoint":
        if len(parts := text.split("~")) != len(Checkpoint._fields):
            raise InputError(f"{quoted(text)} is not a step to undo.")
        steps, start, stop = (read_number(part, "undo", 0, _MOST_STEPS) for part in parts[:-1])
        return Checkpoint(steps, start, stop, read_words(parts[-1]))


def steps_of(record: Record) -> int:
    """A count that falls with every move, reveal or picked-up table that is taken back."""
    return len(record.entries) + len(record.moves)


def _shared(old: tuple[Entry, ...], new: tuple[Entry, ...]) -> int:
    pairs = list(zip(old, new, strict=False))
    return next((index for index, (was, now) in enumerate(pairs) if was != now), len(pairs))


def write_words(entries: tuple[Entry, ...]) -> str:
    return "_".join(map(write_word, entries))


def read_words(text: str) -> tuple[Entry, ...]:
    if len(words := text.split("_")) > MAX_ENTRIES + 1:
        raise InputError(f"There are {len(words)} entries; the limit is {MAX_ENTRIES}.")
    return tuple(map(read_word, filter(None, words)))
