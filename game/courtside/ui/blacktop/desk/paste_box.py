"""Where a round's orders come in: pasted anywhere, typed into the box, or dropped as a file."""

from courtside.base.errors import at
from courtside.base.markup import Html, call, el
from courtside.base.names import isolate
from courtside.base.text import plural
from courtside.blacktop.hosting import steps
from courtside.blacktop.reading import Status, checked, local_clock_changes, text_of
from courtside.blacktop.rules.state import SEATS
from courtside.ui.blacktop.desk.hosted import Hosted
from courtside.ui.kit.forms import Field, Form, Values
from courtside.ui.kit.times import utc_offset
from courtside.ui.kit.widgets import file_button

_LONGEST_MATCH = 60 * 86_400
_LEFT_OUT = (Status.EARLY, Status.OLD, Status.OTHER_ROUND, Status.LATE)


class PasteBox:
    """For one round, so that text left in the box is never read as the next round's."""

    def __init__(self, hosted: Hosted, number: int) -> None:
        self._hosted, self._page, self.number = hosted, hosted.page, number
        # Secret, since a channel's text can hold a seat link, and that a webhook.
        self._form: Form[Values] = hosted.form(f"paste:{number}", self._fields, dict, secret=True)
        for key, name in (("text", "paste"), ("onto", "onto")):
            if typed := hosted.old_draft(f"{name}:{number}"):
                self._form.set(key, typed)

    @property
    def unread(self) -> bool:
        return bool(self._form.read().texts["text"].strip())

    def view(self) -> Html:
        filled, name = self._form.read(), self._hosted.sheet.roster.names[0]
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
        hosted, whose = self._hosted, self._form.read().texts["onto"]
        onto = {str(seat): seat for seat in SEATS}.get(whose)
        now = int(self._page.now())
        text = checked(text)
        changes = local_clock_changes(now - _LONGEST_MATCH, now)
        hosted.do(steps.Paste(self.number, text, utc_offset(now), onto, label, clock_changes=changes))
        self._form.set("onto", "")  # Or the next player's text would land on this one.
        entry = hosted.match.window(self.number).inbox.pastes[-1].id
        hosted.reader.when_ready(lambda: self._page.say(self._receipt(entry)))

    def read_file(self, name: str, content: bytes) -> None:
        with at(name):
            self.read(text_of(content), name)

    def _fields(self) -> dict[str, Field]:
        names, bots = self._hosted.sheet.roster.names, self._hosted.match.bots
        whose = {"": "From anyone"} | {str(seat): f"From {names[seat]}" for seat in SEATS if seat not in bots}
        return {
            "text": Field("Orders to read", rows=2),
            "onto": Field("Whose orders these are", options=whose),
        }

    def _read_typed(self, values: Values) -> None:
        self.read(values["text"])

    def _receipt(self, entry: int) -> str:
        digest, roster = self._hosted.reader.digest, self._hosted.sheet.roster.written(isolate)
        reading = digest.reading
        seats = [
            seat for seat in SEATS if any(each.entry == entry for each in reading.sources[seat].values())
        ]
        words = [f"Read orders for {roster.listed(seats)}" if seats else "No new order"]
        for status in _LEFT_OUT:
            if count := digest.statuses[entry, status]:
                words.append(f"Left out: {plural(count, 'message')} {status}")
        words += [f"{digest.problems:,} to settle"] if digest.problems else []
        return ". ".join(words) + "."
