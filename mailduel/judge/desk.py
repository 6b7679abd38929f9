"""The official's decisions that reach past the league's state, into its store."""

from msgspec.structs import replace

from mailduel.judge import listings, spreadsheets
from mailduel.judge.hearing import hear
from mailduel.judge.office import Office
from mailduel.judge.reading import letter_of
from mailduel.leagues import desk, holds, postings, roster, sheets
from mailduel.leagues.facts import Decreed
from mailduel.leagues.state import Match
from mailduel.model.duel import Draft
from mailduel.model.errors import Refusal
from mailduel.model.requests import OFFICIAL, Notice, Request
from mailduel.store.journal import Mail


def open_match(office: Office, words: str) -> Match:
    id = listings.find_match(office, words).opened.match
    if id not in office.league.state.matches:
        raise Refusal(
            "over", f'{id} is over. To change its result, use "mailduel void" or "mailduel refight".'
        )
    return office.league.state.matches[id]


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
