"""The one list of saved things, whole at `#/saved` and by kind on the screens that make them."""

from datetime import datetime
from typing import Any, NamedTuple

from courtside.base.errors import InputError
from courtside.base.markup import Child, Html, call, el, fragment
from courtside.base.names import isolate
from courtside.base.text import sentence
from courtside.ui.kit import transfer
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.store import Binned, Document, Kind, Reason, Summary, bin
from courtside.ui.kit.store.kinds import all_kinds, kind_of
from courtside.ui.kit.widgets import button, file_button, heading, icon_button, panel
from courtside.ui.site.shell import MAY_CLEAR, backup_button

_REASONS = {
    Reason.DELETED: "Deleted",
    Reason.SUPERSEDED: "Replaced",
    Reason.REPLACED: "Replaced",
    Reason.DAMAGED: "Damaged",
    Reason.UNSAVED: "Overtaken by another tab",
}


class _Entry(NamedTuple):
    key: str
    summary: Summary
    route: str | None


def import_button(page: Page, label: str = "Import") -> Html:
    return file_button(label, call(transfer.import_file, page))


def export_button(page: Page, key: str, title: str) -> Html:
    return icon_button("download", f"Export {title}", call(transfer.export, page, key, title), once=True)


def delete(page: Page, key: str, title: str) -> None:
    if item := page.store.delete(key):
        page.say(f"Deleted {isolate(title)}.", undo=call(restore, page, item))


def saved_list(page: Page, *kinds: Kind[Any], empty: str = "") -> Html | None:
    """The newest first. With nothing saved, it is `empty`, if that is given."""
    entries = [
        _entry(kind, id, found)
        for kind in kinds
        for id, found in reversed(page.store.all(kind, page.listed).items())
    ]
    if not entries:
        return el("p.muted", empty) if empty else None
    entries.sort(key=lambda entry: -(entry.summary.when or 0))
    older = sum(len(page.store.ids(kind)) for kind in kinds) - len(entries)
    return fragment(
        el("ul.saved", (_row(page, entry, len(kinds) > 1) for entry in entries)),
        older > 0 and el("div.row", button(f"Show older ({older:,})", call(page.list_more), kind="quiet")),
    )


def _entry(kind: Kind[Any], id: str, found: Document[Any] | InputError) -> _Entry:
    if isinstance(found, InputError):
        return _Entry(kind.key(id), Summary(f"Damaged {kind.name}", sentence(str(found))), None)
    return _Entry(found.key, _summary(kind, found.value), found.route)


def _summary(kind: Kind[Any], value: object) -> Summary:
    return kind.describe(value) if kind.describe else Summary(kind.name.capitalize())


def _words(title: str, *details: str | None) -> Child:
    return el("strong", el("bdi", title)), " ", el("small", " · ".join(filter(None, details)))


def _day(when: float | None) -> str | None:
    if not when or not 0 < when < 1e11:
        return None
    moment = datetime.fromtimestamp(when)
    return f"{moment.day} {moment:%b %Y, %H:%M}"


def _row(page: Page, entry: _Entry, mixed: bool) -> Html:
    title, detail, when = entry.summary
    noun = entry.key.partition(":")[0].capitalize()
    words = _words(title, noun if mixed and noun.lower() not in title.lower() else None, detail, _day(when))
    return el(
        "li",
        el("div.bad-text", words) if entry.route is None else el("a", words, href=f"#/{entry.route}"),
        export_button(page, entry.key, title),
        icon_button("trash", f"Delete {title}", call(delete, page, entry.key, title), once=True),
    )


class Saved(Screen):
    title = "Saved"
    immersive = True  # It gives the advice to back up itself.

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._binned: dict[Binned, Summary | InputError] = {}
        page.store.sweep()
        self._kinds = [kind for kind in all_kinds() if kind.describe]
        for kind in self._kinds:  # The first reading may mend a save, which drawing must not do.
            page.store.all(kind, page.listed)

    def view(self) -> Child:
        page = self.page
        lead = "All of this lives in this browser. One file keeps it, or moves it to another."
        lead = lead if page.storage_promised else f"{lead} {MAY_CLEAR}"
        listed = saved_list(page, *self._kinds, empty="Nothing yet.")
        rows = [self._bin_row(item) for item in bin.contents(page.saves)]
        kept = el(
            "p.muted.small", f"What you delete or replace stays here for at least {bin.KEPT_DAYS} days."
        )
        return [
            heading(self.title, backup_button(page, "primary"), import_button(page), lead=lead),
            panel(None, listed),
            bool(rows) and panel("Bin", el("ul.saved", rows), kept),
        ]

    def _describe(self, item: Binned) -> Summary | InputError:
        if item not in self._binned:
            try:
                self._binned[item] = _summary(
                    *transfer.read_save(item.origin, self.page.saves.get(item.key) or "")
                )
            except InputError as error:
                self._binned[item] = error
        return self._binned[item]

    def _bin_row(self, item: Binned) -> Html:
        found, kind = self._describe(item), kind_of(item.origin)
        if isinstance(found, InputError):
            title, detail = (kind.name if kind else "save").capitalize(), sentence(str(found))
        else:
            title, detail, _ = found
        return el(
            "li",
            el("div", _words(title, _REASONS[item.reason], _day(item.when), detail)),
            isinstance(found, Summary)
            and icon_button("undo", f"Restore {title}", call(restore, self.page, item), once=True),
            not (kind and kind.secret) and export_button(self.page, item.key, title),
            icon_button(
                "trash", f"Remove {title} for good", call(self._ask_to_purge, item, title), once=True
            ),
        )

    def _ask_to_purge(self, item: Binned, title: str) -> None:
        words = el("p", el("strong", el("bdi", title)), " cannot be brought back after this.")
        self.page.confirm("Remove it for good?", words, "Remove", call(bin.purge, self.page.saves, item))


def restore(page: Page, item: Binned) -> None:
    swap = page.store.restore(item)
    page.say("Restored.", undo=swap and call(page.store.take_back, swap))
