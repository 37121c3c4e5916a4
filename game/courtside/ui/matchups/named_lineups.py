"""Lineups that are kept under a name."""

from collections.abc import Callable
from dataclasses import replace

from courtside.base.errors import IllegalError, InputError
from courtside.base.markup import Html, call, el
from courtside.base.names import isolate
from courtside.matchups.profile import Profile, Slots, filled
from courtside.matchups.rules import Lineup, lineup_fault
from courtside.ui.kit import forms
from courtside.ui.kit.page import Page
from courtside.ui.kit.store import Document
from courtside.ui.kit.widgets import button, disclosure, icon_button
from courtside.ui.matchups.cards import card_strip
from courtside.ui.matchups.words import plain

LONGEST_NAME = 40


class NamedLineups:
    def __init__(self, page: Page, document: Document[Profile], use: Callable[[Slots], None]) -> None:
        self._page, self._document, self._use = page, document, use
        self._form = forms.Form(page, f"{document.key}:lineup", self._fields, self._name)

    def _fields(self) -> dict[str, forms.Field]:
        return {"name": forms.name("Name for this lineup", "", LONGEST_NAME)}

    def _name(self, values: forms.Values) -> str:
        name: str = values["name"]
        profile = self._document.value
        with forms.about("name"):
            if name in profile.lineups:
                raise InputError(f"you already have a lineup named {isolate(name)}")
            if fault := lineup_fault(filled(profile.slots)):
                raise IllegalError(plain(fault))
        return name

    def save(self, name: str) -> None:
        self._put(name, filled(self._document.value.slots), len(self._document.value.lineups))
        self._page.say(f"Saved {isolate(name)}.")

    def _put(self, name: str, lineup: Lineup, place: int) -> None:
        def put(profile: Profile) -> Profile:
            if profile.lineups.get(name, lineup) != lineup:
                raise InputError(f"you have another lineup named {isolate(name)}")
            named = list(profile.lineups.items())
            named.insert(place, (name, lineup))
            return replace(profile, lineups=dict(named))

        self._document.change(put)

    def use(self, lineup: Lineup) -> None:
        self._use(lineup)
        self._page.focus("play")

    def delete(self, name: str, lineup: Lineup, place: int) -> None:
        def without(profile: Profile) -> Profile:
            return replace(
                profile, lineups={kept: each for kept, each in profile.lineups.items() if kept != name}
            )

        self._document.change(without)
        self._page.say(f"Deleted {isolate(name)}.", undo=call(self._put, name, lineup, place))

    def view(self) -> Html:
        rows = [
            el(
                "div.named",
                el("strong", el("bdi", name)),
                card_strip(lineup),
                button("Use", call(self.use, lineup), aria_label=f"Use {name}"),
                icon_button("trash", f"Delete {name}", call(self.delete, name, lineup, place), once=True),
            )
            for place, (name, lineup) in enumerate(self._document.value.lineups.items())
        ]
        typed = self._form.read()
        form = typed.form(
            call(self.save), typed.field("name"), typed.button("Save", kind=""), cls="name-form"
        )
        return disclosure("named-lineups", "Named lineups", form, rows, open=self._form.edited)
