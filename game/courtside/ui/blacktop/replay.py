"""Stepping through a match from a link or a file: `replay/<packed script or replay>`."""

from collections.abc import Iterator

from courtside.base import fields, links
from courtside.base.errors import InputError, at
from courtside.base.fields import Json
from courtside.base.text import decode
from courtside.blacktop.hosting.replay import read_replay, write_replay
from courtside.blacktop.hosting.scoresheet import Scoresheet, differing
from courtside.blacktop.knowledge import public_view
from courtside.blacktop.state import SEATS
from courtside.ui.blacktop.court import Scene, court, pieces_of, player_tag
from courtside.ui.blacktop.playback import Playback, round_story
from courtside.ui.blacktop.score import award_story, holdings, score_chart, score_in_words, scorebug
from courtside.ui.markup import Child, Handler, Html, call, el
from courtside.ui.page import Page, Screen
from courtside.ui.widgets import button, file_button, heading, notice, panel


def open_screen(page: Page, path: list[str]) -> Screen:
    return Replay(page, read_replay(links.unpack(path[0]))) if path else Chooser(page)


def replay_route(sheet: Scoresheet) -> str:
    return f"replay/{links.pack(write_replay(sheet))}"


def share_secrets(page: Page, sheet: Scoresheet, action: Handler) -> None:
    """Do what gives the whole match away, after a warning if it is not over."""
    if sheet.state.over:
        action.method(*action.args)
    else:
        words = "This shows secrets: where every player stands and what they hold. Keep it from the players."
        page.confirm("The match is not over", el("p", words), "Go on anyway", action)


def read_file(content: bytes) -> Json:
    if len(content) > 20_000_000:
        raise InputError("the file is over the limit of 20 MB")
    return fields.mapping(fields.document(decode(content)), "the file's content")


def round_court(sheet: Scoresheet, number: int, playback: Playback) -> Html:
    """A resolved round on the court, with the buttons that hold each of its phases."""
    clockwise, played = sheet.rules_after(number - 1).clockwise, sheet.rounds.get(number)
    state = sheet.standings[number]
    scene = Scene(sheet.roster, clockwise, pieces_of(state), state.rack)
    if not played:
        return court(scene)
    return playback.court(played, sheet.roster, clockwise)


def round_notes(sheet: Scoresheet, number: int) -> Iterator[Child]:
    """What the host changed once a round was over."""
    for change in sheet.adjustments_after(number):
        yield notice(el("strong", "Adjustment. "), f"{change.describe(sheet.roster)}. Note: {change.note}")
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
            data = read_file(content)
            saved = data.get("format") == record.FORMAT
            self.page.go(
                replay_route(record.Record.from_json(data).match.sheet if saved else read_replay(data))
            )


class Replay(Screen):
    def __init__(self, page: Page, sheet: Scoresheet) -> None:
        super().__init__(page)
        self.sheet = sheet
        self.title = f"Replay: {sheet.title or ' v '.join(sheet.roster.team_names)}"
        self.number = sheet.start.played
        self._playback = Playback(page)

    def key(self, key: str) -> bool:
        step = {"ArrowLeft": -1, "ArrowRight": 1}.get(key)
        if step:
            self._step(step)
        return bool(step)

    def _step(self, step: int) -> None:
        if self.number + step in self.sheet.standings:
            self._show(self.number + step)

    def _show(self, number: int) -> None:
        self.number = number
        self._playback.start() if number in self.sheet.rounds else self._playback.stop()
        self.page.announce(score_in_words(self.sheet.roster, public_view(self.sheet.standings[number])))

    def _share(self) -> None:
        share_secrets(self.page, self.sheet, call(self._copy_link))

    def _copy_link(self) -> None:
        self.page.copy(self.page.link(replay_route(self.sheet)))

    def view(self) -> Child:
        sheet, number = self.sheet, self.number
        views = [public_view(state) for state in sheet.standings.values()]
        rounds = (
            el(
                "button",
                each or "Pre",
                type="button",
                aria_label=f"Round {each}" if each else "Pre-game",
                aria_current="step" if each == number else None,
                on_click=call(self._show, each),
            )
            for each in sheet.standings
        )
        # They stay focusable at either end, so that stepping by keyboard never loses its place.
        back = button(
            "Back", call(self._step, -1), icon="previous", aria_disabled=number == sheet.start.played
        )
        last = number == sheet.played
        onward = button("Next round", call(self._step, 1), icon="next", kind="primary", aria_disabled=last)
        played, index = sheet.rounds.get(number), number - sheet.start.played
        story = [
            panel("The awards", award_story(sheet.ending, sheet.roster)) if last and sheet.ending else None,
            panel(f"What happened in round {number}", round_story(played, sheet.roster)) if played else None,
            round_notes(sheet, number),
            panel("The score", score_chart(sheet.roster, views, index)),
            panel("The players", self._players()),
        ]
        return el(
            "div.desk",
            el("div.desk-head", el("h1", self.title), button("Copy link", call(self._share), icon="link")),
            el(
                "div.desk-status",
                scorebug(sheet.roster, views[index]),
                el("nav.rounds", rounds, aria_label="Rounds"),
            ),
            el(
                "div.desk-columns",
                el(
                    "div.desk-court",
                    el("div.replay-steps", back, onward),
                    round_court(sheet, number, self._playback),
                ),
                el("div.desk-work", story),
            ),
        )

    def _players(self) -> Html:
        roster, players = self.sheet.roster, self.sheet.standings[self.number].players
        rows = (
            el(
                "li",
                player_tag(roster, seat),
                el("span.muted", players[seat].location),
                holdings(players[seat]),
            )
            for seat in SEATS
        )
        return el("ul.line-up", rows)
