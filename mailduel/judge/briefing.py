"""The official's mailed report. What it has to say is stored as the run goes, so a crash loses none of it."""

from mailduel.judge.office import Office
from mailduel.judge.report import Report
from mailduel.leagues.clerk import notice_data
from mailduel.model.requests import Notice

LINES = 40


class Briefing:
    def __init__(self, office: Office, report: Report, wanted: bool) -> None:
        self.office, self.report = office, report
        self.wanted = wanted and bool(office.league.official)
        self._earlier = office.db.get("unreported") or {"needs": [], "lines": []}

    def _so_far(self) -> dict[str, list[str]]:
        report = self.report
        happened = report.counts["read"] > report.counts["ignored"] or self.office.closed
        return {
            "needs": [*self._earlier["needs"], *report.attention][: LINES + 1],
            "lines": [*self._earlier["lines"], *(report.lines if happened else ())][: LINES + 1],
        }

    def keep(self) -> None:
        """Inside the transaction whose news it is."""
        if self.wanted:
            self.office.db.put("unreported", self._so_far())

    def write(self) -> bool:
        """A fault that lasts is mailed once, not every night."""
        if not self.wanted:
            return False
        office, news = self.office, self._so_far()
        lasting, told = [*self.report.faults, *self.report.standing], office.db.get("reported", [])
        needs = [*(line for line in lasting if line not in told), *news["needs"]]
        lines = [*needs, *news["lines"]]
        with office.decree("report") as league:
            office.db.put("reported", lasting)
            office.db.put("unreported", None)
            if lines:
                more = ['The rest is in "mailduel inbox" and "mailduel matches".'] * (len(lines) > LINES)
                title = "Report: something needs you" if needs else "Report: all is well"
                data = notice_data(title, [self.report.summary(), *lines[:LINES], *more])
                league.notices.append(Notice(template="notice", address=league.official, name="", data=data))
        return bool(lines)
