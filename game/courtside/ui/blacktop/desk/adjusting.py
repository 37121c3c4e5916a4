"""The dialog in which a host gives a penalty or a ruling."""

from courtside.base.errors import InputError
from courtside.base.fields import Json
from courtside.base.markup import Child, call, el
from courtside.blacktop.formats import LARGEST_ADJUSTMENT, read_note
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.match import round_name
from courtside.blacktop.rules.state import RING, SEATS, Location
from courtside.blacktop.scoresheet import ADJUSTABLE, Adjustment
from courtside.ui.blacktop.desk.hosted import Hosted
from courtside.ui.kit import forms
from courtside.ui.kit.forms import Field, Values

NOTE = Field("Note for the log", read=read_note)


class Adjusting:
    def __init__(self, hosted: Hosted) -> None:
        self._hosted, self._page = hosted, hosted.page
        self._form = hosted.form("adjustment", self._fields, self._build)
        self._page.open_dialog(f"Adjust after {round_name(hosted.sheet.played)}", self._view)

    def _fields(self) -> dict[str, Field]:
        names = self._hosted.sheet.roster.names
        things = {str(name): "The rack" if name == "rack" else name.title() for name in ADJUSTABLE}
        return {
            "what": Field("What", "points", options=things),
            "seat": Field("Whose", "0", int, options={str(seat): names[seat] for seat in SEATS}),
            "location": Field("Move to", RING[0], Location, options={each: each for each in RING}),
            "amount": Field("Add", "1"),  # It is read in `_build`, since a move has none.
            "note": Field(NOTE.label, read=_reason),
        }

    def _build(self, values: Values) -> Json:
        what, value = values["what"], values["location"]
        with forms.about("location" if what == "location" else "amount"):
            if what != "location":
                value = forms.number("the amount", 0, LARGEST_ADJUSTMENT, -LARGEST_ADJUSTMENT).read(
                    values["amount"].strip().removeprefix("+")
                )
            seat = None if what == "rack" else values["seat"]
            step = steps.adjust(Adjustment(self._hosted.sheet.played, seat, what, value, values["note"]))
            self._hosted.record.do(step, self._page.now())  # To learn whether it would be refused.
        return step

    def _view(self) -> Child:
        filled, state = self._form.read(), self._hosted.sheet.state
        what, now = filled.texts["what"], None
        if not filled.faults.keys() & {"what", "seat"}:
            held = getattr(state if what == "rack" else state.players[int(filled.texts["seat"])], what)
            now = el("p.muted", f"It is now {held}.", what != "location" and " A negative number takes away.")
        return filled.form(
            call(self._adjust),
            el("div.desk-pair", filled.field("what"), what != "rack" and filled.field("seat")),
            filled.field("location" if what == "location" else "amount"),
            now,
            filled.field("note"),
            el("div.row", filled.button("Adjust")),
        )

    def _adjust(self, step: Json) -> None:
        self._hosted.do(step)
        self._page.close_dialog()
        sheet = self._hosted.sheet
        self._page.say(f"{sheet.adjustments[-1].describe(sheet.roster)}.")


def _reason(text: str) -> str:
    if not (note := read_note(text)):
        raise InputError("say why, for the log")
    return note
