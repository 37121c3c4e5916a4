"""The Program: packs, and the tokens owned."""

from collections import Counter
from dataclasses import replace

from courtside.base.markup import Child, Html, call, el
from courtside.base.text import listed, plural, sentence
from courtside.matchups.drawing import card
from courtside.matchups.profile import Slots
from courtside.matchups.program import MOST_COPIES, PACK_PRICE, PACK_SIZE, Program, pack, program_fault
from courtside.matchups.rules import KINDS, LINEUP_SIZE, Token, parse_token
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import button, icon_button, link_button, notice, panel
from courtside.ui.matchups.cards import card_back
from courtside.ui.matchups.frame import ProfileScreen
from courtside.ui.matchups.words import plain


class Collection(ProfileScreen):
    title = "Your Program"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.matching = False
        self.packs = 0
        self.opened: list[tuple[Token, bool]] = []
        """The last pack's tokens, each with whether it is the first of its kind."""

    def open_pack(self) -> None:
        tokens, owned = pack(self.page.rng), Counter(self.profile.program)
        self.document.change(lambda profile: profile.with_pack(tokens))
        self.opened = [
            (token, not owned[token] and token not in tokens[:at]) for at, token in enumerate(tokens)
        ]
        self.packs += 1
        self.page.announce(f"You got {listed(token.name for token in tokens)}.")

    def toggle_matching(self) -> None:
        self.matching = not self.matching

    def add(self, code: str, copies: int) -> None:
        token = parse_token(code)
        self.document.change(lambda profile: profile.with_tokens({token: copies}))
        self.page.announce(f"{token.name}: {self.profile.program.get(token, 0)} owned.")

    def clear(self) -> None:
        before = self.profile
        self.change(program={}, slots=(None,) * LINEUP_SIZE)
        self.page.say("Every count is 0.", undo=call(self._put_back, before.program, before.slots))

    def _put_back(self, program: Program, slots: Slots) -> None:
        self.document.change(lambda profile: replace(profile, program=program, slots=slots))

    def view(self) -> Child:
        program = self.profile.program
        fault = program_fault(program)
        # All that a count can change stands below the grid, which must not move under a tapping finger.
        owned = panel(
            "Your Program",
            el("div.kinds", map(self._kind, KINDS), cls=self.matching and "matching"),
            el("p.muted", f"{plural(sum(program.values()), 'token')}, {len(program)} of {len(KINDS)} kinds."),
            fault and notice(sentence(plain(fault)), tone="warn"),
            el("div.row", link_button("Back up or import", "saved", kind="quiet", icon="download")),
            actions=[
                button(
                    "Match my real tokens",
                    call(self.toggle_matching),
                    icon="edit",
                    aria_expanded=self.matching,
                ),
                self.matching
                and button("Start from empty", call(self.clear), once=True, disabled=not program),
            ],
        )
        return [self.top("matchups/program"), self._packs(), owned]

    def _kind(self, token: Token) -> Html:
        copies = self.profile.program.get(token, 0)
        fewer, more = call(self.add, token.code, -1), call(self.add, token.code, 1)
        return el(
            "div.kind",
            el(
                "div.slot",
                card(token),
                (copies > 0 or self.matching) and el("span.copies", f"×{copies}"),
                not copies and el("span.sr-only", "Not owned"),
                cls=not copies and "spent",
            ),
            self.matching
            and [
                icon_button("minus", f"One fewer {token.name}", fewer, disabled=not copies, repeats=True),
                icon_button(
                    "plus", f"One more {token.name}", more, disabled=copies >= MOST_COPIES, repeats=True
                ),
            ],
        )

    def _packs(self) -> Html:
        faces = [
            el("div.drawn", card(token), card_back(), new and el("b.new", "New"))
            for token, new in self.opened
        ] or [el("div.sealed", card_back())] * PACK_SIZE
        short = self.profile.points < PACK_PRICE
        words = "Win a game to earn a pack." if short else f"{PACK_SIZE} tokens, each kind equally likely."
        label = f"Open a pack for {PACK_PRICE}"
        return el(
            "section.packs",
            el("div.pack", faces, id=f"pack-{self.packs}", cls=bool(self.opened) and "opened"),
            el(
                "div.stack",
                button(label, call(self.open_pack), kind="primary", disabled=short, once=True),
                el("p.small", words),
            ),
            aria_label="Packs",
        )
