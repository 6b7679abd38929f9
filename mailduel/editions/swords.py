"""Duel of Swords, 1994."""

from typing import TYPE_CHECKING

from mailduel.editions import HOUSE_FILE, DataFiles, Edition
from mailduel.games.swords.game import Swords
from mailduel.games.swords.table import read_table
from mailduel.leagues.swords.rules import SwordsRules

if TYPE_CHECKING:
    from mailduel.leagues.league import League
    from mailduel.model.house import House, TableStudy


def _game(rules: SwordsRules, files: DataFiles) -> Swords:
    table = files.read("games/swords/table.txt", read_table)
    return Swords(table, rules.sheet_length, rules.spare_fancy == "plain")


def _league() -> type["League"]:
    from mailduel.leagues.swords.league import SwordsLeague

    return SwordsLeague


def _house(game: Swords, files: DataFiles) -> "House":
    from mailduel.games.swords.house import SwordsHouse

    return files.read(f"games/swords/{HOUSE_FILE}", lambda text: SwordsHouse(text, game.table, game.rounds))


def _solve(game: Swords) -> "TableStudy":
    from mailduel.games.swords.solving import study

    return study(game.table, game.rounds)


EDITION = Edition(SwordsRules, _game, _league, ("swords",), house=_house, solve=_solve)
