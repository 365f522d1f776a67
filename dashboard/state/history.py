"""The visitor's edits, for Undo and Redo. A step holds the fields of the link that it changed, as they were."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from dashboard.state.query import Query, read_number
from engine import InputError
from engine.errors import quoted
from engine.formats.files import pack_json, unpack
from engine.formats.saved_game import read_words, write_moves
from engine.record import Record

MAX_STEPS_KEPT = 200
_PENDING = ("taker", "fix", "entry", "tried", "catch")  # what is being entered into a game
MAX_LINKED = 600  # characters; a link holds the latest steps that fit


class Edit(NamedTuple):
    page: str  # whose Undo button takes it back
    fields: Query  # an empty list stands for a field that was absent


def _differing(old: Query, new: Query) -> Query:
    return {key: old.get(key, []) for key in old | new if old.get(key) != new.get(key)}


@dataclass(frozen=True)
class History:
    """The edits, oldest first. No field belongs to two pages, so each page can undo its own whatever has followed."""

    done: tuple[Edit, ...] = ()
    undone: tuple[Edit, ...] = ()

    def after(self, page: str, before: Query, now: Query) -> "History":
        """The history with a new edit, which leaves that page nothing to redo."""
        done = (*self.done, Edit(page, _differing(before, now)))[-MAX_STEPS_KEPT:]
        return History(done, self.without(page).undone)

    def before(self, page: str, earlier: Query, now: Query) -> "History":
        """The history with an edit that came before all the known ones."""
        return replace(self, done=(Edit(page, _differing(earlier, now)), *self.done))

    def without(self, page: str) -> "History":
        return History(*(tuple(edit for edit in edits if edit.page != page) for edits in (self.done, self.undone)))

    def has(self, page: str | None, *, back: bool) -> bool:
        """Whether there is an edit to undo (`back`) or to redo, on that page or on any."""
        return any(page in (None, edit.page) for edit in (self.done if back else self.undone))

    def stepped(self, page: str | None, now: Query, *, back: bool) -> tuple["History", Query]:
        """The history and the fields once that edit is undone or redone."""
        source, target = (self.done, self.undone) if back else (self.undone, self.done)
        at, edit = next((at, each) for at, each in reversed(list(enumerate(source))) if page in (None, each.page))
        fields = {key: values for key, values in (now | edit.fields).items() if values}
        stacks = (source[:at] + source[at + 1 :], (*target, Edit(edit.page, _differing(now, fields))))
        return History(*(stacks if back else stacks[::-1])), fields

    def moved_to(self, linked: "History", now: Query, goal: Query) -> "History":
        """The history after Back or Forward to a link: this one stepped to the same place, or else the link's own."""
        for back in (True, False):
            history, fields = self, now
            while fields != goal or history.done[-len(linked.done) :] != linked.done:
                if not history.has(None, back=back):
                    break
                history, fields = history.stepped(None, fields, back=back)
            else:
                return history
        return linked

    @cached_property
    def text(self) -> str:
        for count in (40, 30, 20, 14, 9, 5, 2, 1):
            if len(packed := pack_json([self.done[-count:], self.undone[-count:]])) <= MAX_LINKED:
                return packed if self.done or self.undone else ""
        return ""

    @staticmethod
    def parse(text: str) -> "History":
        with suppress(AttributeError, RecursionError, TypeError, ValueError):
            done, undone = (
                tuple(
                    Edit(str(page), {key: list(map(str, each)) for key, each in fields.items()})
                    for page, fields in edits
                )
                for edits in json.loads(unpack(text[:MAX_LINKED]))
            )
            if (history := History(done, undone)).text:  # which fails on text that could not be written again
                return history
        raise InputError("It is not a list of steps to undo.")


def from_checkpoints(checkpoints: list[str], record: Record) -> History:
    """The history of a link that has `undo` fields in its place. docs/formats.md defines those."""
    done: list[Edit] = []
    waiting = list(checkpoints)
    while waiting and len(done) < MAX_STEPS_KEPT:
        if len(parts := waiting[-1].split("~")) != 4:
            raise InputError(f"{quoted(waiting[-1])} is not a step to undo.")
        steps, start, stop = (read_number(part, 0, 99_999) for part in parts[:-1])
        if steps == len(record.entries) + len(record.moves):
            record = replace(record, entries=(*record.entries[:start], *read_words(parts[-1]), *record.entries[stop:]))
            waiting.pop()
        else:
            record = record.undone()
        done.insert(0, Edit("game", {"g": [write_moves(record)], **{key: [] for key in _PENDING}}))
    return History(tuple(done))
