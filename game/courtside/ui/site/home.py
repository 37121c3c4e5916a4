"""The first screen. It is links alone, so the build puts it into index.html and it works before Python."""

from courtside.base.markup import Child, Html, el, fragment
from courtside.matchups.drawing import card
from courtside.matchups.rules import parse_tokens
from courtside.ui.blacktop.parts.court import court_svg
from courtside.ui.blacktop.sandbox.examples import example_scene
from courtside.ui.kit.page import Screen
from courtside.ui.kit.widgets import link_button
from courtside.ui.matchups.cards import hardwood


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
                "Five cards, seven seconds. Beat the bot to 7.",
                "Play Match-Ups",
                "matchups/play",
            ),
            game_tile(
                court_svg(example_scene(), id="home-court"),
                "Chaos Blacktop",
                "Four against four, with secret orders.",
                "Simulate a round",
                "round",
            ),
        ),
    )


class Home(Screen):
    def view(self) -> Child:
        return content()
