"""Who the visitor plays with. It stands for every rival who has no style or reading of their own."""

from collections.abc import Iterable
from dataclasses import dataclass

from analysis.players.population import EXPERIENCED, MIXED, NEWCOMER
from dashboard.state.query import Link, Query, written

TITLES = {NEWCOMER: "New to the game", MIXED: "Don’t know", EXPERIENCED: "Experienced"}


@dataclass
class MyTable:
    style: str = MIXED

    def seated(self, styles: Iterable[str]) -> tuple[str, ...]:
        return tuple(self.style if style == MIXED else style for style in styles)

    def to_query(self) -> Query:
        return written(table=self.style != MIXED and self.style)

    @staticmethod
    def from_link(link: Link) -> "MyTable":
        return MyTable(link.choice("table", [MIXED, NEWCOMER, EXPERIENCED]))
