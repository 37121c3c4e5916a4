"""How the rules page opens each game: its aim, and a worked picture."""

from courtside.base.markup import Html, el
from courtside.blacktop.rules.explain import ACTION_HINTS
from courtside.matchups.drawing import card
from courtside.matchups.rules import Cycle, parse_tokens
from courtside.ui.blacktop.parts.court import court
from courtside.ui.kit.icons import icon
from courtside.ui.matchups.cards import what_beats_what
from courtside.ui.site.home import blacktop_example

PLAYS = {
    "OP3,DS1": ("Power beats Skill.", "Your Offense scores its risk: +3."),
    "DA1,OA3": ("In one style, the lower risk wins.", "Your Defense takes the higher risk off the bot: −3."),
}
ROUND = (
    "Ana scores 3, as Bo's Assist beats Eli's Swipe. Gus steals Di's ball, Cy blocks Fay, and Hal rebounds."
)
_PRIZES = {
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


def matchups() -> Html:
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


def blacktop() -> Html:
    aim = el(
        "p.aim",
        el("strong", "Outscore the other team, and do not come last. "),
        "Two teams of four play 8 rounds, and nobody sees the court. In each round, everyone secretly "
        "picks an action and a move. The winners earn Tokens of Life, and the lowest scorer among the rest "
        "faces elimination.",
    )
    actions = {str(action): (action.title(), hint) for action, hint in ACTION_HINTS.items()}
    picture = el("figure.worked-round", court(blacktop_example(), id="rules-court"), el("figcaption", ROUND))
    return el("div.split.opening", el("div.stack", aim, _terms(actions), _terms(_PRIZES)), picture)
