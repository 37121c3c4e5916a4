"""The rules page. Like the home page it is links alone, and is built into index.html."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from courtside.base.markup import Child, Html, el, fragment
from courtside.ui.kit import house_rules
from courtside.ui.kit.house_rules import HouseRule
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.widgets import heading, link_button
from courtside.ui.site.rules import openings, wording
from courtside.ui.site.rules.wording import Rule

_PARTS = {"matchups": "Match-Ups", "blacktop": "Chaos Blacktop", "credits": "Credits"}
_CREDITS = (
    "Chaos Blacktop is a Main Match designed by MarcerMercer for a Genius online reality game.",
    "Match-Ups is a CAMPUS game.",
    "Courtside is an unofficial implementation. Its CAMPUS points exist only in your browser.",
)


def _house_rule(rule: HouseRule) -> Html:
    options = (
        el("li", el("strong", option.label), " (standard)" * (place == 0), ". ", option.example)
        for place, option in enumerate(rule.options.values())
    )
    title = el("p", el("span.ruling-tag", "House rule"), " ", el("strong", rule.title))
    return el("div.ruling.switch", title, el("ul", options), el("p.muted", rule.reason))


def _rule(number: str, rule: Rule, switches: Iterable[HouseRule], sought: str) -> Html:
    rulings = (
        el("p.ruling", el("span.ruling-tag", "Ruling"), f" {decision} ", el("span.muted", reason))
        for decision, reason in rule.rulings
    )
    notes = fragment(rulings, (_house_rule(switch) for switch in switches if switch.rule == number))
    return el(
        "li",
        el("span.number", number),
        el("p", el("strong", f"{rule.name}. "), rule.text),
        notes and el("div.notes", notes),
        id=f"rules-{number}",
        tabindex=-1,
        cls=number == sought and "sought",
    )


def _rules(sections: Mapping[str, Mapping[str, Rule]], switches: list[HouseRule], sought: str) -> Child:
    return [
        (el("h3", title), el("ul.rule-list", (_rule(*each, switches, sought) for each in rules.items())))
        for title, rules in sections.items()
    ]


def _part(name: str, *children: Child, play: Child = None) -> Html:
    head = el("div.panel-head", el("h2", _PARTS[name]), play)
    return el("section.panel.rules-part", head, children, id=f"rules-{name}", tabindex=-1)


@lru_cache(maxsize=2)
def content(sought: str = "") -> Html:
    """The rule with the number `sought` is marked."""
    return fragment(
        heading(
            "The rules", [link_button(_PARTS[game], f"rules/{game}") for game in ("matchups", "blacktop")]
        ),
        _part(
            "matchups",
            openings.matchups(),
            _rules(wording.MATCHUPS, [house_rules.CYCLE], sought),
            play=link_button("Play Match-Ups", "matchups/play", icon="play"),
        ),
        _part(
            "blacktop",
            openings.blacktop(),
            _rules(wording.BLACKTOP, list(house_rules.BLACKTOP.values()), sought),
            play=link_button("Simulate a round", "round", icon="play"),
        ),
        _part("credits", (el("p", line) for line in _CREDITS)),
    )


class Rules(Screen):
    """`place` is a part of the page or a rule's number."""

    title = "Rules"

    def __init__(self, page: Page, place: str = "") -> None:
        super().__init__(page)
        self._place = place if place in _PARTS else place.upper()
        if place:
            page.focus(f"rules-{self._place}", top=True)

    def view(self) -> Child:
        return content(self._place)
