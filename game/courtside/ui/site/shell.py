"""What surrounds every screen: navigation, the toast, the dialog, and the screens for trouble."""

from functools import cache

from courtside.base.errors import InputError
from courtside.base.markup import Child, Html, call, el, fragment
from courtside.base.text import sentence
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.store import GoneError
from courtside.ui.kit.widgets import button, heading, icon_button, link_button, notice, panel
from courtside.ui.site import notices
from courtside.ui.site.routes import SECTIONS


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
        notices.unsaved(page),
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
                    notices.backup_button(self.page),
                    link_button("Home", ""),
                ),
                el("p.muted.mono", self.detail),
            ),
        ]
