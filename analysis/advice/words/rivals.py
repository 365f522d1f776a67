"""Styles and readings in words."""

from collections import Counter
from collections.abc import Sequence

from analysis.advice.words.wording import counted, joined, times
from analysis.players.model import Model
from analysis.players.price_curve import MOST_LAPS, NEVER, PRICED_CARDS, SHORT_STACK, price_curve
from analysis.players.reading import reading_of
from analysis.players.strategy import Guide, Strategy
from analysis.players.styles import (
    RIVALS,
    Read,
    Style,
    Threshold,
)
from engine.names import called, doing, is_you

_TYPICAL_CARD = 25
_FEW_MOVES = 10

# By name, the styles that pages offer: a title, and a description.
OFFERED_STYLES = {
    "mixed": ("Any kind of player", "Anyone, from a newcomer to an expert."),
    "newcomer": ("New to the game", "Most wait until a card nearly pays for itself."),
    "experienced": ("Experienced", "Most take early to keep their chips, and send good cards round."),
    "expert": ("Expert", "The strongest fast player."),
    "beginner": ("Beginner", "Waits until a card nearly pays for itself, and often runs out of chips."),
    "hoarder": ("Chip hoarder", "Hates a short stack, and takes cards early to refill it."),
    "chaser": ("Run chaser", "Grabs any card near their own, hoping that the gap will fill."),
    "careful": ("Careful player", "Judges prices well, but never sends a good card round for more chips."),
    "threshold-8": ("Takes at a loss of 8 or less", "Takes once the card's cost, less its chips, is 8 or under."),
    "random": ("Random", "Tosses a coin."),
}
# By name, the bots of each level of play, weakest first.
LEVELS = {
    "beginner": "Beginner",
    "careful": "Careful",
    "guide": "By the price guide",
    "expert": "Expert",
    "advisor": "The advice itself",
}
# One player of a style, and a table of them, where its title will not do.
_PHRASES = {
    "mixed": ("a player who may be new or strong", "a mix of new and strong players"),
    "newcomer": ("a newcomer", "rivals who are new to the game"),
    "experienced": ("an experienced player", "experienced rivals"),
    "expert": ("an expert", "expert rivals"),
    "expert-newcomer": ("an expert who expects newcomers", "experts who expect newcomers"),
    "expert-experienced": ("an expert who expects strong rivals", "experts who expect strong rivals"),
    "random": ("a player who tosses a coin", "rivals who toss a coin"),
    "perfect": ("a perfect player", "perfect rivals"),
}


def _phrases(style: Style) -> tuple[str, str]:
    if isinstance(style, Read):
        read = "a player read from their moves", "rivals who play on as they have so far"
        return _phrases(style.start) if style.start else read
    if style in RIVALS:
        title = OFFERED_STYLES[str(style)][0].lower()
        return f"a {title}", f"{title} rivals"
    if isinstance(style, Guide):
        return "a player who follows the price guide", "rivals who follow the price guide"
    if isinstance(style, Strategy):
        return "a player who follows your strategy", "rivals who follow your strategy"
    if not isinstance(style, Threshold):
        return _PHRASES[str(style)]
    loss = style.points
    when = f"a card that loses {counted(loss, 'point')} at most" if loss > 0 else f"a card that gains {-loss} or more"
    when = when if loss else "a card once it pays for itself"
    return f"a player who takes {when}", f"rivals who take {when}"


def style_phrase(style: Style) -> str:
    return _phrases(style)[0]


def rivals_phrase(styles: Sequence[Style]) -> str:
    """The rivals in words, with those of one style named together."""
    counts = Counter(map(_phrases, styles))
    if len(counts) == 1:
        return _phrases(styles[0])[1]
    return joined([several if count > 1 else one for (one, several), count in counts.items()])


def habits_sentence(name: str, style: Style, model: Model) -> str:
    """A sentence on a player's habits: their price for a typical card, and how often they send a good one round."""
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
    return f"{called(name, opening=True)} {wants} a {_TYPICAL_CARD} that joins no run, and {sends}; {basis}{doubt}."


def short_sentence(name: str, style: Style, model: Model) -> str:
    price = price_curve(style, model).when_short
    when = "only when forced" if price >= NEVER else f"at about {counted(price, 'chip')}" if price else "at once"
    return f"Down to {SHORT_STACK} chips, {doing(name, 'take', opening=False)} such a {_TYPICAL_CARD} {when}."
