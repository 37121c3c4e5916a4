"""The dialogs in which a host overrides the match: an adjustment, and a change of house rules."""

from courtside.base import fields
from courtside.blacktop.court import RING, Location
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.match import round_name
from courtside.blacktop.hosting.replay import LARGEST_ADJUSTMENT, LONGEST_NOTE
from courtside.blacktop.hosting.scoresheet import ADJUSTABLE, Adjustment
from courtside.blacktop.state import SEATS
from courtside.ui.blacktop.desk.store import Stored
from courtside.ui.blacktop.house_rules import house_rule_controls
from courtside.ui.markup import Child, Handler, Html, call, el
from courtside.ui.widgets import field, notice, select


def note_field(
    text: str, on_input: Handler, label: str = "Note for the log", *, required: bool = False
) -> Html:
    control = el(
        "input", type="text", value=text, maxlength=LONGEST_NOTE, required=required, on_input=on_input
    )
    return field(label, control)


class Adjust:
    def __init__(self, stored: Stored) -> None:
        self._stored, self._page = stored, stored.page
        self._form: dict[str, str] = {}

    def open(self) -> None:
        self._form = {"what": "points", "seat": "0", "amount": "1", "location": Location.PAINT, "note": ""}
        self._page.open_dialog("Adjust by hand", self._view)

    def _set(self, name: str, value: str) -> None:
        self._form[name] = value

    def _view(self) -> Child:
        form, sheet = self._form, self._stored.sheet
        what = form["what"]

        def choice(label: str, name: str, options: dict[str, str]) -> Html:
            return field(label, select(options, form[name], call(self._set, name)))

        now = getattr(sheet.state if what == "rack" else sheet.state.players[int(form["seat"])], what)
        amount = el(
            "input", type="number", value=form["amount"], required=True, on_input=call(self._set, "amount")
        )
        return el(
            "form.stack",
            el("p.muted", f"A penalty or a ruling, after {round_name(sheet.played)}."),
            choice(
                "What", "what", {name: "The rack" if name == "rack" else name.title() for name in ADJUSTABLE}
            ),
            what != "rack"
            and choice("Whose", "seat", {str(seat): sheet.roster.names[seat] for seat in SEATS}),
            choice(f"From {now} to", "location", {location: location for location in RING})
            if what == "location"
            else field("Add", amount, f"It is now {now}. A negative number takes away."),
            note_field(form["note"], call(self._set, "note"), required=True),
            el("div.row", el("button.button.primary", "Adjust", type="submit")),
            on_submit=call(self._submit),
        )

    def _submit(self, _form: object) -> None:
        form = self._form
        what = fields.one_of(form["what"], "what", ADJUSTABLE)
        value = (
            Location(form["location"])
            if what == "location"
            else fields.count(form["amount"], "the amount", -LARGEST_ADJUSTMENT, LARGEST_ADJUSTMENT)
        )
        seat = None if what == "rack" else int(form["seat"])
        change = Adjustment(self._stored.sheet.played, seat, what, value, form["note"])
        self._stored.do(steps.adjust(change))
        self._page.close_dialog()
        self._page.say(f"{change.describe(self._stored.sheet.roster)}.")


class ChangeRules:
    def __init__(self, stored: Stored) -> None:
        self._stored, self._page = stored, stored.page
        self._rules, self._note = stored.sheet.rules, ""

    def open(self) -> None:
        self._rules, self._note = self._stored.sheet.rules, ""
        self._page.open_dialog("House rules", self._view)

    def _switch(self, name: str, option: str) -> None:
        self._rules = self._rules.switched(name, option)

    def _type(self, note: str) -> None:
        self._note = note

    def _view(self) -> Child:
        fixed, same = bool(self._stored.sheet.orders), self._rules == self._stored.sheet.rules
        warning = (
            "The house rules were fixed when the first round was resolved. A change is logged, shows in the "
            "announcements, and leaves earlier rounds as they were."
        )
        return el(
            "form.stack",
            fixed and notice(warning, tone="warn"),
            house_rule_controls(self._rules, call(self._switch)),
            fixed and note_field(self._note, call(self._type)),
            el("div.row", el("button.button.primary", "Change the rules", type="submit", disabled=same)),
            on_submit=call(self._submit),
        )

    def _submit(self, _form: object) -> None:
        self._stored.do(steps.change_rules(self._rules, self._note))
        self._page.close_dialog()
        self._page.say("The house rules are changed.")
