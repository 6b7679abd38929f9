"""A throwaway league, run night by night over one of the sample stories."""

import shutil
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from mailduel import config
from mailduel.judge import founding
from mailduel.judge.desk import import_roster
from mailduel.judge.office import open_office
from mailduel.judge.run import Plan, run
from mailduel.mail import arrival, folder
from mailduel.mail.letter import open_letter
from mailduel.model.errors import Refusal
from mailduel.model.text import listed
from mailduel.model.times import DAY
from mailduel.resources import shipped

MARKER = ".mailduel-demo"


def stories() -> list[str]:
    """A story is a folder of mail, with its settings and perhaps a roster beside it."""
    return sorted(path.stem for path in shipped("inbox_samples").glob("*.toml"))


def play(story: str, target: Path) -> tuple[datetime, Counter[str]]:
    """Gives the time of the last run, and what the runs counted."""
    if story not in stories():
        raise Refusal("story", f'There is no story "{story}". Choose {listed(stories(), "or")}.')
    source = shipped("inbox_samples") / story
    _clear(target)
    shutil.copy(source.with_suffix(".toml"), target / config.FILE)
    nights = _nights(source)
    start = datetime.fromtimestamp(min(nights) - DAY, UTC)
    founding.found(target, config.LeagueSettings(), when=start)
    if source.with_suffix(".csv").exists():
        with open_office(target, start, write=True) as office:
            import_roster(office, source.with_suffix(".csv").read_bytes())
    counts: Counter[str] = Counter()
    for night, files in [*sorted(nights.items()), (max(nights) + 7 * DAY, nights[max(nights)])]:
        when = datetime.fromtimestamp(night, UTC)
        with open_office(target, when, write=True) as office:
            counts.update(run(office, Plan(source, only=tuple(files))).counts)
    return when, counts


def _clear(target: Path) -> None:
    if (target / MARKER).exists():
        shutil.rmtree(target)
    elif target.exists() and any(target.iterdir()):
        raise Refusal(
            "exists", f"{target} holds files that the demo did not write. Name another folder with --into."
        )
    target.mkdir(parents=True, exist_ok=True, mode=0o700)
    (target / MARKER).touch()


def _nights(source: Path) -> dict[int, list[Path]]:
    """Each day's files, by the time of that day's run."""
    nights: dict[int, list[Path]] = {}
    for path in folder.files_in(source):
        arrived = arrival.stated(open_letter(path.read_bytes()), UTC) or 0
        nights.setdefault(arrived - arrived % DAY + DAY - 60, []).append(path)
    return nights
