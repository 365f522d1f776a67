"""Players' names."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable

from engine.errors import InputError, quoted

MAX_NAME = 60
YOU = "You"
DEFAULT_NAMES = tuple(f"Player {number}" for number in range(1, 8))
BOT_NAMES = tuple(f"Bot {letter}" for letter in "ABCDEFG")
_TYPED_ALIKE = str.maketrans("‘’ʼ`´′‐‑‒–—", "''''''-----")
_INVISIBLE = re.compile(
    "[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)  # not the joiners, which shape scripts
_PLACEHOLDER = re.compile(
    r"(anonym(ous|e|er)?|unknown|guest|gast|invité|player|spieler|joueur|seat|opponent)( player| spieler)?[ #_-]*\d*"
    r"|\?+|n/a|p\d"
)


def name_key(name: str) -> str:
    """What is left of a name without letter case, spacing, invisible marks, or the way that it was typed."""
    plain = unicodedata.normalize("NFKC", name.translate(_TYPED_ALIKE)).casefold()
    return " ".join("".join(letter for letter in plain if unicodedata.category(letter) != "Cf").split())


def is_placeholder(name: str) -> bool:
    """Whether a name stands for anybody, as those that programs and sheets fill in do."""
    return is_you(name) or bool(_PLACEHOLDER.fullmatch(name_key(name)))


def checked_name(name: object) -> str:
    if not isinstance(name, str):
        raise InputError(f"A player's name must be text, not {quoted(name)}.")
    tidy = " ".join((_INVISIBLE.sub("", name).strip() or name).split())
    if not tidy:
        raise InputError("A player's name is empty.")
    if len(tidy) > MAX_NAME:
        raise InputError(f"The name {quoted(tidy)} is longer than the limit of {MAX_NAME} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in tidy):
        raise InputError(f"The name {quoted(tidy)} holds a character that cannot be shown.")
    return unicodedata.normalize("NFC", tidy)


def checked_names(names: Iterable[object]) -> tuple[str, ...]:
    tidy: dict[str, str] = {}
    for name in map(checked_name, names):
        if name_key(name) in tidy:
            raise InputError(f"Two players are called {quoted(name)}; each needs a name of their own.")
        tidy[name_key(name)] = name
    return tuple(tidy.values())


def filled_names(names: tuple[str, ...], players: int) -> tuple[str, ...]:
    """The names, cut or padded to the size of the table."""
    taken = set(map(name_key, names))
    spare = [name for name in DEFAULT_NAMES[len(names) :] + DEFAULT_NAMES[: len(names)] if name_key(name) not in taken]
    return (*names, *spare)[:players]


def anonymised(names: tuple[str, ...], seats: Collection[int]) -> tuple[str, ...]:
    """The names, with a placeholder in each of these seats."""
    given = list(names)
    for seat in seats:
        others = {name_key(name) for at, name in enumerate(given) if at != seat}
        given[seat] = next(name for name in (DEFAULT_NAMES[seat], *DEFAULT_NAMES) if name_key(name) not in others)
    return tuple(given)


def with_name(names: tuple[str, ...], seat: int, name: str) -> tuple[str, ...]:
    """The names, with this one in that seat. Anyone else who had it gets a placeholder."""
    names = anonymised(names, [at for at, each in enumerate(names) if name_key(each) == name_key(name)])
    return (*names[:seat], name, *names[seat + 1 :])


def is_you(name: str) -> bool:
    """Whether a name stands for the reader, whom sentences address as “you”."""
    return name_key(name) in ("you", "me", "i", "myself")


def called(name: str, *, opening: bool = False) -> str:
    """A name as it stands within a sentence, or as it stands when `opening` one."""
    return ("You" if opening else "you") if is_you(name) else name


def whose(name: str) -> str:
    return "your" if is_you(name) else f"{name}’s"


def doing(name: str, verb: str, *, opening: bool = True) -> str:
    """The name with a verb in the present that agrees with it.

    >>> doing("Me", "have"), doing("Bo", "have"), doing("Bo", "pass")
    ('You have', 'Bo has', 'Bo passes')
    """
    third_person = {"have": "has", "pass": "passes", "do": "does"}.get(verb, f"{verb}s")
    return f"{called(name, opening=opening)} {verb if is_you(name) else third_person}"


def split_names(text: str) -> list[str]:
    """The names in a list with commas. A name that holds a comma goes in double quotes."""
    return next(csv.reader([" ".join(text.split()).rstrip(",")], skipinitialspace=True), [])


def join_names(names: Iterable[str]) -> str:
    """The reverse of `split_names`."""
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(names)
    return text.getvalue()
