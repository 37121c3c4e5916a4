"""What surrounds every screen: navigation, notices, the toast, the dialog, and the screens for trouble."""

from functools import cache

from courtside.base.text import sentence
from courtside.ui.effects import Reload
from courtside.ui.markup import Child, Html, call, el, fragment
from courtside.ui.page import Page, Screen
from courtside.ui.widgets import button, heading, icon_button, link_button, notice, panel

_LINKS = {"matchups": "Match-Ups", "desk": "Referee", "lab": "Lab", "rules": "Rules"}


@cache
def nav(section: str) -> Html:
    return fragment(
        el("a", label, href=f"#/{route}", aria_current="page" if route == section else None)
        for route, label in _LINKS.items()
    )


def _reload(page: Page) -> None:
    page.effects.append(Reload())


def _download(page: Page, key: str) -> None:
    page.download(f"courtside-{key.replace(':', '-')}.json", page.saves.get(key) or "")


def _files(page: Page, keys: list[str]) -> Html:
    return el(
        "div.row",
        (
            button(f"Download {key.replace(':', ' ')}", call(_download, page, key), icon="download")
            for key in keys
        ),
    )


def notices(page: Page, update_ready: bool) -> Html:
    unsaved = [key for key in page.saves.unsaved if not key.startswith("setting:")]
    return fragment(
        bool(unsaved)
        and notice(
            el(
                "p",
                el("strong", "Not saved. "),
                page.saves.fault,
                " Download your work before you close this tab.",
            ),
            el("div.row", _files(page, unsaved), button("Try again", call(page.saves.retry))),
            tone="bad",
            role="alert",
        ),
        update_ready
        and notice(
            el(
                "div.row.spread",
                el("p", "A new version is ready. It opens the next time you load the page."),
                button("Reload now", call(_reload, page)),
            )
        ),
    )


def toast(page: Page) -> Html:
    if not page.toast or page.dialog:
        return fragment()
    close = icon_button("close", "Dismiss", call(page.dismiss_toast)) if page.toast.tone == "bad" else None
    return el("div.toast", el("p", page.toast.text), close, cls=page.toast.tone)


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
        page.dialog.view(),
        page.toast and notice(page.toast.text, tone=page.toast.tone),  # A modal dialog would cover the toast.
    )


class Missing(Screen):
    title = "Cannot open this"

    def __init__(self, page: Page, cause: str) -> None:
        super().__init__(page)
        self.cause = cause

    def view(self) -> Child:
        cause = el("p", sentence(self.cause))
        return [
            heading(self.title),
            panel(None, cause, el("div.row", link_button("Home", "", kind="primary"))),
        ]


class Crashed(Screen):
    title = "Something went wrong"

    def __init__(self, page: Page, error: Exception) -> None:
        super().__init__(page)
        self.detail = f"{type(error).__name__}: {error}"

    def view(self) -> Child:
        saved = self.page.saves.documents()
        return [
            heading(self.title),
            panel(
                None,
                el("p", "This is a fault in Courtside, not in what you did. Your saved games are unchanged."),
                el(
                    "div.row",
                    button("Reload", call(_reload, self.page), kind="primary"),
                    link_button("Home", ""),
                ),
                el("p.muted.mono", self.detail),
            ),
            bool(saved) and panel("Your saves", _files(self.page, saved)),
        ]
