"""nothanks score."""

import argparse

from analysis.cli.terminal import print_result
from engine import scoring
from engine.position_text import read_cards, read_chips


def score(args: argparse.Namespace) -> None:
    cards, chips = read_cards(" ".join(args.cards)), read_chips(args.chips)
    points = scoring.score(cards, chips)
    print_result(args, {"cards": sorted(cards), "chips": chips, "score": points}, str(points))
