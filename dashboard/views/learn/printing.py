"""Pages that stand alone, for a printer."""

from dashboard.widgets.safe_text import tag
from dashboard.widgets.taps import static

_STYLE = "".join(map(static, ("page.css", "table.css", "learn.css", "print.css")))


def page_to_print(title: str, body: str) -> str:
    """An HTML file. `title` is text, and `body` is HTML."""
    head = f'<meta charset="utf-8"><meta name="viewport" content="width=680">{tag("title", title)}'
    return (
        f'<!doctype html><html lang="en">{head}<style>{_STYLE}</style>'
        f'<body class="stApp">{tag("h2", title)}{body}</body></html>'
    )
