"""Files of games on the command line: the flags that a sheet needs, and writing over a file."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from analysis.cli.terminal import write_file
from analysis.library.exchange import MAX_EXPORT, lost_by_replacing
from analysis.library.importing import CorrectionError
from analysis.library.words import encoding_sentence
from engine import InputError
from engine.formats.code_pages import system_code_page
from engine.formats.files import is_in_code_page, read_file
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
    """A context in which a refusal that a flag would settle also names that flag."""
    try:
        yield
    except InputError as error:
        raise InputError(" ".join(filter(None, (before, str(error), _FLAGS.get(type(error)), after)))) from error


@contextmanager
def naming_encoding(data: bytes, args: argparse.Namespace) -> Iterator[None]:
    """A context in which the refusal of a file that is not Unicode also says how the file was read."""
    try:
        yield
    except InputError as error:
        if is_in_code_page(data):
            error.args = (f"{error} {encoding_note(args, [])}",)
        raise


def encoding_note(args: argparse.Namespace, names: Sequence[str]) -> str:
    return f"{encoding_sentence(args.encoding or system_code_page(), names)} If that is wrong, use --encoding NAME."


def write_losing_nothing(path: Path, text: str, encoding: str = "utf-8", *, force: bool) -> None:
    """Write a file of games. Unless forced, it replaces another only if it has all that the other holds."""
    if not force and path.is_file() and (lost := lost_by_replacing(read_file(path, MAX_EXPORT), text.encode(encoding))):
        raise InputError(f"{path} holds {lost}, so it was left as it is. Choose another file, or use --force.")
    write_file(path, text, encoding)
