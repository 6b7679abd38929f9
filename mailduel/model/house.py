"""The seam for a game's house duelist, and for studying a league's own result table."""

from typing import Any, NamedTuple, Protocol

from mailduel.model.dice import Dice
from mailduel.model.duel import Draft, Json, Terms


class House(Protocol):
    def sheet(self, terms: Terms, dice: Dice) -> Draft:
        """By mail. Nothing of the opponent's sheet is passed in."""

    def move(self, state: Any, seat: int, dice: Dice) -> str:
        """Live, from the state before either side has chosen."""


class TableStudy(NamedTuple):
    sentences: list[str]
    facts: Json
    strategy: str  # the text of the house's strategy file
