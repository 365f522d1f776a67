"""Bots' play and a match's rounds. A card is drawn only as it is revealed, so a record holds nothing to come."""

import random
from dataclasses import replace

from analysis.bots import bot
from analysis.cache import settled
from analysis.evaluation.playouts import dealt_out
from analysis.games.setup import MAX_BOTS_SEED, Setup
from analysis.players.model import Model
from analysis.players.styles import MIXED, RANDOM, Advisor, Style
from analysis.question import Question
from analysis.review.grading import GradedMove, judged
from engine import Action
from engine.names import YOU, with_name
from engine.record import Record
from engine.rules import MAX_ROUNDS
from engine.table import Table

_dealer = random.SystemRandom()


def new_game(record: Record, setup: Setup, model: Model) -> tuple[Record, Setup]:
    """The bots get habits of their own, and play until it is the user's turn."""
    setup = replace(setup, seed=_dealer.randrange(MAX_BOTS_SEED))
    return bots_played(record, setup, model), setup


def game_from(
    table: Table, names: tuple[str, ...], styles: tuple[Style, ...], setup: Setup, model: Model
) -> tuple[Record, Setup]:
    """The rivals become bots of their styles. What is unknown is dealt, and unknown stacks stay hidden.

    The user's seat is called “You”, since its moves from here on are theirs, whoever sat there before.
    """
    dealt = dealt_out(table, setup.me, styles, _dealer.getrandbits(62), model)
    setup = replace(setup, bots=styles[setup.me + 1 :] + styles[: setup.me], open_chips=not table.hidden_seats)
    return new_game(Record.picked_up(with_name(names, setup.me, YOU), dealt), setup, model)


def bots_played(record: Record, setup: Setup, model: Model) -> Record:
    """The game once the user has to decide, or it is over."""
    while not (table := record.table).is_over and not table.awaits(setup.me):
        record = record.play(_move(record, setup, model)) if table.card else record.reveal(_dealer.choice(table.unseen))
    return record


def _move(record: Record, setup: Setup, model: Model) -> Action:
    table = record.table
    place = (table.turn - setup.me) % table.players
    style = setup.bots[place - 1]
    if isinstance(style, Advisor):  # which is not told what kind of table the user expects
        return settled(Question.at(table, replace(setup, table=MIXED).readings(record, model)[-1])).best
    # A bot keeps its habits for the whole game, but one that tosses a coin needs fresh tosses.
    return bot(style, None if style == RANDOM else setup.seed * 10 + place, model=model).choose(table.position())


def last_graded(record: Record, setup: Setup, model: Model) -> GradedMove | None:
    """The user's last move, graded on what they could see, if they had a choice."""
    number = max((at for at, move in enumerate(record.moves) if move.table.turn == setup.me), default=None)
    if number is None or not (move := record.moves[number].seen_by(setup.viewer(record))).table.mover.chips:
        return None
    return judged(Question.at(move.table, setup.readings(record, model)[number]), move.action)


def after_users_move(record: Record, action: Action, setup: Setup, model: Model) -> Record:
    """The bots answer at once, unless the tutor stops the game at a mistake."""
    record = record.play(action)
    graded = last_graded(record, setup, model) if setup.tutor else None
    return record if graded and graded.matters else bots_played(record, setup, model)


def next_round(record: Record, setup: Setup, model: Model) -> tuple[Record, Setup]:
    """A match's next round. People are read on from where this one left them."""
    known = () if setup.bots else setup.readings(record, model)[-1].styles
    later = replace(setup, known=known, round=min(setup.round + 1, MAX_ROUNDS + 1))
    return (bots_played(record.next_round(), later, model) if setup.bots else record.next_round()), later
