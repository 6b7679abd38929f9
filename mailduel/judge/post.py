"""The last steps of a run: notices are rendered, and then sent."""

import time
from collections.abc import Iterator
from contextlib import closing

from mailduel.judge.office import Office
from mailduel.judge.progress import BATCH, Progress, batches, silent
from mailduel.judge.report import Report
from mailduel.leagues import deadlines
from mailduel.mail.compose import Envelope, compose
from mailduel.mail.quotes import END_MARK, FORM_MARK, TOP_MARK
from mailduel.model.duel import Json
from mailduel.model.errors import Refusal
from mailduel.model.times import DAY, local
from mailduel.store.outbox import Outgoing

GIVE_UP_AFTER = 7 * DAY  # of a server saying "not now" about one mail


def shared_data(office: Office) -> Json:
    """What every template gets."""
    game = office.game
    return {
        "league": {
            "name": office.name,
            "address": office.settings.league.address,
            "url": office.settings.site.url.rstrip("/"),
        },
        "game": {
            "title": game.title,
            "rounds": game.rounds,
            "figures": game.figures(),
            "example": list(game.example),
            "setup_keys": list(game.setup_keys),
            "example_setup": dict(game.example_setup),
        },
        "marks": {"top": TOP_MARK, "end": END_MARK, "form": FORM_MARK},
    }


def render(office: Office, report: Report, progress: Progress = silent) -> None:
    """After the commit, so that a broken template holds up its own mail and nothing else."""
    if office.settings.smtp:
        _refresh(office)
    shared = shared_data(office)
    for batch in batches(progress(_unrendered(office), office.outbox.count_pending("new"), "Writing")):
        with office.db.atomic():
            for mail in batch:
                try:
                    report.counts["queued"] += _render(office, mail, shared)
                except Refusal as broken:
                    office.outbox.mark(mail, "new", broken.text)
                    report.fault(broken)


def _unrendered(office: Office) -> Iterator[Outgoing]:
    after = 0
    while mails := office.outbox.unrendered(after, BATCH):
        yield from mails
        after = mails[-1].id


def _refresh(office: Office) -> None:
    """Unsent mail must not ask for a sheet, or offer a correction, that can no longer be taken."""
    with office.db.atomic():
        for mail in office.outbox.unsent():
            offers = mail.template == "receipt" and mail.match not in office.league.state.matches
            if offers or _outdated(office, mail):
                office.outbox.mark(mail, "new")


def _outdated(office: Office, mail: Outgoing) -> bool:
    match = office.league.state.matches.get(mail.match)
    return bool(mail.awaits) and (match is None or mail.awaits not in match.awaited)


def _render(office: Office, mail: Outgoing, shared: Json) -> bool:
    """Whether this is a mail that had not been written before."""
    if _outdated(office, mail):
        with (
            office.decree(f"outdated {mail.id}")
            if mail.starts_deadline and office.settings.smtp
            else office.db.atomic()
        ):
            office.outbox.mark(mail, "dropped", "the sheet that it asks for is no longer awaited")
            _start_deadline(office, mail)
        return False
    data = office.outbox.data(mail)
    if mail.template == "receipt":
        data["open"] = mail.match in office.league.state.matches
    rendered = office.templates.mail(mail.template, shared | data)
    envelope = Envelope(
        sender=(office.name, office.settings.league.address),
        recipient=(mail.name, mail.address),
        message_id=mail.message_id,
        date=local(office.now, office.zone),
        references=mail.thread.split(),
        is_reply=mail.role == "reply",
        is_bulletin=mail.template == "bulletin",
    )
    office.outbox.rendered(mail, rendered.subject, compose(envelope, rendered))
    return not mail.subject


def send(office: Office, report: Report, progress: Progress = silent, only: str = "") -> bool:
    """Each mail is marked as the server takes it, so a crash can repeat only the one in flight.

    Gives whether more could be sent.
    """
    settings = office.settings.smtp
    waiting = [mail for mail in office.outbox.unsent() if only in ("", mail.address)] if settings else []
    if not settings or not waiting:
        return True
    if office.db.get("sending_paused"):
        report.standing.append(
            "Sending is paused since the league was restored. "
            'Read "mailduel outbox", then "mailduel send --resume".'
        )
        return False
    from mailduel.mail.smtp import Courier

    room = settings.per_day - office.outbox.sent_between(office.now - DAY, office.now + DAY)
    next_at = 0.0
    try:
        with closing(Courier(settings, office.folder, office.settings.league.address)) as courier:
            for mail in progress(waiting, len(waiting), "Sending"):
                if room <= 0:
                    report.standing.append(
                        f"The daily cap of {settings.per_day} mails is reached. "
                        "The rest wait for a later run."
                    )
                    return False
                if settings.per_minute:
                    time.sleep(max(0, next_at - time.monotonic()))
                    next_at = time.monotonic() + 60 / settings.per_minute
                if rejection := courier.send(mail.address, office.outbox.raw(mail) or b""):
                    with office.db.atomic():
                        _rejected(office, report, mail, *rejection)
                        report.keep()
                else:
                    _sent(office, mail)
                    report.counts["sent"] += 1
                    room -= 1
    except Refusal as trouble:
        report.fault(trouble)
        return False
    return True


def resume(office: Office, discard: bool) -> None:
    """After a restore. What waits is written again, since the league's address may have changed."""
    if discard and not office.db.get("sending_paused"):
        raise Refusal(
            "not-paused", 'Sending is not paused, so the mail that waits is still due. Use "mailduel send".'
        )
    with office.db.atomic():
        office.db.put("sending_paused", False)
        for mail in office.outbox.unsent() if discard else ():
            _sent(office, mail, counted=False)
        office.outbox.render_again()
    render(office, Report())


def _sent(office: Office, mail: Outgoing, counted: bool = True) -> None:
    with office.decree(f"sent {mail.id}") if mail.starts_deadline else office.db.atomic():
        office.outbox.mark(
            mail, "sent", "" if counted else "before the restore", office.now if counted else None
        )
        _start_deadline(office, mail)


def _start_deadline(office: Office, mail: Outgoing) -> None:
    """Once nobody who owes a sheet is still to be told."""
    match = (
        office.league.state.matches.get(mail.match) if mail.starts_deadline and office.settings.smtp else None
    )
    if match and not match.running:
        latest = {one.awaits: one for one in office.outbox.about(match.id) if one.starts_deadline}
        if all(one.status in ("sent", "unaddressed") for id, one in latest.items() if id in match.awaited):
            deadlines.notified(office.league, match, office.now)


def _rejected(office: Office, report: Report, mail: Outgoing, permanent: bool, text: str) -> None:
    if not permanent and not (mail.detail and office.now > mail.at + GIVE_UP_AFTER):
        office.outbox.mark(mail, "waiting", text)
        report.note(
            f"Mail {mail.id} to {mail.name} <{mail.address}> was put off ({text}) and waits for the next run."
        )
        return
    office.outbox.mark(mail, "failed", text)
    report.tell(
        f"Mail {mail.id} to {mail.name} <{mail.address}> was refused ({text}). "
        f'Correct the address with "mailduel player readdress", or try "mailduel resend {mail.id}".'
        + f" The deadline of {mail.match} does not run until then."
        * mail.starts_deadline
    )
