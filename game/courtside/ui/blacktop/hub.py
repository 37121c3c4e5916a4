"""The Blacktop page: its three doors."""

from courtside.base.markup import Child, Html, el
from courtside.ui.blacktop.parts.court import court_svg
from courtside.ui.blacktop.sandbox.examples import example_scene
from courtside.ui.kit.icons import icon
from courtside.ui.kit.page import Screen
from courtside.ui.kit.widgets import heading, link_button

_DOORS = (
    ("shoot", "Play", "Take a seat against bots, with friends, or in a match that someone hosts.", "play"),
    ("flag", "Host", "Referee a real match. The desk reads the orders and writes the messages.", "desk"),
    (
        "fork",
        "Sandbox",
        "Give any orders, and see what happens. The odds and playbooks are here too.",
        "round",
    ),
)


def _door(sign: str, title: str, pitch: str, route: str) -> Html:
    words = el("div", el("h2", el("a", title, href=f"#/{route}")), el("p.muted", pitch))
    return el("section.panel.door", icon(sign), words, icon("next"))


class Hub(Screen):
    title = "Blacktop"

    def view(self) -> Child:
        picture = el("div.court-box", court_svg(example_scene(), id="hub-court"), aria_hidden=True)
        return [
            heading(self.title, link_button("How to play", "rules/blacktop", kind="quiet", icon="hint")),
            el("div.hub", el("div.doors", (_door(*door) for door in _DOORS)), picture),
        ]
