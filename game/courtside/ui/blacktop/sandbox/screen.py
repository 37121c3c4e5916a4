"""The round board's screen: `round`, or `round/<packed script>`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from courtside.base import links
from courtside.base.errors import IllegalError
from courtside.base.markup import Child, Html, Kept, call, el
from courtside.blacktop.formats import read_script
from courtside.blacktop.rules.awards import decide
from courtside.blacktop.rules.ending import Ending
from courtside.blacktop.rules.knowledge import public_view
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import ROUNDS, Location, Team
from courtside.ui.blacktop.parts.after_table import after_table
from courtside.ui.blacktop.parts.board import Board, Slate
from courtside.ui.blacktop.parts.house_rules import house_rule_controls
from courtside.ui.blacktop.parts.order_editor import with_part
from courtside.ui.blacktop.parts.playback import Playback, round_story
from courtside.ui.blacktop.parts.round_link import round_route
from courtside.ui.blacktop.parts.score import award_story, score_in_words, stepping_scorebug
from courtside.ui.blacktop.sandbox.examples import EXAMPLE, dealt
from courtside.ui.blacktop.sandbox.history import History
from courtside.ui.blacktop.sandbox.odds import Odds
from courtside.ui.blacktop.sandbox.picture import picture
from courtside.ui.blacktop.sandbox.study import NO_ORDERS, Study
from courtside.ui.blacktop.sandbox.tools import ToolState, tools
from courtside.ui.blacktop.sandbox.values import key_of, typed_values
from courtside.ui.blacktop.sandbox.yields import yields
from courtside.ui.kit.forms import Filled, Form
from courtside.ui.kit.page import Elsewhere, Page, Screen
from courtside.ui.kit.widgets import button, panel

if TYPE_CHECKING:
    from courtside.ui.blacktop.sandbox.pasting import Pasting


def open_link(page: Page, packed: str) -> Screen:
    script = read_script(links.unpack(packed))
    if script.start.over:
        return Elsewhere(page, f"replay/{packed}")  # It has no round to show, only the awards.
    return RoundBoard(page, Study.of(script))


class RoundBoard(Screen):
    title = "Round board"
    immersive = True

    def __init__(self, page: Page, linked: Study | None = None) -> None:
        super().__init__(page)
        self._history = History(page)
        self._board = Board(page, self._slate, self._order, self._place)
        self._form = Form(
            page, "round:values", lambda: typed_values(self.study, self._change), lambda _: None
        )
        self._playback, self._odds = Playback(page), Odds(page, lambda: self.study)
        self._linked, self._kept = linked, Kept()
        if linked and linked != self.study:
            self._form.clear()
            self._history.open(linked)

    @property
    def study(self) -> Study:
        return self._history.document.value

    def moment(self) -> object:
        return self.study.at

    def key(self, key: str) -> bool:
        keys = {"Ctrl+z": self._undo, "Ctrl+y": self._redo, "Ctrl+Shift+z": self._redo, "w": self._watch}
        if key in keys:
            keys[key]()
        elif key in ("[", "]"):
            self._form.submit(call(self._step, 1 if key == "]" else -1))
        else:
            return self._board.key(key)
        return True

    def pasted(self, text: str) -> bool:
        self._pasting().paste(text)
        return True

    def saves_changed(self, key: str) -> None:
        if key == self._history.document.key:
            self._changed()

    def _slate(self) -> Slate:
        study = self.study
        slate = Slate.whole(study.roster, study.rules.clockwise, study.played.before, study.orders)
        return slate._replace(outcome=study.played)

    def _change(self, change: Callable[[Study], Study], typing: object = None) -> None:
        before = self.study.played.after
        self._history.change(change, typing)
        self._changed()
        if typing is None and public_view(self.study.played.after) != public_view(before):
            self._say_score()

    def _changed(self) -> None:
        self._playback.stop()
        self._odds.follow()
        if self._linked and self._linked != self.study:
            self._linked = None
            self.page.remember("round")  # Or a reload would open the link again, and take back the change.

    def _say_score(self) -> None:
        self.page.announce(score_in_words(self.study.roster, public_view(self.study.played.after)))

    def _order(self, seat: int, part: str, value: Any) -> None:
        self._change(lambda study: study.with_order(seat, with_part(study.orders[seat], part, value)))

    def _place(self, seat: int, location: Location) -> None:
        self._change(lambda study: study.placed(seat, location))

    def _step(self, step: int, _values: None) -> None:
        if step > 0 and self.study.number == ROUNDS:
            self.page.focus("awards")
        self._history.step(step)
        self._changed()
        self._say_score()

    def _undo(self) -> None:
        """A refused value is the latest thing done, so it goes first."""
        if not self._form.edited:
            self._history.undo()
        self._form.clear()
        self._changed()

    def _redo(self) -> None:
        self._history.redo()
        self._form.clear()
        self._changed()

    def _watch(self) -> None:
        self._playback.toggle()
        if self._playback.playing:
            self.page.focus("stage")

    def _fill(self, _values: None) -> None:
        from courtside.blacktop.bots import fill_orders  # The bots are not needed to open the board.

        if self.study.all_given:
            raise IllegalError("every order is given. Clear some or all, and the bots will fill them in")
        seed = self.page.rng.getrandbits(31)
        self._change(lambda old: old.with_orders(fill_orders(old.before_round(), old.orders, "strong", seed)))

    def _clear(self) -> None:
        self._change(lambda study: study.with_orders(NO_ORDERS))

    def _deal(self) -> None:
        self._form.clear()
        self._change(lambda study: Study(dealt(study.script, self.page.rng)))

    def _reset(self) -> None:
        self._form.clear()
        self._change(lambda _study: Study(EXAMPLE))

    def _pasting(self) -> "Pasting":
        from courtside.ui.blacktop.sandbox.pasting import Pasting  # Nor is the reader.

        return Pasting(self.page, lambda: self.study, self._take)

    def _paste(self) -> None:
        self._pasting().open()

    def _take(self, found: dict[int, Order]) -> None:
        self._change(lambda old: old.with_orders(tuple((dict(enumerate(old.orders)) | found).values())))

    def _house_rules(self) -> None:
        def view() -> Child:
            done = button("Done", call(self.page.close_dialog), kind="primary", main=True)
            return [house_rule_controls(self.study.rules, call(self._switch)), done]

        self.page.open_dialog("House rules", view)

    def _switch(self, name: str, option: str) -> None:
        self._change(lambda study: study.rewritten(rules=study.rules.switched(name, option)))

    def _toggle_odds(self, _values: None) -> None:
        self._odds.shown = not self._odds.shown
        self._odds.follow()
        if self._odds.shown:
            self.page.focus("odds")

    def _copy_link(self, _values: None) -> None:
        self.page.copy(self.page.link(round_route(self.study.so_far())), what="the link")

    def _save_png(self, _values: None) -> None:
        study = self.study
        self.page.save_png(f"round-{study.number}.png", picture(study))

    def view(self) -> Child:
        study, slate, filled = self.study, self._slate(), self._form.read()
        roster, played, seat = study.roster, study.played, self._board.selected(slate)

        def typed(seat: int | None, what: str) -> Html:
            key = key_of(seat, what)
            shows = filled.texts[key], filled.fields[key].label, filled.said.get(key)
            return self._kept(key, shows, lambda: (filled.control(key), filled.message(key)))

        moving = self._playback.playing and el(
            "div", self._playback.picture(played, roster, slate.clockwise), on_click=call(self._playback.stop)
        )
        dock = el(
            "div.dock",
            not study.worked_on and el("p.nudge", "Drag anyone anywhere"),
            self._board.editor(slate, yields(study, seat)),
        )
        stage = el(
            "div.stage",
            self._scorebug(filled),
            moving or self._board.court(slate),
            dock,
            id="stage",
            tabindex=-1,
        )
        story = panel("What happens", round_story(played, roster), cls="happenings")
        table = after_table(roster, played.before, played.after, typed, seat)
        side = el("div.beside", self._tools(), table, self._odds.view(), self._awards(), story)
        return [el("h1.sr-only", self.title), el("div.round-board", stage, side)]

    def _scorebug(self, filled: Filled[None]) -> Child:
        study, submit = self.study, self._form.submit
        bug = stepping_scorebug(
            public_view(study.played.after),
            [filled.control(f"team-{team}") for team in Team],
            filled.control("round"),
            call(submit, call(self._step, -1)) if study.at else None,
            call(submit, call(self._step, 1)),
            "The awards" if study.number == ROUNDS else "Next round",
        )
        return el("div", bug, [filled.message(key) for key in ("team-A", "round", "team-B")])

    def _awards(self) -> Child:
        study, after = self.study, self.study.played.after
        if not after.over:
            return None
        awards = decide([player.points for player in after.players], study.rules)
        return panel("The awards", award_story(Ending(awards), study.roster), id="awards")

    def _tools(self) -> Html:
        def draw() -> Html:
            plain = {"Watch": self._watch, "Clear": self._clear, "Paste": self._paste, "Deal": self._deal}
            plain |= {
                "Reset": self._reset,
                "Undo": self._undo,
                "Redo": self._redo,
                "Rules": self._house_rules,
            }
            # These build on the position, so a refused value stops them.
            checked: dict[str, Callable[[None], None]] = {
                "Bots": self._fill,
                "Odds": self._toggle_odds,
                "Link": self._copy_link,
                "PNG": self._save_png,
            }
            presses = {name: call(method) for name, method in plain.items()}
            return tools(
                shows, presses | {name: call(self._form.submit, call(m)) for name, m in checked.items()}
            )

        can_undo, can_redo = bool(self._history.past) or self._form.edited, bool(self._history.future)
        shows = ToolState(self.study.rules, self._playback.playing, self._odds.shown, can_undo, can_redo)
        return self._kept("tools", shows, draw)
