"""The rules page. Like the home page it is links alone, and is built into index.html."""

from functools import cache

from courtside.matchups import explain
from courtside.matchups.rules import Cycle, clash
from courtside.matchups.tokens import parse_tokens
from courtside.ui.blacktop.court import court
from courtside.ui.home import blacktop_example
from courtside.ui.icons import icon
from courtside.ui.markup import Child, Html, el, fragment
from courtside.ui.matchups.cards import card, what_beats_what
from courtside.ui.page import Page, Screen
from courtside.ui.rules import wording
from courtside.ui.widgets import badge, heading, link_button, panel, rule_tag

_PARTS = {"matchups": "Match-Ups", "blacktop": "Chaos Blacktop", "credits": "Credits"}


def _rules(groups: dict[str, dict[str, str]]) -> Html:
    return el(
        "div.stack",
        (
            (
                el("h3", title),
                el("ul.ruled", (el("li", rule_tag(rule), el("span", text)) for rule, text in rules.items())),
            )
            for title, rules in groups.items()
        ),
    )


def _rulings(rulings: tuple[wording.Ruling, ...]) -> Child:
    def entry(ruling: wording.Ruling) -> Html:
        switch = ruling.house_rule and [badge(f"House rule: {ruling.house_rule}", tone="warn"), " "]
        return el(
            "li",
            rule_tag(ruling.rule),
            el("div", el("p", switch, ruling.decision), el("p.muted", "Why: ", ruling.reason)),
        )

    lead = "Where the published rules are silent, Courtside decides. You can switch a house rule; its default is first."
    return [el("h3", "Rulings"), el("p", lead), el("ul.ruled.tiles.rulings", map(entry, rulings))]


def _example(codes: str) -> Html:
    yours, bots = parse_tokens(codes)
    met = clash(yours, bots, Cycle.STANDARD)
    cards = el("div.example", card(yours), el("span.display", "VS"), card(bots))
    return el("figure", cards, el("figcaption", explain.why(met), " ", explain.effect(met)))


def _part(name: str, *children: Child) -> Html:
    return panel(_PARTS[name], children, cls="rules-part", id=f"rules-{name}")


@cache
def content() -> Html:
    pictures = el(
        "div.stack", what_beats_what(Cycle.STANDARD), map(_example, ("OP3,DS1", "DA1,OA3", "OS2,DS2"))
    )
    actions = (
        el("li", icon(action), el("span", el("strong", f"{action.title()}. "), text))
        for action, text in wording.ACTIONS.items()
    )
    example = el(
        "figure",
        court(blacktop_example(), id="rules-court"),
        el(
            "figcaption",
            "Ana scores through Eli's Jump, because Bo Assists. Fay swipes Di's ball. Gus is open.",
        ),
    )
    return fragment(
        heading("The rules", [link_button(title, f"rules/{name}") for name, title in _PARTS.items()]),
        _part(
            "matchups",
            el("div.split", _rules(wording.MATCHUPS), pictures),
            _rulings(wording.MATCHUPS_RULINGS),
        ),
        _part(
            "blacktop",
            el(
                "div.split",
                example,
                el("div.stack", el("h3", "The four actions"), el("ul.action-list", actions)),
            ),
            el("div.split", (_rules({title: rules}) for title, rules in wording.BLACKTOP.items())),
            _rulings(wording.BLACKTOP_RULINGS),
        ),
        _part(
            "credits",
            el(
                "p",
                "Chaos Blacktop is a Main Match designed by MarcerMercer for a Genius online reality game.",
            ),
            el("p", "Match-Ups is a CAMPUS game."),
            el(
                "p",
                "Courtside is an unofficial implementation. Its CAMPUS points exist only in your browser.",
            ),
        ),
    )


class Rules(Screen):
    title = "Rules"

    def view(self) -> Child:
        return content()


def open_screen(page: Page, path: list[str]) -> Screen:
    if path and path[0] in _PARTS:
        page.focus(f"rules-{path[0]}")
    return Rules(page)
