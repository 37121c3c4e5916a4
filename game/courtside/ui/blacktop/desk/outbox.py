"""The messages of one place in a match, with Send, and all else that the desk's screens need of Discord."""

from courtside.base.markup import Child, Html, call, el
from courtside.blacktop.hosting.reports import Report
from courtside.blacktop.rules.state import SEATS
from courtside.ui.blacktop.desk.address import address_line, public_site
from courtside.ui.blacktop.desk.channels import channels_of
from courtside.ui.blacktop.desk.hosted import ENDING, OPENING, Hosted
from courtside.ui.blacktop.desk.messages import Messages
from courtside.ui.blacktop.desk.outgoing import Outgoing
from courtside.ui.blacktop.desk.sending import Sender
from courtside.ui.blacktop.desk.slips import Slips
from courtside.ui.blacktop.desk.webhooks import Webhooks
from courtside.ui.kit.icons import icon
from courtside.ui.kit.widgets import action_bar, button, link_button, panel


class Outbox:
    """A place is a round's number, OPENING or ENDING."""

    def __init__(self, hosted: Hosted) -> None:
        self._hosted, self._page = hosted, hosted.page
        self._messages = Messages(hosted)
        self._sender = Sender(hosted, self._messages)
        self._rows = Outgoing(hosted, self._messages, self._sender)
        self.slips = Slips(hosted)
        self._webhooks = Webhooks(hosted, self.slips.watch)

    def waiting(self, place: int) -> list[Report]:
        return self._messages.waiting(place)

    def unsent(self, place: int) -> int:
        """For a resolved round. It writes no message, so any screen can afford to ask."""
        match, sent = self._hosted.match, self._hosted.record.sent
        readers = ["public", *(seat for seat in SEATS if seat not in match.bots)]
        return sum(f"{place}:{reader}" not in sent for reader in readers)

    def outdated(self) -> list[int]:
        return self._messages.outdated()

    def clipboard(self) -> Child:
        what = self._page.clipboard
        return what and el("p.clipboard", icon("copy"), "On the clipboard: ", el("strong", what))

    def view(self, place: int) -> Html:
        by_hand = [report for report in self.waiting(place) if not self._sender.can_send(place, report)]
        rows = (self._rows.row(place, report, report in by_hand[:1]) for report in self._messages.at(place))
        label = "Discord" if self._connected else "Connect Discord"
        discord = button(label, call(self._webhooks.open), kind="quiet", icon="send")
        address = (place != OPENING or not self._hosted.match.started) and address_line(self._page)
        linked = bool(public_site(self._page))
        return panel(
            "Announce the match" if place == OPENING else "Messages",
            not linked and address,
            el("ul.outbox", rows),
            place != OPENING and self._hosted.number == place + 1 and self.slips.view(),
            linked and address,
            actions=[discord, place in (OPENING, ENDING) and self._send_button(place, main=False)],
            id=f"outbox{place}",
        )

    def bar(self, place: int, onward_label: str, onward_route: str) -> Html:
        total, left = len(self._messages.at(place)), len(self.waiting(place))
        first = self._send_button(place, main=True)
        if left and not first and not self._hosted.record.sandbox:
            first = button("Messages", call(self._page.focus, f"outbox{place}"), kind="primary", main=True)
        onward = link_button(onward_label, onward_route, kind="" if first else "primary", main=not first)
        verb = " sent" if self._connected else " copied"
        return action_bar(el("span.tally", el("strong", f"{total - left} of {total}"), verb), onward, first)

    @property
    def _connected(self) -> bool:
        return bool(channels_of(self._page, self._hosted.id).value)

    def _send_button(self, place: int, *, main: bool) -> Child:
        send = call(self._rows.send, place)
        if any(map(self._sender.is_busy, self._messages.at(place))):
            return button("Sending…", send, kind="primary", aria_disabled=True)
        due = any(self._sender.can_send(place, report) for report in self.waiting(place))
        return due and button("Send", send, icon="send", kind="primary", main=main, once=True)
