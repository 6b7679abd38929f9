"""Duel of Pistols."""

from typing import TYPE_CHECKING

from mailduel.editions import DataFiles, Edition
from mailduel.games.pistols.game import Pistols
from mailduel.games.pistols.table import read_table
from mailduel.leagues.pistols.rules import PistolsRules

if TYPE_CHECKING:
    from mailduel.leagues.league import League
    from mailduel.model.study import Study


def _game(rules: PistolsRules, files: DataFiles) -> Pistols:
    return Pistols(files.read("games/pistols/table.txt", read_table), rules.sheet_length)


def _league() -> type["League"]:
    from mailduel.leagues.pistols.league import PistolsLeague

    return PistolsLeague


def _study(game: Pistols) -> "Study":
    from mailduel.games.pistols.study import PistolsStudy

    return PistolsStudy(game)


EDITION = Edition(PistolsRules, _game, _league, ("pistols",), study=_study)
