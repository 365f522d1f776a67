"""How input is refused."""

from typing import Any


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and is fit to show to a person."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the error so that unpickling skips `__init__`, whose arguments differ between subclasses."""
        return type(self).__new__, (type(self), *self.args), vars(self)


def quoted(text: object, limit: int = 40) -> str:
    """Someone's input, short and printable enough to go in a message."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in str(text)[: limit + 1])
    return f"“{shown[:limit]}…”" if len(shown) > limit else f"“{shown}”"
