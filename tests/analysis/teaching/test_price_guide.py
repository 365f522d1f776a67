import pytest

from analysis import advise, bot
from analysis.play.tournament import share_against
from analysis.players.model import default_model
from analysis.players.strategy import LINES, PRICE_CELLS, cell_of, guide_of, price_guide
from analysis.players.styles import EXPERIENCED, NEWCOMER, PRIORS
from analysis.teaching import figures
from analysis.teaching.price_guide import COMMON_RULES, GAMES, GUIDE, best_numbers, guide_line, guide_sentence
from engine.table import Table
from tests.helpers import played_record

OWN = guide_of([3, 20, 26, 12, 0])


def played(strategy, rivals, players=3, games=3000, seed=0):
    return share_against(strategy, rivals, Table.new(players), default_model(), games, seed).mean


def test_the_search_finds_a_guide_that_wins_more_on_other_deals():
    start, found = (guide_of(best_numbers(lambda each, seed: played(each, NEWCOMER, 3, 300, seed), n)) for n in (0, 6))
    assert played(found, NEWCOMER, seed=9) > played(start, NEWCOMER, seed=9) + 0.01


@pytest.mark.parametrize(("rivals", "players"), list(zip(PRIORS.values(), (3, 4, 7), strict=True)), ids=str)
def test_a_shipped_guide_wins_what_it_says(rivals, players):
    said = figures.strengths("rules", rivals, players).shares[GUIDE].mean
    assert played(price_guide(rivals.name, players), rivals, players, GAMES) == pytest.approx(said, abs=0.002)


def test_every_guide_beats_the_common_rules():
    for rivals in PRIORS.values():
        for players in range(3, 8):
            shares = figures.strengths("rules", rivals, players).shares
            assert shares[GUIDE].mean > max(shares[rule.name].mean for rule in COMMON_RULES)


@pytest.mark.parametrize(("rivals", "other", "gain"), [(NEWCOMER, EXPERIENCED, 0.03), (EXPERIENCED, NEWCOMER, -0.015)])
def test_no_guide_is_beaten_by_the_other_at_its_own_table(rivals, other, gain):
    """At a strong table, sensible guides all win about as little."""
    assert (
        played(price_guide(rivals.name, 3), rivals, seed=1) > played(price_guide(other.name, 3), rivals, seed=1) + gain
    )


def test_a_guides_numbers_are_read_back_and_put_into_words():
    assert [line.nearest(OWN) for line in LINES] == [3, 20, 26, 12, 0]
    assert OWN.prices[1][1] == [4, 8, 12, 16, 20, 22]
    assert guide_sentence(OWN) == (
        "Take a card once the chips on it reach two thirds of its number, sooner if you are short of chips. "
        "If it joins one of your runs, take it at once."
    )
    assert guide_sentence(guide_of([0, 0, 0, 0, 2])).startswith("Take a card almost at once. If it")


def test_the_cell_that_is_quoted_is_the_one_that_is_played():
    positions = [move.table.position() for move in played_record(1, (str(OWN),) * 3, ("A", "B", "C")).moves]
    lone = [each for each in positions if each.mover.chips and cell_of(each) < PRICE_CELLS]
    assert len(lone) > 50
    assert all((bot(OWN).choose(each) == "take") == (each.pot >= OWN.cells[cell_of(each)]) for each in lone)


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ("30:25/-:4/-:2/-:2", "so it agrees"),
        ("19:12/3-5,8-10,24-26:9/12-18,33:11/21,28-31,35:1", "but it would join a rival’s run"),
    ],
)
def test_a_position_quotes_the_guide(position, words):
    advice = advise(position)
    price = price_guide("mixed", 3).cells[cell_of(advice.position)]
    assert f" {price} chips" in guide_line(advice)
    assert words in guide_line(advice)
    assert guide_line(advise("30:2/-:0/5:15/9:16")) is None
