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

EDITIONS = {
    "swords": "mailduel.editions.swords",
}

Data = TypeVar("Data")


class DataFiles:
    """A game's data files. A file of the same name in the league's folder wins."""

    def __init__(self, league: Path | None = None) -> None:
        self.league = league
        self.names: dict[str, Path] = {}  # of those read so far, each with the built-in file

    def read(self, name: str, parse: Callable[[str], Data]) -> Data:
        self.names[Path(name).name] = shipped(name)
        own = self.league / Path(name).name if self.league else None
        path = own if own and own.is_file() else shipped(name)
        try:
            return parse(decode(path.read_bytes()))
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{path} cannot be used.\n{refusal.text}") from None


class Edition(NamedTuple):
    rules: type[Rules]
    game: Callable[[Any, DataFiles], AnyGame]  # takes an instance of `rules`
    league: Callable[[], type["League"]]  # a function, so that `check` never loads a league
    templates: tuple[str, ...] = ()  # the folders under templates/ that come before common


def game_named(words: str) -> str:
    for name in EDITIONS:
        if slug(name) == slug(words):
            return name
    fix = did_you_mean(words, EDITIONS) or f" Choose {listed(EDITIONS, 'or')}."
    raise Refusal("game", f'There is no game "{words}".{fix}')


def edition(name: str) -> Edition:
    found: Edition = import_module(EDITIONS[game_named(name)]).EDITION
    return found
