"""The table as it lies, and a finished game's scoreboard, drawn in HTML. Every name is escaped here."""

from collections.abc import Callable, Iterable, Sequence
from html import escape

from analysis.advice.words.wording import card_list, counted, numeral, signed
from dashboard.widgets.safe_text import tag
from dashboard.widgets.taps import button
from engine import Seat, score
from engine.names import is_you
from engine.rules import CARDS, CARDS_REMOVED, MAX_CHIPS, starting_chips
from engine.scoring import card_cost, runs
from engine.table import OFFERED, REMOVED, Place, Table

_PILE = 5
_TALL_PILE = 10
_MOST_PILES = 4


def big_card(card: int | str | None, on_it: str = "") -> str:
    return f'<span class="big-card{"" if card else " empty"}"><b>{card or "?"}</b>{on_it}</span>'


def _initial(name: str) -> str:
    """A name's mark: the 2 of “Player 2”, the A of “Bot A”, and for other names the first letter."""
    last = name.split()[-1]
    return (last if len(last) == 1 else name[0]).upper()[0]


def badge(seat: int, names: Sequence[str]) -> str:
    """A seat's mark: its initial if no two are alike, and else its number."""
    initials = list(map(_initial, names))
    mark = initials[seat] if len(set(initials)) == len(names) else str(seat + 1)
    return f'<span class="badge seat-{seat}" aria-hidden="true" data-mark="{escape(mark)}"></span>'


def piles(chips: int) -> str:
    height = _PILE if chips <= _PILE * _MOST_PILES else _TALL_PILE
    drawn = (f"<span>{'<i></i>' * min(height, chips - first)}</span>" for first in range(0, chips, height))
    return f'<span class="piles{" tall" * (height > _PILE)}" aria-hidden="true">{"".join(drawn)}</span>'


def hand(cards: Iterable[int], offered: int | None = None, face_down: int = 0) -> str:
    """A hand as runs of cards. An offered card that would join a run is drawn in its place, in outline."""
    held = frozenset(cards)
    joining = {offered} if offered and card_cost(held, offered) <= 0 else set()

    def drawn(card: int) -> str:
        if card in joining:
            return f'<em aria-hidden="true">{card}</em>'
        if card - 1 in held:
            return f'<i style="z-index:{CARDS.stop - card}">{card}</i>'
        return f'<b title="This card counts">{card}</b>'

    shown = "".join(f'<span class="run">{"".join(map(drawn, run))}</span>' for run in runs(held | joining))
    shown += '<span class="run"><i class="face-down" title="A forgotten card">?</i></span>' * face_down
    return f'<span class="hand">{shown or "<small>No cards</small>"}</span>'


def _fit(seat: Seat, card: int | None) -> str:
    """What the offered card would do to a hand that it joins."""
    cost = card_cost(seat.cards, card) if card else 1
    if cost > 0:
        return ""
    words = f"fills the gap, saves {-cost}" if cost < -1 else "joins a run, saves 1" if cost else "joins a run, free"
    return f'<small class="fit">{words}</small>'


def _stack(seat: Seat) -> str:
    if seat.between:
        least, most = seat.between
        return f"{least}+ chips" if most == MAX_CHIPS else f"{least}–{most} chips"
    return "? chips" if seat.chips is None else counted(seat.chips, "chip")


def _seat(table: Table, index: int, names: Sequence[str], you: int | None) -> str:
    seat = table.seats[index]
    moving = '<span class="to-move">to move</span>' if index == table.turn and not table.is_over else ""
    known = seat.chips is not None and not seat.face_down
    points = f"score {numeral(seat.score)}" if known else f"score {score(seat.cards)} − chips"
    points = f"<b>you</b>, {points}" if index == you and not is_you(names[index]) else points
    points += f"<br>{signed(table.standing.total_of(index))} before" * bool(table.standing.totals)
    stack = f"<small>{_stack(seat)}</small>"
    pile = '<span class="piles hidden"></span>' if seat.chips is None else piles(seat.chips)
    return (
        f'{moving}<span class="who"><span>{badge(index, names)}<span class="name">{escape(names[index])}</span></span>'
        f'<small>{points}</small></span><span class="holding">'
        f"{hand(seat.cards, table.card, seat.face_down)}{_fit(seat, table.card)}"
        f'</span><span class="stack">{pile}{stack}</span>'
    )


def _deck(table: Table) -> str:
    out = (
        f"removed: {card_list(table.rules.removed)}"
        if table.rules.removed
        else f"{table.rules.cards_removed} removed, unseen"
    )
    out = out if table.rules.cards_removed else "none removed"
    out += f"<br>{table.unplaced} more with rivals" * bool(table.unplaced)
    backs = f'<span class="backs{"" if table.cards_left else " none"}"></span>'
    return f"{backs}<span><b>{table.cards_left or 'None'} to come</b><small>{out}</small></span>"


def _offer(table: Table) -> str:
    words = f"{counted(table.pot, 'chip')} on it".capitalize() if table.card else "No card on offer"
    return f"{big_card(table.card, piles(table.pot))}<b>{words}</b>"


def whole_table(
    table: Table, names: Sequence[str], *, you: int | None = None, tappable: bool = False, chosen: Place | None = None
) -> str:
    """The table in HTML. If `tappable`, each part is a button that reports “place” and which part it is."""

    def part(place: Place, kind: str, html: str) -> str:
        if tappable:
            return button(f"place {place}", html, kind=f"part {kind}{' chosen' * (place == chosen)}")
        return f'<div class="part {kind}">{html}</div>'

    middle = part(REMOVED, "deck", _deck(table)) + part(OFFERED, "offer", _offer(table))
    seats = (
        part(seat, "seat" + " moving" * (seat == table.turn and not table.is_over), _seat(table, seat, names, you))
        for seat in range(table.players)
    )
    middle = f'<div class="middle">{middle}</div>' if tappable or not table.is_over else ""
    return f'<div class="felt">{middle}{"".join(seats)}{_terms(table)}</div>'


def _terms(table: Table) -> str:
    """The rules and the match in words, if they are not the standard ones."""
    match = (
        f"A match, with {counted(table.standing.rounds, 'round')} after this"
        if table.standing.rounds
        else "The match’s last round"
    )
    terms = (
        [match] * table.is_match
        + [f"{counted(table.rules.cards_removed, 'card')} removed".capitalize()]
        * (table.rules.cards_removed != CARDS_REMOVED)
        + [f"Starting stacks of {table.rules.start}"] * (table.rules.start != starting_chips(table.players))
    )
    return f"<small>{' · '.join(terms)}</small>" if terms else ""


def lone_seat(seat: Seat) -> str:
    """One player's place at the table, for teaching. It shows a stack only if it has one."""
    stack = "" if seat.chips is None else f"{piles(seat.chips)}<small>{counted(seat.chips, 'chip')}</small>"
    return (
        f'<div class="felt"><div class="part seat alone"><span class="holding">{hand(seat.cards)}</span>'
        f'<span class="stack">{stack}</span></div></div>'
    )


def card_grid(cell: Callable[[int], str], after: str = "") -> str:
    return (
        '<div class="tiles"><div class="card-grid" role="group" '
        'aria-label="Cards. Use the arrow keys, or type a number.">'
        f"{''.join(map(cell, CARDS))}{after}</div></div>"
    )


def unseen_grid(table: Table, verb: str) -> str:
    """The cards that could be revealed next, each reporting the verb and its number."""
    unseen = set(table.unseen)
    return card_grid(lambda card: button(f"{verb} {card}", str(card), label=f"Reveal {card}", off=card not in unseen))


def scoreboard(table: Table, names: Sequence[str]) -> str:
    """A finished game's scores, the winner first, with each hand's runs adding up. Every stack has to be known."""
    totals = table.final_totals
    assert totals
    seats = sorted(range(table.players), key=totals.__getitem__)
    rows = (_row(table, names, seat, 1 + sum(total < totals[seat] for total in totals)) for seat in seats)
    return f'<ol class="felt scoreboard" aria-label="The scores, lowest first">{"".join(rows)}</ol>'


def _row(table: Table, names: Sequence[str], seat: int, place: int) -> str:
    player = table.seats[seat]
    counting = " + ".join(str(run[0]) for run in runs(player.cards)) or "0"
    working = f"{counting} − {counted(player.stack, 'chip')}" if player.stack else f"{counting}, and no chips"
    earlier = table.standing.total_of(seat)
    working += f" = {numeral(player.score)}, {signed(earlier)} before" * bool(table.standing.totals)
    return (
        f'<li class="{"first" * (place == 1)}"><span class="who"><span>{place}. {badge(seat, names)}'
        f"{tag('span', names[seat], 'name')}</span></span>{tag('b', numeral(player.score + earlier), 'total')}"
        f"{hand(player.cards)}{tag('small', working)}</li>"
    )
