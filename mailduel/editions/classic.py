"""Duel of Swords, classic edition."""

from typing import TYPE_CHECKING

from mailduel.editions import DataFiles, Edition
from mailduel.games.classic.game import Classic
from mailduel.games.swords.table import read_table
from mailduel.leagues.classic.rules import ClassicRules

if TYPE_CHECKING:
    from mailduel.leagues.league import League
    from mailduel.model.study import Study


def _game(rules: ClassicRules, files: DataFiles) -> Classic:
    table = files.read("games/swords/table.txt", read_table)
    return Classic(table, rules.sheet_length, rules.spare_fancy == "plain")


def _league() -> type["League"]:
    from mailduel.leagues.classic.league import ClassicLeague

    return ClassicLeague


def _study(game: Classic) -> "Study":
    from mailduel.games.classic.study import FancyStudy

    return FancyStudy(game)


EDITION = Edition(ClassicRules, _game, _league, ("swords-classic",), study=_study)
