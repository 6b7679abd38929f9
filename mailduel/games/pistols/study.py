"""`simulate`: what each move earns, how long duels last, and whether Dodges offset Counters."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from mailduel.games.pistols.moves import NAMES, STAND
from mailduel.model.dice import Dice
from mailduel.model.duel import Duel, Json, Seat, Table
from mailduel.model.game import fight
from mailduel.model.study import Findings, Study, Tally, rate, rate_text

MatchUp = tuple[str, str]  # a rank, and a lower one or the same
METHOD = (
    "Both sides mail random sheets: in each round every legal move but Stand is equally likely, unless it is "
    "certain to fire empty. Sudden death reuses each sheet's shots. Brackets hold 95% intervals."
)


class PistolsStudy(Study):
    def match_ups(self) -> Sequence[MatchUp]:
        ranks = self.game.ranks
        return [(ranks[0], ranks[0]), *((higher, lower) for lower, higher in combinations(ranks, 2))]

    def play(self, match_up: MatchUp, matches: int, dice: Dice) -> Tally:
        game = self.game
        terms = game.terms(
            [Seat(name, rank, game.allowances(rank)) for name, rank in zip("AB", match_up, strict=True)]
        )
        tally: Tally = Counter()
        for _ in range(matches):
            sheets = [game.read(game.random_draft(terms, seat, dice), terms, seat) for seat in (0, 1)]
            _count(tally, fight(game, terms, sheets, dice))
        return tally

    def findings(self, tallies: Mapping[MatchUp, Tally], matches: int) -> Findings:
        total, duels = sum(tallies.values(), Counter()), matches * len(tallies)
        ranks = [_rank_row(match_up, tally, matches) for match_up, tally in tallies.items()]
        moves = [_move_row(code, total) for code in NAMES if code != STAND and total["played", code]]
        lengths = sorted(
            length for key, many in total.items() if key[0] == "lasted" for length in [key[1]] * many
        )
        facts: Json = {
            "moves": moves,
            "rounds": {
                "mean": round(sum(lengths) / duels, 2),
                "median": lengths[duels // 2],
                "most": lengths[-1],
            },
            "sudden_death": rate(total["sudden death"], duels),
            "draws": rate(total["won", None], duels),
            "ranks": ranks,
        }
        headline = next(row for row in ranks if (row["rank"], row["against"]) == ("Gunslinger", "Greenhorn"))
        sentences = [METHOD, _length_text(facts), _balance_text(headline["share"])]
        return Findings(facts, [_moves_table(moves), _ranks_table(ranks)], sentences)


def _count(tally: Tally, duel: Duel) -> None:
    tally["won", duel.verdict.winner] += 1
    tally["lasted", len(duel.rounds)] += 1
    tally["sudden death"] += duel.verdict.detail["sudden_death"]
    for played in duel.rounds:
        for seat, move in enumerate(played.moves):
            tally["played", move] += 1
            tally["scored", move] += int(played.points[seat])
            tally["was hit", move] += int(played.points[1 - seat])


def _rank_row(match_up: MatchUp, tally: Tally, matches: int) -> Json:
    """`share` counts a draw as half a win, so that equals come to 50%."""
    return {
        "rank": match_up[0],
        "against": match_up[1],
        "wins": rate(tally["won", 0], matches),
        "losses": rate(tally["won", 1], matches),
        "share": rate(tally["won", 0] + tally["won", None] / 2, matches),
        "sudden_death": rate(tally["sudden death"], matches),
    }


def _move_row(code: str, total: Tally) -> Json:
    played = total["played", code]
    return {
        "move": code,
        "played": played,
        "scores": rate(total["scored", code], played),
        "is_hit": rate(total["was hit", code], played),
    }


def _length_text(facts: Json) -> str:
    rounds = facts["rounds"]
    return (
        f"A duel lasts {rounds['mean']:.1f} rounds on average (median {rounds['median']}). "
        f"{rate_text(facts['sudden_death'])} reach sudden death, and {facts['draws']['rate']:.1%} are drawn."
    )


def _balance_text(share: Json) -> str:
    if share["high"] < 0.5:
        verdict = "three Dodges are worth more than three Counters"
    elif share["low"] > 0.5:
        verdict = "three Counters are worth more than three Dodges"
    else:
        verdict = "this many duels cannot tell three Counters from three Dodges"
    return f"Counting a draw as half, a Gunslinger takes {rate_text(share)} against a Greenhorn: {verdict}."


def _moves_table(moves: Sequence[Json]) -> Table:
    rows: list[tuple[str | int, ...]] = [
        (NAMES[row["move"]], row["played"], f"{row['scores']['rate']:.1%}", f"{row['is_hit']['rate']:.1%}")
        for row in moves
    ]
    return Table("Each move, over all match-ups", ("Move", "Played", "Scores", "Is hit"), rows)


def _ranks_table(ranks: Sequence[Json]) -> Table:
    rows: list[tuple[str | int, ...]] = [
        (
            row["rank"],
            row["against"],
            rate_text(row["wins"]),
            f"{row['losses']['rate']:.1%}",
            f"{row['sudden_death']['rate']:.1%}",
        )
        for row in ranks
    ]
    return Table("Rank against rank", ("Rank", "Against", "Wins", "Loses", "Sudden death"), rows)
