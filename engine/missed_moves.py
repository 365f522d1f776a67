"""The moves that lay between two of one player's decisions, worked out from the cards and the chips."""

from engine.position import Position
from engine.rules import Action
from engine.scoring import card_cost
from engine.table import Table


def is_later(earlier: Position, later: Position) -> bool:
    """Whether two positions could be one player's decisions in one game, in this order."""
    if earlier.players != later.players:
        return False
    kept = all(old.cards <= new.cards for old, new in zip(earlier.seats, later.seats, strict=True))
    taken = any(earlier.card in seat.cards for seat in later.seats)
    return kept and (taken or (earlier.card == later.card and earlier.pot < later.pot))


def moves_between(earlier: Position, action: Action, later: Position) -> list[tuple[Table, Action]] | None:
    """Each move after `action`, with the table before it; None if no simple line of play leads to `later`.

    Where a player took several cards in a row, their order cannot be known. The dearest is taken to be the one
    that came with chips, and the rest to follow from the cheapest up.
    """
    table = Table.of(earlier).after(action)
    goal = Table.of(later)
    moves: list[tuple[Table, Action]] = []
    while table != goal:
        if table.card is None:
            card = _next_card(table, goal)
            if table.is_over or card not in table.unseen:
                return None
            table = table.reveal(card)
            continue
        move = Action.TAKE if table.card in goal.seats[table.turn].cards else Action.PASS
        if (table.turn == 0 and table.can_pass) or (move is Action.PASS and not table.can_pass):
            return None
        moves.append((table, move))
        table = table.after(move)
    return moves


def _next_card(table: Table, goal: Table) -> int | None:
    for seat in table.in_turn_order(range(table.players)):
        hand = table.seats[seat].cards
        if cards := sorted(goal.seats[seat].cards - hand, key=lambda card: (card_cost(hand, card), card)):
            return cards[0 if seat == table.turn else -1]
    return goal.card
