"""The whole page: it opens a screen for each route, passes events on and draws the result."""

from collections.abc import Callable
from importlib import import_module

from courtside.base.errors import InputError
from courtside.ui import shell
from courtside.ui.effects import Focus
from courtside.ui.markup import Handler, collecting_handlers, fragment
from courtside.ui.page import Page, Screen

SECTIONS = {
    "": "courtside.ui.home",
    "rules": "courtside.ui.rules",
    "matchups": "courtside.ui.matchups",
    "desk": "courtside.ui.blacktop.desk",
    "replay": "courtside.ui.blacktop.replay",
    "lab": "courtside.ui.blacktop.lab",
}
"""A route's first word, and the module whose `open_screen(page, rest_of_path)` serves it."""


class App:
    def __init__(self, page: Page, report: Callable[[Exception], None]) -> None:
        self.page = page
        self.screen: Screen = shell.Missing(page, "")
        self.route: str | None = None
        self.update_ready = False
        self._report = report
        self._handlers: dict[str, Handler] = {}

    def guarded(self, action: Callable[..., object], *args: object) -> object:
        """Run anything that the browser starts, so that no error leaves the user at a dead page."""
        try:
            return action(*args)
        except InputError as error:
            self.page.warn(str(error))
        except Exception as error:
            self._crash(error)
        return None

    def open(self, route: str) -> None:
        if self.route is not None:
            self.page.effects.append(Focus("main", select=False))
        self.route = route
        self.screen.close()
        self.page.leave_screen()
        section, *path = route.strip("/").split("/")
        try:
            if section not in SECTIONS:
                raise InputError("there is no page at this address")
            self.screen = import_module(SECTIONS[section]).open_screen(self.page, path)
        except InputError as error:
            self.screen = shell.Missing(self.page, str(error))

    def handle(self, key: str, *values: object) -> None:
        if handler := self._handlers.get(key):
            if self.page.toast and self.page.toast.tone == "bad":
                self.page.dismiss_toast()
            handler.method(*handler.args, *values)

    def key(self, key: str) -> bool:
        return not self.page.dialog and self.screen.key(key)

    def saves_changed(self, key: str) -> None:
        self.screen.saves_changed(key)  # A screen that edits this document may move to a copy of its own.
        if not key.startswith("setting:") and self.page.saves.set_aside(key):
            self.page.warn("Another tab saved this too. What was not saved here is kept as a separate copy")
            self.screen.saves_changed(key)

    def set_hidden(self, hidden: bool) -> None:
        if hidden != self.page.hidden:
            self.page.hidden = hidden
            self.screen.visibility_changed()

    def render(self) -> dict[str, str]:
        """The markup of each region of index.html, by its id."""
        try:
            return self._render()
        except Exception as error:
            self._crash(error)
            return self._render()

    def _render(self) -> dict[str, str]:
        with collecting_handlers() as handlers:
            regions: dict[str, str] = {
                "nav": shell.nav((self.route or "").partition("/")[0]),
                "main": fragment(self.screen.view()),
                "notices": shell.notices(self.page, self.update_ready and not self.screen.bare),
                "toast": shell.toast(self.page),
                "dialog": shell.dialog(self.page),
            }
        self._handlers = handlers
        return regions

    def _crash(self, error: Exception) -> None:
        self._report(error)
        self.page.leave_screen()
        self.screen = shell.Crashed(self.page, error)
        self.page.announce("Something went wrong. Your saved games are unchanged.")
