"""The Program: packs, opened card by card, and the tokens owned."""

from collections import Counter
from dataclasses import replace

from courtside.base.markup import Child, Html, call, el
from courtside.base.text import plural, sentence
from courtside.matchups.drawing import card, card_back, move_name
from courtside.matchups.profile import (
    MOST_COPIES,
    PACK_PRICE,
    PACK_SIZE,
    Profile,
    Program,
    Slots,
    pack,
    program_fault,
)
from courtside.matchups.rules import KINDS, LINEUP_SIZE, Token, parse_token
from courtside.matchups.season import HOUSE
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import button, icon_button, link_button, notice, panel, progress
from courtside.ui.matchups.profile import ProfileScreen
from courtside.ui.matchups.words import plain

_NO_LINEUP = (None,) * LINEUP_SIZE


class Collection(ProfileScreen):
    title = "Your Program"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.matching = False
        self.packs = 0
        self.drawn: tuple[Token, ...] = ()
        """The last pack. It is saved whole as it is bought, so leaving before it is turned over loses nothing."""
        self.turned: dict[int, bool] = {}
        """The places of its cards that are face up, each with whether it was the first of its kind."""

    @property
    def _face_down(self) -> list[int]:
        return [place for place in range(len(self.drawn)) if place not in self.turned]

    @property
    def _known(self) -> Program:
        """The Program without the cards that are face down, which it must not give away."""
        return Counter(self.profile.program) - Counter(self.drawn[place] for place in self._face_down)

    def open_pack(self) -> None:
        tokens = pack(self.page.rng)
        self.document.change(lambda profile: profile.with_pack(tokens))
        self.drawn, self.turned, self.packs = tokens, {}, self.packs + 1
        self.page.announce(f"{PACK_SIZE} cards, face down.")

    def turn(self, place: int) -> None:
        if place in self._face_down:
            token = self.drawn[place]
            self.turned[place] = new = token not in self._known
            self.page.announce(f"{'New: ' * new}{move_name(token)}, {token.name}.")

    def turn_next(self) -> None:
        for place in self._face_down[:1]:
            self.turn(place)

    def set_matching(self, matching: bool) -> None:
        self.matching, self.drawn, self.turned = matching, (), {}
        self.page.focus("owned", top=True)

    def add(self, code: str, copies: int) -> None:
        token = parse_token(code)
        self.document.change(lambda profile: profile.with_tokens({token: copies}))
        self.page.announce(f"{token.name}: {self.profile.program.get(token, 0)} owned.")

    def clear(self) -> None:
        before = self.profile
        self.change(program={}, slots=_NO_LINEUP)
        self.page.say("Every count is 0.", undo=call(self._put_back, before.program, before.slots))

    def _put_back(self, program: Program, slots: Slots) -> None:
        """Tokens that have come since stay, and so does a lineup that has been begun since."""

        def put_back(profile: Profile) -> Profile:
            return replace(
                profile.with_tokens(program), slots=slots if profile.slots == _NO_LINEUP else profile.slots
            )

        self.document.change(put_back)

    def view(self) -> Child:
        program, matching = self._known, self.matching
        fault = program_fault(self.profile.program)
        counts = f"{plural(sum(program.values()), 'token')}, {len(program)} of {len(KINDS)} kinds"
        editing = [
            button("Start from empty", call(self.clear), once=True, disabled=not program),
            button("Done", call(self.set_matching, False), kind="primary", main=True),
        ]
        # All that a count can change stands below the grid, which must not move under a tapping finger.
        owned = panel(
            "Your real tokens" if matching else "Your Program",
            el(
                "div.kinds",
                [self._kind(token, program.get(token, 0)) for token in KINDS],
                cls=matching and "matching",
            ),
            fault and notice(sentence(plain(fault)), tone="warn"),
            el(
                "div.row.spread",
                el("p.muted", counts),
                not matching
                and button("Match my real tokens", call(self.set_matching, True), kind="quiet", icon="edit"),
            ),
            actions=editing if matching else progress(counts, len(program) / len(KINDS)),
            id="owned",
            cls="owned",
        )
        return [self.top("matchups/program"), not matching and self._packs(), owned]

    def _kind(self, token: Token, copies: int) -> Html:
        fewer, more = call(self.add, token.code, -1), call(self.add, token.code, 1)
        return el(
            "div.kind",
            card(token),
            el("b", f"×{copies}") if copies or self.matching else el("b", el("span.sr-only", "Not owned")),
            self.matching
            and [
                icon_button("minus", f"One fewer {token.name}", fewer, disabled=not copies, repeats=True),
                icon_button(
                    "plus", f"One more {token.name}", more, disabled=copies >= MOST_COPIES, repeats=True
                ),
            ],
            cls=not copies and "lacking",
        )

    def _packs(self) -> Html:
        faces = (
            list(map(self._face, range(len(self.drawn)))) or [el("div.sealed", card_back(HOUSE))] * PACK_SIZE
        )
        affordable = self.profile.points // PACK_PRICE
        if self._face_down:
            words = "Tap a card to turn it over."
            action = button(
                "Turn a card", call(self.turn_next), kind="primary", id="pack", main=True, repeats=True
            )
        elif affordable:
            words = f"Your points buy {plural(affordable, 'pack')}."
            label = f"Open a pack for {PACK_PRICE}"
            action = button(label, call(self.open_pack), kind="primary", id="pack", main=True, once=True)
        else:
            words = f"A win pays for a pack of {PACK_SIZE} tokens."
            action = link_button(
                "Play for a pack", "matchups/play", kind="primary", icon="play", id="pack", once=True
            )
        return el(
            "section.packs",
            el("div.pack", faces, id=f"pack-{self.packs}"),
            el("div.stack", action, el("p.small", words)),
            aria_label="Packs",
        )

    def _face(self, place: int) -> Html:
        if place not in self.turned:
            turn = call(self.turn, place)
            back = el(
                "button", card_back(HOUSE), type="button", on_click=turn, aria_label=f"Turn card {place + 1}"
            )
            return el("div.drawn", back)
        new = self.turned[place]
        return el(
            "div.drawn", el("div.turned", card(self.drawn[place]), new and el("b", "New"), cls=new and "new")
        )
