"""The grammar of position text.

OFFER/SEAT/SEAT/SEAT[/SEAT…][/out=CARDS][/start=N][/removed=N][/left=N][/totals=…][/rounds=N].

It reads and writes a layout whose seats are in turn order. The card is “?” where there is none.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from engine import rules
from engine.errors import InputError, quoted
from engine.layout import Layout, Seat
from engine.scoring import runs

_Layout = TypeVar("_Layout", bound=Layout)
MAX_LENGTH = 1000
EXAMPLE = "21:3/20,22:5/7-9,30:12/14:13"
_OPTIONS = ("out", "start", "removed", "left", "totals", "rounds")
_FACE_DOWN = re.compile(r"(?<![^\s,({\[])[xX×]+(?![^\s,)}\]])")
_CHIP_RANGE = re.compile(r"([0-9]+) ?(?:- ?([0-9]+)|\+)")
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
    cards = ",".join([write_cards(seat.cards)] * bool(seat.cards or not seat.face_down) + ["x"] * seat.face_down)
    if seat.between:
        return f"{cards}:{seat.between[0]}-{seat.between[1]}"
    return cards + ("" if seat.chips is None else f":{seat.chips}")


def write_layout(layout: Layout) -> str:
    parts = [f"{layout.card or '?'}:{layout.pot}", *map(write_seat, layout.seats)]
    if layout.rules.removed:
        parts.append(f"out={write_cards(layout.rules.removed)}")
    if layout.rules.start != rules.starting_chips(len(layout.seats)):
        parts.append(f"start={layout.rules.start}")
    if layout.rules.cards_removed != rules.CARDS_REMOVED:
        parts.append(f"removed={layout.rules.cards_removed}")
    if layout.unplaced:
        parts.append(f"left={layout.cards_left}")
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


def read_remembered_seat(text: str) -> Seat:
    """A seat that may also hold face-down cards, as x, and a stack such as 0-3 or 12+."""
    cards, colon, chips = _tidy(text).partition(":")
    face_down = sum(map(len, _FACE_DOWN.findall(cards)))
    known = (_FACE_DOWN.sub("", cards).strip(", ") or "-") if face_down else cards
    if found := _CHIP_RANGE.fullmatch(chips.strip()):
        return Seat(read_cards(known), None, face_down, (int(found[1]), int(found[2] or rules.MAX_CHIPS)))
    return replace(read_seat(known + colon + chips), face_down=face_down)


def with_cards_left(layout: _Layout, left: int) -> _Layout:
    """The table with so many cards to come. Any others that the hands lack lie face down with some rivals."""
    most = replace(layout, unplaced=0).cards_left
    if not 0 <= left <= most:
        raise InputError(f"{left} cards cannot be left to come: the cards on the table leave from 0 to {most}.")
    return replace(layout, unplaced=most - left)


def read_layout(text: str) -> Layout:
    text = _tidy(text).strip("\"'`“”‘’ ").rstrip("/ ")
    if not text:
        raise InputError(f"The position is empty. It should look like {EXAMPLE}.")
    offer, *parts = text.split("/")
    card, _, pot = (part.strip() for part in offer.partition(":"))
    offered = None if card == "?" else _read_number(card, f"a card to offer; a position looks like {EXAMPLE}")
    options = _read_options(part for part in parts if "=" in part)
    seats = tuple(read_remembered_seat(part) for part in parts if "=" not in part)
    played_by = rules.Rules(
        read_chips(options["start"]) if "start" in options else rules.starting_chips(len(seats)),
        _read_number(options.get("removed", str(rules.CARDS_REMOVED)), _HOW_MANY),
        read_cards(options.get("out", "")),
    )
    rounds = _read_number(options.get("rounds", "0"), "a number of rounds")
    standing = rules.Standing(_read_totals(options.get("totals", "")), rounds)
    layout = Layout(seats, played_by, offered, read_chips(pot) if pot else 0, standing)
    return with_cards_left(layout, _read_number(options["left"], "a number of cards")) if "left" in options else layout


def _read_totals(text: str) -> tuple[int, ...]:
    return tuple(_read_number(word.removeprefix("+"), "a total") for word in _tidy(text).replace(",", " ").split())


def check_length(characters: int) -> None:
    if characters > MAX_LENGTH:
        raise InputError(f"The text has {characters} characters; the limit is 1,000 ({MAX_LENGTH}).")


def _tidy(text: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"{quoted(text)} is not text.")
    check_length(len(text))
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
