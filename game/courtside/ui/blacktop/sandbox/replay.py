"""A match from a link or a file, round by round or played through: `replay/<packed>/<round>`.

Nothing on the screen runs ahead of the court, so it does not give away the ending.
"""

from courtside.base import fields, links
from courtside.base.errors import at
from courtside.base.files import json_text
from courtside.base.markup import Child, Handler, Html, call, el
from courtside.base.names import isolate
from courtside.blacktop.formats import read_replay, write_replay
from courtside.blacktop.rules.knowledge import public_view
from courtside.blacktop.scoresheet import Scoresheet
from courtside.ui.blacktop.parts.court import Scene, court, pieces_of
from courtside.ui.blacktop.parts.house_rules import rules_in_words
from courtside.ui.blacktop.parts.round_view import Phase, RoundView, as_host, round_notes
from courtside.ui.blacktop.parts.score import (
    after_table,
    award_story,
    period,
    score_chart,
    score_in_words,
    stepping_scorebug,
)
from courtside.ui.blacktop.sandbox.boards import BOARD, SAVED, open_board, put_aside
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.widgets import button, file_button, heading, panel, segmented

_BREAK_SECONDS, _READING_SECONDS = 0.8, 5
"""Between rounds; and, where motion is unwelcome, for each round."""


def replay_route(sheet: Scoresheet) -> str:
    return f"replay/{links.pack(write_replay(sheet))}"


def open_replay(page: Page, sheet: Scoresheet, *, secret: bool) -> None:
    """A secret one is saved as a board, which keeps it out of the address bar."""
    if secret:
        page.go(f"replay/{put_aside(page, sheet, sheet.start.played + 1, secret=True)}")
    else:
        page.go(replay_route(sheet))


def share_secrets(page: Page, sheet: Scoresheet, action: Handler, *, secret: bool = False) -> None:
    """Do what gives the whole match away, after a warning if it is not over."""
    if sheet.state.over and not secret:
        action.method(*action.args)
    else:
        words = "This shows secrets: where every player stands and what they hold. Keep it from the players."
        page.confirm("The match is not over", el("p", words), "Go on anyway", action)


class Chooser(Screen):
    title = "Open a replay"

    def view(self) -> Child:
        words = el("p", "Choose or drop a Chaos Blacktop replay, script, hosted match or practice match.")
        box = el(
            "div.drop-box", words, file_button("Choose a file", call(self._open)), on_file=call(self._open)
        )
        return [heading(self.title), panel(None, box)]

    def _open(self, name: str, content: bytes) -> None:
        from courtside.blacktop.hosting import record  # Only a saved match needs the order readers.

        with at(name):
            text = json_text(content, "a replay, a saved match or a script")
            data = fields.mapping(fields.document(text), "the file")
            hosted, practice = (
                data.get("format") == name for name in (record.FORMAT.name, "courtside-practice")
            )
            if hosted:
                sheet = record.Record.from_json(data).match.sheet
            else:
                sheet = Scoresheet.from_json(data) if practice else read_replay(data)
            open_replay(self.page, sheet, secret=(hosted or practice) and not sheet.state.over)


class Replay(Screen):
    immersive = True

    def __init__(self, page: Page, source: str, number: str | None = None) -> None:
        super().__init__(page)
        self._source, self._secret = source, False
        if source.startswith(SAVED):
            version = page.store.peek(BOARD, source.removeprefix(SAVED)).value.log.now
            sheet, self._secret = version.sheet, version.secret
        else:
            sheet = read_replay(links.unpack(source))
        self.sheet, first = sheet, sheet.start.played
        self.title = f"Replay: {sheet.title or ' v '.join(map(isolate, sheet.roster.team_names))}"
        self.number = first if number is None else fields.count(number, "the round", first, sheet.played)
        self._round = RoundView(page)
        self._running = False
        self._break: int | None = None

    def key(self, key: str) -> bool:
        step = {"ArrowLeft": -1, "ArrowRight": 1}.get(key)
        if step and self.number + step in self.sheet.standings:
            self._show(self.number + step)
        return bool(step)

    def visibility_changed(self) -> None:
        """Stop when the tab is hidden, so that whoever looked away does not come back to the ending."""
        if self.page.hidden and self._running:
            self._show(self.number - 1 if self._round.playing else self.number)

    def _show(self, number: int) -> None:
        self._pause()
        self._turn_to(number)
        self._say_score()

    def _turn_to(self, number: int) -> None:
        self.number = number
        self.page.remember(f"replay/{self._source}/{number}")

    def _say_score(self) -> None:
        self.page.announce(score_in_words(self.sheet.roster, public_view(self.sheet.standings[self.number])))

    def _play(self) -> None:
        """From the round after the one in view, or at the end from the start again."""
        self._pause()
        if self.number == self.sheet.played:
            self.number = self.sheet.start.played
        self._running = True
        self._play_next()

    def _play_next(self) -> None:
        self._turn_to(self.number + 1)
        self._round.start(self._round_over)

    def _round_over(self) -> None:
        self._say_score()
        self._running = self.number < self.sheet.played
        if self._running:
            seconds = _READING_SECONDS if self.page.reduced_motion else _BREAK_SECONDS
            self._break = self.page.after(seconds, self._play_next)

    def _pause(self) -> None:
        self._running = False
        self.page.cancel(self._break)
        self._round.stop()

    def _share(self) -> None:
        share_secrets(self.page, self.sheet, call(self._copy_link), secret=self._secret)

    def _copy_link(self) -> None:
        self.page.copy(self.page.link(replay_route(self.sheet)))

    def _try_out(self) -> None:
        open_board(self.page, self.sheet, self.number, secret=self._secret or None)

    def view(self) -> Child:
        sheet, number, roster = self.sheet, self.number, self.sheet.roster
        told = number - 1 if self._round.phase is Phase.ACTIONS else number
        views = [public_view(state) for each, state in sheet.standings.items() if each <= told]
        played, state = sheet.rounds.get(told), sheet.standings[told]
        ending = sheet.ending if number == sheet.played and not self._round.playing else None
        story = played and panel(
            f"What happened in round {told}", as_host(sheet, told).story, cls="happenings"
        )
        beside = (
            panel("The awards", award_story(ending, roster)) if ending else None,
            after_table(roster, played.before if played else state, state),
            story or round_notes(sheet, told),
            len(views) > 1 and panel("The score so far", score_chart(roster, views, len(views) - 1)),
        )
        rules = el("p.muted.small", rules_in_words(sheet.rules_after(number - 1)))
        share = button("Copy link", call(self._share), icon="link", once=True)
        head = el("div.replay-head", el("div", el("h1", self.title), rules), share)
        return el("div.round-board.replay", self._stage(), el("div.beside", head, beside))

    def _stage(self) -> Html:
        sheet, number, roster = self.sheet, self.number, self.sheet.roster
        played, state = as_host(sheet, number) if number in sheet.rounds else None, sheet.standings[number]
        back, onward = (
            call(self._show, to) if to in sheet.standings else None for to in (number - 1, number + 1)
        )
        score = self._round.score(played) if played and self._round.playing else public_view(state)
        label = el("span", f"Round {number}" if played else period(number))
        start = Scene(roster, sheet.rules_after(number).clockwise, pieces_of(state), state.rack)
        rounds = {each: each if each in sheet.rounds else "Start" for each in sheet.standings}
        return el(
            "div.stage",
            stepping_scorebug(score, [el("bdi", name) for name in roster.team_names], label, back, onward),
            self._round.court(played) if played else court(start),
            el(
                "div.dock.stack",
                el("div.row.centre", self._buttons()),
                segmented("Rounds", rounds, number, call(self._show)),
            ),
        )

    def _buttons(self) -> Child:
        sheet, number = self.sheet, self.number
        label = (
            "Play again"
            if number == sheet.played
            else "Play on"
            if number in sheet.rounds
            else "Play the match"
        )
        words, sign, press = ("Pause", "pause", self._pause) if self._running else (label, "play", self._play)
        return (
            bool(sheet.rounds)
            and button(words, call(press), kind="primary", icon=sign, main=True, id="play"),
            number in sheet.rounds and not self._running and self._round.button(),
            not sheet.start.over and button("What if?", call(self._try_out), icon="fork", once=True),
        )
