"""The loop of the page: an event changes the model, the view is patched in, and effects are carried out."""

import asyncio
import gc
import time
import traceback
from collections.abc import Awaitable, Callable, Collection
from random import Random
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy

from courtside.base.fields import Json
from courtside.browser import files, sound
from courtside.browser.dom import Dom, Ticker
from courtside.browser.inputs import Inputs
from courtside.browser.jobs import PAINT_MS, Jobs
from courtside.browser.listeners import listen, meta, options, spawn
from courtside.browser.storage import BrowserStorage
from courtside.ui.kit import effects, live
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.saves import Saves
from courtside.ui.site.app import App


def _has_share_sheet() -> bool:
    """A desktop may have one too, but pasting is the way to a chat there."""
    return hasattr(js.navigator, "share") and js.matchMedia("(pointer: coarse)").matches


def _route() -> str:
    address: str = js.location.hash
    return address.removeprefix("#").removeprefix("/")


def _set_route(route: str, *, push: bool) -> None:
    if route != _route():
        (js.history.pushState if push else js.history.replaceState)(None, "", f"#/{route}")


def _report(error: Exception) -> None:
    js.console.error("".join(traceback.format_exception(error)))


async def _fetch(effect: effects.Fetch) -> tuple[int, str]:
    sent = {"body": effect.body, "headers": {"Content-Type": "application/json"}} if effect.body else {}
    response = await js.fetch(
        effect.url,
        options(
            method=effect.method,
            cache="no-store",
            credentials="omit",
            referrerPolicy="no-referrer",
            signal=js.AbortSignal.timeout(effect.seconds * 1000),
            **sent,
        ),
    )
    return response.status, await response.text()


class Browser:
    def __init__(self) -> None:
        address = js.location.origin + js.location.pathname
        storage = BrowserStorage(
            on_change=lambda key: self.run(self.app.saves_changed, key),
            on_room=lambda: self.run(self.page.saves.retry),
            on_declined=self._storage_declined,
        )
        self.page = Page(Saves(storage), time.time, Random(), address)
        self.page.hidden = js.document.hidden
        self.page.discord_api = meta("discord")
        self.page.live.site = meta("live-site") or address
        self.page.live.network = self._network
        self.app = App(self.page, _report, lambda: js.performance.now() / 1000)
        self._dom = Dom()
        self._ticker = Ticker(lambda: self.run(lambda: None))
        self._inputs = Inputs(self.app, self.run, lambda: self._busy)
        self._jobs = Jobs(self._job_answered, self._failed)
        self._motion = js.matchMedia("(prefers-reduced-motion: reduce)")
        self._one_column = js.matchMedia("(max-width: 859px)")
        self._drawn: Screen | None = None
        self._title = ""
        self._busy = False
        self._owed = False
        self._after_frame = create_proxy(lambda: self._owed and self.run(lambda: None))
        self._timers: dict[int, int] = {}
        self._on_timer = create_proxy(self._timer_fired)
        listen(js.window, "hashchange", lambda _event: self.run(self.app.open, _route()))
        listen(
            js.window, "courtside:update", lambda _event: self.run(setattr, self.app, "update_ready", True)
        )

    def run(self, action: Callable[..., object], *args: object, by_user: bool = False) -> object:
        if self._busy:  # Patching can fire events of its own, such as the change of a field that it removes.
            asyncio.get_event_loop().call_soon(lambda: self.run(action, *args))
            return None
        self._busy = True
        try:
            self.page.reduced_motion = self._motion.matches
            result = self.app.guarded(action, *args, by_user=by_user)
            # A screen that is being left is not worth drawing.
            while any(isinstance(effect, effects.Navigate) for effect in self.page.effects):
                self._perform(self.page.effects.pop(0))
            self._draw_first(by_user)
            while self.page.effects:
                self._perform(self.page.effects.pop(0))
            if self.page.sight.put_off and self.page.sight.put_off & self._in_sight():
                self._draw()
        finally:
            self._busy = False
        return result

    def _draw_first(self, by_user: bool) -> None:
        """What an input's frame needs. The rest is drawn after that frame, or by any event that comes sooner."""
        copying = [type(effect) for effect in self.page.effects] == [effects.Copy]
        if by_user and self._one_column.matches and not copying:
            self._draw(self._in_sight() if self.app.screen is self._drawn else ())
        elif not copying:  # The clipboard's answer is about to change the screen.
            self._draw()
        self._owed = copying or bool(self.page.sight.put_off)
        if self._owed:
            js.afterFrame(self._after_frame)

    def _in_sight(self) -> set[str]:
        return set(js.partsInSight().split()) if self.page.sight.parts else set()

    def _draw(self, in_sight: Collection[str] | None = None) -> None:
        regions, screen = self.app.render(in_sight), self.app.screen
        fresh = screen is not self._drawn
        self._dom.patch(regions, fresh=fresh)
        self._ticker.follow(regions["main"])
        if fresh or screen.title != self._title:
            self._title = screen.title
            js.document.title = f"{screen.title} · Courtside" if screen.title else "Courtside"
            js.document.documentElement.toggleAttribute("data-bare", screen.bare)
        if fresh and self._drawn:
            self._inputs.drag.abandon()
            js.scrollTo(0, 0)
        self._drawn = screen

    def _perform(self, effect: effects.Effect) -> None:
        match effect:
            case effects.Navigate(route, replace):
                self.app.guarded(self.app.open, route)
                # Writing the address is slow, so it waits for the one that the screen gives itself.
                _set_route(self.app.route or "", push=not replace and route != _route())
            case effects.Remember(route):
                _set_route(route, push=False)
            case effects.StartTimer(ticket, seconds):
                self._timers[ticket] = js.setTimeout(self._on_timer, max(seconds * 1000, PAINT_MS), ticket)
            case effects.StartJob(ticket, name, request):
                self._jobs.start(ticket, name, request)
            case effects.Cancel(ticket):
                js.clearTimeout(self._timers.pop(ticket, 0))
                self._jobs.cancel(ticket)
            case effects.WarmWorker():
                self._jobs.warm()
            case effects.LoadLibrary(ticket, name):
                self._answer_later(ticket, files.fetch_library(name), "It could not be fetched.")
            case effects.Copy(ticket, text, True) if _has_share_sheet():
                self._share(ticket, text)
            case effects.Copy(ticket, text):
                self._copy(ticket, text)
            case effects.Fetch() as request:
                self._answer_later(request.ticket, _fetch(request), "No answer came.")
            case effects.Download(filename, content, media_type):
                files.download(filename, content, media_type)
            case effects.SavePng(ticket, filename, svg):
                self._answer_later(ticket, files.save_png(filename, svg), "The picture could not be made.")
            case effects.Announce(text):
                self._dom.announce(text)
            case effects.Focus(element_id, select, top):
                if element_id != "main" and self.page.sight.lacks(element_id, self.app.shown):
                    self._draw()
                self._dom.focus(element_id, select=select, scroll=element_id != "main", top=top)
            case effects.Sound():
                sound.play(effect)
            case effects.Reload():
                js.location.reload()

    def _copy(self, ticket: int, text: str) -> None:
        refused = "The clipboard was refused."
        if clipboard := getattr(js.navigator, "clipboard", None):  # An insecure origin has none.
            # Asked for here and not in a later task: Safari allows it only within the press.
            self._answer_later(ticket, clipboard.writeText(text), refused)
        else:
            self._failed(ticket, refused)

    def _share(self, ticket: int, text: str) -> None:
        sharing = js.navigator.share(options(text=text))

        async def finish() -> None:
            try:
                await sharing
            except JsException as error:
                if error.name != "AbortError":  # An AbortError only means that the user closed the sheet.
                    self._failed(ticket, "Sharing was refused.")
            self.run(self.page.cancel, ticket)

        spawn(finish())

    def _answer_later(self, ticket: int, work: Awaitable[Any], failure: str) -> None:
        async def finish() -> None:
            try:
                values = await work
            except JsException:
                self._failed(ticket, failure)
            else:
                self.run(self.page.answer, ticket, *(values or ()))

        spawn(finish())

    def _network(self) -> live.Network:
        from courtside.browser.network import Network  # Most visits never go live.

        return Network(self.run)

    def _storage_declined(self) -> None:
        self.page.storage_promised = False

    def _timer_fired(self, ticket: int) -> None:
        self._timers.pop(ticket, None)
        self.run(self.page.answer, ticket)

    def _job_answered(self, ticket: int, answer: Json, last: bool) -> None:
        self.run(lambda: self.page.answer(ticket, answer, last, more=not last))

    def _failed(self, ticket: int, cause: str) -> None:
        self.run(self.page.fail, ticket, cause)


def start() -> None:
    gc.set_threshold(20_000)  # A collection can take as long as a drawing, which leaves few cycles.
    browser = Browser()
    browser.run(browser.app.open, _route())
    js.document.documentElement.setAttribute("data-ready", "")
    js.dispatchEvent(js.Event.new("courtside:ready"))
