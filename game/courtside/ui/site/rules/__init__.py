"""The rules page. Like the home page it is links alone, and is built into index.html."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from courtside.base.markup import Child, Html, el, fragment
from courtside.blacktop.rules.explain import ACTION_HINTS
from courtside.matchups.drawing import card
from courtside.matchups.rules import Cycle, parse_tokens
from courtside.ui.blacktop.parts.court import court
from courtside.ui.blacktop.sandbox.examples import example_scene
from courtside.ui.kit import house_rules
from courtside.ui.kit.house_rules import HouseRule
from courtside.ui.kit.icons import icon
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.widgets import heading, link_button
from courtside.ui.matchups.cards import what_beats_what
from courtside.ui.site.rules import wording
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
            _matchups(),
            _rules(wording.MATCHUPS, [house_rules.CYCLE, house_rules.BENCH], sought),
            play=link_button("Play Match-Ups", "matchups/play", icon="play"),
        ),
        _part(
            "blacktop",
            _blacktop(),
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


PLAYS = {
    "OP3,DS1": ("Power beats Skill.", "Your Offense scores its risk: +3."),
    "DA1,OA3": ("In one style, the lower risk wins.", "Your Defense takes the higher risk off the bot: −3."),
}
ROUND = (
    "Ana scores 3, as Bo's Assist beats Eli's Swipe. Gus steals Di's ball, Cy blocks Fay, and Hal rebounds."
)
_THINGS = {
    "ball": (
        "The rack",
        "The balls that nobody holds. Scored, blocked and bought balls go to it. "
        "A Jump in the Paint takes from it.",
    ),
    "token": (
        "Token of Life",
        "The prize. Whoever earns one is safe from elimination, and may give a spare away.",
    ),
    "garnet": ("Garnet", "Money, carried from match to match. Here 3 garnets buy a ball for the rack."),
}


def _play(codes: str, why: str, effect: str) -> Html:
    pairs = zip(("You", "Bot"), parse_tokens(codes), strict=True)
    sides = (el("div", card(token), el("small", whose)) for whose, token in pairs)
    return el("figure.worked-play", sides, el("figcaption", el("strong", why), " ", effect))


def _matchups() -> Html:
    aim = el(
        "p.aim",
        el("strong", "Reach 7 points before the bot. "),
        "In each play you both pick one of five cards, in secret. The winning card scores, or takes points away.",
    )
    pictures = el("div.stack", (_play(codes, *words) for codes, words in PLAYS.items()))
    return el("div.split.opening", el("div.stack", aim, what_beats_what(Cycle.STANDARD)), pictures)


def _terms(terms: dict[str, tuple[str, str]]) -> Html:
    items = (
        el("li", icon(name), el("span", el("strong", f"{title}. "), text))
        for name, (title, text) in terms.items()
    )
    return el("ul.terms", items)


def _blacktop() -> Html:
    aim = el(
        "p.aim",
        el("strong", "Outscore the other team, and do not come last. "),
        "Two teams of four play 8 rounds, and nobody sees the court. In each round, everyone secretly "
        "picks an action and a move. The winners earn Tokens of Life, and the lowest scorer among the rest "
        "faces elimination.",
    )
    actions = {str(action): (action.title(), hint) for action, hint in ACTION_HINTS.items()}
    picture = el("figure.worked-round", court(example_scene(), id="rules-court"), el("figcaption", ROUND))
    return el("div.split.opening", el("div.stack", aim, _terms(actions), _terms(_THINGS)), picture)
