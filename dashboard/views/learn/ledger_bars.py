"""A ledger as a waterfall. It is plain HTML, as slides and worksheets are."""

from itertools import accumulate

from analysis.ledger import Ledger
from analysis.text.reason import LEDGER_TITLES
from analysis.text.wording import tenths
from dashboard.charts.theme import COLOURS


def ledger_bars(ledger: Ledger) -> str:
    sums = list(accumulate(ledger, initial=0.0))
    low, width = min(sums), max(max(sums) - min(sums), 1)
    lines = zip([*LEDGER_TITLES.values(), "<b>In all</b>"], [*sums[:-1], 0], [*ledger, ledger.lead], strict=True)
    rows = (
        f"<span>{title}</span><b>{'+' * (points >= 0.05)}{tenths(points)}</b><span>"
        f'<i style="margin-left:{(min(start, start + points) - low) / width:.1%};width:{abs(points) / width:.1%};'
        f'background:{COLOURS["take" if points > 0 else "pass"]}"></i></span>'
        for title, start, points in lines
    )
    return (
        f'<small>What taking does to your lead, in points on average:</small><div class="ledger">{"".join(rows)}</div>'
    )
