"""Styles and readings in words."""

from collections.abc import Sequence

from analysis.players import strategy
from analysis.players.habits import EXPERT, PERFECT_STYLE, RANDOM, RIVALS
from analysis.players.model import Model
from analysis.players.population import EXPERIENCED, MIXED, NEWCOMER
from analysis.players.price_curve import MOST_LAPS, NEVER, PRICED_CARDS, SHORT_STACK, price_curve
from analysis.players.reading_text import PREFIX
from analysis.players.styles import reading_of
from analysis.text.wording import counted, joined, times
from engine.names import called, doing, is_you

_TYPICAL_CARD = 25
_FEW_MOVES = 10

# One player of a style, and a table of them.
_PHRASES = {
    MIXED: ("a player of unknown habits", "rivals of unknown habits"),
    NEWCOMER: ("a newcomer", "rivals who are new to the game"),
    EXPERIENCED: ("an experienced player", "experienced rivals"),
    EXPERT: ("an expert", "expert rivals"),
    RANDOM: ("a player who tosses a coin", "rivals who toss a coin"),
    PERFECT_STYLE: ("a perfect player", "perfect rivals"),
    **{name: (f"a {style.title.lower()}", f"{style.title.lower()} rivals") for name, style in RIVALS.items()},
}


def _phrases(style: str) -> tuple[str, str]:
    start = style.removeprefix(PREFIX)
    if start != style and start[0].isdigit():
        return "a player read from their moves", "rivals who play on as they have so far"
    if start in _PHRASES:
        return _PHRASES[start]
    if start.startswith(strategy.PREFIX):
        return "a player who follows your strategy", "rivals who follow your strategy"
    loss = int(start.removeprefix("threshold-"))
    when = f"a card that loses {counted(loss, 'point')} at most" if loss > 0 else f"a card that gains {-loss} or more"
    when = when if loss else "a card once it pays for itself"
    return f"a player who takes {when}", f"rivals who take {when}"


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
    s = "" if is_you(name) else "s"
    amount = f"about {counted(price, 'chip')}" if price else "no chips"
    least = round(found.low[PRICED_CARDS.index(_TYPICAL_CARD)])
    # Among quick rivals a patient player is never offered their price, so the moves show only a floor.
    if least and found.high[PRICED_CARDS.index(_TYPICAL_CARD)] == NEVER:
        amount = f"at least {counted(least, 'chip')}"
    wants = f"want{s} {amount} for" if least < NEVER else f"hardly ever choose{s} to take"
    laps = "as long as possible" if found.laps == MOST_LAPS else times(found.laps)
    sends = f"send{s} good cards round {laps}" if found.laps else f"take{s} good cards at once"
    basis = f"from {counted(moves, 'move')}" if moves else "no move seen yet"
    doubt = ", so this is mostly a guess" if moves < _FEW_MOVES else ""
    return f"{called(name, opening=True)} {wants} a lone {_TYPICAL_CARD}, and {sends}; {basis}{doubt}."


def short_sentence(name: str, style: str, model: Model) -> str:
    price = price_curve(style, model).when_short
    when = "only when forced" if price >= NEVER else f"at about {counted(price, 'chip')}" if price else "at once"
    return f"Down to {SHORT_STACK} chips, {doing(name, 'take', opening=False)} a lone {_TYPICAL_CARD} {when}."
