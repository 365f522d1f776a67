"""The fields of a link. One that is damaged gets a message, and costs only itself."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

from analysis.question import checked_number
from engine import InputError
from engine.errors import quoted

Query: TypeAlias = dict[str, list[str]]
_Value = TypeVar("_Value")


@dataclass
class Link:
    """A query being read. A field that is absent or damaged reads as None, or as its default."""

    query: Query
    meaning: str = ""  # of the fields being read, for messages
    faults: list[str] = field(default_factory=list)

    def part(self, meaning: str, query: Query | None = None) -> "Link":
        return Link(self.query if query is None else query, meaning, self.faults)

    @contextmanager
    def noting_faults(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.faults.append(f"This link’s {self.meaning} is damaged, so part of it was left out. {error}")

    def read(self, key: str, reader: Callable[[str], _Value]) -> _Value | None:
        with self.noting_faults():
            if len(texts := set(self.query.get(key, []))) > 1:
                raise InputError(f"“{key}” is given more than once.")
            return reader(text) if texts and (text := texts.pop()) else None
        return None

    def each(self, key: str, reader: Callable[[str], _Value], limit: int) -> list[_Value]:
        """The sound values of a repeated field."""
        values: list[_Value] = []
        with self.noting_faults():
            for number, text in enumerate(self.query.get(key, [])):
                if number == limit:
                    raise InputError(f"“{key}” is given more often than the limit of {limit}.")
                with self.noting_faults():
                    values.append(reader(text))
        return values

    def number(self, key: str, lowest: int, highest: int) -> int | None:
        return self.read(key, lambda text: read_number(text, key, lowest, highest))

    def switch(self, key: str) -> bool:
        return bool(self.number(key, 0, 1))

    def option(self, key: str, choices: Collection[str]) -> str | None:
        def chosen(text: str) -> str:
            if text not in choices:
                raise InputError(f"“{key}” is {quoted(text)}; it can be {', '.join(choices)}.")
            return text

        return self.read(key, chosen)

    def choice(self, key: str, choices: Collection[str]) -> str:
        """The first of the choices is the default."""
        return self.option(key, choices) or next(iter(choices))


def read_number(text: str, key: str, lowest: int, highest: int) -> int:
    return checked_number(int(text) if re.fullmatch(r"-?[0-9]{1,19}", text) else text, f"“{key}”", lowest, highest)


def written(**fields: object) -> Query:
    """The fields that are set, as text. A tuple or list repeats its key."""
    return {
        key: [str(item) for item in value]
        if isinstance(value, tuple | list)
        else [str(int(value) if value is True else value)]
        for key, value in fields.items()
        if value
    }


def length(query: Query) -> int:
    return sum(len(key) + len(value) for key, values in query.items() for value in values)
