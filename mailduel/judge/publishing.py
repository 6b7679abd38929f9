"""The league's web site: on request, and after a run."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import msgspec

from mailduel.judge.office import Office, locked
from mailduel.judge.post import shared_data
from mailduel.judge.progress import Progress, silent
from mailduel.judge.report import Report
from mailduel.leagues.commands import guide_data
from mailduel.leagues.league import League
from mailduel.model.errors import Refusal
from mailduel.model.text import one_line
from mailduel.site import catalogue
from mailduel.site import publish as site
from mailduel.site.folder import Folder
from mailduel.site.pages import SiteTemplates
from mailduel.site.source import Source
from mailduel.store.record import Record

LOCK = ".site-lock"
WAIT = 5  # seconds, for another publish to finish


def configured_folder(office: Office) -> Path | None:
    folder = office.settings.site.folder
    return office.folder / Path(folder).expanduser() if folder else None


def publish(
    office: Office, target: Path, everything: bool = True, progress: Progress = silent
) -> site.Published:
    """It reads one moment of the league, and holds up no run."""
    _check_target(office, target)
    seal = partial(_seal, office)
    busy = f"Another mailduel is writing the site of {office.folder}. Try again when it has finished."
    with (
        _file_faults(target),
        locked(office.folder / LOCK, WAIT, busy),
        office.db.atomic(),
        catalogue.open_catalogue(office.folder / catalogue.FILE, seal) as known,
    ):
        known.catch_up(office.record, office.league, seal)
        return site.publish(
            source_of(office, office.league, office.record, known),
            SiteTemplates(office.folder),
            Folder(target),
            seal,
            everything,
            lambda pages, total: progress(pages, total, "Site"),
        )


def refresh(office: Office, report: Report, progress: Progress = silent) -> None:
    """Whatever goes wrong here is reported, and the run goes on."""
    try:
        if target := configured_folder(office):
            publish(office, target, everything=False, progress=progress)
    except Refusal as refusal:
        report.fault(type(refusal)("site", f"The site was not refreshed. {refusal.text}"))
    except Exception as error:
        cause = one_line(f"{type(error).__name__}: {error}")
        report.fault(Refusal("site", f'The site was not refreshed ({cause}). Try "mailduel publish".'))


def source_of(office: Office, league: League, record: Record, known: catalogue.Catalogue) -> Source:
    shared = shared_data(office)
    asked = shared | msgspec.to_builtins(guide_data(league))
    return Source(
        league,
        record,
        known,
        office.settings.site,
        {"league": shared["league"], "game": {key: shared["game"][key] for key in ("title", "rounds")}},
        office.templates.text("guide.txt", asked),
        office.templates.text("game-rules.txt", asked),
    )


def _seal(office: Office, id: int) -> str:
    """Keyed, since it is published and the fact may be a secret sheet."""
    return office.derive(f"site:{list(office.record.entries('id = ?', id))}")


def _check_target(office: Office, target: Path) -> None:
    home, place = office.folder.resolve(), target.resolve()
    if home.is_relative_to(place):
        raise Refusal(
            "site",
            f"{target} holds the league's own files, so serving it would give away every sheet and address. "
            "Name a folder that is only for the site.",
        )
    if place.is_relative_to(home / "templates"):
        raise Refusal(
            "site", f"{target} is among the league's templates. Name a folder that is only for the site."
        )
    if target.exists() and not target.is_dir():
        raise Refusal("site", f"{target} is a file. Name a folder for the site.")


@contextmanager
def _file_faults(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(
            "site",
            f"{error.filename or target} cannot be used: {error.strerror or error}. "
            "Check the path, its permissions and the free space.",
        ) from None
    except sqlite3.DatabaseError as error:
        raise Refusal(
            "site",
            f"The site's cache or the league could not be read ({error}). "
            'Publish again, which starts a new cache. If that fails too, run "mailduel doctor".',
        ) from None
