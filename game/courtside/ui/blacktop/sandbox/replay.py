"""Stepping through a match from a link or a file: `replay/<packed script or replay>`."""

from collections.abc import Iterator

from courtside.base import fields, links
from courtside.base.errors import at
from courtside.base.files import json_text
from courtside.base.markup import Child, Handler, Html, call, el
from courtside.base.names import isolate
from courtside.blacktop.formats import Script, read_replay, write_replay
from courtside.blacktop.rules.knowledge import public_view
from courtside.blacktop.scoresheet import Scoresheet, differing
from courtside.ui.blacktop.parts.after_table import after_table
from courtside.ui.blacktop.parts.court import Scene, court, pieces_of
from courtside.ui.blacktop.parts.house_rules import rules_in_words
from courtside.ui.blacktop.parts.playback import Playback, round_story
from courtside.ui.blacktop.parts.round_link import round_route
from courtside.ui.blacktop.parts.score import (
    award_story,
    period,
    score_chart,
    score_in_words,
    stepping_scorebug,
)
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.widgets import button, file_button, heading, notice, panel, segmented


def replay_route(sheet: Scoresheet) -> str:
    return f"replay/{links.pack(write_replay(sheet))}"


def share_secrets(page: Page, sheet: Scoresheet, action: Handler) -> None:
    """Do what gives the whole match away, after a warning if it is not over."""
    if sheet.state.over:
        action.method(*action.args)
    else:
        words = "This shows secrets: where every player stands and what they hold. Keep it from the players."
        page.confirm("The match is not over", el("p", words), "Go on anyway", action)


def round_notes(sheet: Scoresheet, number: int) -> Iterator[Child]:
    """What the host changed once a round was over."""
    for change in sheet.adjustments_after(number):
        words = f"{change.describe(sheet.roster.written(isolate))}. Note: "
        yield notice(el("strong", "Adjustment. "), words, el("bdi", change.note))
    for words in differing(sheet.rules_after(number - 1), sheet.rules_after(number)):
        yield notice(el("strong", "House rule changed. "), f"{words}.")


class Chooser(Screen):
    title = "Open a replay"

    def view(self) -> Child:
        words = el("p", "Choose or drop a Chaos Blacktop replay, saved match or script.")
        box = el(
            "div.drop-box", words, file_button("Choose a file", call(self._open)), on_file=call(self._open)
        )
        return [heading(self.title), panel(None, box)]

    def _open(self, name: str, content: bytes) -> None:
        from courtside.blacktop.hosting import record  # Only a saved match needs the order readers.

        with at(name):
            text = json_text(content, "a replay, a saved match or a script")
            data = fields.mapping(fields.document(text), "the file")
            saved = data.get("format") == record.FORMAT
            self.page.go(
                replay_route(record.Record.from_json(data).match.sheet if saved else read_replay(data))
            )


class Replay(Screen):
    immersive = True

    def __init__(self, page: Page, packed: str) -> None:
        super().__init__(page)
        self.sheet = sheet = read_replay(links.unpack(packed))
        self.title = f"Replay: {sheet.title or ' v '.join(map(isolate, sheet.roster.team_names))}"
        self.number = sheet.start.played
        self._playback = Playback(page)

    def key(self, key: str) -> bool:
        step = {"ArrowLeft": -1, "ArrowRight": 1}.get(key)
        if step and self.number + step in self.sheet.standings:
            self._show(self.number + step)
        return bool(step)

    def _show(self, number: int) -> None:
        self.number = number
        self._playback.stop()
        self.page.announce(score_in_words(self.sheet.roster, public_view(self.sheet.standings[number])))

    def _share(self) -> None:
        share_secrets(self.page, self.sheet, call(self._copy_link))

    def _copy_link(self) -> None:
        self.page.copy(self.page.link(replay_route(self.sheet)))

    def _try_out(self) -> None:
        sheet, played = self.sheet, self.sheet.rounds.get(self.number)
        script = Script(
            sheet.roster, sheet.rules_after(self.number - 1), played.before if played else sheet.start
        )
        self.page.go(round_route(script, sheet.orders_of(self.number) if played else None))

    def view(self) -> Child:
        sheet, number, roster = self.sheet, self.number, self.sheet.roster
        views = [public_view(state) for state in sheet.standings.values()]
        played, state = sheet.rounds.get(number), sheet.standings[number]
        ending = sheet.ending if number == sheet.played else None
        beside = (
            after_table(roster, played.before if played else state, state),
            panel("The awards", award_story(ending, roster)) if ending else None,
            panel(f"What happened in round {number}", round_story(played, roster), cls="happenings")
            if played
            else None,
            round_notes(sheet, number),
            panel("The score", score_chart(roster, views, number - sheet.start.played)),
        )
        share = button("Copy link", call(self._share), icon="link", once=True)
        return [
            heading(self.title, share, lead=rules_in_words(sheet.rules_after(number - 1))),
            el("div.round-board", self._stage(), el("div.beside", beside)),
        ]

    def _stage(self) -> Html:
        sheet, number, roster = self.sheet, self.number, self.sheet.roster
        played, state = sheet.rounds.get(number), sheet.standings[number]
        back, onward = (
            call(self._show, to) if to in sheet.standings else None for to in (number - 1, number + 1)
        )
        label = el("span", f"Round {number}" if played else period(number))
        names = [el("bdi", name) for name in roster.team_names]
        clockwise = sheet.rules_after(number - 1).clockwise
        picture = played and self._playback.picture(played, roster, clockwise)
        try_out = button("What if?", call(self._try_out), icon="fork", title="Open on the round board")
        rounds = {each: each if each in sheet.rounds else "Start" for each in sheet.standings}
        return el(
            "div.stage",
            stepping_scorebug(public_view(state), names, label, back, onward),
            picture or court(Scene(roster, clockwise, pieces_of(state), state.rack)),
            el(
                "div.dock.stack",
                segmented("Rounds", rounds, number, call(self._show)),
                el(
                    "div.row.centre",
                    bool(played) and self._playback.button(),
                    not sheet.start.over and try_out,
                ),
            ),
        )
