"""The controls that every screen is built from. Their styles are in static/styles/widgets.css."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, Literal, TypeVar

from courtside.base.markup import Child, Handler, Html, call, el, kept
from courtside.ui.kit import icons

T = TypeVar("T")
Look = Literal["", "primary", "quiet", "danger"]
Tone = Literal["", "good", "warn", "bad"]


def heading(title: Child, *actions: Child, lead: Child = None) -> Html:
    """A screen's h1, with an optional sentence below it and controls beside it."""
    words = el("div", el("h1", title), el("p.muted", lead) if lead else None)
    return el("div.heading", words, el("div.row", actions) if actions else None)


def panel(
    title: Child, *children: Child, actions: Child = None, cls: str = "", id: str | None = None
) -> Html:
    """A card with an optional h2. With an `id`, `page.focus` can move to it."""
    head = (
        el("div.panel-head", el("h2", title), el("div.row", actions) if actions else None) if title else None
    )
    return el("section.panel", head, children, cls=cls, id=id, tabindex=-1 if id else None)


def button(label: Child, on_click: Handler, *, kind: Look = "", icon: str = "", **attributes: object) -> Html:
    content = (icon and icons.icon(icon), label)
    return el("button.button", content, cls=kind, type="button", on_click=on_click, **attributes)


def icon_button(
    icon: str, label: str, on_click: Handler, *, pressed: bool | None = None, **attributes: Any
) -> Html:
    return el(
        "button.button.quiet.square",
        icons.icon(icon),
        type="button",
        on_click=on_click,
        aria_label=label,
        aria_pressed=pressed,
        title=label,
        **attributes,
    )


def link_button(label: Child, route: str, *, kind: Look = "", icon: str = "", **attributes: object) -> Html:
    return el("a.button", icon and icons.icon(icon), label, cls=kind, href=f"#/{route}", **attributes)


def file_button(label: str, on_file: Handler, accept: str = ".json") -> Html:
    picker = el("input.sr-only", type="file", accept=accept, on_file=on_file)
    return el("label.button", icons.icon("upload"), label, picker)


@kept(8)
def segmented(
    label: str, options: Mapping[T, Child], chosen: T | None, on_choose: Handler, barred: Sequence[T] = ()
) -> Html:
    """A row of buttons of which one is pressed. The handler is given the option's key."""
    return el(
        "div.segmented",
        (
            el(
                "button",
                text,
                type="button",
                aria_pressed=value == chosen,
                disabled=value in barred,
                on_click=call(on_choose.method, *on_choose.args, value),
            )
            for value, text in options.items()
        ),
        role="group",
        aria_label=label,
    )


@kept(4)
def stepper(label: str, value: int, on_set: Handler, least: int = 0, most: int = 99) -> Html:
    """Minus, a number, plus. The handler is given the new number."""

    def nudge(icon: str, words: str, to: int) -> Html:
        handler = call(on_set.method, *on_set.args, to)
        return icon_button(
            icon, f"{label}: {words}", handler, disabled=to < least if to < value else to > most, repeats=True
        )

    parts = (
        nudge("minus", "one fewer", value - 1),
        el("output", value),
        nudge("plus", "one more", value + 1),
    )
    return el("div.stepper", parts, role="group", aria_label=label)


def tabs(label: str, routes: Mapping[str, str], current: str) -> Html:
    """Links between a section's screens: route to name."""
    links = (
        el("a", name, href=f"#/{route}", aria_current="page" if route == current else None)
        for route, name in routes.items()
    )
    return el("nav.tabs", links, aria_label=label)


def action_bar(status: Child, *buttons: Child) -> Html:
    """The next thing to do, kept in sight."""
    return el("div.action-bar", el("p", status), buttons)


def notice(*children: Child, tone: Tone = "", role: str | None = None) -> Html:
    return el("div.notice", children, cls=tone, role=role)


def badge(*children: Child, tone: Tone = "") -> Html:
    return el("span.badge", children, cls=tone)


@cache
def why(rule: str) -> Html:
    """A small link to the rule behind a sentence."""
    return el("a.why", "why?", href=f"#/rules/{rule}", aria_label=f"why? Rule {rule}")


def stat(label: Child, value: Child, detail: Child = None) -> Html:
    """A big number. Put several in a `div.stats`."""
    return el("div.stat", el("span", label), el("strong", value), el("small", detail) if detail else None)


def progress(label: str, share: float) -> Html:
    return el("progress", value=float(share), max=1, aria_label=label)


def disclosure(id: str, summary: Child, *children: Child, open: bool = False) -> Html:
    """A <details>. Once it is on the page, whether it is open is the user's to change."""
    return el("details", el("summary", summary), el("div.stack", children), id=id, open=open)


def table(caption: str, columns: Sequence[Child], rows: Iterable[Sequence[Child]]) -> Html:
    """The first cell of a row is its header. A wide table scrolls inside its own box."""
    head = el("thead", el("tr", (el("th", column, scope="col") for column in columns)))
    body = el(
        "tbody", (el("tr", el("th", row[0], scope="row"), [el("td", c) for c in row[1:]]) for row in rows)
    )
    return el("div.table-box", el("table", head, body), role="group", aria_label=caption, tabindex=0)


def percent(share: float, digits: int = 0) -> str:
    return f"{share:.{digits}%}"


def signed(number: int) -> str:
    """With a real minus sign."""
    return str(number).replace("-", "−")
