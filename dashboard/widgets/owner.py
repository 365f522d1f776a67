"""Who the library's owner is: asked once, where it first matters, and shown on Library."""

from collections.abc import Sequence

from analysis.library.background import BACKGROUND
from analysis.library.friends import people_in
from analysis.library.people import is_named
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame
from dashboard.widgets.controls import choose
from engine.names import YOU, name_key


def needs_asking(games: Sequence[StoredGame], own_name: str) -> bool:
    """Whether the user has not said who they are, and could be a named player in a game that has no “You”."""
    return not own_name and any(game.people and game.my_seat(own_name) is None for game in games)


def owner_choice(store: Store, games: Sequence[StoredGame], own_name: str) -> None:
    def chosen(name: str) -> None:
        store.set_own_name(name)
        BACKGROUND.wake(store)

    names = {key: person.name for key, person in people_in(games).items()}
    names |= {name_key(own_name): own_name} if is_named(own_name) else {}
    titles = {name: name for name in names.values()} | {YOU: "None of these"}
    label = "You are" if own_name else "Which player are you?"
    choose(label, "own-name", titles, own_name or None, chosen, placeholder="Choose your name", width=300)
