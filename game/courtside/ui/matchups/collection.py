"""The Program: the tokens owned, and packs."""

from courtside.base.text import listed, plural, sentence
from courtside.matchups.program import MOST_COPIES, PACK_PRICE, PACK_SIZE, pack, program_fault
from courtside.matchups.tokens import KINDS, Strategy, Token, parse_token
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.matchups.backup import backup_panel
from courtside.ui.matchups.cards import card, card_back
from courtside.ui.matchups.locker import ProfileScreen, load
from courtside.ui.page import Page
from courtside.ui.widgets import button, icon_button, notice, panel


class Collection(ProfileScreen):
    title = "Your Program"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.opened: tuple[Token, ...] = ()

    def add(self, code: str, copies: int) -> None:
        profile, token = load(self.page), parse_token(code)
        self.keep(profile.owning(token, profile.program.get(token, 0) + copies))
        self.page.announce(f"{token.name}: {self.profile.program.get(token, 0)} owned.")

    def ask_to_clear(self) -> None:
        words = "Every count goes to 0, so that you can enter the tokens that you really own."
        self.page.confirm("Empty your Program?", words, "Empty it", call(self.clear))

    def clear(self) -> None:
        self.change(program={}, slots=(None,) * len(self.profile.slots))

    def open_pack(self) -> None:
        tokens = pack(self.page.rng)
        self.keep(load(self.page).with_pack(tokens))
        self.opened = tokens
        self.page.announce(f"You got {listed(token.name for token in tokens)}.")

    def view(self) -> Child:
        program = self.profile.program
        fault = program_fault(program)
        owned = panel(
            "Your Program",
            el(
                "p.muted",
                f"{plural(sum(program.values()), 'token')}, {len(program)} of {len(KINDS)} kinds. "
                "If you hold real CAMPUS tokens, set the counts to match.",
            ),
            fault and notice(sentence(fault), tone="warn"),
            [
                el("div.kinds", (self._kind(token) for token in KINDS if token.strategy is strategy))
                for strategy in Strategy
            ],
            actions=button("Start from empty", call(self.ask_to_clear)),
        )
        return [self.top("matchups/program"), owned, el("div.split", self._packs(), backup_panel(self.page))]

    def _kind(self, token: Token) -> Html:
        copies = self.profile.program.get(token, 0)
        return el(
            "div.kind",
            el("div.slot", card(token), el("span.copies", f"×{copies}"), cls=not copies and "spent"),
            icon_button(
                "minus", f"One fewer {token.name}", call(self.add, token.code, -1), disabled=not copies
            ),
            icon_button(
                "plus",
                f"One more {token.name}",
                call(self.add, token.code, 1),
                disabled=copies >= MOST_COPIES,
            ),
        )

    def _packs(self) -> Html:
        faces = [card(token) for token in self.opened] or [card_back()] * PACK_SIZE
        short = PACK_PRICE - self.profile.points
        return panel(
            "Packs",
            el(
                "div.pack",
                faces,
                id=f"pack-{sum(self.profile.program.values()) * bool(self.opened)}",
                cls=bool(self.opened) and "opened",
            ),
            el(
                "p.muted",
                f"{PACK_SIZE} tokens, each kind equally likely.",
                short > 0 and " Win a game to earn one.",
            ),
            button(f"Open a pack for {PACK_PRICE}", call(self.open_pack), kind="primary", disabled=short > 0),
        )
