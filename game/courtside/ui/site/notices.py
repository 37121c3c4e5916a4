"""What the site has to say above any screen: about saving, and about a new version."""

from courtside.base.markup import Child, Html, call, el, fragment
from courtside.base.text import sentence
from courtside.ui.kit import transfer
from courtside.ui.kit.page import Page
from courtside.ui.kit.store import Binned
from courtside.ui.kit.store.kinds import kind_of
from courtside.ui.kit.widgets import Look, Tone, button, icon_button, link_button

MAY_CLEAR = "This browser may clear your saves, as Safari does after a week away."
_ADVISED = "backup-advised"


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
