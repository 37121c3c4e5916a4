"""The address that links lead to. A page that is served on the host's own machine must ask for one."""

import re
from collections.abc import Mapping

from courtside.base.markup import Child, call, el
from courtside.blacktop.seats import read_site
from courtside.ui.kit.forms import Field, Form, Values
from courtside.ui.kit.page import Page
from courtside.ui.kit.saves import SETTING
from courtside.ui.kit.widgets import button, notice

_SITE = f"{SETTING}public-address"
_LOCAL = re.compile(
    r"(?!https?://)|https?://("
    r"[^./]+|\[.*\]|[^/]*\.(localhost|local|lan|internal)|(0|10|127|169\.254|192\.168|172\.(1[6-9]|2\d|3[01]))"
    r"(\.\d+)+)(:\d+)?/"
)


def public_site(page: Page) -> str:
    """Without one, messages have no links."""
    return (page.saves.get(_SITE) or "") if _LOCAL.match(page.address) else page.address


def address_line(page: Page) -> Child:
    if not _LOCAL.match(page.address):
        return None
    if site := public_site(page):
        change = button("Change", call(_ask, page), kind="quiet", aria_label="Change the public address")
        return el("div.row.spread.address", el("p.muted.small", f"Links lead to {site}"), change)
    words = el("p", "Players cannot open this page's address, so messages have no links to their seats.")
    return notice(el("div.address", words, button("Give the public address", call(_ask, page))))


def _ask(page: Page) -> None:
    def fields() -> Mapping[str, Field]:
        hint = "Where anyone can open Courtside. Leave it empty for messages without links."
        return {"site": Field("Public address", public_site(page), _read, hint=hint)}

    def build(values: Values) -> str:
        return str(values["site"])

    def save(site: str) -> None:
        page.saves.put(_SITE, site)
        page.close_dialog()

    def view() -> Child:
        filled = form.read()
        field = filled.field("site", placeholder="https://", autofocus=True)
        return filled.form(call(save), field, el("div.row", filled.button("Save")))

    form = Form(page, "public-address", fields, build)
    page.open_dialog("Links for the players", view)


def _read(text: str) -> str:
    return read_site(text) if text.strip() else ""
