"""What the input benchmark plays: each screen's usual work, at a person's pace, by mouse or by finger."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass

from playwright.sync_api import Locator, Page

from benchmarks.page_rig import seat_route
from courtside.blacktop.rules.state import RING
from courtside.ui.kit import presses
from tests.e2e import desk
from tests.e2e.driving import centre, drag, go, touch_drag

ACTIONS = ("Jump", "Swipe", "Assist")


@dataclass
class Hand:
    """It uses the raw mouse and touch screen, since Playwright's own clicks run scripts in the timed page."""

    page: Page
    touch: bool

    def rest(self) -> None:
        self.page.wait_for_timeout(
            1000 * presses.SECONDS
        )  # Any sooner could be the second of a double press.

    def press(self, target: Locator) -> None:
        target.evaluate("target => target.scrollIntoView({block: 'center', behavior: 'instant'})")
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*centre(target))
        self.rest()

    def button(self, words: str, within: str = "main") -> None:
        controls = self.page.locator(f"{within} :is(button, a):visible")
        self.press(controls.filter(has_text=re.compile(rf"^\s*{words}")).first)

    def drag(self, source: Locator, target: Locator) -> None:
        (touch_drag if self.touch else drag)(self.page, source, target)
        self.rest()

    def paste(self, text: str) -> None:
        desk.paste(self.page, text)
        self.rest()


Scene = Callable[[Hand], None]


def game(hand: Hand) -> None:
    page = hand.page
    go(page, "matchups")
    hand.button("Legend")
    hand.press(page.locator("#play"))
    hand.press(page.get_by_label("Skip the tips"))
    cards = page.locator("[data-phase=picking] .hand [data-drag]")
    for _ in range(15):
        cards.or_(page.locator("#result, #lap")).first.wait_for()
        if cards.count():
            hand.press(cards.first)
        hand.press(page.locator("#advance"))


def round_board(hand: Hand) -> None:
    page = hand.page
    go(page, "round")
    for seat in range(8):
        hand.press(desk.piece(page, seat))
        hand.button(ACTIONS[seat % 3], ".order-editor")
        hand.press(page.locator("#court .move .disc").last)
        hand.drag(desk.piece(page, seat), desk.pad(page, RING[seat % 6]))
    for tool in ("Undo", "More", "Redo", "Bots", "Clear", "Deal", "Undo"):
        hand.button(tool, ".board-tools")
    hand.press(page.get_by_label("Next round"))


def seat(hand: Hand) -> None:
    page = hand.page
    go(page, seat_route(time.time()))
    for turn in range(9):
        hand.button(ACTIONS[turn % 3], ".order-editor")
        hand.press(page.locator("#court .move .disc").nth(turn % 2))
        hand.button("Copy my order")
    hand.press(page.locator("#seat-rounds summary"))


def hosts_desk(hand: Hand) -> None:
    page = hand.page
    go(page, "desk/new")
    hand.button("Use sample names")
    hand.button("Create the match")
    hand.paste("\n".join(f"{name}: {RING[seat % 6]}" for seat, name in enumerate(desk.NAMES)))
    hand.button("Start the match")
    for number in (1, 2, 3):
        hand.button(f"Round {number}", ".action-bar")
        moves = [RING[(seat + number) % 6] for seat in range(8)]
        orders = [f"{name}: {ACTIONS[seat % 3]}, {moves[seat]}" for seat, name in enumerate(desk.NAMES)]
        hand.paste("\n".join(orders[:4]))
        hand.paste("\n".join(orders[4:7]))
        hand.press(desk.piece(page, 7))
        hand.button("Jump", "#editor")
        hand.button(moves[7], "#editor")
        hand.button(f"Resolve round {number}")
        for message in range(9):
            hand.press(page.locator(f"#outbox{number} .outgoing .copy").nth(message))


def nothing(hand: Hand) -> None:
    """The floor on this machine."""
    go(hand.page, "")
    for _ in range(10):
        hand.press(hand.page.locator("h1"))


SCENES: dict[str, Scene] = {
    "game": game,
    "round": round_board,
    "seat": seat,
    "desk": hosts_desk,
    "nothing": nothing,
}
