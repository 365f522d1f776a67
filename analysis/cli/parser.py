"""The command line's grammar. It imports no kernels, so that help and refusals come at once."""

import argparse
import re
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import Any, NoReturn

from engine import InputError
from engine.errors import quoted
from engine.formats.code_pages import checked_encoding
from engine.position_text import EXAMPLE
from engine.rules import CARDS_REMOVED

# Each figure is a function of that name, in this module of analysis.dev.measures.
MEASURES = {
    **dict.fromkeys(("rivals", "chips", "gaps", "rules"), "teaching"),
    **dict.fromkeys(("honesty", "endgames", "variance"), "honesty"),
    **dict.fromkeys(("reading", "stacks", "calibration"), "outsiders"),
    **dict.fromkeys(("house", "standings"), "house"),
    **dict.fromkeys(("gauntlet", "exploitability"), "gauntlet"),
    "rating": "rating",
    "leaks": "leaks",
    "forgotten": "forgotten",
}
_FORCE_HELP = "replace a file even if something in it would be lost"
_LIBRARY_HELP = "the file of stored games (default: NOTHANKS_LIBRARY, or one in your data folder)"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See “{self.prog} --help”.")


def _add_sampling(command: argparse.ArgumentParser) -> None:
    command.add_argument("--rollouts", type=int, metavar="N", help="deals per action (default: until sure)")
    command.add_argument("--seed", type=int, default=0, metavar="N")


def _add_advice_options(command: argparse.ArgumentParser, position_help: str) -> None:
    command.add_argument("position", help=position_help)
    command.add_argument("--objective", default="win", metavar="win|score")
    command.add_argument("--method", default="auto", metavar="auto|rollouts|exact")
    command.add_argument("--styles", metavar="A[,B,C…]", help="one for all seats, or one each from the mover")
    _add_sampling(command)


def _encoding(name: str) -> str:
    try:
        return checked_encoding(name)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error).removesuffix(".")) from error


def _add_sheet_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("--players", metavar="A,B,C", help="seat order, where a sheet does not fix it")
    command.add_argument("--tactical", action="store_true", default=None, help="a sheet is of the tactical variant")
    command.add_argument("--start", type=int, metavar="N", help="a sheet's starting chips")
    command.add_argument("--removed", type=int, metavar="N", help="how many cards a sheet's game had removed")
    command.add_argument(
        "--encoding", type=_encoding, metavar="NAME", help="of text that is not Unicode, such as cp1250"
    )


def _add_lineup(command: argparse.ArgumentParser, *, games: int) -> None:
    command.add_argument("bots", nargs="+", metavar="BOT", help="one a seat: any style, or advisor")
    command.add_argument("--games", type=int, default=games, metavar="N")
    command.add_argument("--seed", type=int, default=0, metavar="N")
    command.add_argument("--tactical", action="store_true", help="play the tactical variant")
    command.add_argument("--removed", type=int, default=CARDS_REMOVED, metavar="N", help="a house rule: 0 to 15 cards")
    command.add_argument("--start", type=int, metavar="N", help="a house rule: the starting chips")
    command.add_argument("--hidden-stacks", action="store_true", help="show no bot its rivals' chips")


def _add_library_jobs(library: argparse.ArgumentParser) -> None:
    jobs = library.add_subparsers(dest="job", required=True, metavar="JOB")

    def job(name: str, summary: str) -> argparse.ArgumentParser:
        added = jobs.add_parser(name, help=summary, description=summary)
        added.set_defaults(command=f"library:{'list_games' if name == 'list' else name}")
        # Without a default, it leaves alone the same flag given before the command.
        added.add_argument("--library", type=Path, metavar="FILE", default=argparse.SUPPRESS, help=_LIBRARY_HELP)
        added.add_argument("--json", action="store_true", help="print JSON")
        return added

    add = job("add", "add every game of some saved games, score sheets, workbooks or exports")
    add.add_argument("files", type=Path, nargs="+", metavar="FILE")
    _add_sheet_options(add)
    doubt = add.add_mutually_exclusive_group()
    doubt.add_argument(
        "--replace", action="store_true", default=None, help="it corrects a stored game's rows, date or names"
    )
    doubt.add_argument("--keep-both", action="store_false", dest="replace", default=None, help="it is another game")
    whose = add.add_mutually_exclusive_group()
    whose.add_argument("--mine", action="store_true", default=None, help="an export is your own")
    whose.add_argument("--not-mine", action="store_false", dest="mine", default=None, help="it is someone else's")
    job("undo", "take back the last add")
    job("list", "list the games").add_argument("--deleted", action="store_true", help="list the deleted ones")
    for name, summary in (("delete", "delete games"), ("restore", "bring deleted games back")):
        job(name, summary).add_argument("ids", nargs="+", metavar="ID")
    job("erase", "erase the deleted games for good, with the names and readings that came from them")
    job("rename", "rename a person, or merge two spellings").add_argument(
        "names", nargs=2, metavar="NAME", help="the old one, then the new"
    )
    job("forget", "erase a person's name and readings for good, and keep the games").add_argument("name")
    job("me", "show or say who you are").add_argument("name", nargs="?")
    job("player", "one person's record and habits").add_argument("name")
    export = job("export", "write the whole library to one file")
    export.add_argument("file", type=Path)
    export.add_argument("--force", action="store_true", help=_FORCE_HELP)


def _count(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and 0 < int(text[:10]) < 10**9):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number from 1 to 999,999,999")
    return int(text)


def _add_servers(subparsers: Any) -> None:
    """Add the commands that start a server.

    An option without a default leaves alone the same flag given before the command.
    """
    summary = "open the dashboard to the phones on your network"
    room = subparsers.add_parser("class", help=summary, description=summary, argument_default=argparse.SUPPRESS)
    room.set_defaults(host="0.0.0.0", is_class=True)
    room.add_argument("--no-browser", action="store_true")
    summary = "serve everyone, with a private library for each visitor"
    public = subparsers.add_parser("serve", help=summary, description=summary, argument_default=argparse.SUPPRESS)
    public.set_defaults(is_public=True, no_browser=True)
    public.add_argument("--public-name", required=True, metavar="URL", help="the address that people open")
    public.add_argument("--host", metavar="ADDRESS", help="default: 127.0.0.1")
    for each in (room, public):
        each.add_argument("--port", type=int, metavar="N")
        each.add_argument("--data", type=Path, required=each is public, metavar="FOLDER", help="for the libraries")
        for flag, meaning in {
            "library-megabytes": "the limit of one library",
            "folder-megabytes": "the limit of them all",
            "new-libraries-an-hour": "the limit of new libraries",
            "keep-days": "erase a library that has gone unused for so long",
        }.items():
            each.add_argument(f"--{flag}", type=_count, metavar="N", help=meaning)


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="nothanks",
        description="No Thanks! analysis. With no command, opens the dashboard.",
        epilog="for work on the engine:",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=metadata.version("nothanks"))
    parser.add_argument("--port", type=int, metavar="N", help="default: 8501, or the next free one")
    parser.add_argument("--host", default="127.0.0.1", metavar="ADDRESS", help="0.0.0.0 opens it to your network")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser window")
    parser.add_argument("--public-name", metavar="NAME", help="a host name by which a proxy serves it")
    storage = parser.add_mutually_exclusive_group()
    storage.add_argument("--library", type=Path, metavar="FILE", help=_LIBRARY_HELP)
    storage.add_argument("--no-library", action="store_true", help="store no games")
    parser.set_defaults(command=None, data=None, is_class=False, is_public=False)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(function: str, summary: str, *, tabular: bool = False, apart: bool = False) -> argparse.ArgumentParser:
        """Add a command that runs `function`, a MODULE:NAME in this folder.

        It is imported late, as Numba is slow to load.
        """
        name = function.partition(":")[2]
        listing: dict[str, Any] = {} if apart else {"help": summary}
        added = subparsers.add_parser(name, description=summary, **listing)
        if apart:
            parser.epilog = f"{parser.epilog}\n    {name:18}{summary}"
        added.set_defaults(command=function)
        formats = added.add_mutually_exclusive_group()
        formats.add_argument("--json", action="store_true", help="print JSON")
        if tabular:
            formats.add_argument("--csv", action="store_true", help="print CSV")
        return added

    _add_servers(subparsers)
    backup = command("library:backup", "copy a server's data folder, even while it runs")
    backup.add_argument("--data", type=Path, required=True, metavar="FOLDER")
    backup.add_argument("target", type=Path, help="a new folder, which can be served as it is")

    score = command("scoring:score", "score a hand")
    score.add_argument("cards", nargs="+", metavar="CARDS", help="such as 5-7,14,16-17")
    score.add_argument("--chips", default="0", metavar="N")

    advise = command("advising:advise", "take or pass?")
    _add_advice_options(advise, f"such as {EXAMPLE}; - reads one a line")
    advise.add_argument(
        "--explain", action="store_true", help="add the reason, the ledger and what the verdict depends on"
    )

    sweep = command("exploring:sweep", "advise as one thing varies", tabular=True)
    _add_advice_options(sweep, f"such as {EXAMPLE}")
    sweep.add_argument("--vary", required=True, metavar="pot|chips|card")

    command("exploring:reproduce", "run a What if export again", tabular=True).add_argument("file", type=Path)

    review = command("reviewing:review", "grade the decisions of a saved game or score sheet")
    review.add_argument("file", type=Path)
    _add_sheet_options(review)
    review.add_argument("--force", action="store_true", help=_FORCE_HELP)
    review.add_argument("--game", type=int, metavar="N", help="which of a sheet's games, counted from 1")
    review.add_argument("--save", type=Path, metavar="FILE", help="also write the game, as .json or .csv")
    review.add_argument("--styles", metavar="A[,B,C…]", help="what was known of the players: one for all, or by seat")
    _add_sampling(review)

    _add_library_jobs(subparsers.add_parser("library", help="the stored games", description="the stored games"))

    _add_lineup(command("measuring:arena", "play games between bots, rotating the seats"), games=3000)

    simulate = command("measuring:simulate", "play games between bots, and print them as CSV", tabular=True)
    _add_lineup(simulate, games=1000)
    simulate.add_argument("--rotate", action="store_true", help="play each deal from every seat")
    simulate.add_argument(
        "--rows", default="seats", metavar="seats|decisions", help="what each row is (default: seats)"
    )

    bench = command("measuring:bench", "time a fixed workload against a plain Python loop", apart=True)
    bench.add_argument("--scale", type=float, default=1.0, help="a share of the workload")

    measure = command("measuring:measure", "measure a documented figure, or regenerate shipped data", apart=True)
    measure.add_argument("figure", choices=MEASURES)
    measure.add_argument("--scale", type=float, default=1.0, help="a share of the documented sample size")
    measure.add_argument("--write", action="store_true", help="replace the shipped data (rivals, chips, gaps, rules)")

    train = command("training:train", "train a model by self-play", apart=True)
    train.add_argument("folder", type=Path, help="for checkpoints and model.npz; an unfinished run resumes")
    train.add_argument("--scale", type=float, default=1.0, help="a share of the shipped model's training")
    train.add_argument("--seed", type=int, default=0, metavar="N")
    train.add_argument("--games", type=Path, nargs="+", default=[], metavar="FILE", help="real games to fit rivals to")
    only = train.add_mutually_exclusive_group()
    only.add_argument("--exploit", action="store_true", help="train a player only to beat the expert")
    only.add_argument("--strangers", action="store_true", help="train the gauntlet's strong players")
    only.add_argument("--polish", type=int, choices=(0, 1), help="only polish the expert for so many removed cards")
    return parser


def parse(words: Sequence[str] | None) -> argparse.Namespace:
    # "-3:0/…" is a position to be refused by name. Argparse takes a word for a flag unless it holds a space.
    typed = sys.argv[1:] if words is None else words
    return build_parser().parse_args(
        [f"{word} " if re.match(r"-(?![0-9.]*$)[^-a-zA-Z]", word) else word for word in typed]
    )
