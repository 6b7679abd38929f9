"""A duel called round by round, for any game. Undo and resume are a replay of what was entered."""

from collections import deque
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field

from mailduel.model.dice import Dice, SeededDice
from mailduel.model.duel import Duel, Json, Note, Round, Terms, Verdict
from mailduel.model.errors import Refusal
from mailduel.model.game import AnyGame

Stop = Literal["left", "punt", "draw"]


class Entered(Struct, frozen=True, omit_defaults=True):
    """One of: the words of the seats that act, rolls made elsewhere, or an early end."""

    words: tuple[str, ...] = ()
    rolls: tuple[int, ...] = ()
    stop: Stop | None = None
    loser: int | None = None  # with a stop; None is a tie
    by_score: bool = False  # or the score as it stands decides


class Call(Struct, omit_defaults=True):
    """A live duel as it is saved. Its fields are a stored format: add, never rename."""

    game: str
    terms: Terms
    secret: str
    setups: list[Json]
    kind: str = ""
    players: tuple[int, ...] = ()  # in a league; 0 for a newcomer
    may_tie: bool = True
    entered: list[Entered] = field(default_factory=list)
    cut_off: bool = True  # false once a pipe has simply run out


class TypedDice:
    """Rolls that the official typed come first, in order."""

    def __init__(self, otherwise: Dice) -> None:
        self.typed: deque[int] = deque()
        self._otherwise = otherwise

    def roll(self, sides: int) -> int:
        if not self.typed:
            return self._otherwise.roll(sides)
        if not 1 <= self.typed[0] <= sides:
            raise Refusal(
                "roll", f"{self.typed[0]} cannot come up on a d{sides}. Type undo, and give the rolls again."
            )
        return self.typed.popleft()


class Replay:
    """Where a call stands."""

    def __init__(self, game: AnyGame, call: Call) -> None:
        self.game, self.terms = game, call.terms
        self.rounds: list[Round] = []
        self.notes: list[list[Note]] = [[] for _ in call.terms.seats]
        self.stopped: Entered | None = None
        self.dice = TypedDice(SeededDice(call.secret))
        entered = deque(call.entered)
        while entered and entered[0].rolls:  # the start may roll too, as for initiative
            self.dice.typed += entered.popleft().rolls
        self.state = game.start(call.terms, call.setups, self.dice)
        for one in entered:
            self._take(one)

    def _take(self, one: Entered) -> None:
        self.dice.typed += one.rolls
        self.stopped = one if one.stop else None
        if one.words:
            parsed = [
                self.game.parse(self.state, seat, words)
                for seat, words in zip(self.seats, one.words, strict=True)
            ]
            for seat, (_, note) in zip(self.seats, parsed, strict=True):
                self.notes[seat] += [note] if note else []
            self.state, played = self.game.step(self.state, [move for move, _ in parsed], self.dice)
            self.rounds.append(played)

    @property
    def seats(self) -> Sequence[int]:
        """Those that act next; none once it is over."""
        turn = self.game.waiting(self.state)
        return () if self.stopped or isinstance(turn, Verdict) else turn

    @property
    def duel(self) -> Duel:
        """As it stands, which has no winner while it goes on."""
        score = self.rounds[-1].score if self.rounds else (0,) * len(self.terms.seats)
        turn, stop = self.game.waiting(self.state), self.stopped
        if not stop:
            return Duel(turn if isinstance(turn, Verdict) else Verdict(None, score), tuple(self.rounds))
        others = [seat for seat in range(len(score)) if stop.loser not in (None, seat)]
        winner = (
            self.game.leader(score) if stop.by_score else max(others, key=score.__getitem__, default=None)
        )
        return Duel(Verdict(winner, score, {"ending": stop.stop}), tuple(self.rounds))

    def ending(self) -> str:
        """Why it stopped early, if it did."""
        if not (stop := self.stopped):
            return ""
        if stop.loser is not None:
            how = (
                "left, and forfeits"
                if stop.stop == "left"
                else "was cut off, and the official rules it a loss"
            )
            return f"{self.terms.seats[stop.loser].name} {how}."
        if stop.by_score:
            return "Both were cut off, so the score after the last full round decides."
        return (
            "The duelists agreed to a draw."
            if stop.stop == "draw"
            else "A duelist was cut off, and the official rules it a tie."
        )
