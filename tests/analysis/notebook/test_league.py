"""Leagues, hidden stacks, and the guide as a style."""

from collections import Counter

import pandas as pd
import pytest

import analysis
import engine
from analysis.advice.words.rivals import LEVELS
from analysis.players.strategy import price_guide
from engine.position_text import read_cards, write_cards


def share(fraction):
    return lambda position: "take" if position.pot >= position.cost() * fraction else "pass"


@pytest.mark.parametrize(("entrants", "players"), [(2, 3), (5, 3), (7, 4)])
def test_every_entrant_starts_and_sits_equally_often(entrants, players):
    starts = Counter()

    def counting(name):
        def choose(position):
            starts[name] += not position.cards_taken
            return "take"

        return choose

    table = analysis.league({name: counting(name) for name in range(entrants)}, players=players, games=30)
    assert (len(starts), len(set(starts.values()))) == (entrants, 1)
    assert set(table.games) == {starts.total() * min(players, entrants) // entrants}
    assert table.win.tolist() == pytest.approx([1 / players] * entrants)


def test_the_levels_of_bot_are_in_order_of_strength():
    quick = [name for name in LEVELS if name != "advisor"]
    table = analysis.league(quick, games=6000)
    assert table.bot.tolist() == quick[::-1]
    assert (-table.win.diff() > 2 * (table.win_error + table.win_error.shift()))[1:].all()


def test_the_errors_are_the_spread_between_seeds():
    entrants = ["beginner", "careful", "chaser", "hoarder", "threshold-8"]
    tables = pd.concat(analysis.league(entrants, games=450, seed=seed) for seed in range(12)).groupby("bot")
    assert 0.7 < (tables.win.std() / tables.win_error.mean()).mean() < 1.3


@pytest.mark.parametrize(
    ("entrants", "message"),
    [
        ({"alone": "expert"}, "entrants"),
        (["mixed", "mixed"], "one name"),
        ({"a": "mixed", "b": lambda _: 1}, "“b” failed"),
    ],
)
def test_a_bad_league_is_refused(entrants, message):
    with pytest.raises(engine.InputError, match=message):
        analysis.league(entrants, games=6)


def test_functions_never_share_a_name_and_rows_have_their_hands():
    def mixed(_position):
        return "take"

    third = share(1 / 3)
    seats = analysis.simulate([third, share(1), third, mixed, "mixed"], games=3)
    assert seats.bot[:5].tolist() == ["<lambda>", "<lambda> 2", "<lambda>", "mixed 2", "mixed"]
    seats = analysis.simulate(["expert", "random", "threshold-0"], games=200)
    hands = list(map(read_cards, seats.hand))
    assert list(map(write_cards, hands)) == seats.hand.tolist()
    assert [engine.score(hand, chips) for hand, chips in zip(hands, seats.chips, strict=True)] == seats.score.tolist()


def test_with_hidden_stacks_no_bot_is_shown_a_rivals_chips():
    seen = []
    bots = [lambda position: seen.append(str(position)) or "pass", "guide", "guide"]
    moves = analysis.simulate(bots, games=20, rows="decisions", hidden_stacks=True)
    positions = list(map(engine.Position.parse, moves.position))
    assert all(position.hidden_seats == (1, 2) for position in positions)
    assert seen == moves.position[(moves.seat == 0) & (moves.chips > 0)].tolist()
    guide = analysis.bot("guide")
    for position, seat, action in zip(positions, moves.seat, moves.action, strict=True):
        first, second = position.hidden_chips // 2, -(-position.hidden_chips // 2)
        offer, own, *others = str(position).split("/")
        even = engine.Position.parse(f"{offer}/{own}/{others[0]}:{first}/{others[1]}:{second}")
        assert not seat or guide.choose(even) == action


def test_the_guide_is_the_one_for_its_size_of_table():
    for players in (3, 6):
        rivals = ["mixed"] * (players - 1)
        named, spelt = (
            analysis.simulate([g, *rivals], games=20) for g in ("guide", str(price_guide("mixed", players)))
        )
        assert (named.bot[0], named.score.tolist()) == ("guide", spelt.score.tolist())
    advice = analysis.advise("25:0/-:11/-:11/-:11/-:11", styles="guide", rollouts=10)
    assert (advice.to_dict()["styles"], advice.styles[0].cells) == (["guide"] * 4, price_guide("mixed", 4).cells)
