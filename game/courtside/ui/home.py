"""The first screen. It is links alone, so the build puts it into index.html and it works before Python."""

from courtside.blacktop.court import Location
from courtside.blacktop.orders import Action
from courtside.blacktop.state import Roster
from courtside.matchups.tokens import parse_tokens
from courtside.ui.blacktop.court import Piece, Scene, court_svg
from courtside.ui.markup import Child, Html, el, fragment
from courtside.ui.matchups.cards import card, hardwood
from courtside.ui.page import Page, Screen
from courtside.ui.widgets import link_button


def blacktop_example() -> Scene:
    pieces = [
        Piece(0, Location.DEEP_MID, 1, Action.SHOOT, Location.DEEP_LEFT, "+3"),
        Piece(1, Location.DEEP_MID, 0, Action.ASSIST),
        Piece(2, Location.PAINT, 2, Action.JUMP),
        Piece(3, Location.MID_LEFT, 1, Action.SHOOT),
        Piece(4, Location.DEEP_MID, 1, Action.JUMP),
        Piece(5, Location.MID_LEFT, 0, Action.SWIPE),
        Piece(6, Location.MID_RIGHT, 1, Action.SHOOT, Location.PAINT, "+2"),
        Piece(7, Location.DEEP_RIGHT, 1, Action.SWIPE),
    ]
    return Scene(Roster(("Ana", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hal")), pieces=pieces, rack=3)


def _tile(art: Child, title: str, pitch: str, *links: Html) -> Html:
    picture = el("div.game-art", art, aria_hidden=True)
    return el("section.panel.game-tile", picture, el("h2", title), el("p", pitch), el("div.row", links))


def content() -> Html:
    return fragment(
        el(
            "div.hero",
            el("h1", "Read the play. ", el("em", "Beat the buzzer.")),
            el("p", "Two basketball strategy games. No account, and they work offline."),
        ),
        el(
            "div.games",
            _tile(
                [hardwood(), map(card, parse_tokens("OP3,DA1,OS2"))],
                "Match-Ups",
                "Five cards, seven seconds a play, and a bot that knows the odds. First to 7 wins.",
                link_button("Play the bot", "matchups", kind="primary"),
                link_button("Daily challenge", "matchups/daily"),
            ),
            _tile(
                court_svg(blacktop_example(), id="home-court"),
                "Chaos Blacktop",
                "Four against four, with secret orders. Paste them from Discord and get every result right.",
                link_button("Referee a match", "desk", kind="primary"),
                link_button("Practise and simulate", "lab"),
            ),
        ),
    )


class Home(Screen):
    def view(self) -> Child:
        return content()


def open_screen(page: Page, _path: list[str]) -> Screen:
    return Home(page)
