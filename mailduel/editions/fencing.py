"""Fencing, after a review of the Lords of Creation dueling rules."""

from typing import TYPE_CHECKING

from mailduel.editions import DataFiles, Edition
from mailduel.games.fencing.game import Fencing
from mailduel.games.fencing.table_file import read_table
from mailduel.leagues.fencing.rules import FencingRules

if TYPE_CHECKING:
    from mailduel.leagues.league import League
    from mailduel.model.study import Study


def _game(rules: FencingRules, files: DataFiles) -> Fencing:
    table = files.read("games/fencing/table.toml", read_table)
    return Fencing(table, rules.sheet_length, rules.budget, rules.shared_budget)


def _league() -> type["League"]:
    from mailduel.leagues.fencing.league import FencingLeague

    return FencingLeague


def _study(game: Fencing) -> "Study":
    from mailduel.games.fencing.study import FencingStudy

    return FencingStudy(game)


EDITION = Edition(FencingRules, _game, _league, ("fencing",), study=_study)
