"""Which relays answer, or plainly that none does."""

from collections.abc import Iterator

from courtside.base.markup import Child, Html, call, el
from courtside.live.relays import Health, Relays
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import Tone, badge, button

_WORDS: dict[Health, tuple[str, Tone]] = {
    Health.CALLING: ("Calling", ""),
    Health.ANSWERS: ("Answers", "good"),
    Health.BUSY: ("Busy", "warn"),
    Health.REFUSES: ("Refuses", "bad"),
    Health.SILENT: ("No answer", "bad"),
}


def relay_words(relays: Relays | None) -> tuple[str, Tone]:
    """There are no `relays` while the library is on its way."""
    healths = [relay.health for relay in relays.each.values()] if relays else []
    if Health.ANSWERS in healths:
        return "Live", "good"
    if Health.BUSY in healths:
        return "Live, but slow", "warn"
    return ("No relay answers", "bad") if relays and relays.unreachable else ("Connecting…", "")


def relay_status(page: Page, relays: Relays | None) -> Html:
    """A few words that fit in a line of text. A press lists the relays."""
    words, tone = relay_words(relays)
    return el("button.relay-status", words, type="button", cls=tone, on_click=call(_show, page))


def _show(page: Page) -> None:
    def view() -> Iterator[Child]:
        yield el("p", "Relays pass the match's messages on, and cannot read them. One is enough.")
        yield relay_list(page.live.relays)
        yield el("div.row", button("Try them again", call(page.live.came_back)))

    page.open_dialog("Relays", view)


def relay_list(relays: Relays | None) -> Html:
    rows = (
        el(
            "li",
            el("span", relay.address.partition("://")[2], relay.cause and el("small", relay.cause)),
            badge(_WORDS[relay.health][0], tone=_WORDS[relay.health][1]),
        )
        for relay in (relays.each.values() if relays else ())
    )
    return el("ul.relay-list", rows, aria_label="Relays")
