"""Opening the league for a command, and telling the official what came of it."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

import click

from mailduel.cli import options
from mailduel.cli.output import progress, say, warn
from mailduel.judge import log
from mailduel.judge.office import LONGEST_JUMP, Office, open_office
from mailduel.judge.report import Report
from mailduel.model.errors import Refusal
from mailduel.model.text import counted

WAIT = 5  # seconds, for a run to finish
SHOWN_MAILS = 12


def reading() -> AbstractContextManager[Office]:
    return open_office(options.league_folder(), options.stated_now())


@contextmanager
def deciding(dry_run: bool, tell: Callable[[str], None] = say) -> Iterator[Office]:
    """The mail that a decision calls for is written at once, and goes out with the next run or `send`."""
    from mailduel.judge import post

    report = Report()
    with open_office(
        options.league_folder(), options.stated_now(), write=True, dry_run=dry_run, wait=WAIT
    ) as office:
        if office.settings.imap and office.now > max(time.time(), office.clock or 0) + LONGEST_JUMP:
            raise Refusal(
                "clock",
                "--now is over 30 days ahead of both the league and the clock. Correct it, or leave it out.",
            )
        before = office.outbox.last()
        if dry_run:
            tell("Dry run: nothing is changed. This is what would happen.")
        yield office
        post.render(office, report, progress)
        written = office.outbox.last() - before
        for mail in filter(
            None, map(office.outbox.get, range(before + 1, before + 1 + min(written, SHOWN_MAILS)))
        ):
            tell(f"  to {mail.name or mail.address or 'the official'}: {mail.subject or mail.template}")
        if written and not dry_run:
            way = (
                '"mailduel send" or the next run sends'
                if office.settings.smtp
                else '"mailduel outbox --export FOLDER" saves'
            )
            tell(f"Wrote {counted(written, 'mail')}. {way} {'it' if written == 1 else 'them'}.")
        if not dry_run:
            log.write(
                office.folder,
                [f"{click.get_current_context().command_path}: wrote {counted(written, 'mail')}"],
            )
    warn(*(f"mailduel: {text}" for text in report.faults))
    if report.faults:
        raise click.exceptions.Exit(1)


def desk_command(
    name: str | None = None, needs_reason: bool = False, group: click.Group | None = None
) -> Callable[[Callable[..., None]], click.Command]:
    """A command with the options that every decision takes."""

    def make(action: Callable[..., None]) -> click.Command:
        command = options.in_league(
            options.dry_run(options.reason(needs_reason)(click.command(name)(action)))
        )
        if group:
            group.add_command(command)
        return command

    return make
