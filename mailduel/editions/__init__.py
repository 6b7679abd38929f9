"""The one list of games. Each names a module whose EDITION joins that game's rules, league and settings."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from mailduel.model.decode import decode
from mailduel.model.errors import Refusal
from mailduel.model.game import AnyGame
from mailduel.model.rules import Rules
from mailduel.model.text import did_you_mean, listed, slug
from mailduel.resources import shipped

if TYPE_CHECKING:
    from mailduel.leagues.league import League
    from mailduel.model.house import House, TableStudy
    from mailduel.model.study import Study

EDITIONS = {
    "swords": "mailduel.editions.swords",
    "swords-classic": "mailduel.editions.classic",
    "pistols": "mailduel.editions.pistols",
    "ragnarok": "mailduel.editions.ragnarok",
    "fencing": "mailduel.editions.fencing",
}

HOUSE_FILE = "house.json"
Data = TypeVar("Data")


class DataFiles:
    """A game's data files. A file of the same name in the league's folder wins."""

    def __init__(self, league: Path | None = None, instead: Path | None = None) -> None:
        self.league = league
        self.instead = instead  # of the game's one table
        self.names: dict[str, Path] = {}  # of those read so far, each with the built-in file

    def read(self, name: str, parse: Callable[[str], Data]) -> Data:
        self.names[Path(name).name] = shipped(name)
        own = self.league / Path(name).name if self.league else None
        path = self.instead or (own if own and own.is_file() else shipped(name))
        try:
            return parse(decode(path.read_bytes()))
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{path} cannot be used.\n{refusal.text}") from None


class Edition(NamedTuple):
    rules: type[Rules]
    game: Callable[[Any, DataFiles], AnyGame]  # takes an instance of `rules`
    league: Callable[[], type["League"]]  # a function, so that `check` never loads a league
    templates: tuple[str, ...] = ()  # the folders under templates/ that come before common
    study: Callable[[Any], "Study"] | None = None  # for `simulate`; this and the next two take the game
    house: Callable[[Any, DataFiles], "House"] | None = None
    solve: Callable[[Any], "TableStudy"] | None = None  # for `table check`


def game_named(words: str) -> str:
    for name in EDITIONS:
        if slug(name) == slug(words):
            return name
    fix = did_you_mean(words, EDITIONS) or f" Choose {listed(EDITIONS, 'or')}."
    raise Refusal("game", f'There is no game "{words}".{fix}')


def edition(name: str) -> Edition:
    found: Edition = import_module(EDITIONS[game_named(name)]).EDITION
    return found
