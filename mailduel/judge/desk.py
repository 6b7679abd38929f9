"""The official's decisions that reach past the league's state, into its store."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from msgspec.structs import replace

from mailduel.judge import listings, spreadsheets
from mailduel.judge.hearing import hear
from mailduel.judge.office import Office
from mailduel.judge.reading import letter_of
from mailduel.leagues import desk, endings, holds, postings, roster, rulings, sheets
from mailduel.leagues.facts import Closed, Decreed, Lodged, Opened, Voided
from mailduel.leagues.league import League
from mailduel.leagues.state import Match, State
from mailduel.model.duel import Draft
from mailduel.model.errors import Refusal
from mailduel.model.requests import OFFICIAL, Notice, Request
from mailduel.store.journal import Mail
from mailduel.store.record import Past


def open_match(office: Office, words: str) -> Match:
    id = listings.find_match(office, words).opened.match
    if id not in office.league.state.matches:
        raise Refusal(
            "over", f'{id} is over. To change its result, use "mailduel void" or "mailduel refight".'
        )
    return office.league.state.matches[id]


def void(office: Office, words: str, reason: str) -> list[Past]:
    """Gives the later matches that leaned on it, for the official to rule on."""
    past = listings.find_match(office, words)
    if past.void is not None:
        raise Refusal("void", f"{past.opened.match} is void already, so nothing has changed.")
    with office.decree("void", reason) as league:
        if not past.closed:
            endings.cancel(
                league,
                league.state.matches[past.opened.match],
                "void",
                f"The official has voided it. {desk.because(reason)}",
            )
        match = _take_back(office, league, past, reason)
        for player in league.players_of(match) if past.closed else ():
            league.say(
                player,
                f"Void: {league.billing(match)}",
                f"The official has voided this match ({match.id}), and all that it decided is undone.",
                desk.because(reason),
                f"Your record is now {player.record}. Any change of rank comes with the next standings.",
                match=match.id,
            )
    return list(_leaning_on(office, past))


def refight(
    office: Office, words: str, corrections: Mapping[str, Draft], reason: str
) -> tuple[Match, list[Past]]:
    past = listings.find_match(office, words)
    if not past.closed:
        raise Refusal(
            "open", f'{past.opened.match} has not been fought. To correct a sheet, use "mailduel enter".'
        )
    if again := office.db.get(f"refought {past.opened.match}"):
        raise Refusal(
            "void",
            f"{past.opened.match} has been refought as {again}. To change that result, refight {again}.",
        )
    orders = {desk.member(office.league, name).id: draft for name, draft in corrections.items()}
    if not orders.keys() <= set(past.opened.players):
        raise Refusal("no-player", f"Each --sheet must name a player of {past.opened.match}.")
    leaning = list(_leaning_on(office, past))
    with office.decree("refight", reason) as league:
        voided = _take_back(office, league, past, reason) if past.void is None else _as_it_stood(office, past)
        match = rulings.refight(league, voided, orders, reason)
        office.db.put(f"refought {voided.id}", match.id)
    return match, leaning


def _take_back(office: Office, league: League, past: Past, reason: str) -> Match:
    league.record(Voided(past.opened.match))
    office.refold(reason)
    match = _as_it_stood(office, past)
    league.voided(match)
    return match


def _as_it_stood(office: Office, past: Past) -> Match:
    match = past.opened.as_match()
    for entry in office.record.entries("match = ? AND kind = ?", match.id, Lodged.__name__):
        entry.fact.apply(State(matches={match.id: match}), entry.at)
    return match


def _leaning_on(office: Office, past: Past) -> Iterator[Past]:
    """Later matches whose footing may have come from this result: a formal one, a new rank, or a rematch."""
    everything = [
        one for one in office.record.matches().values() if one.void is None or one.opened == past.opened
    ]
    after = [
        one
        for one in everything
        if one.opened_at >= past.closed_at and _number(one.opened) > _number(past.opened)
    ]
    seats = dict(zip(past.opened.players, past.opened.terms.seats, strict=True))
    freed = _rematches_freed(everything, past)
    for later in after if past.closed else ():
        opened = later.opened
        own = [
            (seats[id], seat)
            for id, seat in zip(opened.players, opened.terms.seats, strict=True)
            if id in seats
        ]
        promoted = any((then.rank, then.allowances) != (now.rank, now.allowances) for then, now in own)
        stands = not later.closed or later.closed.status != "cancelled"
        if stands and (promoted or opened.match in freed or (opened.kind and (own or past.opened.kind))):
            yield later


def _rematches_freed(everything: list[Past], past: Past) -> set[str]:
    """Those that only this battle, coming between, made legal."""
    freed = set()
    for player in past.opened.players:
        own = [one for one in everything if player in one.opened.players and _is_battle(one.closed)]
        own.sort(key=lambda one: one.closed_at if one.closed else float("inf"))
        for (before, between), (_, after) in pairwise(pairwise(own)):
            if between.opened == past.opened and set(before.opened.players) == set(after.opened.players):
                freed.add(after.opened.match)
    return freed


def _is_battle(closed: Closed | None) -> bool:
    return not closed or closed.status == "fought"


def _number(opened: Opened) -> int:
    return int(opened.match[1:])


def enter_sheet(office: Office, request: Request, draft: Draft, reason: str) -> None:
    """As if the first of its names had mailed it."""
    with office.decree("enter", reason) as league:
        remarks = ("The official entered this sheet for you.", *filter(None, [desk.because(reason)]))
        place = (league.now, league.now, 0)
        request = replace(
            request,
            draft=draft,
            writer_first=True,
            by_hand=True,
            confirmed_by=OFFICIAL,
            remarks=remarks,
            place=place,
        )
        sheets.take_sheet(league, request, draft)


def import_roster(office: Office, data: bytes, reason: str = "") -> int:
    rows = spreadsheets.roster_rows(data, {**roster.COLUMNS, **office.league.columns})
    with office.decree("import", reason) as league:
        roster.take(league, rows)
        postings.post(league)
    return len(rows)


def readdress(office: Office, name: str, address: str, reason: str) -> None:
    player = desk.member(office.league, name)
    with office.decree("readdress", reason) as league:
        desk.readdress(league, player, address, reason)
        office.outbox.readdress(player.id, player.address)


def resend(office: Office, id: int, reason: str) -> None:
    """As a new mail, since many programs hide a second copy of one Message-ID. It goes to the present
    address.
    """
    mail = office.outbox.get(id)
    if not mail:
        raise Refusal("no-mail", f'The outbox has no mail {id}. "mailduel outbox" lists them.')
    if mail.status in ("new", "waiting") and office.settings.smtp:
        raise Refusal("waiting", f'Mail {id} has not gone out yet. "mailduel send" sends what waits.')
    with office.decree("resend", reason) as league:
        league.record(Decreed(f"resend {id}"))
        player = league.state.players.get(mail.player)
        notice = Notice(
            template=mail.template,
            address=player.address if player else mail.address,
            name=player.name if player else mail.name,
            player=mail.player,
            data=office.outbox.data(mail),
            match=mail.match,
            starts_deadline=bool(mail.starts_deadline),
            awaits=mail.awaits,
            confirms=mail.confirms,
        )
        league.notices.append(notice)


def find_mail(office: Office, id: int, statuses: tuple[str, ...] = ()) -> Mail:
    mail = office.journal.get(id)
    if not mail:
        raise Refusal("no-mail", f'The inbox has no mail {id}. "mailduel inbox" lists them.')
    if statuses and mail.status not in statuses:
        raise Refusal(
            "done", f'Mail {id} is not waiting for a decision: its status is "{mail.status}". {mail.reason}'
        )
    return mail


def hear_again(office: Office, id: int, accept: bool, reason: str) -> Mail:
    """Accepting it vouches for its sender too. A mail that has counted is never heard twice."""
    mail = find_mail(office, id, ("held", "failed", "refused", "ignored"))
    with office.db.atomic():
        with office.decree("hear again", reason) as league:
            league.record(Decreed(f"{'accept' if accept else 'replay'} mail {id}"))
        return hear(office, mail, office.desk_time, OFFICIAL if accept else 0)


def reject(office: Office, id: int, reason: str) -> None:
    mail = find_mail(office, id, ("held", "failed"))
    with office.decree("reject", reason) as league:
        league.record(Decreed(f"reject mail {id}"))
        holds.release(league, mail.match, mail.id)
        if mail.status == "held":
            request = Request(sender=mail.sender, display=letter_of(office, mail).display)
            league.answer(
                request,
                "Your order was not accepted",
                "The official has turned down an order that was on hold.",
                desk.because(reason),
            )
        office.journal.save(
            mail._replace(status="refused", reason=f"Rejected by the official. {reason}".strip())
        )
