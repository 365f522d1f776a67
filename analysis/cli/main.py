"""Runs a command, and turns refused input into one message and exit status 2."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module

from analysis.cli.parser import parse
from analysis.cli.terminal import note, print_json
from engine import InputError, score
from engine.formats.notation import read_cards, read_chips

REFUSED = 2
_INTERRUPTED = 130
_MODULES = {
    "advise": "advising",
    "review": "reviewing",
    "sweep": "exploring",
    "reproduce": "exploring",
    "train": "training",
}


def _score(args: argparse.Namespace) -> int:
    cards = read_cards(" ".join(args.cards))
    chips = read_chips(args.chips)
    if args.json:
        print_json({"cards": sorted(cards), "chips": chips, "score": score(cards, chips)})
    else:
        print(score(cards, chips))
    return 0


def run(words: Sequence[str] | None, open_dashboard: Callable[[argparse.Namespace], int]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name that a legacy console cannot show is no reason to stop
    try:
        args = parse(words)
        if args.command in (None, "score"):
            return _score(args) if args.command else open_dashboard(args)
        module = import_module(f"analysis.cli.{_MODULES.get(args.command, 'measuring')}")
        return int(getattr(module, args.command)(args) or 0)
    except InputError as error:
        note(f"nothanks: {error}")
        return REFUSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has seen enough. Python would otherwise complain again while flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
