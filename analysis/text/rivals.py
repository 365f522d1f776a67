"""Styles and readings in words."""

from collections.abc import Sequence

from analysis.players.habits import EXPERT, PERFECT_STYLE, RIVALS
from analysis.players.model import Model
from analysis.players.population import EXPERIENCED, MIXED, NEWCOMER
from analysis.players.price_curve import MOST_LAPS, NEVER, price_curve
from analysis.players.reading_text import PREFIX
from analysis.players.styles import reading_of
from analysis.text.wording import counted, joined, times

_TYPICAL_CARD = 25
_FEW_MOVES = 10

# One player of a style, and a table of them.
_PHRASES = {
    MIXED: ("a player of unknown habits", "rivals of unknown habits"),
    NEWCOMER: ("a newcomer", "rivals who are new to the game"),
    EXPERIENCED: ("an experienced player", "experienced rivals"),
    EXPERT: ("an expert", "expert rivals"),
    PERFECT_STYLE: ("a perfect player", "perfect rivals"),
    **{name: (f"a {style.title.lower()}", f"{style.title.lower()} rivals") for name, style in RIVALS.items()},
}


def _phrases(style: str) -> tuple[str, str]:
    start = style.removeprefix(PREFIX)
    if start != style and start[0].isdigit():
        return "a player read from their moves", "rivals who play on as they have so far"
    return _PHRASES.get(start, (f"a {start} player", f"{start} rivals"))


def style_phrase(style: str) -> str:
    return _phrases(style)[0]


def rivals_phrase(styles: Sequence[str]) -> str:
    if len(set(map(_phrases, styles))) == 1:
        return _phrases(styles[0])[1]
    return f"{joined(list(map(style_phrase, styles)))} as rivals"


def habits_sentence(name: str, style: str, model: Model) -> str:
    """Such as “Bo wants about 12 chips for a lone 25, and sends good cards round twice; from 31 moves.”"""
    found = price_curve(style, model)
    price = found.of(_TYPICAL_CARD)
    moves = reading_of(style, model).moves
    wants = f"wants about {counted(price, 'chip')} for" if price < NEVER else "hardly ever chooses to take"
    laps = "as long as they can" if found.laps == MOST_LAPS else times(found.laps)
    sends = f"sends good cards round {laps}" if found.laps else "takes good cards at once"
    basis = f"from {counted(moves, 'move')}" if moves else "no move seen yet"
    doubt = ", so this is mostly a guess" if moves < _FEW_MOVES else ""
    return f"{name} {wants} a lone {_TYPICAL_CARD}, and {sends}; {basis}{doubt}."
