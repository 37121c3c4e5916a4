"""The round board's screen. Its address is `round/<board>/<round>`, and then the odds' choices if they are open."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from courtside.base import links
from courtside.base.errors import IllegalError
from courtside.base.fields import Json
from courtside.base.markup import Child, Handler, Html, call, el, fragment, kept
from courtside.blacktop.drawing.outcome import round_picture
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.knowledge import PublicView, public_view
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.resolve import Round
from courtside.blacktop.rules.state import ROUNDS, SEATS, Location, Team
from courtside.blacktop.scoresheet import NO_ORDERS, Scoresheet
from courtside.ui.blacktop.parts.board import Board, Formation
from courtside.ui.blacktop.parts.house_rules import house_rule_controls, rules_in_words
from courtside.ui.blacktop.parts.order_editor import setting, with_part
from courtside.ui.blacktop.parts.round_view import RoundView, as_host
from courtside.ui.blacktop.parts.score import after_table, award_story, score_in_words, stepping_scorebug
from courtside.ui.blacktop.sandbox import boards
from courtside.ui.blacktop.sandbox.boards import SAVED, UNTOUCHED, BoardInUse
from courtside.ui.blacktop.sandbox.examples import EXAMPLE, FIRST_TRY, dealt
from courtside.ui.blacktop.sandbox.values import Values, key_of, yields
from courtside.ui.kit.forms import FilledForm
from courtside.ui.kit.icons import icon
from courtside.ui.kit.jobs import Job
from courtside.ui.kit.page import Elsewhere, Page, Screen
from courtside.ui.kit.widgets import button, panel, segmented

if TYPE_CHECKING:
    from courtside.ui.blacktop.sandbox.odds import OddsPanel
    from courtside.ui.blacktop.sandbox.pasting import Pasting

_ODDS = "odds"
"""In an address, the odds with nothing chosen. Any other word there is their packed choices."""


def open_last(page: Page) -> Screen:
    last = boards.last_board(page)
    return RoundBoard(page, SAVED + last.id if last else UNTOUCHED)


def open_link(page: Page, source: str) -> Screen:
    if source.startswith(SAVED) or source == UNTOUCHED:
        return RoundBoard(page, source)
    data = links.unpack(source)
    if boards.read_link(data).start.over:
        return Elsewhere(page, f"replay/{source}")  # It has no round to show, only the awards.
    screen = RoundBoard(page, source, odds=links.pack(data["odds"]) if "odds" in data else None)
    if screen.board.earlier_board:
        page.say(boards.KEPT)
    return screen


def _whole(orders: Sequence[Order]) -> bool:
    return all(order.action and order.move for order in orders)


def _cell(filled: FilledForm[None], key: str) -> Html:
    control = filled.control(key)
    return fragment(control, filled.message(key)) if key in filled.said else control


@kept()
def _round_menu(rounds: range, number: int, on_choose: Handler) -> Html:
    options = (el("option", f"Round {each}", value=each, selected=each == number) for each in rounds)
    return el("select", options, on_change=on_choose, aria_label="Go to round", id="round-menu")


class RoundBoard(Screen):
    title = "Round board"
    immersive = True

    def __init__(self, page: Page, source: str, number: str | None = None, odds: str | None = None) -> None:
        super().__init__(page)
        self.board = BoardInUse(page, source, number, self._became_another)
        self._court = Board(page, self._formation, self._order, self._place)
        self._values = Values(page, self.board, self._change)
        self._form, self._round = self._values.form, RoundView(page)
        self._more = False
        self._odds: OddsPanel | None = None
        if odds:
            self._odds = self._odds_panel({} if odds == _ODDS else links.unpack(odds))
            page.focus("odds")
        # A link keeps its own address until something is done. `round` alone would open another tab's work.
        self._address = "" if source.startswith(SAVED) else self._route()
        self._remember()

    @property
    def _played(self) -> Round:
        return self.board.sheet.rounds[self.board.number]

    @property
    def _orders(self) -> tuple[Order, ...]:
        return self.board.sheet.orders_of(self.board.number)

    @property
    def _rules(self) -> HouseRules:
        return self.board.sheet.rules_after(self.board.number - 1)

    def moment(self) -> object:
        return self.board.number

    def jobs(self) -> Iterable[Job]:
        return self._odds.jobs() if self._odds else ()

    def key(self, key: str) -> bool:
        keys = {"Ctrl+z": self._undo, "Ctrl+y": self._redo, "Ctrl+Shift+z": self._redo, "w": self._watch}
        if key in keys:
            keys[key]()
        elif key in ("[", "]"):
            self._turn(self.board.number + (1 if key == "]" else -1))
        else:
            return self._court.key(key)
        return True

    def pasted(self, text: str) -> bool:
        self._pasting().paste(text)
        return True

    def saves_changed(self, key: str) -> None:
        self.board.catch_up()

    def _route(self) -> str:
        route = f"round/{self.board.source}/{self.board.number}"
        if not self._odds:
            return route
        return f"{route}/{links.pack(chosen) if (chosen := self._odds.chosen()) else _ODDS}"

    def _remember(self) -> None:
        if (route := self._route()) != self._address:
            self._address = route
            self.page.remember(route)

    def _became_another(self) -> None:
        self._values.follow_board()
        self._remember()

    def _formation(self) -> Formation:
        played = self._played
        formation = Formation.whole(
            self.board.sheet.roster, self._rules.clockwise, played.before, self._orders
        )
        return formation._replace(outcome=played)

    def _change(self, sheet: Scoresheet, typing: object = None) -> None:
        before = public_view(self._played.after)
        self.board.change(sheet, typing)
        self._changed()
        if typing is None and public_view(self._played.after) != before:
            self._say_score()

    def _changed(self) -> None:
        self._round.stop()
        self._remember()

    def _say_score(self) -> None:
        self.page.announce(score_in_words(self.board.sheet.roster, public_view(self._played.after)))

    def _give(self, orders: Sequence[Order]) -> None:
        self._change(boards.with_orders(self.board.sheet, self.board.number, orders))

    def _order(self, seat: int, part: str, value: Any) -> None:
        orders = list(self._orders)
        orders[seat] = with_part(orders[seat], part, value)
        self._give(orders)

    def _place(self, seat: int, location: Location) -> None:
        self._change(boards.placed(self.board.sheet, self.board.number, seat, location))

    def _turn(self, number: int | str) -> None:
        self._form.submit(call(self._show, int(number)))

    def _show(self, number: int, _values: None = None) -> None:
        if number > ROUNDS:
            self.page.focus("awards")
        elif number > self.board.sheet.start.played:
            self.board.show(number)
            self._changed()
            self._say_score()

    def _undo(self) -> None:
        """A refused value is the latest thing done, so it goes first."""
        if not self._form.edited:
            self.board.undo()
        self._form.clear()
        self._changed()

    def _redo(self) -> None:
        self._form.clear()
        self.board.redo()
        self._changed()

    def _watch(self) -> None:
        self._round.toggle()
        if self._round.playing:
            self.page.focus("stage")

    def _fill(self, _values: None) -> None:
        """The orders that are missing here, or else in the first later round that lacks any."""
        from courtside.blacktop.bots import bot_orders  # The bots are not needed to open the board.

        whole = boards.reaching(self.board.sheet, ROUNDS)
        gaps = [n for n in range(self.board.number, ROUNDS + 1) if not _whole(whole.orders_of(n))]
        if not gaps:
            raise IllegalError("every order is given. Take some back, and the bots will fill them in")
        self.board.show(gaps[0])
        given, seed = dict(enumerate(self._orders)), self.page.rng.getrandbits(31)
        picks = bot_orders(self.board.sheet.up_to(gaps[0] - 1), SEATS, seed, heard=given)
        self._give(
            [
                Order(o.action or picks[s].action, o.move or picks[s].move, o.buy or picks[s].buy)
                for s, o in given.items()
            ]
        )

    def _clear(self) -> None:
        self._give(NO_ORDERS)

    def _deal(self) -> None:
        self._start_again(dealt(self.board.sheet.roster, self._rules, self.page.rng))

    def _reset(self) -> None:
        self._start_again(EXAMPLE)

    def _start_again(self, sheet: Scoresheet) -> None:
        if self.board.saved.worked_on:
            self.page.say(boards.KEPT)
        self._form.clear()
        self.board.start_again(sheet)
        self._changed()

    def _pasting(self) -> "Pasting":
        from courtside.ui.blacktop.sandbox.pasting import Pasting  # The board opens without the reader.

        return Pasting(self.page, self._formation, self._take)

    def _paste(self) -> None:
        self._pasting().open()

    def _take(self, orders: Sequence[Order]) -> None:
        """What players sent stands as it was sent, in later rounds too."""
        self._change(self.board.sheet.corrected(self.board.number, orders))

    def _house_rules(self) -> None:
        def view() -> Child:
            sheet, label = self.board.entered, "The board begins at round"
            firsts = {number: number for number in range(1, ROUNDS + 1)}
            too_late = [first for first in firsts if first + len(sheet.orders) > ROUNDS + 1]
            first = segmented(label, firsts, sheet.start.played + 1, call(self._begin_at), too_late)
            done = button("Done", call(self.page.close_dialog), kind="primary", main=True)
            return [setting(label, first), house_rule_controls(self._rules, call(self._switch)), done]

        self.page.open_dialog("House rules", view)

    def _begin_at(self, first: int) -> None:
        sheet = self.board.entered
        if shift := first - 1 - sheet.start.played:
            self.board.change(
                boards.beginning_at(sheet, first), number=min(self.board.number + shift, ROUNDS)
            )
            self._changed()

    def _switch(self, name: str, option: str) -> None:
        self._change(
            replace(self.board.sheet, opening_rules=self._rules.switched(name, option), rule_changes=())
        )

    def _odds_panel(self, chosen: Json) -> "OddsPanel":
        # The board opens without the simulator.
        from courtside.ui.blacktop.sandbox.odds import OddsPanel, Question

        def question() -> Question:
            return Question(self.board.sheet.up_to(self.board.number - 1), self._orders, self.board.secret)

        return OddsPanel(self.page, question, chosen, self._remember)

    def _toggle_odds(self, _values: None) -> None:
        self._odds = None if self._odds else self._odds_panel({})
        self._remember()
        if self._odds:
            self.page.focus("odds")

    def _toggle_more(self) -> None:
        self._more = not self._more

    def _share(self, _values: None) -> None:
        if self.board.secret:
            words = (
                "This board came from a match in play. Its link shows where every player stands, what they hold "
                "and what they ordered. Keep it from the players."
            )
            self.page.confirm(
                "The link gives away secrets", el("p", words), "Copy anyway", call(self._copy_link)
            )
        else:
            self._copy_link()

    def _copy_link(self) -> None:
        data = self.board.link() | ({"odds": self._odds.chosen()} if self._odds else {})
        self.page.copy(self.page.link(f"round/{links.pack(data)}"), what="the link")

    def _save_png(self, _values: None) -> None:
        picture = round_picture(self._played, self.board.sheet.roster, self._rules.clockwise)
        self.page.save_png(f"round-{self.board.number}.png", picture)

    def view(self) -> Child:
        sheet, number, played = self.board.sheet, self.board.number, self._played
        formation, filled, part = self._formation(), self._form.read(), self.page.sight.part
        whole = as_host(sheet, number) if self._round.playing else None
        seat = self._court.selected(formation)

        def typed(seat: int | None, what: str) -> Html:
            return _cell(filled, key_of(seat, what))

        def table() -> Html:
            return after_table(sheet.roster, played.before, played.after, typed, seat)

        def story() -> Html:
            return panel("What happens", as_host(sheet, number).story, cls="happenings")

        moving = whole and el("div", self._round.court(whole), on_click=call(self._round.stop))
        nudge = FIRST_TRY if sheet == EXAMPLE else "Drag anyone anywhere"
        dock = el(
            "div.dock",
            not self.board.saved.worked_on and el("p.nudge", nudge),
            self._court.editor(formation, yields(sheet, number, seat)),
        )
        stage = (
            self._scorebug(filled, self._round.score(whole) if whole else public_view(played.after)),
            moving or self._court.court(formation),
            dock,
        )
        ending = sheet.ending if number == ROUNDS else None
        beside = (
            self._tools(),
            self._odds.view() if self._odds else None,
            part("div", "after-table", table),
            panel("The awards", award_story(ending, sheet.roster), id="awards") if ending else None,
            part("div", "happenings", story),
        )
        return [
            el("h1.sr-only", self.title),
            el("div.round-board", el("div.stage", stage, id="stage", tabindex=-1), el("div.beside", beside)),
        ]

    def _scorebug(self, filled: FilledForm[None], score: PublicView) -> Child:
        sheet, number = self.board.sheet, self.board.number
        rounds = range(sheet.start.played + 1, ROUNDS + 1)
        bug = stepping_scorebug(
            score,
            [filled.control(f"team-{team}") for team in Team],
            _round_menu(rounds, number, call(self._turn)),
            call(self._turn, number - 1) if number - 1 in rounds else None,
            call(self._turn, number + 1),
            "The awards" if number == ROUNDS else "Next round",
        )
        return el("div", bug, [filled.message(f"team-{team}") for team in Team])

    def _tools(self) -> Html:
        log, rules, playing = self.board.saved.log, self._rules, self._round.playing
        can_undo = bool(log.undoable or self._form.edited or self.board.earlier_board)
        odds, given = bool(self._odds), _whole(self._orders)
        return self._tool_bar(rules, playing, odds, self._more, given, can_undo, bool(log.redoable))

    @kept()
    def _tool_bar(
        self,
        rules: HouseRules,
        playing: bool,
        odds: bool,
        more: bool,
        given: bool,
        can_undo: bool,
        can_redo: bool,
    ) -> Html:
        def tool(label: str, sign: str, title: str, press: Callable[[], None], **look: Any) -> Html:
            return el("button", icon(sign), label, type="button", title=title, on_click=call(press), **look)

        def checked(label: str, sign: str, title: str, press: Callable[[None], None], **look: Any) -> Html:
            """It builds on the position, so a refused value stops it."""
            submit = call(self._form.submit, call(press))
            return el(
                "button", icon(sign), label, type="button", title=title, on_click=submit, once=True, **look
            )

        watch = ("Stop", "pause") if playing else ("Watch", "play")
        bots = "Let bots play the next round" if given else "Let bots give the missing orders"
        switched = rules != HouseRules() and "switched"
        first = (
            tool(*watch, "Play the round out", self._watch, cls="lead"),
            checked("Bots", "bot", bots, self._fill),
            checked("Odds", "chart", "Odds from here", self._toggle_odds, aria_pressed=odds),
            tool("Undo", "undo", "Ctrl+Z", self._undo, repeats=True, aria_disabled=not can_undo),
            tool(
                "More",
                "menu",
                "More tools",
                self._toggle_more,
                aria_expanded=more,
                cls=not more and switched,
            ),
        )
        rest = more and (
            checked("Link", "link", "Copy a link to this board", self._share),
            checked("PNG", "image", "Save the court as a picture", self._save_png),
            tool("Paste", "copy", "Paste orders from chat or a table", self._paste),
            tool("Redo", "redo", "Ctrl+Y", self._redo, repeats=True, aria_disabled=not can_redo),
            tool("Rules", "sliders", rules_in_words(rules), self._house_rules, cls=switched),
            tool("Clear", "close", "Clear this round's orders", self._clear),
            tool("Deal", "dice", "Deal a random position", self._deal, once=True),
            tool("Reset", "flag", "Go back to the example", self._reset, once=True),
            el("a", icon("download"), "Boards", href="#/saved", title="Your saved boards"),
            el("a", icon("edit"), "Playbooks", href="#/lab/playbooks", title="Draw up a team's plan"),
        )
        return el("div.board-tools", first, rest, role="group", aria_label="Tools")
