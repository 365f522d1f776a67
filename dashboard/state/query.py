"""Reading the fields of a link, with a message for each way in which they can be damaged."""

import re
from collections.abc import Collection
from typing import TypeAlias

from analysis.question import checked_number
from engine import InputError
from engine.errors import quoted

Query: TypeAlias = dict[str, list[str]]


def field(query: Query, key: str) -> str | None:
    values = set(query.get(key, []))
    if len(values) > 1:
        raise InputError(f"“{key}” is given more than once.")
    return values.pop() if values else None


def number(query: Query, key: str, lowest: int, highest: int) -> int | None:
    text = field(query, key)
    if text is None:
        return None
    return checked_number(int(text) if re.fullmatch(r"-?[0-9]{1,19}", text) else text, f"“{key}”", lowest, highest)


def choice(query: Query, key: str, choices: Collection[str]) -> str:
    """A field that has to be one of the choices, of which the first is the default."""
    text = field(query, key) or next(iter(choices))
    if text not in choices:
        raise InputError(f"“{key}” is {quoted(text)}; it can be {', '.join(choices)}.")
    return text


def written(**fields: object) -> Query:
    """The fields that are set, as text. A tuple or list repeats its key."""
    return {
        key: [str(item) for item in value]
        if isinstance(value, tuple | list)
        else [str(int(value) if value is True else value)]
        for key, value in fields.items()
        if value
    }
