"""A match's messages as they would go out now: with their links, and marked if they correct an earlier one."""

import re
from collections.abc import Mapping

from courtside.blacktop.discord import without_secrets
from courtside.blacktop.hosting import reports, resending
from courtside.blacktop.hosting.reports import Report
from courtside.blacktop.seats import Slip
from courtside.ui.blacktop.desk.hosted import ENDING, OPENING, Hosted
from courtside.ui.page import Page

SITE_SETTING = "setting:public-address"
_LOCAL = re.compile(
    r"(?!https?://)|https?://("
    r"[^./]+|\[.*\]|[^/]*\.(localhost|local|lan|internal)|(0|10|127|169\.254|192\.168|172\.(1[6-9]|2\d|3[01]))[.\d]+"
    r")(:\d+)?/"
)
_NAMES = {OPENING: "opening", ENDING: "final"}


def is_local(page: Page) -> bool:
    """Whether this page's own address would be of no use to a player."""
    return bool(_LOCAL.match(page.address))


def public_site(page: Page) -> str:
    """Where links lead. Without one, messages have none."""
    return page.saves.get(SITE_SETTING) or "" if is_local(page) else page.address


class Messages:
    """A place is a round's number, OPENING or ENDING."""

    def __init__(self, stored: Hosted) -> None:
        self._stored = stored
        self._basis: object = None
        self._written: dict[tuple[int, str], tuple[Mapping[int, Slip], list[Report]]] = {}

    def at(self, place: int) -> list[Report]:
        """None, if the match has not got there."""
        return self._reports(place, public_site(self._stored.page), {})

    def find(self, place: int, key: str) -> Report | None:
        return next((report for report in self.at(place) if report.key == key), None)

    def sent(self, report: Report) -> str | None:
        return self._stored.record.sent.get(report.key)

    def changed(self, report: Report) -> bool:
        sent = self.sent(report)
        return sent is not None and resending.outdated(sent, report.text)

    def is_out(self, report: Report) -> bool:
        return self.sent(report) is not None and not self.changed(report)

    def text(self, report: Report) -> str:
        return resending.resent(self.sent(report), report.text)

    def mark(self, key: str, text: str) -> None:
        """`text` has gone out; an empty one takes the mark off. The match is exported, so it keeps no link."""
        self._stored.change(lambda record: record.with_sent(key, without_secrets(text)))

    def outdated(self) -> list[int]:
        """The places that have a message which has changed since it went out."""
        begun = {key.partition(":")[0] for key in self._stored.record.sent}
        latest, site = self._stored.sheet.played, public_site(self._stored.page)
        return [
            place
            for place in range(OPENING, ENDING + 1)
            if _NAMES.get(place, str(place)) in begun
            # Packing links is the slow part, and those of a closed round say nothing that its words do not.
            and any(map(self.changed, self._reports(place, site if place in (OPENING, latest) else "", {})))
        ]

    def _reports(self, place: int, site: str, slips: Mapping[int, Slip]) -> list[Report]:
        match = self._stored.match
        deadline = match.window(match.open_round or 0).deadline
        if (basis := (match.sheet, match.started, match.unplaced, match.bots, deadline)) != self._basis:
            self._basis, self._written = basis, {}
        if (known := self._written.get((place, site))) is None or known[0] != slips:
            known = self._written[place, site] = slips, self._write(place, site, slips)
        return known[1]

    def _write(self, place: int, site: str, slips: Mapping[int, Slip]) -> list[Report]:
        match, sandbox = self._stored.match, self._stored.record.sandbox
        if place == OPENING:
            seats = reports.invitations(match, site=site, sandbox=sandbox, slips=slips)
            return reports.opening(match, sandbox=sandbox, site=site) + seats
        if place == ENDING:
            return reports.final(match, sandbox=sandbox, site=site)
        if not match.resolved(place):
            return []
        return reports.after_round(match, place, sandbox=sandbox, site=site, slips=slips)
