"""The first screen. It is links alone, so the build puts it into index.html and it works before Python."""

from courtside.blacktop.court import Location
from courtside.blacktop.orders import Action
from courtside.blacktop.state import Roster
from courtside.matchups.tokens import parse_tokens
from courtside.ui.blacktop.court import Piece, Scene, court_svg
from courtside.ui.markup import Child, Html, el, fragment
from courtside.ui.matchups.cards import card, hardwood
from courtside.ui.page import Screen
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


def game_tile(art: Child, title: str, pitch: str, label: str, route: str) -> Html:
    """The whole tile is its button."""
    picture = el("div.game-art", art, aria_hidden=True)
    words = el("div.game-words", el("h2", title), el("p", pitch))
    return el("section.panel.game-tile", picture, words, link_button(label, route, kind="primary"))


def content() -> Html:
    return fragment(
        el(
            "div.hero",
            el("h1", "Read the play. ", el("em", "Beat the buzzer.")),
            el("p", "Two basketball strategy games. No account, and they work offline."),
        ),
        el(
            "div.games",
            game_tile(
                [hardwood(), map(card, parse_tokens("OP3,DA1,OS2"))],
                "Match-Ups",
                "Five cards and seven seconds a play. Beat the bot to 7.",
                "Play Match-Ups",
                "matchups/play",
            ),
            game_tile(
                court_svg(blacktop_example(), id="home-court"),
                "Chaos Blacktop",
                "Four against four, with secret orders. See who scores.",
                "Simulate a round",
                "round",
            ),
        ),
    )


class Home(Screen):
    def view(self) -> Child:
        return content()
