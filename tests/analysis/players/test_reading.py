import math
import pickle
import random
import re
from dataclasses import FrozenInstanceError, replace

import numpy as np
import pytest

from analysis import Reading, advise, bot
from analysis.advice.words.rivals import habits_sentence
from analysis.kernels.logistic import KINDS
from analysis.players.model import default_model
from analysis.players.pools import with_visible_passes
from analysis.players.population import Population
from analysis.players.price_curve import price_curve
from analysis.players.styles import EXPERT, MIXED, PLANNER, parse_style
from engine import Action, InputError, Position
from engine.game import play, shuffled_deck
from engine.table import Table
from tests.helpers import MIDDLE

OFFER = Position.parse("25:9/-:8/-:8/-:8")


def decisions(style, games, players=3, rivals="expert"):
    """Seat 0's unforced moves."""
    rng, seats = random.Random(0), [bot(name, 1).choose for name in (style, *[rivals] * (players - 1))]
    for _ in range(games):
        for table in list(play(Table.new(players), shuffled_deck(rng), seats)):
            if table.awaits(0) and table.can_pass:
                yield table.position(), seats[0](table.position())


def read(style, games=1, rivals="expert"):
    reading = Reading()
    for position, action in decisions(style, games, rivals=rivals):
        reading = reading.after(position, action)
    return reading


@pytest.mark.parametrize(
    ("style", "players", "gain"),
    [("threshold-4", 3, 0.05), ("expert", 3, 0.02), ("chaser", 5, 0.01), ("beginner", 7, 0.05)],
)
def test_moves_that_are_read_make_later_ones_less_surprising(style, players, gain):
    reading, bits = Reading(), []
    for position, action in decisions(style, 8, players):
        chances = [each.take_chance(position) for each in (Reading(), reading)]
        bits.append([-math.log2(chance if action == "take" else 1 - chance) for chance in chances])
        reading = reading.after(position, action)
    unseen, seen = np.mean(bits, axis=0)
    assert seen < unseen - gain
    assert seen < 0.5


def test_a_reading_is_a_frozen_value():
    first, again = (Reading().after(OFFER, action) for action in ("pass", Action.PASS))
    assert (first, hash(first), first.moves) == (again, hash(again), 1)
    assert len({first, Reading(), Reading().after(OFFER, "take")}) == 3
    assert pickle.loads(pickle.dumps(first)).take_chance(OFFER) == first.take_chance(OFFER)
    with pytest.raises(FrozenInstanceError):
        first.moves = 2


def test_a_forced_take_says_nothing_and_an_impossible_move_is_refused():
    forced = "30:2/-:0/5:15/9:16"
    assert (Reading().after(forced, "take"), Reading().take_chance(forced)) == (Reading(), 1)
    for position, action in ((forced, "pass"), (OFFER, "fold")):
        with pytest.raises(InputError, match=action):
            Reading().after(position, action)


def test_its_text_is_a_style_that_gives_the_same_figures(nothanks):
    reading = read("threshold-8")
    text = str(reading)
    assert (Reading(text), Reading(text).moves) == (reading, reading.moves)
    assert Reading(text).take_chance(OFFER) == reading.take_chance(OFFER)
    assert Reading(text).after(OFFER, "take").take_chance(OFFER) == pytest.approx(
        reading.after(OFFER, "take").take_chance(OFFER), abs=0.03
    )
    assert advise(MIDDLE, styles=f"expert,{text},beginner") == advise(MIDDLE, styles=["expert", reading, "beginner"])
    assert nothanks("advise", MIDDLE, "--styles", text, "--rollouts", 10)[0] == 0
    assert len(text) < 900


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (lambda text: text[:-9], "cut short"),
        (lambda text: text.lower(), "damaged"),
        (lambda text: text.replace("reading-2-", "reading-3-"), "newer release"),
        (lambda _: "reading-wizard", "wizard"),
    ],
)
def test_a_damaged_reading_is_refused(damage, named):
    with pytest.raises(InputError, match=named):
        advise(MIDDLE, styles=damage(str(Reading().after(OFFER, "pass"))))


def test_a_reading_from_another_model_keeps_what_still_has_meaning():
    model = default_model()
    population = model.population
    mirrored = Population([population.network[0], 2 * population.network[1]], population.means, population.covariances)
    other = replace(model, population=mirrored)
    patient, strong = read("threshold-4", 2), read("expert", 4)
    assert Reading(str(patient), model=other).take_chance(OFFER) == pytest.approx(patient.take_chance(OFFER), abs=0.02)
    moved = Reading(str(strong), model=other).mixture
    assert moved["shares"][0, KINDS - 1] == strong.mixture["shares"][0, KINDS - 1] > 0.5
    assert moved["means"][0, KINDS - 1] == Reading().mixture["means"][0, KINDS - 1]


def test_it_may_start_from_a_named_style():
    chances = [
        Reading(style).take_chance(OFFER) for style in ("beginner", "newcomer", "mixed", "experienced", "expert")
    ]
    assert chances == sorted(chances)
    assert (chances[0] < 0.1, chances[-1] > 0.9, Reading("beginner").moves) == (True, True, 0)


@pytest.mark.parametrize("style", ["newcomer", "mixed", "experienced"])
@pytest.mark.parametrize(
    ("position", "absurd"),
    [
        ("30:1/-:11/-:11/-:10", "take"),
        ("33:0/-:9/-:9/-:9/-:9/-:9/-:9", "take"),
        ("34:1/5,12:9/8,20:12/15,27:10/17:12", "take"),
        ("4:9/-:8/-:8/-:8", "pass"),
    ],
)
def test_the_population_does_not_do_what_nobody_would(style, position, absurd):
    moves = [bot(style, seed).choose(Position.parse(position)) for seed in range(300)]
    assert moves.count(absurd) < 0.05 * len(moves)


def test_rollouts_take_the_card_as_often_as_the_readings_say():
    reading, position = read("threshold-12"), Position.parse("22:8/-:9/-:8/-:8")
    first = advise(position, styles=["expert", reading, reading], rollouts=4000).branches[0]
    chance = reading.take_chance(Table.of(position).after(Action.PASS).position())
    assert (first.seat, first.chance) == (1, pytest.approx(chance, abs=0.05))
    assert 0.1 < chance < 0.9


def test_the_passes_on_the_card_count_once():
    position, model = Position.parse("25:4/-:10/-:10/-:9"), default_model()
    last = Reading().after("25:0/-:11/-:11/-:11", "pass").after("25:3/-:10/-:10/-:10", "pass")
    next_player = Reading().after("25:2/-:11/-:10/-:10", "pass")
    read_already = (PLANNER, next_player.style, last.style)
    assert with_visible_passes(position, (PLANNER, MIXED, MIXED), model) == read_already
    assert with_visible_passes(position, read_already, model) == read_already
    assert advise(position).edge == advise(position, styles=read_already).edge


def test_a_reading_is_put_in_words():
    reading, model = read("threshold-13", 4, rivals="threshold-2"), default_model()
    assert price_curve(reading.style, model).of(25) == pytest.approx(12, abs=2)
    assert habits_sentence("Bo", reading.style, model).endswith(
        f"takes good cards at once; from {reading.moves} moves."
    )
    assert "sends good cards round" in habits_sentence("Bo", read("expert", 4).style, model)
    assert re.search("at least 1[2-7] chips", habits_sentence("Bo", read("threshold-11", 4).style, model))
    assert habits_sentence("Me", EXPERT, model).startswith("You want ")
    assert "mostly a guess" in habits_sentence("Bo", MIXED, model)


@pytest.mark.parametrize(("style", "price"), [("threshold-8", 17), ("beginner", 17), ("threshold-16", 9)])
def test_a_reading_that_starts_from_a_rule_has_its_price(style, price):
    assert price_curve(parse_style(style), default_model()).of(25) == pytest.approx(price, abs=3)
