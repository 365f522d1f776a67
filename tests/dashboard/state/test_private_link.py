from urllib.parse import urlencode

import pytest

from dashboard.state.private_link import SEALED, opened, sealed

LINK = {
    "p": ["21:3/20,22:5/7-9,30:12/14:13"],
    "table": ["newcomer"],
    "friend": ["Zoë"],
    "asked": ["7"],
    "history": ["earlier-tables"],
    "topic": ["runs"],
}


@pytest.mark.parametrize(
    ("page", "shown"), [("position", {"p", "table"}), ("learn", {"topic", "table"}), ("library", {"table"})]
)
def test_others_get_only_what_the_page_shows(page, shown):
    link = sealed(LINK, page, "my key")
    assert opened(link, "my key") == LINK
    assert set(opened(link, "their key")) == set(opened(link, None)) == shown
    assert "Zo%C3%AB" not in urlencode(link, doseq=True)
    assert link == sealed(LINK, page, "my key")


def test_a_position_that_reads_its_rivals_from_a_game_brings_that_game():
    link = {"p": LINK["p"], "g": ["moves"]}
    assert "g" not in sealed(link, "position", "key")
    assert "g" in sealed(link | {"styles": ["expert,seat-1-move-9,mixed"]}, "position", "key")


@pytest.mark.parametrize("damaged", ["", "x", "é", "A" * 40])
def test_a_damaged_seal_costs_only_itself(damaged):
    assert opened({"p": LINK["p"], SEALED: [damaged]}, "key") == {"p": LINK["p"]}
