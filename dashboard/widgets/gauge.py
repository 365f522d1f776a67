"""A rating and its interval, on a line that the bots mark."""

from html import escape

from analysis.evaluation.tally import Estimate
from analysis.review.rating import Scale, rating_words


def gauge(rating: Estimate, scale: Scale, name: str) -> str:
    """Better is to the right."""
    low, high = rating.mean - rating.margin, rating.mean + rating.margin
    best, worst = min(low, *scale.marked.values()), max(high, *scale.marked.values())

    def place(value: float) -> float:
        return (worst - value) / (worst - best)

    bots = "".join(
        f'<small style="left:{place(value):.1%}"><span>{title} <br>{value:.1f}</span></small>'
        for title, value in scale.marked.items()
    )
    band = f'<i style="left:{place(high):.1%};width:{place(low) - place(high):.1%}"></i>'
    own = f'<b style="left:{place(rating.mean):.1%}"><span class="name">{escape(name)}</span></b>'
    return f'<div class="gauge" role="img" aria-label="{rating_words(rating)}">{band}{bots}{own}</div>'
