"""nothanks library."""

import argparse
from typing import Any

from analysis.cli.advising import announce_compiling
from analysis.cli.game_files import check_loses_no_games, naming_flags, players_given, rules_given
from analysis.cli.terminal import print_result, write_file
from analysis.library import importing
from analysis.library.database import library_path
from analysis.library.exchange import MAX_EXPORT, read_contents, write_export
from analysis.library.friends import friend_named, full_reading
from analysis.library.ratings import marks_of, recent_games_of
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame, by_match
from analysis.library.words import added_sentence, rating_sentence, record_sentence, result_words
from analysis.players.model import default_model
from analysis.review.rating import rating_of
from analysis.text.rivals import habits_sentence, short_sentence
from analysis.text.wording import counted
from engine import InputError
from engine.errors import quoted
from engine.formats.files import read_file


def _store(args: argparse.Namespace) -> Store:
    return Store(library_path(args.library))


def add(args: argparse.Namespace) -> None:
    """Nothing is added unless every file can be read."""
    files = []
    for path in args.files:
        data = read_file(path, MAX_EXPORT)
        with naming_flags(f"{path}:", "Nothing was added."):
            files.append(read_contents(data, players_given(args), rules_given(args)))
    with naming_flags():
        added = importing.add(_store(args), files, replacing=args.replace)
    counts = {outcome.value: sum(each.outcome is outcome for each in added) for outcome in importing.Outcome}
    print_result(args, counts, added_sentence(added))


def _existing(args: argparse.Namespace) -> Store:
    if not (store := _store(args)).path.exists():
        raise InputError(f"There is no library {store.path}, so nothing was done.")
    return store


def undo(args: argparse.Namespace) -> None:
    games = importing.undo(_existing(args))
    print_result(args, {"games": games}, f"Took back the last import, of {counted(games, 'game')}.")


def delete(args: argparse.Namespace) -> None:
    store = _existing(args)
    for game in list(map(store.game, args.ids)):
        store.delete(game.key)
    words = f"Deleted {counted(len(args.ids), 'game')}. “nothanks library restore” undoes that."
    print_result(args, {"games": len(args.ids)}, words)


def restore(args: argparse.Namespace) -> None:
    for key in args.ids:
        _existing(args).restore(key)
    print_result(args, {"games": len(args.ids)}, f"Restored {counted(len(args.ids), 'game')}.")


def erase(args: argparse.Namespace) -> None:
    games = _existing(args).erase_deleted()
    print_result(args, {"games": games}, f"Erased {counted(games, 'deleted game')} for good.")


def rename(args: argparse.Namespace) -> None:
    old, new = args.names
    _existing(args).rename(old, new)
    print_result(args, {"name": new}, f"{quoted(old)} is now {quoted(new)}, in sheets still to come too.")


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
    games = by_match(store.games(deleted=args.deleted))
    own_name = store.own_name()
    lines = [f"{game.key:12}  {game.played[:10]}  {result_words(game)}" for game in games]
    print_result(args, [_listed(game, own_name) for game in games], "\n".join(lines) or "There are no such games.")


def player(args: argparse.Namespace) -> None:
    store = _store(args)
    friend = friend_named(store, args.name)
    announce_compiling()
    model = default_model()
    reading = full_reading(store, friend, model)
    habits = (sentence(friend.name, reading.style, model) for sentence in (habits_sentence, short_sentence))
    found = friend.to_dict() | {"moves": reading.moves, "reading": str(reading)}
    lines = [record_sentence(friend), *habits]
    found |= {"rating": None, "rating_error": None}
    if games := recent_games_of(store, friend, model):
        found["rating"], found["rating_error"] = rating_of(marks_of(games))
        lines.append(rating_sentence(friend.name, games, model))
    print_result(args, found, "\n".join(lines))


def export(args: argparse.Namespace) -> None:
    store = _existing(args)
    if args.file.exists() and args.file.samefile(store.path):
        raise InputError(f"{args.file} is the library itself. Export to another file.")
    if not (games := len(store.games())) and not store.answers() and args.file.exists():
        raise InputError(f"The library {store.path} has no games, so {args.file} was left as it is.")
    check_loses_no_games(args.file, games, force=args.force)
    write_file(args.file, write_export(store))
    print_result(args, {"games": games}, f"Wrote {counted(games, 'game')} to {args.file}.")
