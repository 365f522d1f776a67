"""nothanks library."""

import argparse
from typing import Any

from analysis.cli.advising import announce_compiling
from analysis.cli.terminal import print_result, write_file
from analysis.library.database import library_path
from analysis.library.exchange import MAX_EXPORT, Contents, add_contents, read_contents, write_export
from analysis.library.friends import friend_named, full_reading
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame, by_match
from analysis.library.words import added_sentence, record_sentence, result_words
from analysis.players.model import default_model
from analysis.text.rivals import habits_sentence, short_sentence
from analysis.text.wording import counted
from engine import InputError
from engine.formats.files import read_file
from engine.formats.score_sheet import SeatOrderError
from engine.names import split_names


def _store(args: argparse.Namespace) -> Store:
    return Store(library_path(args.library))


def add(args: argparse.Namespace) -> None:
    """Nothing is added unless every file can be read."""
    players = None if args.players is None else split_names(args.players)
    files: list[Contents] = []
    for path in args.files:
        data = read_file(path, MAX_EXPORT)
        try:
            files.append(read_contents(data, players))
        except InputError as error:
            hint = " Use --players A,B,C." * isinstance(error, SeatOrderError)
            raise InputError(f"{path}: {error}{hint} Nothing was added.") from error
    new = add_contents(_store(args), files)
    print_result(args, {"added": sum(new), "already_there": new.count(False)}, added_sentence(new))


def _listed(game: StoredGame, own_name: str) -> dict[str, Any]:
    me = game.my_seat(own_name)
    return {
        "id": game.key,
        "played": game.played,
        "finished": game.finished,
        "cards": game.cards,
        "match": game.match,
        "round": game.setup.round if game.setup else 1,
        "me": None if me is None else game.names[me],
        "players": [{"name": name, "score": score} for name, score in zip(game.names, game.scores, strict=True)],
    }


def list_games(args: argparse.Namespace) -> None:
    store = _store(args)
    games = by_match(store.games())
    own_name = store.own_name()
    lines = [f"{game.played[:10]}  {result_words(game)}" for game in games]
    print_result(args, [_listed(game, own_name) for game in games], "\n".join(lines) or "The library has no games yet.")


def player(args: argparse.Namespace) -> None:
    store = _store(args)
    friend = friend_named(store.games(), args.name)
    announce_compiling()
    model = default_model()
    reading = full_reading(store, friend, model)
    habits = (sentence(friend.name, reading.style, model) for sentence in (habits_sentence, short_sentence))
    found = friend.to_dict() | {"moves": reading.moves, "reading": str(reading)}
    print_result(args, found, "\n".join([record_sentence(friend), *habits]))


def export(args: argparse.Namespace) -> None:
    store = _store(args)
    if not store.path.exists():
        raise InputError(f"There is no library {store.path}, so nothing was written.")
    if args.file.exists() and args.file.samefile(store.path):
        raise InputError(f"{args.file} is the library itself. Export to another file.")
    if not (games := len(store.games())) and args.file.exists():
        raise InputError(f"The library {store.path} has no games, so {args.file} was left as it is.")
    write_file(args.file, write_export(store))
    print_result(args, {"games": games}, f"Wrote {counted(games, 'game')} to {args.file}.")
