"""Five slots and the cards that can go into them, by drag, tap or keyboard."""

from collections.abc import Callable

from courtside.base.errors import IllegalError
from courtside.base.markup import Html, call, el
from courtside.base.text import sentence
from courtside.matchups.drawing import card, spoken
from courtside.matchups.profile import Slots, filled
from courtside.matchups.program import Program, ownership_fault
from courtside.matchups.rules import KINDS, LINEUP_SIZE, Token, parse_token
from courtside.ui.kit.page import Page
from courtside.ui.matchups.words import plain

EVERYTHING: Program = dict.fromkeys(KINDS, LINEUP_SIZE)


class LineupEditor:
    """`read` gives the slots and the Program as they are now; `write` takes the new slots."""

    def __init__(
        self, page: Page, read: Callable[[], tuple[Slots, Program]], write: Callable[[Slots], None]
    ) -> None:
        self._page, self._read, self._write = page, read, write
        self._coming_in: Token | None = None
        """A spare card that was tapped while the slots were full."""

    def tap_spare(self, code: str) -> None:
        slots, program = self._read()
        token = parse_token(code)
        if None in slots:
            self.drop(slots.index(None), code)
        else:
            _check_owned(token, (*slots, token), program)
            self._coming_in = None if token == self._coming_in else token

    def tap_slot(self, slot: int) -> None:
        if self._coming_in:
            self.drop(slot, self._coming_in.code)
        else:
            self.take_out(str(slot))

    def drop(self, slot: int, dragged: str) -> None:
        """`dragged` is a token's code, or the number of another slot."""
        self._coming_in = None
        current, program = self._read()
        slots = list(current)
        if dragged.isdigit():
            slots[slot], slots[int(dragged)] = slots[int(dragged)], slots[slot]
        else:
            slots[slot] = token = parse_token(dragged)
            _check_owned(token, tuple(slots), program)
            self._page.announce(f"Slot {slot + 1}: {spoken(token)}.")
        self._write(tuple(slots))

    def take_out(self, dragged: str) -> None:
        self._coming_in = None
        if dragged.isdigit():
            slots = self._read()[0]
            self._write(tuple(None if slot == int(dragged) else token for slot, token in enumerate(slots)))

    def view(self, fault: str | None) -> Html:
        slots, program = self._read()
        used = filled(slots)
        spare = [
            self._spare(token, program[token] - used.count(token)) for token in KINDS if token in program
        ]
        if self._coming_in:
            words, tone = f"Tap the card that {self._coming_in.name} replaces.", "asking"
        elif fault:
            words, tone = sentence(plain(fault)), "bad-text"
        else:
            words, tone = "Tap or drag a card to swap it in.", "muted"
        return el(
            "div.editor-of-five",
            el(
                "div.slots",
                [self._slot(*each) for each in enumerate(slots)],
                role="group",
                aria_label="Lineup",
            ),
            el("p.lineup-verdict", words, cls=tone, role="status", id="verdict"),
            el("div.spares", spare, on_drop=call(self.take_out), role="group", aria_label="Tokens to add"),
        )

    def _slot(self, slot: int, token: Token | None) -> Html:
        deed = "Replace in" if self._coming_in else "Take out of"
        return el(
            "button.slot",
            el("span.sr-only", f"{deed} slot {slot + 1}:" if token else "Empty slot"),
            card(token) if token else el("span", slot + 1),
            type="button",
            id=f"slot-{slot}",
            cls=None if token else "empty",
            drag=token and str(slot),
            scrolls=True,
            on_drop=call(self.drop, slot),
            on_click=call(self.tap_slot, slot),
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
            aria_pressed=token == self._coming_in,
            drag=token.code,
            scrolls=True,
            repeats=True,
            on_click=call(self.tap_spare, token.code),
        )


def _check_owned(token: Token, slots: Slots, program: Program) -> None:
    if fault := ownership_fault([token] * slots.count(token), program):
        raise IllegalError(plain(fault))
