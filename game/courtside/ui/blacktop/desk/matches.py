"""The saved matches, and the ways to begin one."""

from courtside.base.errors import InputError, at
from courtside.blacktop.hosting import record as records
from courtside.blacktop.hosting.match import Match
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.hosting.replay import read_replay
from courtside.blacktop.hosting.sample import SAMPLE_ROSTER, sample_match
from courtside.blacktop.knowledge import public_view
from courtside.blacktop.state import ROUNDS
from courtside.ui.blacktop.court import Scene, court, pieces_of
from courtside.ui.blacktop.desk.position import SPREAD
from courtside.ui.blacktop.desk.store import PREFIX, Stored, add, file_name, load
from courtside.ui.blacktop.replay import read_file
from courtside.ui.blacktop.score import scorebug
from courtside.ui.local_time import shown_time
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.page import Screen
from courtside.ui.widgets import badge, button, file_button, icon_button, link_button, notice

_PITCH = (
    "Paste the players' orders from Discord. The desk plays out each round, explains it, and writes the "
    "public and private messages for you."
)


class Matches(Screen):
    title = "The referee's desk"

    def view(self) -> Child:
        opened: dict[str, Record] = {}
        damaged = []
        for key in self.page.saves.named(PREFIX):
            id = key.removeprefix(PREFIX)
            try:
                if record := load(self.page, id):
                    opened[id] = record
            except InputError as error:
                damaged.append(self._damaged(id, str(error)))
        newest = sorted(opened, key=lambda id: -opened[id].log[-1].at)
        cards = [self._card(id, opened[id]) for id in newest]
        starts = el(
            "div.row",
            link_button("New match", "desk/new", kind="primary", icon="plus"),
            button("Load a sample game", call(self._sample), icon="play"),
        )
        others = el(
            "div.row",
            link_button("Set up a position", "desk/position", kind="quiet", icon="edit"),
            file_button("Import a match", call(self._import)),
            link_button("Open a replay", "replay", kind="quiet", icon="eye"),
        )
        words = el(
            "div.stack",
            el("p.kicker", "Chaos Blacktop"),
            el("h1", self.title),
            el("p.muted", _PITCH),
            starts,
            others,
        )
        picture = not cards and court(Scene(SAMPLE_ROSTER, pieces=pieces_of(SPREAD), rack=SPREAD.rack))
        saved = bool(cards) and el("section.stack", el("h2", "Your matches"), el("div.match-cards", cards))
        return el("div.desk", el("div.desk-hero", words, picture), saved, damaged, on_file=call(self._import))

    def _card(self, id: str, record: Record) -> Html:
        match, title = record.match, record.match.sheet.title
        number = match.open_round
        stage = "Final" if number is None else f"Round {number} of {ROUNDS}" if number else "Pre-game"
        route = Stored(self.page, id).route()
        return el(
            "article.panel.match-card",
            el("div.row.spread", el("h3", title), record.sandbox and badge("Sandbox", tone="warn")),
            scorebug(match.sheet.roster, public_view(match.sheet.state), stage),
            el(
                "div.row.spread",
                el("a.button", "Open", el("span.sr-only", f" {title}"), href=f"#/{route}"),
                el("small.muted", shown_time(record.log[-1].at)),
                self._file_tools(id, title),
            ),
        )

    def _damaged(self, id: str, cause: str) -> Html:
        words = el("p", cause[:1].upper(), cause[1:], ". It is left as it is.")
        return notice(el("div.row.spread", words, self._file_tools(id, f"match {id}")), tone="bad")

    def _file_tools(self, id: str, title: str) -> Html:
        export = icon_button("download", f"Export {title}", call(self._export, id, title))
        return el(
            "div.row", export, icon_button("trash", f"Delete {title}", call(self._ask_to_delete, id, title))
        )

    def _export(self, id: str, title: str) -> None:
        self.page.download(file_name(title, ".json"), self.page.saves.get(PREFIX + id) or "")

    def _ask_to_delete(self, id: str, title: str) -> None:
        words = el("p", "“", el("bdi", title), "” will be gone for good, unless you have exported it.")
        self.page.confirm("Delete this match?", words, "Delete", call(self.page.saves.remove, PREFIX + id))

    def _sample(self) -> None:
        self.page.go(add(self.page, sample_match(self.page.now())).route())

    def _import(self, name: str, content: bytes) -> None:
        with at(f"{name} was not imported"):
            data = read_file(content)
            if data.get("format") != records.FORMAT and "teams" in data:  # A replay, or a script.
                record = Record.new(Match(read_replay(data), started=True), self.page.now(), sandbox=True)
            else:
                record = Record.from_json(data)
        text, saves = record.to_text(), self.page.saves
        same = next((key for key in saves.named(PREFIX) if saves.get(key) == text), None)
        stored = Stored(self.page, same.removeprefix(PREFIX)) if same else add(self.page, record)
        self.page.go(stored.route())
        self.page.say("That match is already here." if same else "Imported as a match of its own.")
