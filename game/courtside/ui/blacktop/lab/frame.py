"""The layout and small controls that the lab's screens share."""

from collections.abc import Iterable

from courtside.base import fields
from courtside.base.fields import Json
from courtside.blacktop.state import ROUNDS
from courtside.ui.markup import Child, Handler, Html, call, el
from courtside.ui.widgets import field, percent, tabs

_TABS = {
    "lab/practice": "Practice",
    "lab/notebook": "Notebook",
    "lab/playbooks": "Playbooks",
    "lab/simulate": "Simulate",
}


def lab(part: str, title: Child, *body: Child, actions: Child = None) -> Html:
    name = el(
        "div.lab-title", el("h1", title, id="top", tabindex=-1), el("div.row", actions) if actions else None
    )
    return el("div.lab", el("div.lab-head", tabs("The lab", _TABS, f"lab/{part}"), name), body)


def columns(court: Child, work: Child, lead: Child = None) -> Html:
    """On a phone the `lead` comes before the court; on a wide screen it heads the work beside it."""
    first = lead and el("div.lab-lead", lead)
    return el("div.lab-columns", first, el("div.lab-court", court), el("div.lab-work", work))


def round_strip(first: str, shown: int, last: int, on_pick: Handler) -> Html:
    """Round 0, named `first`, to round 8. Those after `last` cannot be picked."""
    buttons = (
        el(
            "button",
            number or first,
            type="button",
            on_click=call(on_pick.method, *on_pick.args, number),
            disabled=number > last,
            aria_label=f"Round {number}" if number else None,
            aria_current="step" if number == shown else None,
        )
        for number in range(ROUNDS + 1)
    )
    return el("div.round-strip", buttons, role="group", aria_label="Rounds")


def _typed(label: str, most: int, on_set: Handler, text: str) -> None:
    on_set.method(*on_set.args, fields.count(text or None, label, most=most))


def number_field(label: str, value: int, on_set: Handler, most: int, hint: Child = None) -> Html:
    typed = call(_typed, label, most, on_set)
    return field(label, el("input", type="number", min=0, max=most, value=value, on_change=typed), hint)


def _named(on_name: Handler, text: str) -> None:
    on_name.method(*on_name.args, fields.string(text, "the name"))


def name_field(label: str, name: str, on_name: Handler, *, live: bool = True) -> Html:
    """With `live` the handler is given every keystroke, and otherwise only the finished name."""
    typed = call(_named, on_name)
    box = el(
        "input",
        value=name,
        maxlength=60,
        autocomplete="off",
        on_input=live and typed,
        on_change=not live and typed,
    )
    return field(label, box)


def steps(lines: Iterable[str]) -> Html:
    return el("ol.steps", (el("li", el("span", line)) for line in lines))


def facts(lines: Iterable[Child]) -> Html:
    return el("ul.fact-list", (el("li", line) for line in lines))


def interval(estimate: Json, share: bool = True) -> str:
    if share:
        return f"{100 * estimate['low']:.1f}–{percent(estimate['high'], 1)}"
    return f"{estimate['low']:.2f} to {estimate['high']:.2f}".replace("-", "−")


def figure(estimate: Json, share: bool = True) -> Html:
    """A value above its confidence interval."""
    value = percent(estimate["value"], 1) if share else f"{estimate['value']:.2f}".replace("-", "−")
    return el("span.figure", el("strong", value), " ", el("small", interval(estimate, share)))


def share_bar(chances: Json) -> Html:
    """Team A's wins, the ties and team B's wins, end to end."""
    won, lost = 100 * chances["A"]["value"], 100 * chances["B"]["value"]
    parts = el("rect.won", width=won, height=4), el("rect.lost", x=100 - lost, width=lost, height=4)
    return el("svg.share-bar", parts, viewBox="0 0 100 4", preserveAspectRatio="none", aria_hidden=True)
