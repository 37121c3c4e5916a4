"""Five slots and the cards that can go into them, by drag, tap or keyboard."""

from collections.abc import Callable

from courtside.base.errors import IllegalError
from courtside.matchups.profile import Slots, filled
from courtside.matchups.program import Program, ownership_fault
from courtside.matchups.tokens import KINDS, LINEUP_SIZE, Token, parse_token
from courtside.ui.markup import Html, call, el
from courtside.ui.matchups.cards import card, spoken
from courtside.ui.page import Page

EVERYTHING: Program = dict.fromkeys(KINDS, LINEUP_SIZE)


class LineupEditor:
    """`read` gives the slots and the Program as they are now; `write` takes the new slots."""

    def __init__(
        self, page: Page, read: Callable[[], tuple[Slots, Program]], write: Callable[[Slots], None]
    ) -> None:
        self._page, self._read, self._write = page, read, write

    def add(self, code: str) -> None:
        slots = self._read()[0]
        if None not in slots:
            raise IllegalError("the lineup is full: tap a card in it to take it out, or drop onto it")
        self.drop(slots.index(None), code)

    def drop(self, slot: int, dragged: str) -> None:
        """`dragged` is a token's code, or the number of another slot."""
        current, program = self._read()
        slots = list(current)
        if dragged.isdigit():
            slots[slot], slots[int(dragged)] = slots[int(dragged)], slots[slot]
        else:
            slots[slot] = token = parse_token(dragged)
            if fault := ownership_fault([token] * slots.count(token), program):
                raise IllegalError(fault)
            self._page.announce(f"Slot {slot + 1}: {spoken(token)}.")
        self._write(tuple(slots))

    def take_out(self, dragged: str) -> None:
        if dragged.isdigit():
            slots = self._read()[0]
            self._write(tuple(None if slot == int(dragged) else token for slot, token in enumerate(slots)))

    def view(self, slots: Slots, program: Program, between: Html) -> Html:
        used = filled(slots)
        spare = [
            self._spare(token, program[token] - used.count(token)) for token in KINDS if token in program
        ]
        return el(
            "div.stack",
            el(
                "div.slots",
                [self._slot(*each) for each in enumerate(slots)],
                role="group",
                aria_label="Lineup",
            ),
            between,
            el("div.spares", spare, on_drop=call(self.take_out), role="group", aria_label="Tokens to add"),
        )

    def _slot(self, slot: int, token: Token | None) -> Html:
        return el(
            "button.slot",
            el("span.sr-only", f"Take out of slot {slot + 1}:" if token else "Empty slot"),
            card(token) if token else el("span", slot + 1),
            type="button",
            id=f"slot-{slot}",
            cls=None if token else "empty",
            drag=token and str(slot),
            on_drop=call(self.drop, slot),
            on_click=call(self.take_out, str(slot)),
        )

    def _spare(self, token: Token, left: int) -> Html:
        return el(
            "button.slot",
            el("span.sr-only", "Add" if left > 0 else "None left of"),
            card(token),
            left > 1 and el("span.copies", f"×{left}"),
            type="button",
            id=f"spare-{token.code}",
            cls=left < 1 and "spent",
            drag=token.code,
            on_click=call(self.add, token.code),
        )
