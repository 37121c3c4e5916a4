"""Every address, and what opens it. A screen's module is imported when it is first wanted."""

from collections.abc import Callable
from pkgutil import resolve_name

from courtside.base.errors import InputError
from courtside.ui.kit.page import Page, Screen

ROUTES = {
    "": "site.home:Home",
    "saved": "site.saved:Saved",
    # Rules
    "rules": "site.rules:Rules",
    "rules/*": "site.rules:Rules",
    # Match-Ups
    "matchups": "matchups.lobby:Lobby",
    "matchups/play": "matchups.bot_game:play_now",
    "matchups/streetball": "matchups.bot_game:play_streetball",
    "matchups/game": "matchups.bot_game:last_game",
    "matchups/season": "matchups.lobby:Season",
    "matchups/season/*": "matchups.lobby:Season",
    "matchups/daily": "matchups.challenges:Daily",
    "matchups/challenge/*": "matchups.challenges:Challenge",
    "matchups/practice": "matchups.practice:PracticeSetup",
    "matchups/practice-game": "matchups.practice:last_practice",
    "matchups/program": "matchups.collection:Collection",
    "matchups/history": "matchups.history:HistoryScreen",
    "matchups/review/*": "matchups.review:Review",
    # The Sandbox
    "round": "blacktop.sandbox.screen:open_last",
    "round/*": "blacktop.sandbox.screen:open_link",
    "round/*/*": "blacktop.sandbox.screen:RoundBoard",
    "round/*/*/*": "blacktop.sandbox.screen:RoundBoard",
    "replay": "blacktop.sandbox.replay:Chooser",
    "replay/*": "blacktop.sandbox.replay:Replay",
    "replay/*/*": "blacktop.sandbox.replay:Replay",
    "lab/playbooks": "blacktop.sandbox.playbooks:Playbooks",
    "lab/playbooks/*": "blacktop.sandbox.playbooks:Drawing",
    "lab/playbooks/*/*": "blacktop.sandbox.playbooks:Drawing",
    "lab/simulate": "blacktop.sandbox.odds:open_old_link",
    "lab/simulate/*": "blacktop.sandbox.odds:open_old_link",
    "lab/odds/*": "blacktop.sandbox.odds:open_old_link",
    "lab/results/*": "blacktop.sandbox.odds:open_old_link",
    "lab/results/*/*": "blacktop.sandbox.odds:open_old_link",
    # The desk
    "desk": "blacktop.desk.matches:Matches",
    "desk/new": "blacktop.desk.setup:NewMatch",
    "desk/position": "blacktop.desk.matches:open_position",
    "desk/*": "blacktop.desk.matches:open_match",
    "desk/*/ending": "blacktop.desk.ending:EndingScreen",
    "desk/*/teams": "blacktop.desk.setup:Teams",
    "desk/*/next": "blacktop.desk.setup:NewMatch",
    "desk/*/log": "blacktop.desk.frame:LogScreen",
    "desk/*/board": "blacktop.desk.matches:Stream",
    "desk/*/*": "blacktop.desk.round:RoundScreen",
    "desk/*/*/correct": "blacktop.desk.correction:Correction",
    # Seats
    "seat/*": "blacktop.seat.screen:open_link",
    "live/*": "blacktop.seat.following:open_link",
    "live/seat/*": "blacktop.seat.following:SeatByLink",
    "watch/*": "blacktop.seat.following:BoardByLink",
    "score/*": "blacktop.parts.scoreboard:LinkedScoreboard",
    # Rooms
    "room": "rooms.door:Door",
    "room/*": "rooms.screen:OwnerScreen",
    "room/guest/*": "rooms.screen:GuestScreen",
    "room/join/*/*": "rooms.screen:open_invite",
    "room/watch/*/*": "rooms.screen:open_television",
    # Blacktop's doors, and Play
    "blacktop": "blacktop.hub:Hub",
    "play": "blacktop.play.door:Play",
    "lab": "blacktop.play.door:Play",
    "lab/play": "blacktop.play.door:against_bots",
    "lab/practice": "blacktop.play.door:Play",
    "lab/practice/against/*": "blacktop.play.door:Play",
    "lab/practice/*": "blacktop.play.practice:PracticeMatch",
    "lab/notebook": "blacktop.play.notebook_forms:NotebookStart",
    "lab/notebook/*": "blacktop.play.notebook:OpenNotebook",
    "lab/notebook/*/start": "blacktop.play.notebook_forms:NotebookStart",
    "lab/notebook/*/*": "blacktop.play.notebook_forms:NotebookRound",
}
"""The first that fits is called with the page, and with the word that stands for each `*`."""

SECTIONS = {"matchups": "Match-Ups", "blacktop": "Blacktop", "rules": "Rules"}
"""The navigation."""


def section_of(route: str) -> str:
    first = route.strip("/").partition("/")[0]
    return first if first in (*SECTIONS, "", "saved", "room") else "blacktop"


def _opener(place: str) -> Callable[..., Screen]:
    opener: Callable[..., Screen] = resolve_name(f"courtside.ui.{place}")
    return opener


def open_screen(page: Page, route: str) -> Screen:
    words = route.strip("/").split("/")
    for pattern, place in ROUTES.items():
        parts = pattern.split("/")
        if len(parts) == len(words) and all(p in ("*", word) for p, word in zip(parts, words, strict=True)):
            given = [word for part, word in zip(parts, words, strict=True) if part == "*"]
            return _opener(place)(page, *given)
    raise InputError("there is no page at this address")
