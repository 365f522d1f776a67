"""What a player gave up on each card, beside the expert. Ratings and leaks are sums of these marks.

Wherever a move is not the expert's, both moves are played on with the same deals. Over a game those differences add
up to the whole gap between the two players, whatever the cards (Kakade and Langford, 2002). They are in points of
final lead over the best rival, which unlike a chance of winning still move in a game that is nearly lost.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple
from zlib import crc32

import numpy as np

from analysis.evaluation.workers import give_way
from analysis.kernels.policy import takes
from analysis.kernels.workspace import new_workspace
from analysis.players.hidden_chips import guessed_table
from analysis.players.model import Model
from analysis.players.pools import expert_logit
from analysis.players.styles import PLANNER, Style
from analysis.players.table_reading import TableReading
from analysis.question import Question
from analysis.review.mistakes import Kind, kind_at
from engine import Action, Position
from engine.record import Record
from engine.table import Table

DEALS = 256  # for each move that is not the expert's
HIGHEST_PRICE = 35
# Among simulated players, a point lost by passing goes with about half as many lost games as one lost by taking.
WORTH = {Action.TAKE: 1.0, Action.PASS: 0.5}

Played = tuple[Question, Action]


class Mark(NamedTuple):
    """One decision: when to take one card, however many laps that took. Without a `kind`, it was the expert's."""

    loss: float = 0.0  # in points, by their WORTH; below 0 where the player did better against these rivals
    kind: Kind | None = None
    cost: int = 0  # of the card, to the player
    pot: int = 0  # at their last move that was not the expert's
    price: int = 0  # the pot from which the expert takes
    position: str = ""  # at their costliest move
    weight: float = 1.0  # how many decisions of a game it counts for


def _loss(question: Question, played: Action) -> float:
    give_way()
    first = crc32(str(question.position).encode())  # deals of its own, so that the marks' errors are independent
    outcomes = question.play([0, None], range(first, first + DEALS))
    taken, passed = (np.mean(each.scores[:, 1:].min(axis=1) - each.scores[:, 0]) for each in outcomes)
    return float(passed - taken if played is Action.TAKE else taken - passed)


def _price(position: Position, played: Action, model: Model) -> int:
    """The nearest pot at which the expert turns from passing to taking, with the seats paying in turn."""
    table = guessed_table(position, model.stacks)
    chips = table["chips"][0]
    networks = model.networks_for(position.cards_removed)
    space = new_workspace()
    step = 1 if played is Action.TAKE else -1
    pot = position.pot
    while 0 <= pot + step <= HIGHEST_PRICE:
        payer = (pot - position.pot - (step < 0)) % position.players
        chips[payer] = max(chips[payer] - step, 0)
        table["pot"] = pot + step
        if takes(table[0], PLANNER.habit[0], 0, networks, space) == (step > 0):
            return max(pot, pot + step)
        pot += step
    return pot


def is_choice_of(seat: int, table: Table) -> bool:
    """Whether that seat is to move, and is known to have a choice, with all its cards known."""
    return table.turn == seat and bool(table.mover.chips) and table.knows_movers_cards


def experts_move(position: Position, model: Model) -> Action:
    return Action.TAKE if expert_logit(position, model) > 0 else Action.PASS


def mark_at(position: Position, played: Action, loss: float, model: Model) -> Mark:
    """The mark for one move that is not the expert's, and whose loss is known."""
    price = _price(position, played, model)
    return Mark(
        round(WORTH[played] * loss, 2), kind_at(position, played), position.cost(), position.pot, price, str(position)
    )


def _mark_of(moves: Sequence[Played]) -> Mark:
    """The mark for one player's unforced moves on one card."""
    own = [(question, move) for question, move in moves if move is not experts_move(question.position, question.model)]
    if not own:
        return Mark()
    losses = [_loss(question, move) for question, move in own]
    worst, played = own[int(np.argmax(losses))]
    first, last = (next(q.position for q, move in order if move is played) for order in (own, own[::-1]))
    loss = sum(WORTH[move] * each for (_, move), each in zip(own, losses, strict=True)) / WORTH[played]
    return mark_at(first, played, loss, worst.model)._replace(pot=last.pot, position=str(worst.position))


def _marks(moves: Iterable[Played]) -> Iterator[Mark]:
    for _, on_one_card in groupby(moves, key=lambda move: (move[0].position.card, move[0].position.unseen)):
        yield _mark_of(list(on_one_card))


def marks_in(record: Record, seat: int, readings: Sequence[TableReading]) -> list[Mark]:
    """One seat's marks in a game, against the rivals as they had been read before each move."""
    moves = zip(record.moves, readings, strict=False)
    own = ((move, read) for move, read in moves if is_choice_of(seat, move.table))
    return list(_marks(((Question.at(move.table, read), move.action) for move, read in own)))


def marks_against(rivals: Style, moves: Iterable[tuple[Position, Action]], model: Model) -> Iterator[Mark]:
    """The marks for any player's moves, in the order of play, at a table of such rivals. Forced takes are skipped."""
    return _marks(((Question.against(p, rivals, model=model), move) for p, move in moves if p.mover.chips))
