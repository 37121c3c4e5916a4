"""One round of a notebook as a form. The notebook changes only when the round adds up and is filed."""

from dataclasses import replace

from courtside.base.errors import InputError
from courtside.base.fields import LARGEST
from courtside.base.names import isolate
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import ROUNDS, Team
from courtside.blacktop.scout.notebook import (
    MOST_COUNT,
    Entry,
    Moment,
    Notebook,
    Sheet,
    check_sheet,
    moments,
    sheet_of,
)
from courtside.ui.blacktop.parts.frame import location_field
from courtside.ui.kit import forms
from courtside.ui.kit.forms import Field, Form, Values
from courtside.ui.kit.page import Page
from courtside.ui.kit.store import Document

TOTALS = {"ours": "Your team", "theirs": "Opponents", "rack": "Rack"}
_ACTIONS = {str(action): action for action in Action}
_OPTIONS = dict.fromkeys(("", *_ACTIONS), "")


def order_in(values: Values, seat: int) -> Order:
    return Order(values[f"action-{seat}"], values[f"move-{seat}"], values[f"buy-{seat}"])


class SheetForm(Form[Sheet]):
    """Round `number` is one that was entered, or the next, which begins with the last one's totals."""

    def __init__(self, page: Page, saved: Document[Notebook], number: int) -> None:
        super().__init__(page, f"{saved.key}:round-{number}", self._entered, self._sheet)
        self._saved, self._number = saved, number

    @property
    def before(self) -> Moment:
        return moments(self._saved.value)[self._number - 1]

    @property
    def sharing(self) -> list[int]:
        return [seat for seat, member in enumerate(self._saved.value.members) if member.shares]

    def fill(self, sheet: Sheet) -> None:
        for key, field in self._fields_of(sheet).items():
            self.set(key, field.value)

    def _entered(self) -> dict[str, Field]:
        sheets = self._saved.value.sheets
        if self._number <= len(sheets):
            return self._fields_of(sheets[self._number - 1])
        last = sheet_of(self.before)
        entries = tuple(entry and replace(entry, order=Order()) for entry in last.entries)
        return self._fields_of(replace(last, entries=entries))

    def _fields_of(self, sheet: Sheet) -> dict[str, Field]:
        fields: dict[str, Field] = {}
        notebook = self._saved.value
        known = {view.seat: view.me for moment in moments(notebook)[: self._number] for view in moment}
        for seat in self.sharing:
            name, told = notebook.members[seat].name, sheet.entries[seat]
            entry = told or Entry(Order(), known[seat].points, known[seat].balls)
            fields |= {
                f"told-{seat}": Field(f"{name} shared this round", bool(told) or not seat),
                f"action-{seat}": Field("Action", entry.order.action or "", _ACTIONS.get, options=_OPTIONS),
                f"move-{seat}": location_field(f"Where {name} is now", entry.order.move, "Choose"),
                f"buy-{seat}": forms.number("Balls bought", entry.order.buy, LARGEST),
                f"points-{seat}": forms.number(f"{name}'s points", entry.points, MOST_COUNT),
                f"balls-{seat}": forms.number(f"{name}'s balls", entry.balls, MOST_COUNT),
            }
        totals = {key: forms.number(label, getattr(sheet, key), MOST_COUNT) for key, label in TOTALS.items()}
        return fields | totals | {"adjusted": Field("The host changed someone's points", sheet.adjusted)}

    def _sheet(self, values: Values) -> Sheet:
        notebook, entries = self._saved.value, {}
        followed = [view.seat for view in self.before]
        for seat in (seat for seat in self.sharing if values[f"told-{seat}"]):
            order, name = order_in(values, seat), isolate(notebook.members[seat].name)
            if seat in followed and not (order.action and order.move):
                raise InputError(f"give {name}'s {'move' if order.action else 'action'}")
            entries[seat] = Entry(order, values[f"points-{seat}"], values[f"balls-{seat}"])
        every = tuple(map(entries.get, Team.A.seats))
        sheet = Sheet(values["rack"], values["ours"], values["theirs"], every, values["adjusted"])
        check_sheet(notebook, self.before, sheet)
        return sheet


def next_form(page: Page, saved: Document[Notebook]) -> SheetForm | None:
    """For the first round not yet entered. A draft that a file brought with it moves into the form."""
    if len(saved.value.sheets) == ROUNDS:
        return None
    form = SheetForm(page, saved, len(saved.value.sheets) + 1)
    if saved.value.draft:
        form.fill(saved.value.draft)
        saved.change(lambda old: replace(old, draft=None))
    return form
