"""The manual's claims about the game, and its links between pages."""

import json
import re
from urllib.parse import parse_qs

import pytest

from analysis.advice.explanation import explained
from analysis.advice.words.verdict import verdict
from dashboard.state.visit import Visit
from tests.helpers import ROOT

BETTER = (ROOT / "docs" / "better.md").read_text("utf-8")
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_each_table_of_how_to_play_better_gets_its_advice_by_link_and_by_command(nothanks):
    claims = re.findall(r"8501/\?(\S+)\) \| (.+) \| `nothanks (.+)`", BETTER)
    assert len(claims) == BETTER.count("8501/") > 0
    for link, advice, command in claims:
        visit = Visit()
        visit.sync(parse_qs(link))
        assert str(verdict(explained(visit.question()).advice)).startswith(advice)
        assert nothanks(*command.split())[1].startswith(advice)


def test_the_worth_of_a_chip_is_as_measured():
    rows = json.loads((ROOT / "analysis" / "models" / "chips.json").read_bytes())["rows"]
    measured = {(row["stack"], row["cards_left"]): row for row in rows if row["players"] == 3}
    stated = re.findall(r"^\| (\d+) chips? \| (\S+) ± (\S+) points \| (\S+) ± (\S+) points", BETTER, re.MULTILINE)
    assert len(stated) == 4
    for stack, *figures in stated:
        early, late = (measured[int(stack), left] for left in (20, 4))
        found = [figure for row in (early, late) for figure in (row["points"], 1.96 * row["points_error"])]
        assert list(map(float, figures)) == pytest.approx(found, abs=0.05)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_lead_somewhere(page):
    for target in re.findall(r'(?:\]\(|src=")(?!http)([^)"]+)', page.read_text("utf-8")):
        name, _, anchor = target.partition("#")
        path = page.parent / name if name else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}, target
