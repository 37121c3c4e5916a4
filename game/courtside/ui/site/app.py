"""The whole page: it opens a screen for each route, passes events on and draws the result."""

from collections.abc import Callable, Collection
from functools import partial
from time import monotonic

from courtside.base.errors import InputError
from courtside.base.links import trimmed
from courtside.base.markup import Html, call, fragment, handler_in
from courtside.ui.kit.effects import Focus, Navigate, Remember
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.presses import Control, Guard, Spot
from courtside.ui.site import routes, shell

_PASSED = "That was meant for an earlier moment, so nothing was done. Look again"


class App:
    def __init__(
        self, page: Page, report: Callable[[Exception], None], clock: Callable[[], float] = monotonic
    ) -> None:
        """`clock` is the one that presses are timed by."""
        self.page = page
        self.screen: Screen = shell.Missing(page, InputError(""))
        self.route: str | None = None
        self.update_ready = False
        self.guard = Guard()
        self._report, self._clock = report, clock
        self.shown = fragment()
        self._drawn_for: object = None
        self._dialog_for: object = None
        self._advise_backup = False

    def guarded(self, action: Callable[..., object], *args: object, by_user: bool = False) -> object:
        """Run anything that the browser starts, so that no error leaves the user at a dead page."""
        page, screen, dialog, failures = self.page, self.screen, self.page.dialog, self.page.saves.failures
        result = None
        try:
            try:
                result = action(*args)
            except InputError as error:
                page.warn(str(error))
            self._pass_on_changes()
            self._keep_up()
            if by_user and page.live.relays:  # Signing takes longer than drawing, so the press shows first.
                page.after(0, page.live.update, outlives_screen=True)
            else:
                page.live.update()
            if page.saves.failures != failures:
                page.withdraw_good_news()
            moment = self.screen.moment()
            if page.dialog is not dialog or (by_user and self._dialog_for == self._drawn_for):
                self._dialog_for = moment
            if not by_user and self.screen is screen and moment != self._drawn_for:
                self.guard.overtake(partial(handler_in, self.shown), self._clock())
        except Exception as error:
            self._crash(error)
        return result

    def open(self, route: str) -> None:
        if self.route is not None:
            self.page.effects.append(Focus("main", select=False))
        self.route = route
        self.screen.close()
        self.page.leave_screen()
        try:
            self.screen = routes.open_screen(self.page, trimmed(route))
        except InputError as error:
            self.screen = shell.Missing(self.page, error)
        # Decided as a screen opens, so that the advice never moves what is under the pointer.
        passing = any(isinstance(effect, Navigate) for effect in self.page.effects)
        quiet = passing or self.screen.immersive or self.screen.bare
        self._advise_backup = not quiet and shell.advise_backup(self.page)

    def admits(self, control: Control, spot: Spot, at: float) -> bool:
        return self.guard.admits(control, self._drawn_for, spot, at)

    def press(self, key: str, *values: object) -> None:
        """A click, a submit or a drop: it acts only on the moment that it was drawn for."""
        if key == call(self.page.close_dialog).key or self._current():
            self.handle(key, *values)

    def handle(self, key: str, *values: object) -> None:
        if handler := handler_in(self.shown, key):
            if self.page.toast and self.page.toast.tone == "bad":
                self.page.dismiss_toast()
            handler.method(*handler.args, *values)

    def key(self, key: str) -> bool:
        if self.page.dialog:
            return False
        if not self._current():
            return True
        if key == "Ctrl+z" and self.page.toast and self.page.toast.undo:
            self.page.undo()
            return True
        return self.screen.key(key)

    def pasted(self, text: str) -> bool:
        self.page.clipboard_holds(text)
        return not self.page.dialog and (not self._current() or self.screen.pasted(text))

    def saves_changed(self, key: str) -> None:
        self.page.store.changed_elsewhere(key)

    def _current(self) -> bool:
        screen, drawn_for = self.screen, self._dialog_for if self.page.dialog else self._drawn_for
        self.page.store.catch_up()
        self._pass_on_changes()
        if self.screen is screen and screen.moment() == drawn_for:
            return True
        self.page.close_dialog()
        self.page.warn(_PASSED)
        return False

    def _pass_on_changes(self) -> None:
        store = self.page.store
        for effect in self.page.effects:
            if isinstance(effect, Remember):  # A screen that is opened again opens at its present address.
                self.route = effect.route
        while store.touched:
            key = store.touched.pop(0)
            if isinstance(self.screen, shell.Missing) or not store.still_opens(key):
                self.open(self.route or "")
            else:
                try:
                    self.screen.saves_changed(key)
                except InputError as error:
                    self.page.warn(str(error))

    def _keep_up(self) -> None:
        try:
            self.screen.keep_up()
            while self.page.jobs.follow(self.screen.jobs()):
                self._pass_on_changes()
        except InputError as error:
            self.page.warn(str(error))

    def set_hidden(self, hidden: bool) -> None:
        if hidden != self.page.hidden:
            self.page.hidden = hidden
            self.screen.visibility_changed()
            if hidden:
                self.page.live.going_away()
            else:
                self.page.live.came_back()

    def render(self, in_sight: Collection[str] | None = None) -> dict[str, Html]:
        """The markup of each region of index.html, by its id. Parts that are not `in_sight` are put off."""
        try:
            return self._render(in_sight)
        except InputError as error:  # A save that the view reads cannot be opened.
            self.screen.close()
            self.page.leave_screen()
            self.screen = shell.Missing(self.page, error)
        except Exception as error:
            self._crash(error)
        return self._render(None)

    def _render(self, in_sight: Collection[str] | None) -> dict[str, Html]:
        self.page.sight.begin(in_sight)
        with self.page.saves.reading_once():
            regions = {
                "nav": shell.nav(routes.section_of(self.route or "")),
                "main": fragment(self.screen.view()),
                "notices": shell.notices(
                    self.page, self.update_ready and not self.screen.bare, self._advise_backup
                ),
                "toast": fragment(shell.toast(self.page)),
                "dialog": fragment(shell.dialog(self.page)),
            }
        self.shown, self._drawn_for = fragment(regions.values()), self.screen.moment()
        return regions

    def _crash(self, error: Exception) -> None:
        self._report(error)
        self.page.leave_screen()
        self.screen = shell.Crashed(self.page, error)
        self.page.announce("Something went wrong. Your saved games are unchanged.")
