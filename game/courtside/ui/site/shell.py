"""What surrounds every screen: navigation, notices, the toast, the dialog, and the screens for trouble."""

from functools import cache

from courtside.base.errors import InputError
from courtside.base.markup import Child, Html, call, el, fragment
from courtside.base.text import sentence
from courtside.ui.kit import transfer
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.store import Binned, GoneError
from courtside.ui.kit.store.kinds import kind_of
from courtside.ui.kit.widgets import Look, Tone, button, heading, icon_button, link_button, notice, panel
from courtside.ui.site.routes import SECTIONS

MAY_CLEAR = "This browser may clear your saves, as Safari does after a week away."
_ADVISED = "backup-advised"


@cache
def nav(section: str) -> Html:
    return fragment(
        el("a", label, href=f"#/{route}", aria_current="page" if route == section else None)
        for route, label in SECTIONS.items()
    )


def toast(page: Page) -> Html:
    if not page.toast or page.dialog:
        return fragment()
    close = icon_button("close", "Dismiss", call(page.dismiss_toast)) if page.toast.tone == "bad" else None
    undo = page.toast.undo and button("Undo", call(page.undo), kind="quiet", once=True)
    return el("div.toast", el("p", page.toast.text), undo, close, cls=page.toast.tone)


def dialog(page: Page) -> Html:
    if not page.dialog:
        return fragment()
    return el(
        "div.stack",
        el(
            "div.dialog-head",
            el("h2", page.dialog.title, id="dialog-title", tabindex=-1),
            icon_button("close", "Close", call(page.close_dialog)),
        ),
        unsaved(page),
        page.dialog.view(),
        page.toast and notice(page.toast.text, tone=page.toast.tone),  # A modal dialog would cover the toast.
    )


class Missing(Screen):
    title = "Cannot open this"

    def __init__(self, page: Page, error: InputError) -> None:
        super().__init__(page)
        self.error = error

    def view(self) -> Child:
        ways = [link_button("Home", "")]
        if isinstance(self.error, GoneError) and self.error.binned:
            restore = call(self.page.store.restore, self.error.binned)
            ways.insert(0, button("Restore it", restore, kind="primary", icon="undo", main=True))
        else:
            ways.append(link_button("Saved", "saved"))
        return [heading(self.title), panel(None, el("p", sentence(str(self.error))), el("div.row", ways))]


class Crashed(Screen):
    title = "Something went wrong"

    def __init__(self, page: Page, error: Exception) -> None:
        super().__init__(page)
        self.detail = f"{type(error).__name__}: {error}"

    def view(self) -> Child:
        return [
            heading(self.title),
            panel(
                None,
                el("p", "This is a fault in Courtside, not in what you did. Your saved games are unchanged."),
                el(
                    "div.row",
                    button("Reload", call(self.page.reload), kind="primary"),
                    backup_button(self.page),
                    link_button("Home", ""),
                ),
                el("p.muted.mono", self.detail),
            ),
        ]


def _brief(words: Child, *buttons: Child, tone: Tone = "") -> Html:
    return el("div.notice.brief", el("p", words), buttons, cls=tone, role="alert" if tone else None)


def backup_button(page: Page, kind: Look = "") -> Html:
    return button("Back up all", call(transfer.back_up, page), kind=kind, icon="download", once=True)


def unsaved(page: Page) -> Html | None:
    if not page.saves.at_risk:
        return None
    words = el("p", el("strong", "Not saved. "), page.saves.fault, " Back up before you close this tab.")
    ways = backup_button(page), link_button("Make room", "saved"), button("Try again", call(page.saves.retry))
    return el("div.notice.brief.bad.unsaved", words, ways, role="alert")


def advise_backup(page: Page) -> bool:
    """True once: when there is first something to lose, in a browser that may clear it."""
    if page.storage_promised or page.saves.setting(_ADVISED):
        return False
    due = any(page.store.precious(kind, key) for key in page.saves.named("") if (kind := kind_of(key)))
    if due:
        page.saves.set_setting(_ADVISED, True)
    return due


def _set_aside(page: Page, item: Binned, cause: str) -> Html:
    return _brief(
        sentence(cause),
        button("Download it", call(transfer.export, page, item.key, item.origin), icon="download", once=True),
        icon_button("close", "Dismiss this notice", call(page.store.set_aside.pop, item, None)),
        tone="warn",
    )


def notices(page: Page, update_ready: bool, advising: bool) -> Html:
    return fragment(
        unsaved(page),
        (_set_aside(page, item, cause) for item, cause in page.store.set_aside.items()),
        advising and _brief(MAY_CLEAR, backup_button(page)),
        update_ready
        and _brief(
            "A new version is ready. It opens the next time you load the page.",
            button("Reload now", call(page.reload)),
        ),
    )
