"""What became of each message in the open round's pastes."""

from collections.abc import Sequence

from courtside.base.markup import Child, Html, call, el
from courtside.base.text import plural
from courtside.blacktop.hosting import steps
from courtside.blacktop.reading import Choice, Message, Paste, Status
from courtside.ui.blacktop.desk.frame import fold
from courtside.ui.blacktop.desk.hosted import Hosted
from courtside.ui.blacktop.desk.questions import quote
from courtside.ui.kit.times import shown_time
from courtside.ui.kit.widgets import Tone, badge, button, disclosure, icon_button, notice, panel, progress

_PAGE = 20
"""Entries drawn at a time: an exported channel can hold thousands."""
_TONES: dict[Status, Tone] = {
    Status.TAKEN: "good",
    Status.UNTIMED: "good",
    Status.UNCLEAR: "warn",
    Status.LATE: "warn",
}


class InboxPanel:
    def __init__(self, hosted: Hosted) -> None:
        self._hosted, self._page = hosted, hosted.page
        self._limits: dict[str, int] = {}
        self._opened: dict[str, bool] = {}

    @property
    def _pastes(self) -> tuple[Paste, ...]:
        return self._hosted.match.window(self._hosted.number).inbox.pastes

    def progress(self) -> Child:
        reader = self._hosted.reader
        if (share := reader.share) is None:
            return None
        if reader.failure:
            retry = button("Try again", call(reader.retry))
            return notice(el("div.row.spread", el("p", reader.failure), retry), tone="warn", role="alert")
        return el("div.reading", el("strong", "Reading…"), progress("Reading the orders", share))

    def pastes(self) -> Child:
        settled = self._hosted.reading.settled
        decisions = (
            el(
                "li",
                quote(self._hosted, each.problem),
                el("div.row", badge(each.chosen, tone="good"), self._choices([each.undo])),
            )
            for each in settled[: self._limit("settled")]
        )
        more = self._more("settled", len(settled))
        return bool(self._pastes) and panel(
            "What was read",
            map(self._one_paste, reversed(self._pastes)),
            bool(settled)
            and disclosure("settled", f"Settled by you: {len(settled)}", el("ul.questions", decisions), more),
            cls="pastes",
            id="pastes",
        )

    def paste_name(self, entry: int) -> str:
        for number, paste in enumerate(self._pastes, 1):
            if paste.id == entry:
                name = paste.label or f"Paste {number}"
                return name if paste.sent is None else f"{name}, {shown_time(paste.sent)}"
        return ""

    def _one_paste(self, paste: Paste) -> Html:
        digest, number = self._hosted.reader.digest, self._hosted.number
        total = sum(digest.statuses[paste.id, status] for status in Status)
        taken = digest.statuses[paste.id, Status.TAKEN] + digest.statuses[paste.id, Status.UNTIMED]
        name, key = self.paste_name(paste.id), f"read-{number}-{paste.id}"
        count = el("span.muted", f" · {taken} of {plural(total, 'message')} taken")
        shown = self._opened.setdefault(key, bool(digest.statuses[paste.id, Status.UNTIMED]))
        head = el(
            "div.paste-head",
            fold([el("bdi", name), count], shown, call(self._set_opened, key)),
            icon_button("trash", f"Remove {name}", call(self._remove, number, paste.id), once=True),
        )
        if not shown:
            return el("div", head, id=key)
        messages = [message for message in digest.reading.messages if message.entry == paste.id]
        if len(messages) > _PAGE:  # What counts comes first, where not all can be seen at once.
            messages.sort(key=lambda message: message.status not in _TONES)
        rows = el("ul.messages", map(self._message, messages[: self._limit(key)]))
        unlisted = total > len(messages) and el("p.muted", f"{total - len(messages):,} more are not listed.")
        return el("div", head, rows, self._more(key, len(messages)) or unlisted, id=key)

    def _set_opened(self, key: str, opened: bool) -> None:
        self._opened[key] = opened

    def _message(self, message: Message) -> Html:
        parts = (el("span.part" if part.used else "s.part.default", part.label) for part in message.taken)
        when = message.time is not None and el("small.muted", shown_time(message.time))
        facts = el("div.row", parts, badge(message.status, tone=_TONES.get(message.status, "")), when)
        return el(
            "li",
            el("div", quote(self._hosted, message, message.sender), facts),
            self._choices(message.choices),
        )

    def _choices(self, choices: Sequence[Choice]) -> Child:
        number = self._hosted.number
        buttons = [button(choice.label, call(self._choose, number, choice), once=True) for choice in choices]
        return bool(buttons) and el("div.row", buttons)

    def _limit(self, name: str) -> int:
        return self._limits.get(name, _PAGE)

    def _more(self, name: str, count: int) -> Child:
        hidden = count - self._limit(name)
        return hidden > 0 and button(f"Show more ({hidden:,} left)", call(self._extend, name), kind="quiet")

    def _extend(self, name: str) -> None:
        self._limits[name] = self._limit(name) * 3

    def _choose(self, number: int, choice: Choice) -> None:
        self._page.announce(self._hosted.do(steps.Choose.of(number, choice)))

    def _remove(self, number: int, entry: int) -> None:
        self._hosted.do(steps.Remove(number, entry))
        self._page.say("Removed. Undo brings it back.")
