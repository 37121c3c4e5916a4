"""`#/room`, and the form of one field with which everyone comes in.

The build puts both forms into index.html too, so a name can be typed and sent while Python is loading. `boot.js`
then hands over what was typed and pressed, by the field's id and the button's words.
"""

from contextlib import suppress
from typing import Any

from courtside.base import codec, fields
from courtside.base.errors import InputError
from courtside.base.markup import Child, Html, call, el
from courtside.base.names import isolate
from courtside.live.room import read_guest_name
from courtside.ui.kit.forms import Field, Form
from courtside.ui.kit.icons import icon
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.saves import SETTING
from courtside.ui.kit.times import shown_time
from courtside.ui.kit.widgets import button, heading, panel
from courtside.ui.rooms.ends import GAMES, kept_rooms, open_room

JOIN_TITLE = "Join a room"
NAME_FIELD: dict[str, Any] = {"autocapitalize": "words", "enterkeyhint": "go", "spellcheck": "false"}
_TITLE, _LEAD = "Play with friends", "Open a room, and they join from a link. Nobody needs an account."
_LABEL, _DRAFT, _LAST_NAME = "Your name", "room", f"{SETTING}name"


def name_form(page: Page) -> Form[str]:
    """It begins with the name that was last used here."""
    last = ""
    with suppress(InputError):
        last = codec.decode(str, fields.document(page.saves.get(_LAST_NAME) or '""'), "a name")
    field = Field(_LABEL, last, read_guest_name)
    return Form(page, _DRAFT, lambda: {"name": field}, lambda values: str(values["name"]))


def remember_name(page: Page, name: str) -> None:
    page.saves.put(_LAST_NAME, codec.dumps(name))


def _pitch(most: int) -> Html:
    return el("small", "For two" if most == 2 else f"For 2 to {most}. Bots fill the empty seats.")


def _early(title: str, lead: str | None, buttons: Child) -> Html:
    control = el("input", data_early_for=f"{_DRAFT}-name", autocomplete="off", required=True, **NAME_FIELD)
    field = el("div.field", el("label", el("span", _LABEL), control))
    return el("div.room-door", heading(title, lead=lead), panel(None, el("form.stack", field, buttons)))


def early_door() -> Html:
    ways = (
        el("div", el("button.button.primary", f"{kind.title} room"), _pitch(kind.most))
        for kind in GAMES.values()
    )
    return _early(_TITLE, _LEAD, el("div.room-games", ways))


def early_join() -> Html:
    return _early(JOIN_TITLE, None, el("button.button.primary", "Join"))


class Door(Screen):
    title = _TITLE
    immersive = True

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._kept, self._name = kept_rooms(page), name_form(page)

    def _open(self, game: str, name: str) -> None:
        remember_name(self.page, name)
        self.page.go(open_room(self.page, game, name))

    def view(self) -> Child:
        filled, first = self._name.read(), next(iter(GAMES))

        def way(game: str) -> Html:
            label, press = f"{GAMES[game].title} room", call(self._name.submit, call(self._open, game))
            return el("div", button(label, press, kind="primary", once=True), _pitch(GAMES[game].most))

        form = filled.form(
            call(self._open, first), filled.field("name", **NAME_FIELD), el("div.room-games", map(way, GAMES))
        )
        rows = [
            el(
                "li",
                el(
                    "a",
                    el("strong", f"{isolate(kept.owner)}'s" if kept.owner else "Your", f" {kind.title} room"),
                    el("small", shown_time(kept.opened)),
                    icon("next"),
                    href=f"#/{kept.route}",
                ),
            )
            for kept in self._kept
            if (kind := GAMES.get(kept.game))
        ]
        return el(
            "div.room-door",
            heading(self.title, lead=_LEAD),
            panel(None, form),
            bool(rows) and panel("Go back to", el("ul.kept-rooms", rows)),
        )
