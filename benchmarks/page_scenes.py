"""What the input benchmark plays: each screen's usual work, at a person's pace, by mouse or by finger."""

import json
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from urllib.parse import urljoin

from playwright.sync_api import Locator, Page

from benchmarks.page_rig import CLIPBOARD, seat_route
from courtside.blacktop.rules.state import RING, ROUNDS
from courtside.ui.kit import presses
from tests.e2e import desk
from tests.e2e.driving import centre, drag, expect_clipboard, go, ready, touch_drag
from tests.live.match import tipped_off

ACTIONS = ("Jump", "Swipe", "Assist")
SCROLL_MS = 100
"""Between scrolling to a control and pressing it, or the press would be timed with the scroll's painting."""


@dataclass
class Hand:
    """It uses the raw mouse and touch screen, since Playwright's own clicks run scripts in the timed page."""

    page: Page
    touch: bool

    def rest(self) -> None:
        """A press that came any sooner could be the second of a double press."""
        self.page.wait_for_timeout(1000 * presses.SECONDS)

    def press(self, target: Locator) -> None:
        target.evaluate("target => target.scrollIntoView({block: 'center', behavior: 'instant'})")
        spot = centre(target)
        self.page.wait_for_timeout(SCROLL_MS)
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*spot)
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
    go(page, "")
    page.evaluate("localStorage.removeItem('courtside:profile')")  # So that each turn is a first game.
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


def _give_order(hand: Hand, turn: int) -> None:
    hand.button(ACTIONS[turn % 3], ".own-order")
    hand.press(hand.page.locator("#court .move .disc").nth(turn % 2))


def seat(hand: Hand) -> None:
    go(hand.page, seat_route(time.time()))
    for turn in range(9):
        _give_order(hand, turn)
        hand.button("Copy my order")
    hand.press(hand.page.locator("#earlier-rounds summary"))


@contextmanager
def _other_device(hand: Hand, route: str, before: str = "") -> Iterator[Hand]:
    """Somebody else's computer, which is neither slowed nor timed."""
    browser = hand.page.context.browser
    assert browser
    with browser.new_context(
        permissions=CLIPBOARD, service_workers="block", reduced_motion="reduce"
    ) as context:
        page = context.new_page()
        page.add_init_script(before)
        page.goto(urljoin(hand.page.url, f"#/{route}"))
        yield Hand(ready(page), touch=False)


def _play_round(hand: Hand, number: int) -> None:
    """The last round is skipped as it plays out."""
    back = hand.page.get_by_role("button", name="Back to your seat")
    back.or_(hand.page.locator(".scorebug", has_text=f"Round {number} of")).first.wait_for()
    hand.rest()
    if back.count():
        hand.button("Back to your seat")
    _give_order(hand, number)
    hand.button(ACTIONS[(number + 1) % 3], ".own-order")
    hand.button("Lock in")


def live_seat(hand: Hand) -> None:
    match = f"localStorage['courtside:match:m'] = {json.dumps(tipped_off().to_text())}"
    with _other_device(hand, "desk/m", match) as host:
        host.button("Go live")
        host.press(host.page.get_by_label("Copy link for Ana"))
        go(hand.page, expect_clipboard(host.page, "#/live/").partition("#/")[2])
        for number in range(1, ROUNDS):
            _play_round(hand, number)
            hand.page.get_by_text("The host has it").wait_for()
            go(host.page, f"desk/m/{number}")
            host.button(f"Resolve round {number}")
            host.button("Resolve", "dialog")
    go(hand.page, "")


def room(hand: Hand, *, owns: bool = False) -> None:
    """Two people and six bots."""
    with _other_device(hand, "") as other:
        owner, guest = (hand, other) if owns else (other, hand)
        go(owner.page, "room")
        owner.page.get_by_role("textbox", name="Your name").fill("Ana")
        owner.button("Blacktop room")
        invite = owner.page.locator(".invite-link input[value*='#/']").input_value()
        go(guest.page, invite.partition("#/")[2])
        guest.page.get_by_role("textbox", name="Your name").fill("Bo")
        guest.button("Join")
        guest.button("Paint")
        owner.page.locator(".room-people", has_text="Bo").wait_for()
        owner.button("Start")
        for number in range(1, ROUNDS):
            _play_round(hand, number)
            _play_round(other, number)
    go(hand.page, "")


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
    """Presses that change nothing, which show the least time that an input can take."""
    go(hand.page, "")
    for _ in range(10):
        hand.press(hand.page.locator("h1"))


SCENES: dict[str, Scene] = {
    "game": game,
    "round": round_board,
    "seat": seat,
    "live": live_seat,
    "room": room,
    "owner": partial(room, owns=True),
    "desk": hosts_desk,
    "nothing": nothing,
}
