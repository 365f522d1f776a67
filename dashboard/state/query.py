"""How a table of fields writes a link, and reads it. A damaged field gets a message, and costs only itself."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, replace
from enum import Enum
from functools import reduce
from typing import Any, NamedTuple, TypeAlias

from engine import InputError
from engine.errors import quoted
from engine.rules import checked_number

Query: TypeAlias = dict[str, list[str]]


class Change(Enum):
    """What a change of a field is to the visitor."""

    EDIT = "Undo and Back take it back"
    VIEW = "Back takes it back"
    QUIET = "no step of its own"


EDIT = Change.EDIT
QUIET = Change.QUIET


@dataclass
class Link:
    """A query being read into one part of the state."""

    query: Query
    meaning: str  # of that part, for messages
    faults: list[str]
    state: Any  # as far as it has been read

    @contextmanager
    def noting_faults(self, key: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.faults.append(f"This link’s {self.meaning} is damaged, so “{key}” was left out. {error}")


class Form(NamedTuple):
    """How a value looks as text."""

    read: Callable[[str, Link], Any]
    write: Callable[[Any], str] = str


class Lens(NamedTuple):
    """Where a value lies in the state. `put` returns a new state, or refuses."""

    get: Callable[[Any], Any]
    put: Callable[[Any, Any], Any]


@dataclass(frozen=True)
class Field:
    key: str
    place: str | Lens  # attributes, apart by dots
    form: Form
    change: Change = Change.VIEW
    limit: int = 0  # for a field that is repeated
    required: bool = False  # whether the later fields mean nothing without it

    def get(self, state: Any) -> Any:
        return self.place.get(state) if isinstance(self.place, Lens) else reduce(getattr, self.place.split("."), state)

    def put(self, state: Any, value: Any) -> Any:
        return self.place.put(state, value) if isinstance(self.place, Lens) else _put(state, self.place, value)


def _put(state: Any, path: str, value: Any) -> Any:
    name, _, rest = path.partition(".")
    return replace(state, **{name: _put(getattr(state, name), rest, value) if rest else value})


class Part(NamedTuple):
    """One part of the state. A field is left out of a link while it has the value that it has in a `blank` one."""

    meaning: str
    blank: Any
    fields: Sequence[Field]

    def write(self, state: Any) -> Query:
        query = {}
        for field in self.fields:
            value = field.get(state)
            if value is None and field.required:
                break
            if value is not None and (field.required or value != field.get(self.blank)):
                query[field.key] = list(map(field.form.write, value if field.limit else [value]))
        return query

    def read(self, query: Query, faults: list[str]) -> Any:
        link = Link(query, self.meaning, faults, deepcopy(self.blank))
        for field in self.fields:
            before = link.state
            with link.noting_faults(field.key):
                if values := _values(field, link):
                    link.state = field.put(before, tuple(values) if field.limit else values[0])
            if field.required and link.state is before:
                break
        return link.state


def _values(field: Field, link: Link) -> list[Any]:
    texts = list(filter(None, link.query.get(field.key, [])))
    if not field.limit and len(set(texts)) > 1:
        raise InputError("It is given more than once.")
    values = []
    for number, text in enumerate(texts[: field.limit + 1]):
        with link.noting_faults(field.key):
            if number == field.limit > 0:
                raise InputError(f"It is given more often than the limit of {field.limit}.")
            values.append(field.form.read(text, link))
    return [value for value in values if value is not None]


def text(read: Callable[[str], Any] = str, write: Callable[[Any], str] = str) -> Form:
    return Form(lambda given, _: read(given), write)


def read_number(given: str, lowest: int, highest: int) -> int:
    return checked_number(int(given) if re.fullmatch(r"-?[0-9]{1,19}", given) else given, "It", lowest, highest)


def number(lowest: int, highest: int | Callable[[Any], int]) -> Form:
    """The form of a whole number in a range. `highest` may depend on the state."""
    return Form(lambda given, link: read_number(given, lowest, highest(link.state) if callable(highest) else highest))


def choice(choices: Collection[Any] | Callable[[Any], Collection[Any]]) -> Form:
    """One of some values, by its text. Which they are may depend on the state."""

    def read(given: str, link: Link) -> Any:
        known = {str(each): each for each in (choices if isinstance(choices, Collection) else choices(link.state))}
        if given not in known:
            raise InputError(f"It is {quoted(given)}, but can be {', '.join(known) or 'nothing here'}.")
        return known[given]

    return Form(read)


SWITCH = text(lambda given: bool(read_number(given, 0, 1)), lambda on: str(int(on)))
