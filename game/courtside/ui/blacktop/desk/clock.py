"""The open round's countdown, and the dialog that sets its times and the length of later rounds."""

import re
import time
from datetime import datetime

from courtside.base.errors import InputError
from courtside.base.markup import Child, Html, call, el
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.discord import timestamp
from courtside.blacktop.hosting.match import checked_length, round_name
from courtside.ui.blacktop.desk.hosted import ENDING, Desk
from courtside.ui.kit import forms
from courtside.ui.kit.forms import Field, FilledForm, Form, Values
from courtside.ui.kit.times import countdown, shown_time, zone
from courtside.ui.kit.widgets import button, segmented

_PRESETS = ("2 min", "5 min", "15 min", "1 h", "24 h", "48 h")
_NUMBER = r"([0-9]{1,6}(?:[.,][0-9]{1,2})?)"
_LENGTH = re.compile(
    rf"(?:{_NUMBER}d(?:ays?)?)?(?:{_NUMBER}h(?:(?:ou)?rs?)?)?(?:{_NUMBER}m(?:in(?:ute)?s?)?)?"
)


def length_field(seconds: int) -> Field:
    hours, minutes = divmod(seconds // 60, 60)
    text = " ".join(f"{count} {unit}" for count, unit in ((hours, "h"), (minutes, "min")) if count)
    return Field("Round length", text, _seconds, hint="It sets each deadline. Leave it empty for none.")


def length_control(filled: FilledForm[forms.T]) -> Html:
    presets = {preset: preset for preset in _PRESETS}
    choose = call(filled.owner.set, "length")
    return el(
        "div.round-length",
        filled.field("length", placeholder="2 min to 48 h"),
        segmented("Usual round lengths", presets, filled.texts["length"], choose),
    )


def _seconds(text: str) -> int:
    if not (found := _LENGTH.fullmatch("".join(text.lower().split()))):
        raise InputError("give minutes or hours, such as 5 min or 24 h")
    counts = (float(count.replace(",", ".")) for count in found.groups("0"))
    minutes = round(sum(count * unit for count, unit in zip(counts, (24 * 60, 60, 1), strict=True)))
    return checked_length(60 * minutes or 1) if text.strip() else 0


def _time_field(label: str, at: int | None, hint: str) -> Field:
    shown = "" if at is None else _to_field(at)
    # The field has no seconds, so a time that is left alone must not be read from it.
    return Field(label, shown, lambda text: at if text == shown else _from_field(text), hint=hint)


def _to_field(at: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M", time.localtime(at))


def _from_field(text: str) -> int | None:
    if not text:
        return None
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise InputError("give a date and a time") from None
    if not 2000 <= moment.year < 2200:
        raise InputError(f"check the year: it is {moment.year}")
    return int(moment.timestamp())


class Clock:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._page = desk, desk.page

    def view(self) -> Child:
        match, number = self._desk.match, self._desk.number
        if number == ENDING:
            return None
        deadline = match.window(number).deadline
        if deadline is None:
            start = call(self._start if match.round_length else self._open)
            label = "Start the clock" if match.round_length else "Set deadline"
            return button(label, start, icon="clock", kind="quiet", id="clock")
        label_due = f"Times of {round_name(number)}: due {shown_time(deadline)}"
        left = [countdown(deadline, self._page.now()), el("span.sr-only", f" {label_due}")]
        return button(left, call(self._open), icon="clock", kind="quiet", id="clock", title=label_due)

    def _start(self) -> None:
        match, number = self._desk.match, self._desk.number
        deadline = int(self._page.now()) + match.round_length
        self._desk.do(steps.Schedule(number, match.window(number).opened, deadline))

    def _open(self) -> None:
        form = self._desk.form(f"times:{self._desk.number}", self._fields, self._build)
        self._page.open_dialog(f"Times of {round_name(self._desk.number)}", lambda: self._dialog(form))

    def _fields(self) -> dict[str, Field]:
        match = self._desk.match
        window = match.window(self._desk.number)
        return {
            "length": length_field(match.round_length),
            "deadline": _time_field(
                "Deadline", window.deadline, "Later messages are held for you to accept."
            ),
            "opened": _time_field("Opened", window.opened, "Earlier messages are left out."),
        }

    def _build(self, values: Values) -> steps.Schedule:
        """A new length starts the open round's clock again, unless a deadline is given with it."""
        match, number = self._desk.match, self._desk.number
        length, deadline = values["length"], values["deadline"]
        if length not in (0, match.round_length) and deadline == match.window(number).deadline:
            deadline = int(self._page.now()) + length
        with forms.about("deadline"):
            return steps.Schedule(number, values["opened"], deadline, length)

    def _dialog(self, form: Form[steps.Schedule]) -> Child:
        filled = form.read()
        due = filled.result and filled.result.deadline
        outcome = f"Orders are due {shown_time(due)} ({zone(due)})." if due else "This round has no deadline."
        stamp = button("Copy for Discord", call(form.submit, call(self._copy)), icon="copy", disabled=not due)
        return filled.form(
            call(self._save),
            length_control(filled),
            el("div.desk-pair", (filled.field(key, type="datetime-local") for key in ("deadline", "opened"))),
            el("p", el("strong", outcome if filled.result else "\xa0")),
            el("div.row", filled.button("Save"), stamp),
        )

    def _save(self, step: steps.Schedule) -> None:
        self._desk.do(step)
        self._page.close_dialog()

    def _copy(self, step: steps.Schedule) -> None:
        self._save(step)
        if step.deadline:
            self._page.copy(timestamp(step.deadline), what="the deadline")
