"""Where the open round's orders come in, pasted, typed or dropped as a file, and what became of each message."""

from collections.abc import Sequence

from courtside.base.errors import at
from courtside.base.markup import Child, Html, call, el
from courtside.base.names import isolate
from courtside.base.text import plural
from courtside.blacktop.hosting import steps
from courtside.blacktop.reading import (
    Choice,
    Paste,
    Problem,
    Receipt,
    Status,
    checked,
    local_clock_changes,
    text_of,
)
from courtside.blacktop.rules.state import SEATS
from courtside.ui.blacktop.desk.frame import fold
from courtside.ui.blacktop.desk.hosted import Desk
from courtside.ui.blacktop.desk.questions import excerpt
from courtside.ui.kit.forms import Field, Form, Values
from courtside.ui.kit.times import shown_time, utc_offset
from courtside.ui.kit.widgets import (
    Tone,
    badge,
    button,
    disclosure,
    file_button,
    icon_button,
    notice,
    panel,
    progress,
)

_LONGEST_MATCH = 60 * 86_400
_LEFT_OUT = (Status.EARLY, Status.OLD, Status.OTHER_ROUND, Status.LATE)
_PAGE = 20
"""Entries drawn at a time: an exported channel can hold thousands."""
_TONES: dict[Status, Tone] = {
    Status.TAKEN: "good",
    Status.UNTIMED: "good",
    Status.UNCLEAR: "warn",
    Status.LATE: "warn",
}


class PasteBox:
    """For one round, so that text left in the box is never read as the next round's."""

    def __init__(self, desk: Desk, number: int) -> None:
        self._desk, self._page, self.number = desk, desk.page, number
        # Secret, since a channel's text can hold a seat link, and that a webhook.
        self._form: Form[Values] = desk.form(f"paste:{number}", self._fields, dict, secret=True)
        for key, name in (("text", "paste"), ("onto", "onto")):
            if typed := desk.old_draft(f"{name}:{number}"):
                self._form.set(key, typed)

    @property
    def unread(self) -> bool:
        return bool(self._form.read().texts["text"].strip())

    def view(self) -> Html:
        filled, name = self._form.read(), self._desk.sheet.roster.names[0]
        unread = bool(filled.texts["text"].strip())
        example = f"{name}: shoot, go to paint" if self.number else f"{name}: Paint"
        box = filled.control(
            "text", placeholder=f"Paste anywhere, or type:\n{example}", spellcheck="false", pastes=not unread
        )
        controls = el(
            "div.paste-controls",
            filled.control("onto"),
            file_button("File", call(self.read_file), ".txt,.csv,.tsv,.json,text/*"),
            filled.button("Read", kind="primary" if unread else ""),
        )
        form = filled.form(call(self._read_typed), box, filled.message("onto"), controls, cls="paste-box")
        return el("div", form, on_file=call(self.read_file))

    def read(self, text: str, label: str = "") -> None:
        desk, whose = self._desk, self._form.read().texts["onto"]
        onto = {str(seat): seat for seat in SEATS}.get(whose)
        now = int(self._page.now())
        text = checked(text)
        changes = local_clock_changes(now - _LONGEST_MATCH, now)
        desk.do(steps.Paste(self.number, text, utc_offset(now), onto, label, clock_changes=changes))
        self._form.set("onto", "")  # Otherwise the next paste would go to this player too.
        entry = desk.match.window(self.number).inbox.pastes[-1].id
        desk.reader.when_ready(lambda: self._page.say(self._receipt(entry)))

    def read_file(self, name: str, content: bytes) -> None:
        with at(name):
            self.read(text_of(content), name)

    def _fields(self) -> dict[str, Field]:
        names, unmanned = self._desk.sheet.roster.names, self._desk.match.unmanned
        whose = {"": "From anyone"} | {
            str(seat): f"From {names[seat]}" for seat in SEATS if seat not in unmanned
        }
        return {
            "text": Field("Orders to read", rows=2),
            "onto": Field("Whose orders these are", options=whose),
        }

    def _read_typed(self, values: Values) -> None:
        self.read(values["text"])

    def _receipt(self, entry: int) -> str:
        reading, roster = self._desk.reading, self._desk.sheet.roster.written(isolate)
        seats = [
            seat for seat in SEATS if any(each.entry == entry for each in reading.sources[seat].values())
        ]
        words = [f"Read orders for {roster.listed(seats)}" if seats else "No new order"]
        for status in _LEFT_OUT:
            if count := reading.count(entry, status):
                words.append(f"Left out: {plural(count, 'message')} {status}")
        words += [f"{len(reading.problems)} to settle"] if reading.problems else []
        return ". ".join(words) + "."


def _quote(desk: Desk, about: Receipt | Problem, sender: str = "") -> Html:
    name = excerpt(sender, 40) if about.seat is None else desk.sheet.roster.names[about.seat]
    where = el(
        "small", name and [el("bdi", name), " · "], f"line {about.line}" if about.line else "their seat"
    )
    return el("p.quote", where, " ", el("bdi", excerpt(about.text)))


class InboxPanel:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._page = desk, desk.page
        self._limits: dict[str, int] = {}
        self._opened: dict[str, bool] = {}

    @property
    def _pastes(self) -> tuple[Paste, ...]:
        return self._desk.match.window(self._desk.number).inbox.pastes

    def progress(self) -> Child:
        if not (job := self._desk.reader.progress):
            return None
        if job.failure:
            retry = button("Try again", call(self._page.jobs.retry))
            return notice(el("div.row.spread", el("p", job.failure), retry), tone="warn", role="alert")
        share = (job.answer or {}).get("share", 0.0)
        return el("div.reading", el("strong", "Reading…"), progress("Reading the orders", share))

    def pastes(self) -> Child:
        settled = self._desk.reading.settled
        decisions = (
            el(
                "li",
                _quote(self._desk, each.problem),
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
        reading, number = self._desk.reading, self._desk.number
        total = reading.count(paste.id, *Status)
        taken = reading.count(paste.id, Status.TAKEN, Status.UNTIMED)
        name, key = self.paste_name(paste.id), f"read-{number}-{paste.id}"
        count = el("span.muted", f" · {taken} of {plural(total, 'message')} taken")
        shown = self._opened.get(key, bool(reading.count(paste.id, Status.UNTIMED, Status.DROPPED)))
        head = el(
            "div.paste-head",
            fold([el("bdi", name), count], shown, call(self._set_opened, key)),
            icon_button("trash", f"Remove {name}", call(self._remove, number, paste.id), once=True),
        )
        if not shown:
            return el("div", head, id=key)
        messages = [message for message in reading.messages if message.entry == paste.id]
        if len(messages) > _PAGE:  # What counts comes first, where not all can be seen at once.
            messages.sort(key=lambda message: message.status not in _TONES)
        rows = el("ul.messages", map(self._message, messages[: self._limit(key)]))
        unlisted = total > len(messages) and el("p.muted", f"{total - len(messages):,} more are not listed.")
        return el("div", head, rows, self._more(key, len(messages)) or unlisted, id=key)

    def _set_opened(self, key: str, opened: bool) -> None:
        self._opened[key] = opened

    def _message(self, message: Receipt) -> Html:
        parts = (el("span.part" if part.used else "s.part.default", part.label) for part in message.taken)
        when = message.time is not None and el("small.muted", shown_time(message.time))
        facts = el("div.row", parts, badge(message.status, tone=_TONES.get(message.status, "")), when)
        return el(
            "li",
            el("div", _quote(self._desk, message, message.sender), facts),
            self._choices(message.choices),
        )

    def _choices(self, choices: Sequence[Choice]) -> Child:
        number = self._desk.number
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
        self._page.announce(self._desk.do(steps.Choose.of(number, choice)))

    def _remove(self, number: int, entry: int) -> None:
        self._desk.do(steps.Remove(number, entry))
        self._page.say("Removed. Undo brings it back.")
