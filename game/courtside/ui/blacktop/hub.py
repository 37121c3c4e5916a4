"""The Blacktop page: the three things to do, and the lab one step further in."""

from courtside.base.markup import Child, Html, el
from courtside.ui.blacktop.parts.court import court_svg
from courtside.ui.kit.icons import icon
from courtside.ui.kit.page import Screen
from courtside.ui.kit.widgets import heading, link_button
from courtside.ui.site.home import blacktop_example, game_tile

LAB = {"lab/simulate": "Odds", "lab/notebook": "Scout's notebook", "lab/playbooks": "Playbooks"}


def _way(picture: str, title: str, pitch: str, route: str) -> Html:
    words = el("div", el("h2", el("a", title, href=f"#/{route}")), el("p.muted", pitch))
    return el("section.panel.way", icon(picture), words, icon("next"))


class Hub(Screen):
    title = "Blacktop"

    def view(self) -> Child:
        board = game_tile(
            court_svg(blacktop_example(), id="hub-court"),
            "The round board",
            "Give any orders, and see what happens.",
            "Simulate a round",
            "round",
        )
        ways = el(
            "div.ways",
            _way("flag", "Host a match", "Referee a real one on Discord.", "desk"),
            _way("shoot", "Play against bots", "Eight rounds, one seat, no peeking.", "lab/play"),
            el(
                "nav.further",
                el("span.muted", "Further in"),
                (el("a", name, href=f"#/{route}") for route, name in LAB.items()),
                aria_label="Further in",
            ),
        )
        return [
            heading(self.title, link_button("How to play", "rules/blacktop", kind="quiet", icon="hint")),
            el("div.games", board, ways),
        ]
