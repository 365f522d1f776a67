"""nothanks library."""

import argparse
from dataclasses import replace
from typing import Any

from analysis.advice.words.rivals import habits_sentence, short_sentence
from analysis.advice.words.wording import counted
from analysis.cli.advising import announce_compiling
from analysis.cli.game_files import naming_encoding, naming_flags, players_given, rules_given, write_losing_nothing
from analysis.cli.terminal import print_result, progress_bar
from analysis.library import importing
from analysis.library.database import library_path
from analysis.library.exchange import MAX_EXPORT, read_contents, write_export
from analysis.library.friends import friend_named, full_reading
from analysis.library.grades import RECENT_GAMES, friends_scale, grading_recent, marks_of
from analysis.library.people import is_named
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame, by_match, seats_of
from analysis.library.visitors import DataFolder
from analysis.library.words import (
    Doubt,
    added_sentence,
    doubts_of,
    rating_sentence,
    record_sentence,
    result_words,
    undone_sentence,
)
from analysis.players.model import default_model
from engine import InputError
from engine.errors import quoted
from engine.formats.files import read_file

_REMEDIES = {
    Doubt.ENCODING: "If that is wrong, add it again with --encoding NAME, such as cp1250.",
    Doubt.THEIRS: "If it is your own, run “nothanks library undo”, and add it with --mine.",
    Doubt.MINE: "If it is someone else’s, run “nothanks library undo”, and add it with --not-mine.",
    Doubt.NOT_REPLACED: "If the file is right, add it again with --replace.",
    Doubt.STRANGERS: "If it corrects their names, run “nothanks library undo”, and add it with --replace.",
}


def _store(args: argparse.Namespace) -> Store:
    return Store(library_path(args.library))


def add(args: argparse.Namespace) -> None:
    """Add the files' games to the library. Nothing is added unless every file can be read."""
    files = []
    for path in args.files:
        data = read_file(path, MAX_EXPORT)
        with naming_flags(f"{path}:", "Nothing was added."), naming_encoding(data, args):
            contents = read_contents(data, players_given(args), rules_given(args), args.encoding)
        files.append(replace(contents, mends_names=bool(args.encoding)))
    with naming_flags():
        imported = importing.add(_store(args), files, replacing=args.replace, mine=args.mine)
    counts = {outcome.value: sum(each.outcome is outcome for each in imported.games) for outcome in importing.Outcome}
    notes = [f"{words} {_REMEDIES[doubt]}" for doubt, words in doubts_of(imported).items()]
    left_out = sum(len(file.answers) for file in imported.others)
    found = {**counts, "answers": imported.answers, "answers_left_out": left_out, "notes": notes}
    print_result(args, found, "\n".join([added_sentence(imported), *notes]))


def _existing(args: argparse.Namespace) -> Store:
    if not (store := _store(args)).path.exists():
        raise InputError(f"There is no library {store.path}, so nothing was done.")
    return store


def undo(args: argparse.Namespace) -> None:
    games, answers = importing.undo(_existing(args))
    print_result(args, {"games": games, "answers": answers}, undone_sentence(games, answers))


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


def forget(args: argparse.Namespace) -> None:
    games = _existing(args).forget(args.name)
    words = f"Forgot {quoted(args.name)}, whose seat in {counted(games, 'game')} now has no name."
    print_result(args, {"games": games}, words)


def me(args: argparse.Namespace) -> None:
    store = _store(args)
    if args.name is not None:
        store.set_own_name(args.name)
    name = store.own_name()
    games = len(seats_of(name, store.games()))
    who = f"You are {name}" if is_named(name) else "You have given no name"
    words = f"{who}, and sat in {counted(games, 'game')}."
    print_result(args, {"name": name if is_named(name) else None, "games": games}, words)


def _listed(game: StoredGame, own_name: str) -> dict[str, Any]:
    seat = game.my_seat(own_name)
    return {
        "id": game.key,
        "played": game.played,
        "finished": game.finished,
        "cards": game.cards,
        "match": game.match,
        "round": game.round,
        "me": None if seat is None else game.names[seat],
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
    with progress_bar("Games", RECENT_GAMES) as reached:
        for games, _ in grading_recent(store, friend.finished, model):
            reached(len(games))
    if marks := marks_of(games):
        rating = friends_scale(games, model).rating(marks)
        found["rating"], found["rating_error"] = rating.estimate
        lines.append(rating_sentence(friend.name, games, rating))
    print_result(args, found, "\n".join(lines))


def export(args: argparse.Namespace) -> None:
    store = _existing(args)
    if args.file.exists() and args.file.samefile(store.path):
        raise InputError(f"{args.file} is the library itself. Export to another file.")
    if not (games := len(store.games())) and not store.answers() and args.file.exists():
        raise InputError(f"The library {store.path} has no games, so {args.file} was left as it is.")
    write_losing_nothing(args.file, write_export(store), force=args.force)
    print_result(args, {"games": games}, f"Wrote {counted(games, 'game')} to {args.file}.")


def backup(args: argparse.Namespace) -> None:
    count = DataFolder(args.data).back_up(args.target)
    words = f"Copied the libraries of {counted(count, 'visitor')} to {args.target}."
    print_result(args, {"libraries": count, "folder": str(args.target)}, words)
