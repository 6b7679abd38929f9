"""A run, step by step: journal the new mail, judge it in order as time passes, then write and send."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mailduel.judge import intake, listings, post
from mailduel.judge.hearing import hear
from mailduel.judge.office import Office
from mailduel.judge.progress import BATCH, Progress, batches, silent
from mailduel.judge.report import Report
from mailduel.leagues import postings, timers
from mailduel.leagues.league import Timer, notice_data
from mailduel.model.errors import Refusal
from mailduel.model.requests import Notice
from mailduel.model.times import DAY, time_text
from mailduel.store.journal import Mail

LONGEST_JUMP = 30 * DAY
CLOCK_SLACK = 300
REPORT_LINES = 40


@dataclass(frozen=True)
class Plan:
    source: Path | None = None  # None for the mailbox
    only: tuple[Path, ...] = ()  # of the source's files
    send: bool = True
    force: bool = False
    since: int | None = None
    progress: Progress = silent


def run(office: Office, plan: Plan) -> Report:
    report = Report()
    _check_plan(office, plan)
    if _take_in(office, plan, report):
        # Files say nothing of what waits in the mailbox, so in such a league they let no time pass.
        _judge(office, plan, report, passes_time=not (plan.source and office.settings.imap))
    post.render(office, report, plan.progress)
    if plan.send:
        post.send(office, report, plan.progress)
    if not plan.source and _report_to_official(office, report):
        post.render(office, report)
        if plan.send and not any(fault.code != "template" for fault in report.faults.values()):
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
    for batch in batches(
        plan.progress(_new_mail(office, passes_time), office.journal.count("new"), "Judging")
    ):
        with office.db.atomic():
            for mail in batch:
                at = _advance(office, min(mail.arrived, horizon)) if passes_time else horizon
                _count(report, hear(office, mail, at))
                if passes_time and league.state.started is not None:
                    office.clock = at
            office.db.put("clock", office.clock)
    if league.state.started is not None:
        with office.db.atomic():
            _close(office, horizon, passes_time)
    report.counts["fought"] = office.tally["fought"]
    for closed in office.closed:
        report.note(listings.match_line(office, closed.match))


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


def _report_to_official(office: Office, report: Report) -> bool:
    """A fault that lasts is mailed once, not every night."""
    faults = [fault.text for fault in report.faults.values()]
    standing = [line for line in report.attention if line.startswith(("Sending is paused", "The daily cap"))]
    told = office.db.get("reported", [])
    needs = [line for line in (*faults, *report.attention) if line not in told]
    if told != faults + standing:
        office.db.put("reported", faults + standing)
    happened = report.counts["read"] > report.counts["ignored"] or office.closed
    if not office.league.official or not (needs or happened):
        return False
    lines = [*needs, *report.lines]
    more = ['The rest is in "mailduel inbox" and "mailduel matches".'] * (len(lines) > REPORT_LINES)
    data = notice_data(
        "Report: something needs you" if needs else "Report: all is well",
        [report.summary(), *lines[:REPORT_LINES], *more],
    )
    with office.decree("report") as league:
        league.notices.append(Notice(template="notice", address=league.official, name="", data=data))
    return True
