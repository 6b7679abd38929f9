"""The league's past, told from its facts: one player's career, and the archived cycles."""

from mailduel.judge.listings import iso
from mailduel.judge.office import Office
from mailduel.leagues import desk
from mailduel.leagues.facts import Archived, Voided
from mailduel.model.duel import Json, Table


def career(office: Office, name: str) -> list[Json]:
    """Every fact that bears on the player's record or rank, with the record that it left."""
    id = desk.member(office.league, name).id
    state, voided = office.league.state_type(), office.record.voided()
    events = []
    theirs: set[str] = set()
    for _, at, fact, effect_of, reason in office.record.entries():
        player = state.players.get(id)
        text = fact.story(state, player) if player and effect_of not in voided else ""
        if effect_of not in voided:
            fact.apply(state, at)
        theirs.update(player.matches if player else ())
        if isinstance(fact, Voided) and fact.match in theirs:
            text, effect_of = "A match was voided, and counts nowhere above", fact.match
        if text and player:
            events.append(
                {
                    "at": iso(office, at),
                    "text": text,
                    "match": effect_of,
                    "reason": reason,
                    "record": player.record,
                }
            )
    return events


def cycles(office: Office) -> list[Table]:
    facts = (entry.fact for entry in office.record.entries("kind = ?", Archived.__name__))
    return [fact.table for fact in facts if isinstance(fact, Archived)]
