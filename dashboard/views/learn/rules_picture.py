"""The rules, in cards and chips."""

from dashboard.widgets.safe_text import tag
from dashboard.widgets.table import big_card, hand, piles
from engine import score
from engine.rules import CARDS, CARDS_PLAYED, CARDS_REMOVED, starting_chips

_RUN = (20, 21, 22)
_CHIPS = 4


def _offered(chips: int) -> str:
    return f'<span class="offer">{big_card(_RUN[0], piles(chips))}</span>'


def rules_picture() -> str:
    panels = (
        (
            "A card is turned up",
            f'<span class="backs"></span> → {_offered(0)}',
            f"Cards run from {CARDS[0]} to {CARDS[-1]}, but {CARDS_REMOVED} are put away unseen.",
        ),
        (
            "Pass: pay a chip",
            f"{piles(1)} → {_offered(1)}",
            f"The next player decides. Chips are secret; most games start with {starting_chips(3)} each. With none, you must take.",
        ),
        (
            "Or take it",
            f"{_offered(_CHIPS)} → {hand(_RUN[:1])}{piles(_CHIPS)}",
            "Keep its chips. You turn up the next card, and you decide first.",
        ),
        (
            "Low score wins",
            f"{hand(_RUN)} − {piles(_CHIPS)} = <b>{score(_RUN, _CHIPS)}</b>",
            f"It ends once all {CARDS_PLAYED} are taken. A run counts its lowest card, and each chip takes off one.",
        ),
    )
    drawn = (
        f'<div class="felt">{tag("b", title)}<div aria-hidden="true">{picture}</div>{tag("span", words)}</div>'
        for title, picture, words in panels
    )
    return f'<div class="rules">{"".join(drawn)}</div>'
