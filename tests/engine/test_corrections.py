import pytest

from engine.corrections import corrected
from engine.record import BrokenRecordError, Record, Round
from engine.table import Table, read_table, write_table

FIRST = (Round(26, 3, 0), Round(12, 1, 1))  # which leaves the stacks at 12, 11 and 10


def game(*entries):
    return Record(
        ("A", "B", "C"), Table.new(3), tuple(read_table(e, turn=1) if isinstance(e, str) else e for e in entries)
    )


@pytest.mark.parametrize(
    ("picked_up", "earlier", "expected", "stacks_kept"),
    [
        ("?/12,8:9/-:8/26:16", (Round(27, 3, 0), FIRST[1]), "?:0/8,12:9/-:8/27:16", None),
        ("?/12,8:9/-:8/26:16", (Round(12, 3, 0), Round(26, 1, 1)), "?:0/8,26:9/-:8/12:16", None),
        ("?/12,8:9/-:8/26:16", (FIRST[0], Round(30, 0, 0), FIRST[1]), "?:0/8,12:9/-:8/26,30:16", None),
        ("?/12,8:9/-:8/26:16", (Round(26, 1, 1),), "?:0/8,26:9/-:8/-:16", 1),
        ("?/12,8:11/-:10/26:12", (Round(26, 6, 0), FIRST[1]), "?:0/8,12:10/-:9/26:14", None),
    ],
)
def test_a_correction_reaches_a_picked_up_table(picked_up, earlier, expected, stacks_kept):
    before = game(*FIRST, picked_up)
    found = corrected(before, (*earlier, before.entries[-1]))
    assert (write_table(found.record.table), found.stacks_kept) == (expected, stacks_kept)


def test_it_reaches_the_last_of_several_and_a_card_taken_in_the_missed_moves():
    before = game(Round(26, 1), "?/-:10/26:13/-:10", "9:0/5:10/26:13/-:10")
    found = corrected(before, (Round(27, 1), *before.entries[1:])).record
    assert write_table(found.table) == "9:0/5:10/27:13/-:10"


def test_a_card_that_the_later_table_has_elsewhere_is_named():
    before = game(*FIRST, "?/12:11/27:10/26:12")
    with pytest.raises(BrokenRecordError, match=r"Entry 3 .* the 27 with C"):
        corrected(before, (Round(27, 3, 0), *before.entries[1:]))


def test_an_inserted_card_with_no_taker_is_itself_to_blame():
    record = Record(("A", "B", "C"), Table.new(3), (Round(26, 1, 1), Round(12, 1, 2)))
    with pytest.raises(BrokenRecordError, match=r"Entry 2 .* who took the 3"):
        corrected(record, (record.entries[0], Round(3), record.entries[1]))
