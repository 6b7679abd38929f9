"""Duel of Swords, 1994."""

from typing import TYPE_CHECKING

from mailduel.editions import DataFiles, Edition
from mailduel.games.swords.game import Swords
from mailduel.games.swords.table import read_table
from mailduel.leagues.swords.rules import SwordsRules

if TYPE_CHECKING:
    from mailduel.leagues.league import League


def _game(rules: SwordsRules, files: DataFiles) -> Swords:
    table = files.read("games/swords/table.txt", read_table)
    return Swords(table, rules.sheet_length, rules.spare_fancy == "plain")


def _league() -> type["League"]:
    from mailduel.leagues.swords.league import SwordsLeague

    return SwordsLeague


EDITION = Edition(SwordsRules, _game, _league, ("swords",))
