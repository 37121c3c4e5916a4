"""A match's tools: the menu, and the dialogs that it opens."""

import json

from courtside.base.errors import InputError
from courtside.base.markup import Child, Handler, Html, call, el
from courtside.blacktop.formats import write_replay
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.export import match_csv
from courtside.blacktop.hosting.match import new_person, round_name
from courtside.blacktop.rules.house_rules import OPTIONS
from courtside.blacktop.rules.state import RING, SEATS, Location
from courtside.blacktop.scoresheet import ADJUSTABLE, LARGEST_ADJUSTMENT, Adjustment, read_note
from courtside.ui.blacktop.desk.hosted import OPENING, Desk
from courtside.ui.blacktop.parts.court import Scene, court_svg, pieces_of
from courtside.ui.blacktop.parts.order_editor import setting
from courtside.ui.blacktop.parts.scoreboard import empty_court, result_svg, scoreboard_svg
from courtside.ui.blacktop.sandbox.replay import replay_route, share_secrets
from courtside.ui.kit import forms
from courtside.ui.kit.forms import Field, Values
from courtside.ui.kit.icons import icon
from courtside.ui.kit.transfer import export, file_name
from courtside.ui.kit.widgets import button, segmented

_SUCCESSORS = {"substitute": "A substitute", "bot": "A bot", "defaults": "The defaults"}
NOTE = Field("Note for the log", read=read_note)


class Adjusting:
    """The dialog in which a host gives a penalty or a ruling."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._page = desk, desk.page
        self._form = desk.form("adjustment", self._fields, self._build)
        self._page.open_dialog(f"Adjust after {round_name(desk.sheet.played)}", self._view)

    def _fields(self) -> dict[str, Field]:
        names = self._desk.sheet.roster.names
        things = {str(name): "The rack" if name == "rack" else name.title() for name in ADJUSTABLE}
        return {
            "what": Field("What", "points", options=things),
            "seat": Field("Whose", "0", int, options={str(seat): names[seat] for seat in SEATS}),
            "location": Field("Move to", RING[0], Location, options={each: each for each in RING}),
            "amount": Field("Add", "1"),  # It is read in `_build`, since a move has none.
            "note": Field(NOTE.label, read=_reason),
        }

    def _build(self, values: Values) -> steps.Adjust:
        what, value = values["what"], values["location"]
        with forms.about("location" if what == "location" else "amount"):
            if what != "location":
                value = forms.number("the amount", 0, LARGEST_ADJUSTMENT, -LARGEST_ADJUSTMENT).read(
                    values["amount"].strip().removeprefix("+")
                )
            seat = None if what == "rack" else values["seat"]
            step = steps.Adjust(Adjustment(self._desk.sheet.played, seat, what, value, values["note"]))
            self._desk.record.do(step, self._page.now())  # To learn whether it would be refused.
        return step

    def _view(self) -> Child:
        filled, state = self._form.read(), self._desk.sheet.state
        what, now = filled.texts["what"], None
        if not filled.faults.keys() & {"what", "seat"}:
            held = getattr(state if what == "rack" else state.players[int(filled.texts["seat"])], what)
            now = el("p.muted", f"It is now {held}.", what != "location" and " A negative number takes away.")
        return filled.form(
            call(self._adjust),
            el("div.desk-pair", filled.field("what"), what != "rack" and filled.field("seat")),
            filled.field("location" if what == "location" else "amount"),
            now,
            filled.field("note"),
            el("div.row", filled.button("Adjust")),
        )

    def _adjust(self, step: steps.Adjust) -> None:
        self._desk.do(step)
        self._page.close_dialog()
        sheet = self._desk.sheet
        self._page.say(f"{sheet.adjustments[-1].describe(sheet.roster)}.")


class Leaving:
    """The dialog in which a player's seat goes to a substitute, a bot or the defaults (B20)."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._page = desk, desk.page
        self._person, self._seed = new_person(self._page.rng), self._page.rng.getrandbits(48)
        self._form = desk.form("leaving", self._fields, self._build)
        self._page.open_dialog("Player leaves", self._view)

    def _fields(self) -> dict[str, Field]:
        people = dict(zip(self._desk.match.people, self._desk.sheet.roster.names, strict=True))
        return {
            "who": Field("Who leaves", read=self._seat, options={"": "Choose"} | people),
            "successor": Field("Who plays their seat", "substitute", options=_SUCCESSORS),
            "name": forms.name("The substitute's name", "", optional=True),
            "usernames": Field("Their usernames"),
        }

    def _seat(self, person: str) -> int:
        if not person:
            raise InputError("choose a player")
        return self._desk.match.people.index(person)

    def _build(self, values: Values) -> steps.Leave:
        step = steps.Leave(values["who"], values["successor"], seed=self._seed)
        substitute = step.successor == "substitute"
        with forms.about("name" if substitute else "who"):
            if substitute:
                name, usernames = values["name"], tuple(values["usernames"].split(","))
                step = steps.Leave(step.seat, step.successor, name, usernames, self._person)
            step.apply(self._desk.match, 0)  # To learn whether it would be refused.
        return step

    def _view(self) -> Child:
        filled = self._form.read()
        successor = filled.texts["successor"]
        if successor == "substitute":
            words = "The substitute takes over the seat as it stands, with its points, balls and garnets."
        else:
            words = f"Their points still count for their team. {OPTIONS['quitter'][self._desk.sheet.rules.quitter]}."
        choice = segmented("Who plays their seat", _SUCCESSORS, successor, call(self._form.set, "successor"))
        return filled.form(
            call(self._leave),
            filled.field("who"),
            setting("Who plays their seat", choice),
            successor == "substitute"
            and el("div.desk-pair", filled.field("name"), filled.field("usernames", placeholder="optional")),
            el("p.muted", words),
            el("div.row", filled.button("Record it")),
        )

    def _leave(self, step: steps.Leave) -> None:
        desk = self._desk
        words = desk.do(step)
        self._page.close_dialog()
        self._page.go(desk.route(desk.sheet.played))
        self._page.focus(f"outbox{desk.sheet.played if desk.match.started else OPENING}")
        link = " Their link is under Live links." * bool(desk.record.keys and step.successor == "substitute")
        self._page.say(f"{words}. The announcement is with the messages.{link}")


def _reason(text: str) -> str:
    if not (note := read_note(text)):
        raise InputError("say why, for the log")
    return note


def _group(title: str, words: str, *buttons: Child) -> Html:
    return el("div.share-group", el("h3", title), el("p.muted", words), el("div.row", buttons))


class Share:
    """Getting a match out of the browser: its file, a replay, a table and pictures."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._page = desk, desk.page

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
                button("Empty court PNG", call(self.court_picture), icon="image"),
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
                "The match file holds everything, pastes and log included. Import it to carry on elsewhere."
                + " It holds the keys of the live links too, so keep it to yourself."
                * bool(self._desk.record.keys),
                button("Match file", call(self._match_file), icon="download"),
                self._desk.sheet.state.over and button("Watch the replay", call(self._watch), icon="play"),
            ),
        ]

    def _warned(self, action: Handler) -> None:
        share_secrets(self._page, self._desk.sheet, action)

    def _name(self, ending: str) -> str:
        return file_name(self._desk.sheet.title, ending)

    def _scoreboard(self) -> None:
        self._page.save_png(self._name("-scoreboard.png"), scoreboard_svg(self._desk.scoreboard))

    def court_picture(self) -> None:
        self._page.save_png(self._name("-court.png"), court_svg(empty_court(self._desk.scoreboard)))

    def result_picture(self) -> None:
        if ending := self._desk.sheet.ending:
            self._page.save_png(self._name("-result.png"), result_svg(self._desk.scoreboard, ending))

    def _secret_court(self) -> None:
        sheet = self._desk.sheet
        scene = Scene(sheet.roster, sheet.rules.clockwise, pieces_of(sheet.state), sheet.state.rack)
        self._page.save_png(self._name("-players.png"), court_svg(scene))

    def _watch(self) -> None:
        self._page.go(replay_route(self._desk.sheet))

    def _replay_link(self) -> None:
        self._page.copy(self._page.link(replay_route(self._desk.sheet)))

    def _replay_file(self) -> None:
        text = json.dumps(write_replay(self._desk.sheet), ensure_ascii=False, indent=1)
        self._page.download(self._name("-replay.json"), text)

    def _csv(self) -> None:
        self._page.download(self._name(".csv"), match_csv(self._desk.sheet))

    def _match_file(self) -> None:
        export(self._page, self._desk.key, self._desk.sheet.title)


def _item(picture: str, title: str, words: str, to: Handler | str, target: str | None = None) -> Html:
    content = (icon(picture), el("span", el("strong", title), el("small", words)))
    if isinstance(to, str):
        return el("a", content, href=f"#/{to}", target=target)
    return el("button", content, type="button", on_click=to)


class Tools:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.share = Share(desk)

    def open(self) -> None:
        self._desk.page.open_dialog("Match tools", self._view)

    def _view(self) -> Child:
        route = self._desk.route
        return el(
            "div.tool-menu",
            _item("edit", "Teams and rules", "Names, usernames, bots and house rules.", route("teams")),
            self._desk.match.started
            and _item("plus", "Adjust by hand", "A penalty or a ruling.", call(Adjusting, self._desk)),
            _item("bot", "Player leaves", "A substitute, a bot or the defaults.", call(Leaving, self._desk)),
            _item("eye", "Public scoreboard", "Safe to stream. In a new tab.", route("board"), "_blank"),
            _item(
                "download", "Share and export", "Replay, CSV, pictures, match file.", call(self.share.open)
            ),
            _item("clock", "Log", "What was done, and when.", route("log")),
            _item("previous", "All matches", "This one is saved as you go.", "desk"),
        )
