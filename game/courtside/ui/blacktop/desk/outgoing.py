"""One message's row: whether it has gone out, by hand or through Discord, and what the host can do about it.

Each has a Copy button of its own that never moves, so a second press can only copy the same message again.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Literal

from courtside.base.markup import Child, Html, call, el
from courtside.base.names import isolate
from courtside.base.text import plural, sentence
from courtside.blacktop.hosting.reports import Report
from courtside.ui.blacktop.desk.hosted import Hosted, place_name
from courtside.ui.blacktop.desk.messages import Messages
from courtside.ui.blacktop.desk.preview import preview
from courtside.ui.blacktop.desk.sending import Sender
from courtside.ui.blacktop.parts.court import player_tag
from courtside.ui.blacktop.parts.score import holdings
from courtside.ui.kit.icons import icon
from courtside.ui.kit.widgets import Tone, badge, button, icon_button, notice

Status = Literal["waiting", "changed", "copied", "sending", "sent", "failed", "unknown"]
_COPY_BUTTONS = {"copied": ("Copied", "check"), "changed": ("Resend", "warning")}
_BADGES: dict[Status, Tone] = {"sending": "", "sent": "good", "failed": "bad", "unknown": "warn"}


class Outgoing:
    def __init__(self, hosted: Hosted, messages: Messages, sender: Sender) -> None:
        self._hosted, self._page, self._messages, self._sender = hosted, hosted.page, messages, sender

    def _status(self, place: int, report: Report) -> Status:
        channel = self._sender.channel(report.seat)
        posted = channel.post(report.key).status if channel else "waiting"
        if self._messages.is_out(report) and posted == "sent":
            return "sent"
        if self._sender.is_busy(report):
            return "sending"
        if self._messages.is_out(report):
            return "copied"
        if self._sender.doubt(place, report):
            return "unknown"
        if channel and (posted == "failed" or channel.revoked):
            return "failed"
        return "changed" if self._messages.changed(report) else "waiting"

    def row(self, place: int, report: Report, is_next: bool) -> Html:
        status, sheet = self._status(place, report), self._hosted.sheet
        words, mark = _COPY_BUTTONS.get(status, ("Copy", "copy"))
        copy = el(
            "button.button.copy",
            icon(mark),
            words,
            el("span.sr-only", f": {report.title}"),
            aria_label=f"{words}: {report.title}",
            type="button",
            cls=f"{status} next" if is_next and status != "sending" else status,
            on_click=call(self._copy, place, report.key),
            once=True,
        )
        look = icon_button("eye", f"Read: {report.title}", call(self._show, place, report.key))
        name = el("strong", report.title) if report.seat is None else player_tag(sheet.roster, report.seat)
        facts: Child = None
        if status in _BADGES:
            facts = badge(status == "sent" and icon("check"), status.title(), tone=_BADGES[status])
        elif report.seat is not None and place in sheet.standings:
            player = sheet.standings[place].players[report.seat]
            facts = el("span.facts", el("span.muted", player.location), holdings(player))
        trouble = status in ("failed", "unknown") and el("div.trouble", self._trouble(place, report))
        return el("li.outgoing", el("div", name, facts), look, copy, trouble)

    def _trouble(self, place: int, report: Report) -> Iterator[Child]:
        channel, doubt = self._sender.channel(report.seat), self._sender.doubt(place, report)
        if not channel:
            return
        cause = sentence(channel.post(doubt or report.key).cause or "Discord no longer knows this webhook")
        if not doubt:
            way = "Copy it, or give a new webhook." if channel.revoked else "Send again, or copy it."
            yield el("p", f"{cause} {way}")
            return
        answers = {"It arrived": self._arrived, "Post again": self._send_again}
        if doubt == report.key:
            yield el("p", f"{cause} Look in the channel: it may be there.")
        else:
            yield el("p", f"{cause} Its slip may be there, but the message is not.")
            del answers["It arrived"]
        for label, answer in answers.items():
            whose = f"{label}: {report.title}"
            yield button(label, call(answer, place, report.key), aria_label=whose, once=True)

    def send(self, place: int) -> None:
        self._sender.send(place, self._messages.waiting(place), partial(self._sent, place))

    def _send_again(self, place: int, key: str) -> None:
        self._page.close_dialog()
        if (report := self._messages.find(place, key)) and not self._sender.is_busy(report):
            while doubt := self._sender.doubt(place, report):
                self._settle(report, doubt, "waiting")
            self._sender.send(place, [report], partial(self._sent, place))

    def _arrived(self, place: int, key: str) -> None:
        report = self._messages.find(place, key)
        channel = report and self._sender.channel(report.seat)
        if report and channel and channel.post(key).status == "unknown":
            self._messages.mark(key, channel.post(key).text)
            self._settle(report, key, "sent")

    def _settle(self, report: Report, key: str, status: Literal["waiting", "sent"]) -> None:
        self._sender.change(
            report.seat, lambda old: old.with_post(key, replace(old.post(key), status=status))
        )

    def _sent(self, place: int) -> None:
        statuses = [self._status(place, report) for report in self._messages.at(place)]
        if troubles := [
            f"{statuses.count(each)} {each}" for each in ("failed", "unknown") if each in statuses
        ]:
            self._page.warn(f"{place_name(place)}: not all were sent ({', '.join(troubles)})")
            self._page.focus(f"outbox{place}")
        else:
            self._page.say(f"{plural(statuses.count('sent'), 'message')} sent.")

    def _copy(self, place: int, key: str) -> None:
        if report := self._messages.find(place, key):
            text, what = self._messages.text(place, report), f"the {report.title.lower()}"
            if report.seat is not None:
                what = f"{isolate(self._hosted.sheet.roster.names[report.seat])}'s message"
            self._page.copy(text, partial(self._mark, place, report, text), what=what)

    def _mark(self, place: int, report: Report, text: str) -> None:
        """Copying by hand settles a failure or a doubt, but a message that was sent stays so."""
        if not text or self._status(place, report) != "sent":
            self._settle(report, report.key, "waiting")
        self._messages.mark(report.key, text)

    def _toggle(self, place: int, key: str) -> None:
        if report := self._messages.find(place, key):
            self._mark(
                place, report, "" if self._messages.is_out(report) else self._messages.text(place, report)
            )

    def _show(self, place: int, key: str) -> None:
        def view() -> Iterator[Child]:
            if not (report := self._messages.find(place, key)):
                return
            yield preview(self._messages.text(place, report))
            if self._messages.changed(report):
                yield notice("It has changed since it went out. This is what you sent:", tone="warn")
                yield preview(self._messages.sent(report) or "")
            out = self._messages.is_out(report)
            yield el(
                "div.row",
                button(
                    "Copy", call(self._copy, place, key), icon="copy", kind="primary", main=True, once=True
                ),
                self._sender.can_send(place, report)
                and button(
                    "Send again" if out else "Send this one", call(self._send_again, place, key), once=True
                ),
                button(
                    "Mark as not sent" if out else "Mark as sent",
                    call(self._toggle, place, key),
                    kind="quiet",
                ),
            )

        if report := self._messages.find(place, key):
            self._page.open_dialog(report.title, view)
