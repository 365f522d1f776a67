"""How input is refused."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and is fit to show to a person."""


def quoted(text: object, limit: int = 40) -> str:
    """Someone's input, short and printable enough to go in a message."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in str(text)[: limit + 1])
    return f"“{shown[:limit]}…”" if len(shown) > limit else f"“{shown}”"
