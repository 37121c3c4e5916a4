"""A screen, and the page through which it reaches the world.

A screen holds its model, changes it in its handlers and draws it in `view`. It never touches the
browser: the page records what it asks for as effects, and the page is redrawn after every answer.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import Any, Literal, NamedTuple
from zlib import crc32

from courtside.base.fields import Json
from courtside.base.markup import Child, Handler, call, el
from courtside.base.text import sentence
from courtside.ui.kit import effects
from courtside.ui.kit.jobs import Job, Jobs
from courtside.ui.kit.live import Live
from courtside.ui.kit.saves import SETTING, Saves
from courtside.ui.kit.sight import Sight
from courtside.ui.kit.store import Store

TOAST_SECONDS = 4
UNDO_SECONDS = 10
LISTED = 10
"""A list of saves opens each to describe it, so it shows this many of a kind at a time."""
_CLIPBOARD = f"{SETTING}clipboard"


class Dialog(NamedTuple):
    title: str
    view: Callable[[], Child]


class Toast(NamedTuple):
    text: str
    tone: Literal["good", "bad"]
    undo: Handler | None = None


@dataclass
class _Waiting:
    answer: Callable[..., object]
    fail: Callable[[str], object] | None = None
    outlives_screen: bool = False


class Page:
    def __init__(self, saves: Saves, now: Callable[[], float], rng: Random, address: str = "") -> None:
        self.saves = saves
        self.store = Store(saves, now, rng)
        self.jobs = Jobs(self, self._run_job)
        self.live = Live(address)
        self.sight = Sight()
        self.now = now
        """Seconds since 1970, by the wall clock."""
        self.rng = rng
        self.address = address
        self.discord_api = ""
        self.storage_promised = True
        """False once the browser has declined to promise that it will keep the storage."""
        self.listed = LISTED
        self.hidden = False
        self.reduced_motion = False
        self.dialog: Dialog | None = None
        self.toast: Toast | None = None
        self.effects: list[effects.Effect] = []
        self._waiting: dict[int, _Waiting] = {}
        self._tickets = count(1)
        self._toast_timer: int | None = None

    def go(self, route: str, *, replace: bool = False) -> None:
        """Open a route such as `desk/new`."""
        self.effects.append(effects.Navigate(route, replace))

    def remember(self, route: str) -> None:
        """Make `route` this screen's address without opening it again, so that Back returns to it."""
        self.effects.append(effects.Remember(route))

    def list_more(self) -> None:
        self.listed += LISTED

    def reload(self) -> None:
        self.effects.append(effects.Reload())

    def link(self, route: str) -> str:
        """The full address of a route, to share."""
        return f"{self.address}#/{route}"

    def after(self, seconds: float, then: Callable[[], object], *, outlives_screen: bool = False) -> int:
        """Start a timer. Like a job, it is cancelled by its ticket or when the screen closes."""
        ticket = self._wait(_Waiting(then, outlives_screen=outlives_screen))
        self.effects.append(effects.StartTimer(ticket, seconds))
        return ticket

    def _run_job(
        self,
        name: str,
        request: Json,
        update: Callable[[Json, bool], object],
        fail: Callable[[str], object],
    ) -> int:
        """For `Jobs` alone: a screen declares its jobs. `update` gets each answer and whether it is the last."""
        ticket = self._wait(_Waiting(update, fail))
        self.effects.append(effects.StartJob(ticket, name, request))
        return ticket

    def fetch(
        self,
        method: str,
        url: str,
        body: str | None,
        then: Callable[[int, str], object],
        fail: Callable[[str], object],
        seconds: float = 15,
    ) -> int:
        """Send JSON. `then` gets any status with its text, even on a later screen; `fail` hears of no answer."""
        ticket = self._wait(_Waiting(then, fail, outlives_screen=True))
        self.effects.append(effects.Fetch(ticket, method, url, body, seconds))
        return ticket

    def cancel(self, ticket: int | None) -> None:
        if ticket is not None and ticket in self._waiting:
            del self._waiting[ticket]
            self.effects.append(effects.Cancel(ticket))

    def warm_worker(self) -> None:
        """Start the worker ahead of the first job."""
        self.effects.append(effects.WarmWorker())

    def load_library(self, name: str, then: Callable[[], object], fail: Callable[[str], object]) -> None:
        """Fetch one of the libraries that a first visit goes without. It can be imported from `then` on."""
        self.effects.append(effects.LoadLibrary(self._wait(_Waiting(then, fail)), name))

    @property
    def clipboard(self) -> str:
        """The `what` of the last copy in any tab, unless something else has been seen on the clipboard since."""
        return (self.saves.get(_CLIPBOARD) or "").partition(" ")[2]

    def clipboard_holds(self, text: str, what: str = "") -> None:
        mark = f"{crc32(' '.join(text[:20_000].split()).encode(errors='replace')):x} "
        known = self.saves.get(_CLIPBOARD)
        if what:
            self.saves.put(_CLIPBOARD, mark + what)
        elif known and not known.startswith(mark):
            self.saves.remove(_CLIPBOARD)

    def copy(
        self, text: str, then: Callable[[], object] | None = None, *, what: str = "", share: bool = False
    ) -> None:
        """Copy to the clipboard, or show the text selected if that is refused. `then` runs once it is copied.

        With `share`, a phone opens its share sheet instead.
        """

        def copied() -> None:
            self.clipboard_holds(text, what)
            self.say(f"Copied {what}." if what else "Copied.")
            if then:
                then()

        def copied_by_hand() -> None:
            self.close_dialog()
            copied()

        def by_hand() -> Child:
            return [
                el("p", "The browser refused the clipboard. The text is selected: copy it from here."),
                el("textarea.mono", text, id="copy-text", rows=10, readonly=True, aria_label="Text to copy"),
                el("button.button.primary", "I have copied it", type="button", on_click=call(copied_by_hand)),
            ]

        def refused(_cause: str) -> None:
            self.open_dialog("Copy by hand", by_hand)
            self.focus("copy-text", select=True)

        self.effects.append(effects.Copy(self._wait(_Waiting(copied, refused)), text, share))

    def download(self, filename: str, text: str) -> None:
        """Hand over a `.json`, `.csv` or `.txt` file."""
        kind = filename.rpartition(".")[2]
        content = text.encode("utf-8-sig" if kind == "csv" else "utf-8", "replace")  # Excel needs the mark.
        media_type = {"json": "application/json", "csv": "text/csv"}.get(kind, "text/plain")
        self.effects.append(effects.Download(filename, content, media_type))

    def save_png(self, filename: str, svg: str) -> None:
        """`svg` needs a viewBox and must be styled by attributes alone. It may use the font Barlow Condensed."""
        self.effects.append(effects.SavePng(self._wait(_Waiting(lambda: None)), filename, svg))

    def announce(self, text: str) -> None:
        """Tell a screen reader."""
        self.effects.append(effects.Announce(text))

    def focus(self, element_id: str, *, select: bool = False, top: bool = False) -> None:
        """Move the focus after the next redraw, scrolling it into view or to the `top` of the window."""
        self.effects.append(effects.Focus(element_id, select, top))

    def sound(self, noise: effects.Noise, delay: float = 0, size: float = 1) -> None:
        self.effects.append(effects.Sound(noise, delay, size))

    def say(self, text: str, *, undo: Handler | None = None) -> None:
        """Show and announce good news for a few seconds. It is withdrawn if what it reports could not be saved."""
        self._show_toast(Toast(text, "good", undo))
        seconds = UNDO_SECONDS if undo else TOAST_SECONDS
        self._toast_timer = self.after(seconds, self.dismiss_toast, outlives_screen=True)

    def undo(self) -> None:
        """Take back what the toast reports."""
        if undo := self.toast and self.toast.undo:
            self.dismiss_toast()
            undo.method(*undo.args)

    def withdraw_good_news(self) -> None:
        if self.toast and self.toast.tone == "good":
            self.effects = [effect for effect in self.effects if effect != effects.Announce(self.toast.text)]
            self.dismiss_toast()

    def warn(self, text: str) -> None:
        """Show and announce bad news until the next action. An InputError from a handler ends up here."""
        self._show_toast(Toast(sentence(text), "bad"))

    def dismiss_toast(self) -> None:
        self.cancel(self._toast_timer)
        self.toast = None

    def open_dialog(self, title: str, view: Callable[[], Child]) -> None:
        if self.dialog:  # One dialog gives way to another, and the control that had the focus may go.
            self.focus("dialog-title")
        self.dismiss_toast()  # It would show inside the dialog, as if it were about that.
        self.dialog = Dialog(title, view)

    def close_dialog(self) -> None:
        self.dialog = None

    def confirm(self, title: str, text: Child, label: str, action: Handler) -> None:
        shown = el("div", text)

        def accept() -> None:
            self.close_dialog()
            action.method(*action.args)

        def view() -> Child:
            yes = el(
                "button.button.primary",
                label,
                type="button",
                on_click=call(accept),
                main=True,
                once=True,
                autofocus=True,
            )
            no = el("button.button", "Cancel", type="button", on_click=call(self.close_dialog))
            return [shown, el("div.row", yes, no)]

        self.open_dialog(title, view)

    def answer(self, ticket: int, *values: Any, more: bool = False) -> None:
        """The browser's answer to an effect. A stale ticket is dropped."""
        if waiting := self._waiting.get(ticket) if more else self._waiting.pop(ticket, None):
            waiting.answer(*values)

    def fail(self, ticket: int, cause: str) -> None:
        if waiting := self._waiting.pop(ticket, None):
            (waiting.fail or self.warn)(cause)

    def leave_screen(self) -> None:
        self.store.leave_screen()
        self.jobs.follow(())
        self.close_dialog()
        if self.toast and self.toast.tone == "bad":
            self.dismiss_toast()
        for ticket, waiting in list(self._waiting.items()):
            if not waiting.outlives_screen:
                self.cancel(ticket)

    def _show_toast(self, toast: Toast) -> None:
        self.dismiss_toast()
        self.toast = toast
        self.announce(toast.text)

    def _wait(self, waiting: _Waiting) -> int:
        ticket = next(self._tickets)
        self._waiting[ticket] = waiting
        return ticket


class Screen:
    title = ""
    bare = False
    """Drawn without the site's header and footer, as for a stream."""
    immersive = False
    """Not to be interrupted by advice from the site, as a game or a board."""

    def __init__(self, page: Page) -> None:
        self.page = page

    def view(self) -> Child:
        """The content of <main>, with exactly one h1."""
        raise NotImplementedError

    def jobs(self) -> Iterable[Job]:
        """What the worker should be doing now. It is asked after every event; the view reads `page.jobs[job]`."""
        return ()

    def keep_up(self) -> None:
        """After every event, and before drawing: the place to act on what a live match has brought."""

    def moment(self) -> object:
        """The round, play or version that the controls are drawn for. A press is refused once it has passed."""
        return None

    def pasted(self, text: str) -> bool:
        """Text pasted outside any field, or into one marked `pastes`. True if it was used."""
        return False

    def key(self, key: str) -> bool:
        """A key pressed outside any text field, such as `1`, `Enter` or `Ctrl+z`. True if it was used."""
        return False

    def visibility_changed(self) -> None:
        """`page.hidden` has changed."""

    def saves_changed(self, key: str) -> None:
        """Another tab, an import or an undo has changed this key. Open documents already have their new value."""

    def going(self) -> None:
        """The page is being closed or reloaded, and this is its last event unless Back brings it back."""

    def close(self) -> None:
        """The user is leaving this screen."""


class Elsewhere(Screen):
    """A route with nothing to show, which gives way to another."""

    def __init__(self, page: Page, route: str) -> None:
        super().__init__(page)
        page.go(route, replace=True)

    def view(self) -> Child:
        return None
