"""The saved matches, and the ways to begin one."""

from contextlib import suppress

from courtside.base import fields
from courtside.base.errors import InputError
from courtside.base.markup import Child, call, el
from courtside.blacktop.formats import read_script
from courtside.blacktop.hosting.sample import sample_match
from courtside.ui.blacktop.desk.hosted import MATCH, Hosted
from courtside.ui.blacktop.parts.round_link import round_route
from courtside.ui.kit import transfer
from courtside.ui.kit.page import Elsewhere, Page, Screen
from courtside.ui.kit.widgets import button, heading, link_button, panel
from courtside.ui.site.saved import import_button, saved_list

_STEPS = (
    ("Paste", "what the players wrote on Discord, anywhere on the screen."),
    ("Resolve", "the round, and see what happened."),
    ("Send", "the nine messages that are written for you."),
)


class Matches(Screen):
    title = "Host a match"

    def view(self) -> Child:
        starts = (
            link_button("New match", "desk/new", kind="primary", icon="plus", main=True),
            button("Load a sample game", call(self._sample), icon="play", once=True),
            import_button(self.page),
        )
        saved = saved_list(self.page, MATCH)
        steps = el("ol.steps", (el("li", el("span", el("strong", verb), " ", rest)) for verb, rest in _STEPS))
        return el(
            "div.desk",
            heading(self.title, *starts, lead="Chaos Blacktop for eight. Bots can take any of the seats."),
            panel("Your matches", saved) if saved else panel("How a round goes", steps),
            on_file=call(transfer.import_file, self.page),
        )

    def _sample(self) -> None:
        self.page.go(Hosted.add(self.page, sample_match(self.page.now())).route())


def open_match(page: Page, id: str) -> Screen:
    return Elsewhere(page, Hosted(page, id).route())


def open_position(page: Page) -> Screen:
    """The first release set up positions here, and kept the one in hand."""
    with suppress(InputError):
        script = read_script(fields.document(page.saves.get("setting:position") or ""))
        return Elsewhere(page, round_route(script))
    return Elsewhere(page, "round")
