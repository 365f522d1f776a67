"""nothanks review."""

import argparse

from analysis.advice.words.rivals import habits_sentence
from analysis.advice.words.wording import counted, missed_chances, rules_words, signed
from analysis.cli.advising import announce_compiling
from analysis.cli.game_files import (
    encoding_note,
    naming_encoding,
    naming_flags,
    players_given,
    rules_given,
    write_losing_nothing,
)
from analysis.cli.terminal import note, print_result, progress_bar
from analysis.play.setup import Setup, read_saved, write_saved
from analysis.review.reviews import Review, described, reviewing
from engine import InputError
from engine.formats.files import is_in_code_page, read_file
from engine.formats.saved_game import is_json
from engine.formats.score_sheet import write_sheet
from engine.position_text import write_cards
from engine.record import Record


def _save(record: Record, setup: Setup | None, data: bytes, args: argparse.Namespace) -> None:
    path = args.save
    if not is_json(data) and path.exists() and path.samefile(args.file):
        raise InputError(f"{path} is the sheet that was read, and may hold more than this game. Save to another file.")
    if path.suffix.lower() == ".csv":
        # Without the byte-order mark, Excel garbles accents.
        write_losing_nothing(path, write_sheet(record), "utf-8-sig", force=args.force)
    elif path.suffix.lower() == ".json":
        write_losing_nothing(path, write_saved(record, setup), force=args.force)
    else:
        raise InputError(f"Cannot tell the format of {path.name}; end the name with .json or .csv.")


def report(found: Review) -> str:
    record = found.record
    width = max(map(len, record.names)) + 2
    state = "Finished game" if record.table.is_over else f"{counted(record.table.cards_taken, 'card')} taken"
    lines = [f"{state}, {counted(len(found.decisions), 'decision')} graded, under {rules_words(record)}.", ""]
    lines.append(f"{'':{width}}{'score':>6}{'luck':>7}{'sound moves':>13}  cards")
    for index, (name, seat) in enumerate(zip(record.names, found.table.seats, strict=True)):
        figures = f"{signed(100 * found.luck(index)):>7}{found.accuracy(index):>13}"
        score = found.table.scores[index]
        lines.append(f"{name:{width}}{'?' if score is None else score:>6}{figures}  {write_cards(seat.cards)}")
    lines += ["Luck is the wins in 100 that the cards and the others’ moves gave or took.", ""]
    readings = zip(record.names, found.readings[-1].readings, strict=True)
    lines += [*(habits_sentence(name, reading.style, found.model) for name, reading in readings), ""]
    for rank, decision in enumerate(found.errors()[:3], 1):
        graded = decision.graded
        lines.append(f"{rank}. {described(decision.move, record.names)}: a {graded.grade}, costing {graded.cost}.")
        lines += [f"   {line}" for line in (str(graded.advice.position), *found.why(decision))]
    lines += [] if found.errors() else ["No decision was clearly an error."]
    if missed := found.missed():
        lines += ["", f"{missed_chances(len(missed))}, but not against these rivals."]
        lines += [f"   {described(each.move, record.names)}, missing {each.graded.cost}." for each in missed[:3]]
    return "\n".join(lines)


def review(args: argparse.Namespace) -> None:
    data = read_file(args.file)
    with naming_flags(), naming_encoding(data, args):
        record, saved = read_saved(data, players_given(args), args.game, rules_given(args), args.encoding)
    if is_in_code_page(data):
        note(encoding_note(args, record.names))
    setup = saved or Setup()
    styles = args.styles or setup.styles(len(record.names))
    viewer = setup.viewer(record)
    steps = reviewing(record, styles=styles, viewer=viewer, aided=setup.aided, rollouts=args.rollouts, seed=args.seed)
    if args.save:
        _save(record, saved, data, args)
    announce_compiling()
    with progress_bar("Decisions") as reached:
        for found in steps:
            reached(found.progress)
    print_result(args, found.to_dict(), report(found))
