"""Two averages settling as futures are dealt. It is SVG, as a slide is plain HTML."""

import numpy as np

from analysis.kernels.arrays import Floats
from analysis.teaching.futures import settling
from dashboard.charts.theme import COLOURS
from engine import Action

_LEFT = 44
_RIGHT = 385
_TOP = 10
_BOTTOM = 230
_POINTS = 160


def settling_chart(wins: Floats) -> str:
    """The chart of two running means. `wins` is by [take or pass, future], and each tick is ten times the last."""
    count = wins.shape[1]
    found = settling(wins)
    shown = np.unique(np.geomspace(1, count, _POINTS).round().astype(int))
    decades = max(np.log10(count), 1)

    def x_of(futures: float) -> float:
        return float(_LEFT + (_RIGHT - _LEFT) * np.log10(futures) / decades)

    def y_of(share: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * share

    def points(shares: Floats) -> list[str]:
        return [f"{x_of(futures):.1f},{y_of(shares[futures - 1]):.1f}" for futures in shown]

    axes = [
        f'<path d="M{_LEFT} {y_of(share)}H{_RIGHT}"/>'
        f'<text x="{_LEFT - 5}" y="{y_of(share) + 5}" text-anchor="end">{share:.0%}</text>'
        for share in (0, 0.5, 1)
    ]
    ticks = (10**power for power in range(int(decades) + 1))
    axes += [f'<text x="{x_of(tick):.0f}" y="{_BOTTOM + 18}" text-anchor="middle">{tick:,}</text>' for tick in ticks]
    axes.append(f'<text x="{(_LEFT + _RIGHT) / 2}" y="{_BOTTOM + 36}" text-anchor="middle">Deals played</text>')
    lines = (
        f'<polygon points="{" ".join(points(low) + points(high)[::-1])}" fill="{COLOURS[action]}" opacity="0.22"/>'
        f'<polyline points="{" ".join(points(means))}" stroke="{COLOURS[action]}" class="{action}"/>'
        for action, means, low, high in zip(Action, *found, strict=True)
    )
    return (
        f'<svg class="settling" viewBox="0 0 {_RIGHT + 28} {_BOTTOM + 42}" role="img" '
        f'aria-label="The share of wins after a take and after a pass, as deals are played">'
        f'{"".join(axes)}<g class="drawn" data-fresh="{wins[:, :10].sum()}-{int(decades)}">{"".join(lines)}</g></svg>'
    )
