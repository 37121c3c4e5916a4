"""The menu of a match's tools."""

from courtside.base.markup import Child, Handler, Html, call, el
from courtside.ui.blacktop.desk.adjusting import Adjusting
from courtside.ui.blacktop.desk.hosted import Hosted
from courtside.ui.blacktop.desk.share import Share
from courtside.ui.kit.icons import icon


def _item(picture: str, title: str, words: str, to: Handler | str, target: str | None = None) -> Html:
    content = (icon(picture), el("span", el("strong", title), el("small", words)))
    if isinstance(to, str):
        return el("a", content, href=f"#/{to}", target=target)
    return el("button", content, type="button", on_click=to)


class Tools:
    def __init__(self, hosted: Hosted) -> None:
        self._hosted = hosted
        self.share = Share(hosted)

    def open(self) -> None:
        self._hosted.page.open_dialog("Match tools", self._view)

    def _view(self) -> Child:
        route = self._hosted.route
        return el(
            "div.tool-menu",
            _item("edit", "Teams and rules", "Names, usernames, bots and house rules.", route("teams")),
            self._hosted.match.started
            and _item("plus", "Adjust by hand", "A penalty or a ruling.", call(self._adjust)),
            _item("eye", "Public scoreboard", "Safe to stream. In a new tab.", route("board"), "_blank"),
            _item(
                "download", "Share and export", "Replay, CSV, pictures, match file.", call(self.share.open)
            ),
            _item("clock", "Log", "What was done, and when.", route("log")),
            _item("previous", "All matches", "This one is saved as you go.", "desk"),
        )

    def _adjust(self) -> None:
        Adjusting(self._hosted)
