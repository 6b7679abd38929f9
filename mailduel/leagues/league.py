"""The seam between a game's league and everything else.

A League holds the state and collects what is decided. The other modules here are the rules that all
leagues share, as functions of a league. A game's own league is a subclass that overrides the hooks.
"""

import hashlib
import heapq
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import tzinfo
from types import ModuleType
from typing import Any, ClassVar, NamedTuple

from mailduel.leagues import facts
from mailduel.leagues.facts import Fact, MatchFact, Started
from mailduel.leagues.roster import Row
from mailduel.leagues.state import Match, Player, State
from mailduel.model.duel import Duel, Json, Seat, Table
from mailduel.model.errors import Refusal
from mailduel.model.game import AnyGame, one_of
from mailduel.model.house import House
from mailduel.model.proof import Origin
from mailduel.model.requests import Notice, Request, Role
from mailduel.model.rules import Rules
from mailduel.model.text import counted, fold, listed
from mailduel.model.times import day_text, time_text

HOUSE = "The House"
_HOUSE_NAMES = ("house", "houseduelist", "houseduellist")


class Verb(NamedTuple):
    """A command by mail."""

    act: Callable[[Any, Request], None]  # takes the league
    help: str
    takes_words: bool = False


class Timer(NamedTuple):
    at: int
    order: int  # among timers of the same moment: matches 0, the calendar 1, the posting 2
    name: str
    act: Callable[[], None]


class Recorded(NamedTuple):
    fact: Fact
    at: int
    effect_of: str


class Ending(NamedTuple):
    """How a match ended, for the league to draw its consequences."""

    match: Match
    status: str  # fought, forfeit or cancelled
    winner: Player | None
    score: tuple[int | float, ...] | None = None
    reason: str = ""  # where it was not fought out
    duel: Duel | None = None  # where it was

    @property
    def loser(self) -> int:
        """Of a decided match between two."""
        return next(id for id in self.match.players if not self.winner or id != self.winner.id)


class League:
    state_type: ClassVar[type[State]] = State
    fact_modules: ClassVar[tuple[ModuleType, ...]] = (facts,)
    kinds: ClassVar[tuple[str, ...]] = ()  # of formal challenge, as written before the pairing
    drawn_kinds: ClassVar[tuple[str, ...]] = ()  # those of `kinds` that no player can ask for
    verbs: ClassVar[Mapping[str, Verb]] = {}  # besides those of every league, or in their place
    titles: ClassVar[tuple[str, ...]] = ()  # that the official may appoint to
    columns: ClassVar[Mapping[str, Sequence[str]]] = {}  # that a roster may add, with their other headings

    def __init__(self, game: AnyGame, rules: Rules, zone: tzinfo, state: State) -> None:
        self.game = game
        self.rules = rules
        self.zone = zone
        self.reset(state)
        # The judge sets these before each request.
        self.now = 0
        self.horizon = 0  # how far the present run will take the clock
        self.seed = ""  # secret, and the same when a request is replayed
        self.sends_mail = False  # if so, a deadline waits until its notice has gone out
        self.has_mailbox = False
        self.trusts_time = True  # false where the time comes from a host clock that may have jumped
        self.official = ""
        self.origin = Origin()  # for the proof in a dice game's results
        self.house: Callable[[], House] | None = None  # a function, since most nights need none
        # And it takes these afterwards.
        self.recorded: list[Recorded] = []
        self.notices: list[Notice] = []
        self._effect_of = ""
        self._dates: dict[object, tuple[int, int]] = {}

    def reset(self, state: State) -> None:
        self.state = state
        self._agenda = [(0, id) for id in sorted(state.matches)]  # a heap of times; 0 means "work it out"

    # What every rule uses

    def record(self, fact: Fact) -> None:
        if self.state.started is None:
            self.restart()
        fact.apply(self.state, self.now)
        # A match that another's result opened or closed outlasts a void, which never cascades.
        self.recorded.append(Recorded(fact, self.now, "" if isinstance(fact, MatchFact) else self._effect_of))
        if isinstance(fact, MatchFact):
            heapq.heappush(self._agenda, (0, fact.match))

    def restart(self) -> None:
        """Count the league's calendar from now."""
        Started().apply(self.state, self.now)
        self.recorded.append(Recorded(Started(), self.now, ""))

    @contextmanager
    def effects_of(self, match: str) -> Iterator[None]:
        """Facts recorded here are what a void of that match takes back. With "", they outlast any void."""
        outer, self._effect_of = self._effect_of, match
        try:
            yield
        finally:
            self._effect_of = outer

    def first_match_timer(self, timer_of: Callable[["League", Match], Timer | None]) -> Timer | None:
        """Only changed matches are looked at again, so a mail's cost does not grow with the league."""
        while self._agenda:
            at, id = self._agenda[0]
            timer = timer_of(self, self.state.matches[id]) if id in self.state.matches else None
            if timer and timer.at == at:
                return timer
            heapq.heappop(self._agenda)
            if timer and not at:
                heapq.heappush(self._agenda, (timer.at, id))
        return None

    def tell(self, player: Player, template: str, data: Json, role: Role = "news", **more: Any) -> None:
        if player.enrolled:
            self.notices.append(
                Notice(
                    template=template,
                    address=player.address,
                    name=player.name,
                    player=player.id,
                    data=data,
                    role=role,
                    **more,
                )
            )

    def say(self, player: Player, title: str, *paragraphs: str, **more: Any) -> None:
        self.tell(player, "notice", notice_data(title, paragraphs), **more)

    def announce(
        self,
        players: Sequence[Player],
        title: str,
        *paragraphs: str,
        tables: Sequence[Table] = (),
        official_too: bool = False,
    ) -> None:
        """One mail to each address, however many of the players it owns."""
        data = notice_data(title, paragraphs, tables)
        readers = {player.address or player.id: player for player in reversed(players)}
        for player in reversed(readers.values()):
            self.tell(player, "notice", data)
        if official_too and self.official and self.official not in readers:
            self.notices.append(Notice(template="notice", address=self.official, name="", data=data))

    def answer(self, request: Request, title: str, *paragraphs: str, tables: Sequence[Table] = ()) -> None:
        self.reply(request, "notice", notice_data(title, paragraphs, tables))

    def reply(self, request: Request, template: str, data: Json, match: str = "") -> None:
        if request.sender:
            self.notices.append(
                Notice(
                    template=template,
                    address=request.sender,
                    name=request.display,
                    data=data,
                    role="reply",
                    match=match,
                )
            )

    def secret(self, purpose: str) -> str:
        return hashlib.sha256(f"{self.seed}:{purpose}".encode()).hexdigest()[:32]

    def heard_at(self) -> int:
        """The earliest that a player can read a mail written now."""
        return max(self.now, self.horizon) if self.sends_mail else self.now

    def remembered(self, date_after: Callable[[int, tzinfo], int], at: int) -> int:
        """The calendar is asked before every mail, and hardly ever has a new answer."""
        if self._dates.get(date_after, (None,))[0] != at:
            self._dates[date_after] = (at, date_after(at, self.zone))
        return self._dates[date_after][1]

    def when(self, at: int) -> str:
        return time_text(at, self.zone)

    def day(self, at: int) -> str:
        return day_text(at, self.zone)

    def person(self, name: str) -> Player:
        """The player of that name, or a stranger with no id."""
        if id := self.state.names.get(fold(name)):
            return self.state.players[id]
        if self.has_house and fold(name).removeprefix("the") in _HOUSE_NAMES:
            id = self.state.names.get(fold(HOUSE))
            return self.state.players[id] if id else Player(0, HOUSE, house=True)
        return Player(0, name)

    @property
    def has_house(self) -> bool:
        return self.house is not None and self.rules.house_duelist

    def kind_named(self, words: str) -> str:
        return one_of("formal challenge", words, self.kinds, self.game.title) if words else ""

    def members(self) -> list[Player]:
        return [player for player in self.state.players.values() if player.enrolled and not player.banned]

    def owned_by(self, address: str) -> list[Player]:
        return [self.state.players[id] for id in self.state.owners.get(address, ())]

    def players_of(self, match: Match) -> list[Player]:
        return [self.state.players[id] for id in match.players]

    def matches_of(self, player: Player) -> list[Match]:
        return [self.state.matches[id] for id in player.matches]

    def match_between(self, players: Sequence[Player]) -> Match | None:
        ids = {player.id for player in players}
        least_busy = min(players, key=lambda player: len(player.matches))
        return next((match for match in self.matches_of(least_busy) if set(match.players) == ids), None)

    def billing(self, match: Match) -> str:
        """As a subject line has it, such that a reply names the same match."""
        names = " vs ".join(player.name for player in self.players_of(match))
        return (
            f"{match.kind}: " * bool(match.kind)
            + names
            + f" ({match.terms.variant})" * bool(match.terms.variant)
        )

    def check_rematch(self, bound: Sequence[Player], players: Sequence[Player]) -> None:
        for player in bound:
            recent = list(reversed(player.met))[: self.rules.rematch_gap]
            for other in players:
                if other.id in recent:
                    owed = counted(self.rules.rematch_gap - recent.index(other.id), "other opponent")
                    raise Refusal(
                        "rematch",
                        f"{listed(one.name for one in players)} have met too recently. By the rematch rule, "
                        f"{player.name} must first fight {owed}. Send the sheet again after that.",
                    )

    # Hooks

    def earned(self, player: Player) -> tuple[str, dict[str, int]]:
        """The rank and allowances that a posting would give now."""
        return self.game.ranks[0], self.game.allowances(self.game.ranks[0])

    def seat(self, player: Player, kind: str) -> Seat:
        rank, allowances = (player.rank, player.allowances) if player.enrolled else self.earned(player)
        return Seat(player.name, rank, allowances)

    def check_challenge(self, players: Sequence[Player], kind: str) -> None:
        """Refuse a match that the rules forbid. The challenger comes first."""
        self.check_rematch(players[:1] if kind else players, players)

    def overhears(self, subject: str, text: str) -> tuple[str, str] | None:
        """The verb and words of a mail with neither a command nor a sheet, if the league can tell them."""
        return None

    def defer(self, request: Request, players: Sequence[Player]) -> bool:
        """Take a sheet that is to wait, in place of opening a match with it."""
        return False

    def kind_of(self, players: Sequence[Player], asked: str) -> str:
        """The kind of a new match, where the rules may make it formal unasked."""
        return asked

    def opponents(self, match: Match, player: Player) -> list[Player]:
        return [one for one in self.players_of(match) if one is not player]

    def opened(self, match: Match) -> None:
        pass

    def earliest_fight(self, match: Match) -> int:
        return 0

    def stakes(self, match: Match) -> str:
        """A sentence on what the match decides, for its receipts and challenge."""
        return ""

    def counts(self, match: Match) -> bool:
        """Whether the result goes into the records."""
        return True

    def may_tie(self, match: Match) -> bool:
        return True

    def waits_for_the_away(self, match: Match) -> bool:
        """Whether AWAY moves this match's deadline."""
        return True

    def ended(self, ending: Ending) -> list[str]:
        """Record what follows from a match, and say it in sentences for the result."""
        return []

    def voided(self, match: Match) -> None:
        """Called once that match's effects have left the state."""

    def settle(self) -> None:
        """After every request: open or cancel whatever the state now calls for."""

    def before_posting(self) -> None:
        pass

    def calendar(self) -> list[Timer]:
        return []

    def place(self, player: Player) -> tuple[int, ...]:
        """Lower sorts higher in the standings."""
        return (-player.lead, -player.wins)

    def standing(self, player: Player) -> Json:
        """More keys for the player's row in the standings."""
        return {}

    def rank_shown(self, player: Player) -> str:
        """The rank with any place or title, as a bulletin has it."""
        return player.rank

    def news(self) -> list[str]:
        """Sentences for the bulletin."""
        return []

    def tables(self) -> dict[str, Table]:
        """What the bulletin shows besides the standings."""
        return {}

    def status(self, player: Player) -> list[str]:
        return []

    def appoint(self, player: Player | None, title: str) -> list[str]:
        """Give one of `titles`, or with no player leave it vacant, and say so in sentences."""
        return []

    def imported(self, rows: Sequence[tuple[Player, Row]]) -> None:
        """Take what this league keeps from a roster's other columns."""
        for _, row in rows:
            if row.text("title"):
                raise row.fault("this league has no titles. Empty that cell.")


def notice_data(title: str, paragraphs: Sequence[str], tables: Sequence[Table] = ()) -> Json:
    return {"title": title, "paragraphs": [text for text in paragraphs if text], "tables": list(tables)}
