"""Every field of a link: where it lies in a tab's state, and how it is written. docs/formats.md describes them.

Fields are read in this order, so each may depend on those above it.
"""

from dashboard.state.link_fields.game import GAME, NEW_GAME
from dashboard.state.link_fields.learn import LEARN, LIBRARY, PRACTICE
from dashboard.state.link_fields.position import POSITION, WHAT_IF

# By the attribute of a Visit that holds each.
PARTS = {
    "editor": POSITION,
    "exploring": WHAT_IF,
    "playing": GAME,
    "new_game": NEW_GAME,
    "learning": LEARN,
    "practising": PRACTICE,
    "browsing": LIBRARY,
}
