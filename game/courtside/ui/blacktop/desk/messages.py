"""A match's messages as they would go out now: with their links, and marked if they correct an earlier one."""

from collections.abc import Mapping

from courtside.blacktop.hosting import reports, resending
from courtside.blacktop.hosting.discord import without_secrets
from courtside.blacktop.hosting.reports import Report
from courtside.blacktop.seats import Slip
from courtside.ui.blacktop.desk.address import public_site
from courtside.ui.blacktop.desk.channels import channels_of
from courtside.ui.blacktop.desk.hosted import ENDING, OPENING, Hosted

_NAMES = {OPENING: "opening", ENDING: "final"}
# Each place that was found to be up to date, with all that this rests on. It outlives the screen, since each
# screen would otherwise write every message of the match again.
_current: dict[tuple[str, int], tuple[object, object]] = {}


class Messages:
    """A place is a round's number, OPENING or ENDING."""

    def __init__(self, hosted: Hosted) -> None:
        self._hosted, self._page = hosted, hosted.page
        self._basis: object = None
        self._written: dict[tuple[int, str], list[Report]] = {}

    def at(self, place: int) -> list[Report]:
        """None, if the match has not got there. Their links have no slips: `text` adds those."""
        return self._reports(place, public_site(self._page))

    def find(self, place: int, key: str) -> Report | None:
        return next((report for report in self.at(place) if report.key == key), None)

    def slip_round(self, place: int) -> int | None:
        """The round whose orders the seats of this place can give."""
        number = self._hosted.match.open_round
        return number if number == place + 1 and public_site(self._page) else None

    def sent(self, report: Report) -> str | None:
        return self._hosted.record.sent.get(report.key)

    def changed(self, report: Report) -> bool:
        sent = self.sent(report)
        return sent is not None and resending.outdated(sent, report.text)

    def is_out(self, report: Report) -> bool:
        return self.sent(report) is not None and not self.changed(report)

    def waiting(self, place: int) -> list[Report]:
        return [report for report in self.at(place) if not self.is_out(report)]

    def text(self, place: int, report: Report) -> str:
        """What to post. A post that may or may not have arrived needs correcting like any other."""
        channel, number = (
            channels_of(self._page, self._hosted.id).value.get(report.seat),
            self.slip_round(place),
        )
        earlier = self.sent(report) or (channel and channel.post(report.key).text) or None
        if channel and report.seat is not None and number is not None and (slip := channel.slip(number)):
            written = self._write(place, public_site(self._page), {report.seat: slip})
            report = next(each for each in written if each.key == report.key)
        return resending.resent(earlier, report.text)

    def mark(self, key: str, text: str) -> None:
        """`text` has gone out; an empty one takes the mark off. The match is exported, so it keeps no link."""
        self._hosted.change(lambda record: record.with_sent(key, without_secrets(text)))

    def outdated(self) -> list[int]:
        """The places that have a message which has changed since it went out."""
        begun = {key.partition(":")[0] for key in self._hosted.record.sent}
        places = (place for place in range(OPENING, ENDING + 1) if _NAMES.get(place, str(place)) in begun)
        return list(filter(self._outdated, places))

    def _outdated(self, place: int) -> bool:
        match, sheet = self._hosted.match, self._hosted.sheet
        if not match.resolved(max(place, sheet.start.played)):
            return any(map(self.changed, self.at(place)))
        prefix = _NAMES.get(place, str(place))
        sent = [item for item in self._hosted.record.sent.items() if item[0].startswith(prefix)]
        played = sheet.orders[: max(0, place - sheet.start.played)]
        rulings = (sheet.opening_rules, sheet.rule_changes, sheet.adjustments, match.unplaced, match.bots)
        basis = (sent, sheet.title, sheet.roster, sheet.start, played, rulings)
        live, deadline = place == sheet.played, match.window(place + 1).deadline
        known = _current.get((self._hosted.id, place))
        if known and known[0] == basis and (not live or known[1] == (live, deadline)):
            return False
        # Packing links is the slow part, and those of a closed round say nothing that its words do not.
        if any(map(self.changed, self.at(place) if live or place == OPENING else self._reports(place, ""))):
            return True
        _current[self._hosted.id, place] = basis, (live, deadline)
        return False

    def _reports(self, place: int, site: str) -> list[Report]:
        match = self._hosted.match
        deadline = match.window(match.open_round or 0).deadline
        if (basis := (match.sheet, match.started, match.unplaced, match.bots, deadline)) != self._basis:
            self._basis, self._written = basis, {}
        if (place, site) not in self._written:
            self._written[place, site] = self._write(place, site, {})
        return self._written[place, site]

    def _write(self, place: int, site: str, slips: Mapping[int, Slip]) -> list[Report]:
        match, sandbox = self._hosted.match, self._hosted.record.sandbox
        if place == OPENING:
            seats = reports.invitations(match, site=site, sandbox=sandbox, slips=slips)
            return reports.opening(match, sandbox=sandbox, site=site) + seats
        if place == ENDING:
            return reports.final(match, sandbox=sandbox, site=site)
        if not match.resolved(place):
            return []
        return reports.after_round(match, place, sandbox=sandbox, site=site, slips=slips)
