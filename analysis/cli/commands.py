"""A function for each command. Each imports its module when called, as Numba and pandas take a second to load."""

from argparse import Namespace

from analysis.cli.terminal import print_json
from engine import scoring
from engine.position_text import read_cards, read_chips


def score(args: Namespace) -> None:
    cards = read_cards(" ".join(args.cards))
    chips = read_chips(args.chips)
    if args.json:
        print_json({"cards": sorted(cards), "chips": chips, "score": scoring.score(cards, chips)})
    else:
        print(scoring.score(cards, chips))


def advise(args: Namespace) -> int:
    from analysis.cli import advising

    return advising.advise(args)


def sweep(args: Namespace) -> None:
    from analysis.cli import exploring

    exploring.sweep(args)


def reproduce(args: Namespace) -> int:
    from analysis.cli import exploring

    return exploring.reproduce(args)


def review(args: Namespace) -> None:
    from analysis.cli import reviewing

    reviewing.review(args)


def library(args: Namespace) -> None:
    from analysis.cli import library as jobs

    {"add": jobs.add, "list": jobs.list_games, "player": jobs.player, "export": jobs.export}[args.job](args)


def arena(args: Namespace) -> None:
    from analysis.cli import measuring

    measuring.arena(args)


def bench(args: Namespace) -> None:
    from analysis.cli import measuring

    measuring.bench(args)


def measure(args: Namespace) -> None:
    from analysis.cli import measuring

    measuring.measure(args)


def train(args: Namespace) -> None:
    from analysis.cli import training

    training.train(args)
