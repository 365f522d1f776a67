"""Files of games on the command line: the flags that a sheet needs, and writing over a file."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from analysis.library.exchange import MAX_EXPORT, games_held
from analysis.library.importing import CorrectionError
from engine import InputError
from engine.formats.files import read_file
from engine.formats.score_sheet import GameChoiceError, SeatOrderError
from engine.formats.sheet_facts import SheetRules
from engine.formats.sheet_slips import RulesError
from engine.names import split_names

_FLAGS = {
    SeatOrderError: "Use --players A,B,C.",
    GameChoiceError: "Use --game N, counting from 1.",
    RulesError: "Use --tactical, --start N or --removed N; --removed 9 says that it is standard.",
    CorrectionError: "Use --replace if it is, or --keep-both.",
}


def players_given(args: argparse.Namespace) -> list[str] | None:
    return None if args.players is None else split_names(args.players)


def rules_given(args: argparse.Namespace) -> SheetRules:
    return SheetRules(args.tactical, args.start, args.removed)


@contextmanager
def naming_flags(before: str = "", after: str = "") -> Iterator[None]:
    """A refusal that a flag would settle names that flag."""
    try:
        yield
    except InputError as error:
        raise InputError(" ".join(filter(None, (before, str(error), _FLAGS.get(type(error)), after)))) from error


def check_loses_no_games(path: Path, games: int, *, force: bool) -> None:
    if not force and path.is_file() and games_held(read_file(path, MAX_EXPORT)) > games:
        raise InputError(
            f"{path} holds more games than the {games:,} to be written, or cannot be counted, so it was left as it is. "
            "Choose another file, or use --force."
        )
