import sys
from concurrent.futures import ThreadPoolExecutor

from analysis.advice import cache
from analysis.advice.question import MAX_ROLLOUTS, Question
from dashboard.state.rooms import Rooms
from tests.benchmarks.classroom import hold_class, peak_megabytes
from tests.benchmarks.voting import hold_vote
from tests.driving import hosting
from tests.helpers import MIDDLE


def test_a_class_shares_one_server(tmp_path):
    with hosting(tmp_path) as (address, server):
        hold_class(address, size=2)  # which checks what each session is shown
        assert len(hold_vote(address, Rooms(tmp_path / "rooms.sqlite"), phones=6, seconds=1)[0]) == 6
        assert sys.platform != "linux" or 100 < peak_megabytes(server) < 1000


def test_a_deep_run_lets_others_through():
    deep = cache.follow(Question.of(MIDDLE, rollouts=MAX_ROLLOUTS))
    next(deep)
    with ThreadPoolExecutor(1) as visitor:
        quick = visitor.submit(cache.settled, Question.of("35:0/-:11/-:11/-:11", seed=123))
        advice = next(each for each in deep if quick.done())
    assert advice.rollouts < MAX_ROLLOUTS / 10
