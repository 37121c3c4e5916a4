"""Times in the host's own time zone, and the dialog that sets a round's."""

import time

from courtside.base.errors import InputError
from courtside.blacktop.hosting import reports, steps
from courtside.blacktop.hosting.match import round_name
from courtside.ui.blacktop.desk.store import Stored
from courtside.ui.local_time import shown_time
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.widgets import button, field

_HOUR = 3600


def utc_offset(at: float) -> int:
    return time.localtime(at).tm_gmtoff // 60


def _to_field(at: int | None) -> str:
    return "" if at is None else time.strftime("%Y-%m-%dT%H:%M", time.localtime(at))


def _from_field(text: str) -> int | None:
    if not text:
        return None
    year, month, day, hour, minute = map(int, text.replace("T", "-").replace(":", "-").split("-")[:5])
    if not 2000 <= year < 2200:
        raise InputError(f"check the year: it is {year}")
    return int(time.mktime((year, month, day, hour, minute, 0, 0, 0, -1)))


class Times:
    """The open round's."""

    def __init__(self, stored: Stored) -> None:
        self._stored, self._page = stored, stored.page
        self._number = 0
        self._typed: dict[str, str] = {}

    def view(self) -> Html:
        number = self._stored.match.open_round or 0
        deadline = self._stored.match.window(number).deadline
        label = f"Due {shown_time(deadline)}" if deadline else "Set deadline"
        return button(label, call(self._open, number), icon="clock", kind="quiet")

    def _open(self, number: int) -> None:
        window, self._number = self._stored.match.window(number), number
        self._typed = {"opened": _to_field(window.opened), "deadline": _to_field(window.deadline)}
        self._page.open_dialog(f"Times of {round_name(number)}", self._dialog)

    def _dialog(self) -> Child:
        def moment(name: str) -> Html:
            return el(
                "input", type="datetime-local", value=self._typed[name], on_input=call(self._type, name)
            )

        quick = (button(f"In {hours} h", call(self._in, hours)) for hours in (12, 24, 48))
        stamp = button(
            "Copy for Discord", call(self._copy), icon="copy", disabled=not self._typed["deadline"]
        )
        return el(
            "form.stack",
            field(
                "Deadline",
                moment("deadline"),
                "In your time zone. Later messages are held for you to accept.",
            ),
            el("div.row", quick),
            field("Opened", moment("opened"), "Earlier messages are left out. Empty it to take any message."),
            el("div.row", el("button.button.primary", "Save", type="submit"), stamp),
            on_submit=call(self._save),
        )

    def _type(self, name: str, text: str) -> None:
        self._typed[name] = text

    def _in(self, hours: int) -> None:
        quarter = _HOUR // 4
        self._typed["deadline"] = _to_field(-(-int(self._page.now()) // quarter) * quarter + hours * _HOUR)

    def _copy(self) -> None:
        self._save({})
        if deadline := self._stored.match.window(self._number).deadline:
            self._page.copy(reports.timestamp(deadline))

    def _save(self, _form: object) -> None:
        opened = self._stored.match.window(self._number).opened
        if self._typed["opened"] != _to_field(opened):  # The field has no seconds, so leave it if untouched.
            opened = _from_field(self._typed["opened"])
        self._stored.do(steps.schedule(self._number, opened, _from_field(self._typed["deadline"])))
        self._page.close_dialog()
