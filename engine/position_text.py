"""The grammar of position text.

OFFER/SEAT/SEAT/SEAT[/SEAT…][/out=CARDS][/start=N][/removed=N][/totals=…][/rounds=N].

It reads and writes a layout whose seats are in turn order. The card is “?” where there is none.
"""

import re
from collections.abc import Iterable

from engine import rules
from engine.errors import InputError, quoted
from engine.layout import Layout, Seat
from engine.scoring import runs

MAX_LENGTH = 1000
EXAMPLE = "21:3/20,22:5/7-9,30:12/14:13"
_OPTIONS = ("out", "start", "removed", "totals", "rounds")
_HOW_MANY = "a number of removed cards; to say which they are, use out="

# What phones, word processors and East Asian keyboards put in place of plain characters.
_PLAIN = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys(";；、", ",")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060", "")
)


def write_cards(cards: Iterable[int]) -> str:
    """Cards ascending, runs as ranges, `-` for none."""
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs(cards)) or "-"


def write_seat(seat: Seat) -> str:
    return write_cards(seat.cards) + ("" if seat.chips is None else f":{seat.chips}")


def write_layout(layout: Layout) -> str:
    parts = [f"{layout.card or '?'}:{layout.pot}", *map(write_seat, layout.seats)]
    if layout.rules.removed:
        parts.append(f"out={write_cards(layout.rules.removed)}")
    if layout.rules.start != rules.starting_chips(len(layout.seats)):
        parts.append(f"start={layout.rules.start}")
    if layout.rules.cards_removed != rules.CARDS_REMOVED:
        parts.append(f"removed={layout.rules.cards_removed}")
    if layout.standing.totals:
        parts.append(f"totals={','.join(map(str, layout.standing.totals))}")
    if layout.standing.rounds:
        parts.append(f"rounds={layout.standing.rounds}")
    return "/".join(parts)


def read_cards(text: str) -> frozenset[int]:
    """Cards and ranges in any order, apart by commas or spaces, and in brackets or not."""
    text = re.sub(r" ?- ?", "-", re.sub(r"[][(){} ]+", " ", _tidy(text)).strip())
    if text == "-":
        return frozenset()
    return rules.checked_cards(card for word in text.replace(",", " ").split() for card in _read_run(word))


def read_chips(text: str) -> int:
    return rules.checked_chips(_read_number(text, "a number of chips"))


def read_seat(text: str) -> Seat:
    if not text.strip():
        raise InputError("There is an empty seat between two slashes; write - for an empty hand.")
    cards, _, chips = text.partition(":")
    return Seat(read_cards(cards), None if chips.strip() in ("", "?") else read_chips(chips))


def read_layout(text: str) -> Layout:
    text = _tidy(text).strip("\"'`“”‘’ ").rstrip("/ ")
    if not text:
        raise InputError(f"The position is empty. It should look like {EXAMPLE}.")
    offer, *parts = text.split("/")
    card, _, pot = (part.strip() for part in offer.partition(":"))
    offered = None if card == "?" else _read_number(card, f"a card to offer; a position looks like {EXAMPLE}")
    options = _read_options(part for part in parts if "=" in part)
    seats = tuple(read_seat(part) for part in parts if "=" not in part)
    played_by = rules.Rules(
        read_chips(options["start"]) if "start" in options else rules.starting_chips(len(seats)),
        _read_number(options.get("removed", str(rules.CARDS_REMOVED)), _HOW_MANY),
        read_cards(options.get("out", "")),
    )
    rounds = _read_number(options.get("rounds", "0"), "a number of rounds")
    standing = rules.Standing(_read_totals(options.get("totals", "")), rounds)
    return Layout(seats, played_by, offered, read_chips(pot) if pot else 0, standing)


def _read_totals(text: str) -> tuple[int, ...]:
    return tuple(_read_number(word.removeprefix("+"), "a total") for word in _tidy(text).replace(",", " ").split())


def _tidy(text: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"{quoted(text)} is not text.")
    if len(text) > MAX_LENGTH:
        raise InputError(f"The text has {len(text)} characters; the limit is 1,000 ({MAX_LENGTH}).")
    return " ".join(text.translate(_PLAIN).split())


def _read_number(text: str, meaning: str) -> int:
    if not re.fullmatch(r"-?[0-9]+", text.strip()):
        raise InputError(f"{quoted(text.strip())} is not {meaning}.")
    return int(text)


def _read_run(word: str) -> range:
    match = re.fullmatch(r"([0-9]+)(?:-([0-9]+))?", word)
    if not match:
        raise InputError(f"{quoted(word)} is not a card or a run; write them like 7-9,30.")
    first = rules.checked_card(int(match[1]))
    last = rules.checked_card(int(match[2] or match[1]))
    if first > last:
        raise InputError(f"The run {first}-{last} goes downwards; did you mean {last}-{first}?")
    return range(first, last + 1)


def _read_options(parts: Iterable[str]) -> dict[str, str]:
    options: dict[str, str] = {}
    for part in parts:
        typed, _, value = part.partition("=")
        name = typed.strip().lower()
        if name not in _OPTIONS:
            raise InputError(f"{quoted(typed.strip())} is not an option; there are {'=, '.join(_OPTIONS)}=.")
        if name in options:
            raise InputError(f"{name}= is given twice.")
        options[name] = value
    return options
