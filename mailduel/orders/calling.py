"""A line that the official types while calling a duel."""

import re
from collections.abc import Sequence

from mailduel.model.errors import Refusal
from mailduel.model.game import AnyGame
from mailduel.model.live import Call, Entered
from mailduel.model.text import counted, fold, listed, shorten

LONGEST_LINE = 1000
_ROUND = re.compile(r"^(?:round |r)?\d{1,3}(?:[.):]|\t) *", re.IGNORECASE)
_PUNT = re.compile(r"(.+?),? (tie|loss|loses)", re.IGNORECASE)


def help_lines(game: AnyGame) -> list[str]:
    return [
        f"{' / '.join(game.example[:2])}: the moves of a round, in the order of the names. "
        "Tab completes a move.",
        "NAME: MOVE: one duelist's move, in whatever order they come.",
        "undo: take back the last entry.",
        "leave NAME: that duelist has walked out, and forfeits.",
        "punt NAME tie, punt NAME loss: that duelist was cut off and cannot return, and this is your ruling.",
        "punt both: both were cut off, so the score decides.",
        *["draw: the duelists agree to a draw."] * game.draws_by_consent,
        *["rolls 17 4: use these, made elsewhere, as the next rolls."] * game.uses_dice,
        "quit: stop for now. The same command resumes the duel.",
        "abandon: throw the duel away.",
    ]


def special(line: str, game: AnyGame, call: Call) -> Entered | None:
    """Rolls or an early end, if that is what the line says."""
    verb, _, rest = line.partition(" ")
    verb, names = verb.lower().rstrip(":"), [seat.name for seat in call.terms.seats]
    if verb in ("roll", "rolls") and game.uses_dice:
        if not re.fullmatch(r"[0-9]{1,3}(?:[ ,/]+[0-9]{1,3})*", rest):
            raise Refusal(
                "roll", "Give the rolls as numbers, in the order that they are needed, as in: rolls 17 4"
            )
        return Entered(rolls=tuple(map(int, re.findall(r"\d+", rest))))
    if verb in ("leave", "leaves", "left", "forfeit"):
        return Entered(stop="left", loser=seat_named(rest, names))
    if verb == "draw" and not rest:
        if not game.draws_by_consent:
            raise Refusal("no-tie", f"{game.title} has no draw by consent. Play on, or see help.")
        return _tie_allowed(call, Entered(stop="draw"))
    if verb not in ("punt", "punted"):
        return None
    if rest.lower() in ("both", "all"):
        return Entered(stop="punt", by_score=True)
    if not (ruling := _PUNT.fullmatch(rest)):
        raise Refusal(
            "punt", f'The ruling is yours: type "punt {names[0]} tie", "punt {names[0]} loss" or "punt both".'
        )
    seat = seat_named(ruling[1], names)
    return (
        _tie_allowed(call, Entered(stop="punt"))
        if ruling[2].lower() == "tie"
        else Entered(stop="punt", loser=seat)
    )


def _tie_allowed(call: Call, entered: Entered) -> Entered:
    if not call.may_tie:
        raise Refusal("no-tie", f"This {call.kind or 'duel'} cannot be drawn. It needs a winner.")
    return entered


def seat_named(words: str, names: Sequence[str]) -> int:
    for seat, name in enumerate(names):
        if fold(name) == fold(words):
            return seat
    raise Refusal("no-player", f'"{shorten(words)}" is not in this duel. Name {listed(names, "or")}.')


def moves_in(line: str, game: AnyGame, waiting: dict[int, str], alone: bool) -> dict[int, str]:
    """The words for some of the waiting seats, by seat. With `alone`, a single move is the first one's."""
    line = _ROUND.sub("", line)
    by_name = {fold(name): seat for seat, name in waiting.items()}
    parts = [part.strip() for part in re.split(r"[/|\t]", line)]
    named = {
        by_name.get(fold(name)): words.strip() for name, _, words in (part.partition(":") for part in parts)
    }
    if None not in named and len(named) == len(parts):
        return {seat: words for seat, words in named.items() if seat is not None}
    if len(parts) == 1 < len(waiting) and not (alone and game.fit(line)):
        parts = _without_slashes(line, game, len(waiting)) or parts
    if len(parts) == len(waiting) or (alone and len(parts) == 1):
        return dict(zip(waiting, parts, strict=False))
    raise Refusal(
        "call",
        f'"{shorten(line)}" is not {counted(len(waiting), "move")}. Give one for {listed(waiting.values())}'
        + f", like this: {' / '.join(game.example[:2])}" * (len(waiting) > 1),
    )


def _without_slashes(line: str, game: AnyGame, count: int) -> list[str]:
    """Moves with something else between them, where that can be read in one way only."""
    parts = [part.strip() for part in re.split(r"[,;]| vs?\.? | - ", line, flags=re.IGNORECASE)]
    words = line.split()
    cuts = [[" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)) if count == 2]
    ways = [way for way in ([parts] if len(parts) == count else cuts) if all(map(game.fit, way))]
    return ways[0] if len(ways) == 1 else []
