"""Everything that reading a round's pastes brings up."""

from collections.abc import Sequence

from courtside.base.text import plural
from courtside.blacktop.hosting import steps
from courtside.blacktop.reading import Choice, Message, Paste, Reading, Status
from courtside.ui.blacktop.desk.frame import fold
from courtside.ui.blacktop.desk.hosted import Hosted
from courtside.ui.local_time import shown_time
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.widgets import Tone, badge, button, disclosure, icon_button, panel

_PAGE = 20
"""Entries drawn at a time: an exported channel can hold thousands."""
_TONES: dict[Status, Tone] = {
    Status.TAKEN: "good",
    Status.UNTIMED: "good",
    Status.UNCLEAR: "warn",
    Status.LATE: "warn",
}


def excerpt(text: str, most: int = 240) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def held(reading: Reading) -> list[Message]:
    return [message for message in reading.messages if message.status is Status.LATE]


class InboxPanel:
    """For the open round."""

    def __init__(self, hosted: Hosted) -> None:
        self._hosted, self._page = hosted, hosted.page
        self._limits: dict[str, int] = {}
        self._opened: dict[str, bool] = {}

    @property
    def number(self) -> int:
        return self._hosted.match.open_round or 0

    @property
    def reading(self) -> Reading:
        return self._hosted.reading

    def questions(self) -> Child:
        reading = self.reading
        items = [(each.seat, each.line, each.text, each.message, each.choices) for each in reading.problems]
        late = {message.key: message for message in held(reading)}
        items += [
            (
                each.seat,
                each.line,
                each.text,
                each.message,
                late[each.key].choices if each.key in late else (),
            )
            for each in reading.warnings
        ]
        if not items:
            return None
        shown = (
            el(
                "li",
                self._quote(seat, line, text),
                el("p", el("strong", _sentence(words))),
                self._choices(choices),
            )
            for seat, line, text, words, choices in items[: self._limit("questions")]
        )
        title = f"To settle: {len(reading.problems)}" if reading.problems else "Worth a look"
        return panel(
            title,
            el("ul.questions", shown),
            self._more("questions", len(items)),
            cls="attention",
            id="questions",
        )

    def pastes(self) -> Child:
        pastes, settled = self._hosted.match.window(self.number).inbox.pastes, self.reading.settled
        if not pastes:
            return None
        decisions = (
            el(
                "li",
                self._quote(each.problem.seat, each.problem.line, each.problem.text),
                el("div.row", badge(each.chosen, tone="good"), self._choices([each.undo])),
            )
            for each in settled[: self._limit("settled")]
        )
        return panel(
            "What was read",
            [self._one_paste(index, paste) for index, paste in reversed(list(enumerate(pastes, 1)))],
            bool(settled)
            and disclosure(
                "settled",
                f"Settled by you: {len(settled)}",
                el("ul.questions", decisions),
                self._more("settled", len(settled)),
            ),
            cls="pastes",
        )

    def paste_name(self, entry: int) -> str:
        pastes = self._hosted.match.window(self.number).inbox.pastes
        return next(
            (paste.label or f"Paste {n}" for n, paste in enumerate(pastes, 1) if paste.id == entry), ""
        )

    def _one_paste(self, index: int, paste: Paste) -> Html:
        messages = [message for message in self.reading.messages if message.entry == paste.id]
        taken = sum(message.status in (Status.TAKEN, Status.UNTIMED) for message in messages)
        name, key = paste.label or f"Paste {index}", f"read-{self.number}-{paste.id}"
        shown = self._opened.get(key, any(message.status is Status.UNTIMED for message in messages))
        count = el("span.muted", f" · {taken} of {plural(len(messages), 'message')} taken")
        toggle = fold([el("bdi", name), count], shown, call(self._set_opened, key))
        head = el(
            "div.paste-head",
            toggle,
            icon_button("trash", f"Remove {name}", call(self._remove, self.number, paste.id)),
        )
        if not shown:
            return el("div", head, id=key)
        if len(messages) > _PAGE:  # What counts comes first, where not all can be seen at once.
            messages.sort(key=lambda message: message.status not in _TONES)
        rows = el("ul.messages", map(self._message, messages[: self._limit(key)]))
        return el("div", head, rows, self._more(key, len(messages)), id=key)

    def _set_opened(self, key: str, opened: bool) -> None:
        self._opened[key] = opened

    def _message(self, message: Message) -> Html:
        parts = (el("span.part" if part.used else "s.part.default", part.label) for part in message.taken)
        when = message.time is not None and el("small.muted", shown_time(message.time))
        facts = el("div.row", parts, badge(message.status, tone=_TONES.get(message.status, "")), when)
        quote = self._quote(message.seat, message.line, message.text, message.sender)
        return el("li", el("div", quote, facts), self._choices(message.choices))

    def _quote(self, seat: int | None, line: int, text: str, sender: str = "") -> Html:
        name = excerpt(sender, 40) if seat is None else self._hosted.sheet.roster.names[seat]
        where = " · ".join(filter(None, (name, f"line {line}" if line else "")))
        return el("p.quote", el("small", where), " ", el("bdi", excerpt(text)))

    def _choices(self, choices: Sequence[Choice]) -> Child:
        buttons = [button(choice.label, call(self._choose, self.number, choice)) for choice in choices]
        return el("div.row", buttons) if buttons else None

    def _limit(self, name: str) -> int:
        return self._limits.get(name, _PAGE)

    def _more(self, name: str, count: int) -> Child:
        hidden = count - self._limit(name)
        return hidden > 0 and button(f"Show more ({hidden:,} left)", call(self._extend, name), kind="quiet")

    def _extend(self, name: str) -> None:
        self._limits[name] = self._limit(name) * 3

    def _choose(self, number: int, choice: Choice) -> None:
        asked = bool(self.reading.problems)
        untimed = {each.entry for each in self.reading.messages if each.status is Status.UNTIMED}
        for entry in untimed:  # Dropping a paste's last message must not fold it away.
            self._opened.setdefault(f"read-{number}-{entry}", True)
        self._hosted.do(steps.choose(number, choice))
        if asked and not self.reading.problems:  # The questions go, and the focus would go with them.
            self._page.focus("orders")
        self._page.announce(f"{choice.label}. {len(self.reading.problems) or 'Nothing'} left to settle.")

    def _remove(self, number: int, entry: int) -> None:
        self._hosted.do(steps.remove(number, entry))
        self._page.say("Removed. Undo brings it back.")


def _sentence(words: str) -> str:
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "?")) else ".")
