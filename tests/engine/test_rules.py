import random

import pytest

import engine
from engine import Action, InputError, Position, rules
from engine.game import play, shuffled_deck
from engine.rules import Rules
from engine.scoring import card_cost, win_shares
from engine.table import Table


def table(text):
    return Table.of(Position.parse(text))


@pytest.mark.parametrize(
    ("cards", "chips", "expected"),
    [
        ([5, 6, 7, 14, 16, 17], 4, 31),
        ([20, 22], 0, 42),
        ([20, 21, 22], 0, 20),
        ([35], 0, 35),
        ([3], 11, -8),
        ([10, 9, 11], 0, 9),
    ],
)
def test_score(cards, chips, expected):
    assert engine.score(cards, chips=chips) == expected


@pytest.mark.parametrize(("hand", "cost"), [(set(), 21), ({20}, 0), ({22}, -1), ({20, 22}, -22)])
def test_cost_after_runs(hand, cost):
    assert card_cost(hand, 21) == cost == engine.score(hand | {21}) - engine.score(hand)


def test_tied_players_share_the_win():
    assert win_shares([7, -2, -2, 0]) == [0, 0.5, 0.5, 0]


def test_starting_chips():
    assert [rules.starting_chips(players) for players in range(3, 8)] == [11, 11, 11, 9, 7]


def test_the_taker_collects_and_decides_again():
    after = table("21:3/20,22:5/7-9,30:12/14:13").after(Action.TAKE).reveal(35)
    assert str(after.position()) == "35:0/20-22:8/7-9,30:12/14:13"


def test_paying_the_last_chip_moves_the_turn():
    assert str(table("30:0/-:1/5:16/9:16").after(Action.PASS).position()) == "30:1/5:16/9:16/-:0"


def test_no_pass_without_chips():
    with pytest.raises(InputError, match="must take the 30"):
        table("30:2/-:0/5:15/9:16").after(Action.PASS)


@pytest.mark.parametrize("players", range(3, 8))
@pytest.mark.parametrize("tactical", [False, True])
def test_a_game_ends_with_the_24th_card_and_keeps_its_chips(players, tactical):
    rng, opening = random.Random(players), Table.new(players, Rules.of(players, tactical=tactical))
    *_, end = play(opening, shuffled_deck(rng, opening.rules), [lambda _: rng.choice(list(Action))] * players)
    held = set().union(*(seat.cards for seat in end.seats))
    assert len(held) == 24
    assert not held & opening.rules.removed
    assert sum(seat.chips for seat in end.seats) == players * (10 if tactical else rules.starting_chips(players))
    with pytest.raises(InputError, match="over"):
        end.reveal(end.unseen[0])


@pytest.mark.parametrize("cards", [[2], [36], [7, 7], ["7"], [7.5]])
def test_score_refuses_impossible_hands(cards):
    with pytest.raises(InputError, match=str(cards[0])):
        engine.score(cards)


def test_a_card_goes_round_until_a_take_is_forced():
    endings = table("30:2/-:1/5:15/9:1").going_round()
    assert [(each.turn, each.pot) for each in endings] == [(0, 2), (1, 3), (2, 4), (0, 5)]
    assert (endings[-1].cards_left, endings[-1].win_shares) == (21, None)
