"""A run, step by step: journal the new mail, judge it in order as time passes, then write and send."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from mailduel.judge import intake, listings, post
from mailduel.judge.briefing import Briefing
from mailduel.judge.hearing import hear
from mailduel.judge.office import LONGEST_JUMP, Office
from mailduel.judge.progress import BATCH, Progress, batches, silent
from mailduel.judge.report import Report
from mailduel.leagues import postings, timers
from mailduel.leagues.league import Timer
from mailduel.model.errors import Refusal
from mailduel.model.times import DAY, day_text, time_text
from mailduel.store.journal import Mail

ODD_GAP = 300 * DAY  # between two files of one run, as from a wrong year
CLOCK_SLACK = 300


@dataclass(frozen=True)
class Plan:
    source: Path | None = None  # None for the mailbox
    only: tuple[Path, ...] = ()  # of the source's files
    send: bool = True
    force: bool = False
    since: int | None = None
    progress: Progress = silent
    afterwards: Callable[[Office, Report], None] | None = None  # once the players' mail has gone


def run(office: Office, plan: Plan) -> Report:
    report = Report()
    briefing = Briefing(office, report, wanted=not plan.source)
    report.keep = briefing.keep
    _check_plan(office, plan)
    if _take_in(office, plan, report):
        # Files say nothing of what waits in the mailbox, so in such a league they let no time pass.
        _judge(office, plan, report, passes_time=not (plan.source and office.settings.imap))
    post.render(office, report, plan.progress)
    can_send = plan.send and post.send(office, report, plan.progress)
    if plan.afterwards:
        plan.afterwards(office, report)
    if briefing.write():
        post.render(office, report)
        if can_send:
            post.send(office, report, only=office.league.official)
    return report


def _check_plan(office: Office, plan: Plan) -> None:
    if not office.settings.imap:
        if not plan.source:
            raise Refusal(
                "no-mailbox",
                'This league has no mailbox. Give a folder of mail, as in "mailduel run --from FOLDER", or '
                "add an [imap] table to league.toml.",
            )
        return
    if plan.force:
        return
    last = office.db.get("fetched") or office.db.get("created")
    if office.time_is_stated and office.now > time.time() + CLOCK_SLACK:
        raise Refusal(
            "clock",
            "--now is in the future, so players could miss deadlines that have not come. "
            "Add --force if you mean it.",
        )
    if not plan.source and office.db.get("fetched") and office.now > last + LONGEST_JUMP:
        raise Refusal(
            "clock",
            f"It is {time_text(office.now, office.zone)}, over 30 days since the last run on "
            f"{time_text(last, office.zone)}. "
            "If the computer's clock is wrong, correct it. If it is right, run once with --force.",
        )


def _take_in(office: Office, plan: Plan, report: Report) -> bool:
    """Nothing is judged after a fetch that failed: the missing mail may be the one that met a deadline."""
    if plan.source:
        intake.from_files(office, plan.source, plan.progress, plan.only)
        return True
    try:
        intake.from_mailbox(office, plan.since)
    except Refusal as trouble:
        report.fault(trouble)
        return False
    return True


def _judge(office: Office, plan: Plan, report: Report, passes_time: bool) -> None:
    league = office.league
    league.horizon = horizon = office.desk_time
    league.trusts_time = office.time_is_stated or plan.force
    before = None
    for batch in batches(
        plan.progress(_new_mail(office, passes_time), office.journal.count("new"), "Judging")
    ):
        with office.db.atomic():
            for mail in batch:
                _check_date(office, report, before, mail)
                before = mail
                at = _advance(office, min(mail.arrived, horizon)) if passes_time else horizon
                _count(report, hear(office, mail, at))
                if passes_time and league.state.started is not None:
                    office.clock = at
            office.db.put("clock", office.clock)
            _note_endings(office, report)
    if league.state.started is not None:
        with office.db.atomic():
            _close(office, horizon, passes_time)
            _note_endings(office, report)


def _check_date(office: Office, report: Report, before: Mail | None, mail: Mail) -> None:
    if before and before.by_hand and mail.arrived - before.arrived > ODD_GAP:
        report.tell(
            f"{before.source} is dated {day_text(before.arrived, office.zone)}, long before the next mail, "
            'and was judged as of then. If that date is wrong, enter its sheet again with "mailduel enter".'
        )


def _check_after_restore(office: Office, report: Report, id: str) -> None:
    """A backup knows nothing of the notices sent since, so deadlines that ran then do not run now."""
    past = listings.find_match(office, id)
    if (
        past.closed
        and past.closed.duel
        and past.closed_at > past.opened_at + office.rules.challenge_days * DAY
    ):
        report.tell(
            f"{id} was fought after its usual deadline. "
            "If it was announced as forfeited or expired before the "
            f'restore, use "mailduel void {id}", and then "record" or "appoint" for what was announced.'
        )


def _note_endings(office: Office, report: Report) -> None:
    report.counts["fought"] = office.tally["fought"]
    for closed in office.closed[report.endings :]:
        report.note(listings.match_line(office, closed.match), important=True)
        if office.db.get("sending_paused"):
            _check_after_restore(office, report, closed.match)
    report.endings = len(office.closed)
    while office.archived:
        report.note(
            f'{office.archived.pop(0)}. "mailduel cycles" has the standings as they stood.', important=True
        )
    report.keep()


def _new_mail(office: Office, all_of_it: bool) -> Iterator[Mail]:
    """What an unfinished fetch left in the journal waits for a fetch that finishes."""
    if not all_of_it:
        yield from (mail for mail in office.journal.waiting("new") if mail.by_hand)
        return
    while mails := office.journal.waiting("new", BATCH):
        yield from mails


def _advance(office: Office, to: int) -> int:
    """Do what falls due up to that time, and give the time at which the next thing happens."""
    league = office.league
    if office.clock is None and league.state.started is not None and to < league.state.started:
        with office.deciding("restart", to):
            league.restart()  # a roster was imported today, and the mail is older
    while (timer := timers.next_timer(league)) and timer.at <= to:
        office.clock = max(timer.at, office.clock or 0)
        _fire(office, timer, office.clock)
    return max(to, office.clock or 0)


def _close(office: Office, horizon: int, passes_time: bool) -> None:
    if passes_time:
        office.clock = _advance(office, horizon)
        office.db.put("clock", office.clock)
    office.league.now = horizon
    while fights := timers.closing_fights(office.league):
        for fight in fights:
            if (
                fight.name.split()[-1] in office.league.state.matches
            ):  # an earlier result may have cancelled it
                _fire(office, fight, horizon)
    if not office.db.get("has_run") and office.league.members():
        with office.deciding("first posting", horizon) as league:
            postings.post(league)
        office.db.put("has_run", True)


def _fire(office: Office, timer: Timer, at: int) -> None:
    # A match is fought once, so its results have the same ids whenever a replay comes to fight it.
    cause = (
        timer.name if timer.name.startswith("fight") else f"{timer.name}:{timer.at}:{office.record.last()}"
    )
    with office.deciding(cause, at):
        timer.act()


def _count(report: Report, mail: Mail) -> None:
    report.counts["read"] += 1
    report.counts[{"sheet": "sheets", "command": "commands"}.get(mail.status, mail.status)] += 1
    line = (
        f"{mail.source}: {mail.status}. {mail.reason}"
        if mail.status not in ("sheet", "command", "held")
        else f"{mail.source}: {mail.reason}"
    )
    if mail.status == "held":
        report.tell(f'{line} It is from {mail.sender}. To let it count: "mailduel inbox accept {mail.id}".')
    elif (
        mail.status == "failed"
        or mail.reason.startswith("Bounce:")
        or (mail.status == "refused" and not mail.sender)
    ):
        report.tell(line)
    elif mail.reason == "DISPUTE":
        report.tell(f'{line} from {mail.sender}. Read it with "mailduel inbox show {mail.id}".')
    else:
        report.note(line, important=mail.status == "refused")
