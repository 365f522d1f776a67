"""The table drawn as cards, in HTML. Every name is escaped here."""

from collections.abc import Callable, Iterable, Sequence
from html import escape

from analysis.text.wording import counted
from engine import Seat, score
from engine.rules import CARDS
from engine.scoring import card_cost, runs
from engine.table import Table


def numeral(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return "+" * (number > 0) + numeral(number)


def big_card(card: int | str | None) -> str:
    return f'<span class="big-card{"" if card else " empty"}">{card or "?"}</span>'


def badge(seat: int) -> str:
    return f'<span class="badge seat-{seat}" aria-hidden="true">{seat + 1}</span>'


def hand(cards: Iterable[int]) -> str:
    """Runs joined, with the card that scores marked."""
    drawn = (
        f'<span class="run"><b title="This card scores">{run[0]}</b>'
        f"{''.join(f'<i>{card}</i>' for card in run[1:])}</span>"
        for run in runs(cards)
    )
    return f'<div class="hand">{"".join(drawn) or "<small>No cards</small>"}</div>'


def score_text(seat: Seat) -> str:
    return f"cards {score(seat.cards)}" if seat.chips is None else f"score {numeral(seat.score)}"


def cost_text(seat: Seat, card: int | None) -> str:
    if card is None:
        return ""
    cost = card_cost(seat.cards, card)
    return f"the {card} " + (f"costs {cost}" if cost > 0 else f"saves {-cost}" if cost else "is free")


def seat_row(table: Table, index: int, name: str, *, chips: str | None = None, mark: str | None = None) -> str:
    """`chips` and `mark` are HTML, in place of the plain stack and the plain “to move”."""
    seat = table.seats[index]
    moving = index == table.turn and not table.is_over
    chips = chips or f'<span class="stack">{"? chips" if seat.chips is None else counted(seat.chips, "chip")}</span>'
    mark = mark or ('<span class="to-move">to move</span>' if moving else "")
    facts = " · ".join(filter(None, [score_text(seat), cost_text(seat, table.card)]))
    return (
        f'<div class="seat{" moving" if moving else ""}"><div class="who">{badge(index)}'
        f'<span class="name">{escape(name)}</span>{mark}</div>{chips}'
        f'<div class="holding">{hand(seat.cards)}<small>{facts}</small></div></div>'
    )


def offer_row(table: Table, chips: str | None = None) -> str:
    out = f" · removed: {', '.join(map(str, sorted(table.removed)))}" if table.removed else ""
    words = "Chips on it" if chips else f"{counted(table.pot, 'chip')} on it" if table.card else "No card on offer"
    return (
        f'<div class="offer">{big_card(table.card)}<div><b>{words}</b>'
        f"<small>{counted(table.cards_left, 'card')} to come{out}</small></div>{chips or ''}</div>"
    )


def seat_rows(table: Table, names: Sequence[str]) -> str:
    return "".join(seat_row(table, index, name) for index, name in enumerate(names))


def whole_table(table: Table, names: Sequence[str]) -> str:
    return f'<div class="table">{"" if table.is_over else offer_row(table)}{seat_rows(table, names)}</div>'


def card_grid(cell: Callable[[int], str]) -> str:
    return (
        '<div class="tiles"><div class="card-grid" role="group" aria-label="Cards">'
        f"{''.join(map(cell, CARDS))}</div></div>"
    )
