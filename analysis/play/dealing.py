"""Bots' play and a match's rounds. A card is drawn only as it is revealed, so a record holds nothing to come."""

import random
from collections.abc import Collection
from dataclasses import replace

from analysis.advice.cache import settled
from analysis.advice.question import Question
from analysis.evaluation.playouts import dealt_out
from analysis.play.bots import bot
from analysis.play.setup import MAX_BOTS_SEED, Setup
from analysis.players.model import Model
from analysis.players.styles import EXPERIENCED, MIXED, RANDOM, Advisor, Style
from engine import Action
from engine.names import YOU, with_name
from engine.record import Record
from engine.rules import MAX_ROUNDS, Standing
from engine.table import Table

_dealer = random.SystemRandom()
_STAND_IN = EXPERIENCED


def new_game(record: Record, setup: Setup, model: Model) -> tuple[Record, Setup]:
    """A game against bots, which get habits of their own and play until it is the user's turn."""
    setup = replace(setup, seed=_dealer.randrange(MAX_BOTS_SEED))
    return bots_played(record, setup, model), setup


def game_from(
    table: Table, names: tuple[str, ...], styles: tuple[Style, ...], setup: Setup, model: Model
) -> tuple[Record, Setup]:
    """A game against bots from a given table. What is unknown there is dealt, and unknown stacks stay hidden.

    The user's seat is called “You”, since its moves from here on are theirs, whoever sat there before.
    """
    dealt = dealt_out(table, setup.me, styles, _dealer.getrandbits(62), model)
    setup = replace(setup, bots=styles[setup.me + 1 :] + styles[: setup.me], open_chips=not table.hidden_seats)
    return new_game(Record.picked_up(with_name(names, setup.me, YOU), dealt), setup, model)


def bots_played(record: Record, setup: Setup, model: Model, absent: Collection[int] = ()) -> Record:
    """The game once a person has to decide, or it is over. A bot stands in for the people in the `absent` seats."""
    while not (table := record.table).is_over:
        if table.card is None:
            record = record.reveal(_dealer.choice(table.unseen))
        elif style := _STAND_IN if table.turn in absent else setup.bot_at(table.turn):
            record = record.play(_move(style, record, setup, model))
        else:
            break
    return record


def _move(style: Style | Advisor, record: Record, setup: Setup, model: Model) -> Action:
    table = record.table
    place = (table.turn - setup.me) % table.players
    if isinstance(style, Advisor):  # which is not told what kind of table the user expects
        return settled(Question.at(table, replace(setup, table=MIXED).readings(record, model)[-1])).best
    # A bot keeps its habits for the whole game, but one that tosses a coin needs fresh tosses.
    return bot(style, None if style == RANDOM else setup.seed * 10 + place, model=model).choose(table.position())


def next_game(record: Record, setup: Setup, model: Model) -> tuple[Record, Setup]:
    """A match's next round, or else a new game of the same players, which the next seat starts.

    People are read on from where this game left them.
    """
    setup = replace(setup, known=() if setup.bots else setup.readings(record, model)[-1].styles, aided=())
    end = record.table
    if end.standing.rounds:
        record, setup = record.next_round(), replace(setup, round=min(setup.round + 1, MAX_ROUNDS + 1))
    else:
        first = (record.opening.turn + 1) % end.players
        record = Record(record.names, Table.new(end.players, end.rules, Standing((), setup.round - 1), turn=first))
        setup = replace(setup, match="", round=1)
    return (bots_played(record, setup, model) if setup.bots else record), setup
