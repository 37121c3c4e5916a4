"""The layout and small controls that the screens behind Play and the playbooks share."""

from collections.abc import Iterable
from typing import Any

from courtside.base.markup import Child, Html, el
from courtside.blacktop.rules.state import RING, Location
from courtside.ui.kit.forms import Field
from courtside.ui.kit.icons import icon
from courtside.ui.kit.page import Page
from courtside.ui.kit.store import Kind
from courtside.ui.kit.widgets import panel
from courtside.ui.site.saved import import_button, saved_list

LONGEST_TITLE = 60


def lab(
    title: Child, *body: Child, up: tuple[str, str] = ("Blacktop", "blacktop"), actions: Child = None
) -> Html:
    """`up` is the name and route of the screen that this one was reached from."""
    back = el("a.up", icon("previous"), el("span", up[0]), href=f"#/{up[1]}")
    name = el("h1", el("bdi", title), id="top", tabindex=-1)
    return el("div.lab", el("div.lab-head", back, name, el("div.row", actions) if actions else None), body)


def columns(court: Child, work: Child) -> Html:
    return el("div.lab-columns", el("div.lab-court", court), el("div.lab-work", work))


def shelf(page: Page, title: str, kind: Kind[Any]) -> Html:
    return panel(title, saved_list(page, kind), actions=import_button(page))


def location_field(label: str, location: Location | None, blank: str | None = None, **more: Any) -> Field:
    """With a name for the `blank` choice, its value may be None."""
    options = ({} if blank is None else {"": blank}) | {str(each): str(each) for each in RING}
    return Field(
        label, str(location or ""), lambda text: (text and Location(text)) or None, options=options, **more
    )


def facts(lines: Iterable[Child]) -> Html:
    return el("ul.fact-list", (el("li", line) for line in lines))
