"""Plain reference versions, and random games to compare on."""

import random
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from analysis import Reading, bot
from analysis.library import importing
from engine import Action, Position
from engine.game import shuffled_deck
from engine.record import Record, Round
from engine.rules import Rules
from engine.scoring import card_cost, win_shares
from engine.table import Table

DATA = Path(__file__).with_name("data")
ROOT = Path(__file__).parent.parent
AWKWARD_NAMES = ("**x**", "<b>x</b>", "![](x)", "%{y}", "=1+1", "007", "Zoë")
QUICK = "styles=threshold-8"  # in the link of a test that is not about the rivals
MIDDLE = "21:3/20,22:5/7-9,30:12/14:13"
# One and two cards still to reveal.
NEARLY_OVER = "19:1/3-5,8-10,24-26:9/12-17:11/21-22,28-31,35:12"
ENDGAME = "27:2/3-5,8-10,24-25:6/12-17:14/21-22,28-31,35:11"


def random_record(seed, players=3, cards=24, names=None, tactical=False, passing=0.75):
    rng = random.Random(seed)
    opening = Table.new(players, Rules.of(players, tactical=tactical), turn=seed % players)
    table, rounds = opening, []
    for card in shuffled_deck(rng, opening.rules)[:cards]:
        table = table.reveal(card)
        while table.can_pass and rng.random() < passing:
            table = table.after(Action.PASS)
        rounds.append(Round(card, table.pot, table.turn))
        table = table.after(Action.TAKE)
    return Record(tuple(names or "ABCDEFG")[:players], opening, tuple(rounds))


def with_last_card_changed(record):
    return replace(record, entries=(*record.entries[:-1], replace(record.entries[-1], card=record.table.unseen[0])))


def played_record(seed, styles, names):
    """A whole game between bots of these styles."""
    players, record = [bot(style, seed) for style in styles], Record(names, Table.new(len(names)))
    for card in shuffled_deck(random.Random(seed)):
        table = (record := record.reveal(card)).table
        while players[table.turn].choose(table.position()) is Action.PASS:
            table = table.after(Action.PASS)
        record = record.finish_card(table.turn, table.pot)
    return record


def add_games(store, games, **options):
    """Whether each was new."""
    imported = importing.add(store, [importing.Contents(list(games))], **options)
    return [each.outcome == "added" for each in imported.games]


def random_endgame(seed, players, left, **options):
    """A position with that many cards still to reveal, in which the mover has a choice."""
    for attempt in range(seed, seed + 100):
        table = random_record(attempt, players, 23 - left, **options).table
        if table.mover.chips:
            return table.reveal(random.Random(seed).choice(table.unseen)).position()


def plain_values(position: Position, objective, styles):
    """The mover's (win, score) after each action, by recursion over the readable rules."""

    def mean(values):
        return tuple(
            tuple(sum(v[seat][part] for v in values) / len(values) for part in (0, 1))
            for seat in range(position.players)
        )

    @cache
    def value(table):
        if table.is_over:
            scores = [seat.score for seat in table.seats]
            return tuple(zip(win_shares(table.final_totals), scores, strict=True))
        if table.card is None:
            return mean([value(table.reveal(card)) for card in table.unseen])
        style = Reading() if styles[table.turn] == "mixed" else styles[table.turn]
        if not table.can_pass:
            return value(table.after(Action.TAKE))
        if isinstance(style, Reading):
            chance = style.take_chance(table.position())
            taken, passed = (np.array(value(table.after(action))) for action in Action)
            return tuple(map(tuple, chance * taken + (1 - chance) * passed))
        if style.startswith("threshold"):
            takes = card_cost(table.mover.cards, table.card) - table.pot <= int(style.split("-")[1])
            return value(table.after(Action.TAKE if takes else Action.PASS))
        taken, passed = (value(table.after(action)) for action in Action)
        if style == "random":
            return mean([taken, passed])
        (win, score), (other_win, other_score) = taken[table.turn], passed[table.turn]
        if objective == "win" and abs(win - other_win) > 1e-9:
            return taken if win > other_win else passed
        return taken if score <= other_score + 1e-9 else passed

    return {action: value(Table.of(position).after(action))[0] for action in position.actions}
