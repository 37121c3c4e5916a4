"""Getting a match out of the browser: its file, a replay, a table and pictures."""

import json

from courtside.base.markup import Child, Handler, Html, call, el
from courtside.blacktop.formats import write_replay
from courtside.blacktop.hosting.export import match_csv
from courtside.ui.blacktop.desk.board import public_board
from courtside.ui.blacktop.desk.hosted import Hosted
from courtside.ui.blacktop.parts.court import Scene, court_svg, pieces_of
from courtside.ui.blacktop.parts.scoreboard import empty_court, scoreboard_svg
from courtside.ui.blacktop.sandbox.replay import replay_route, share_secrets
from courtside.ui.kit.transfer import file_name
from courtside.ui.kit.widgets import button


def _group(title: str, words: str, *buttons: Child) -> Html:
    return el("div.share-group", el("h3", title), el("p.muted", words), el("div.row", buttons))


class Share:
    def __init__(self, hosted: Hosted) -> None:
        self._hosted, self._page = hosted, hosted.page

    def open(self) -> None:
        self._page.open_dialog("Share and export", self.view)

    def view(self) -> Child:
        def secret(label: str, icon: str, action: Handler) -> Html:
            return button(label, call(self._warned, action), icon=icon)

        return [
            _group(
                "Safe to post",
                "The scores and the rack, and nothing else.",
                button("Scoreboard PNG", call(self._scoreboard), icon="image"),
                button("Empty court PNG", call(self._public_court), icon="image"),
            ),
            _group(
                "The whole match",
                "Every order and position, with your notes on adjustments. Pasted chat is left out.",
                secret("Copy replay link", "link", call(self._replay_link)),
                secret("Replay file", "download", call(self._replay_file)),
                secret("CSV", "download", call(self._csv)),
                secret("Court with players PNG", "image", call(self._secret_court)),
            ),
            _group(
                "For you",
                "The match file holds everything, pastes and log included. Import it to carry on elsewhere.",
                button("Match file", call(self._match_file), icon="download"),
                button("Watch the replay", call(self._watch), icon="play"),
            ),
        ]

    def _warned(self, action: Handler) -> None:
        share_secrets(self._page, self._hosted.sheet, action)

    def _name(self, ending: str) -> str:
        return file_name(self._hosted.sheet.title, ending)

    def _scoreboard(self) -> None:
        self._page.save_png(self._name("-scoreboard.png"), scoreboard_svg(public_board(self._hosted)))

    def _public_court(self) -> None:
        self._page.save_png(self._name("-court.png"), court_svg(empty_court(public_board(self._hosted))))

    def _secret_court(self) -> None:
        sheet = self._hosted.sheet
        scene = Scene(sheet.roster, sheet.rules.clockwise, pieces_of(sheet.state), sheet.state.rack)
        self._page.save_png(self._name("-players.png"), court_svg(scene))

    def _watch(self) -> None:
        self._page.go(replay_route(self._hosted.sheet))

    def _replay_link(self) -> None:
        self._page.copy(self._page.link(replay_route(self._hosted.sheet)))

    def _replay_file(self) -> None:
        text = json.dumps(write_replay(self._hosted.sheet), ensure_ascii=False, indent=1)
        self._page.download(self._name("-replay.json"), text)

    def _csv(self) -> None:
        self._page.download(self._name(".csv"), match_csv(self._hosted.sheet))

    def _match_file(self) -> None:
        self._page.download(self._name(".json"), self._hosted.record.to_text())
