"""Ragnarok. Its league is the plain one: a table of wins, losses and ties."""

from typing import TYPE_CHECKING

from mailduel.editions import DataFiles, Edition
from mailduel.games.ragnarok.game import Ragnarok
from mailduel.games.ragnarok.numbers import read_numbers
from mailduel.model.rules import Rules

if TYPE_CHECKING:
    from mailduel.leagues.league import League
    from mailduel.model.study import Study

NUMBERS = "games/ragnarok/numbers.toml"


def _game(rules: Rules, files: DataFiles) -> Ragnarok:
    usual = DataFiles().read(NUMBERS, read_numbers)
    return Ragnarok(files.read(NUMBERS, lambda text: read_numbers(text, usual)), rules.sheet_length)


def _league() -> type["League"]:
    from mailduel.leagues.league import League

    return League


def _study(game: Ragnarok) -> "Study":
    from mailduel.games.ragnarok.balance import Balance

    return Balance(game)


EDITION = Edition(Rules, _game, _league, ("ragnarok",), study=_study)
