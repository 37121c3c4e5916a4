"""The stored profile, and what the screens that show it have in common."""

from dataclasses import replace
from typing import Any

from courtside.base import links
from courtside.base.errors import InputError
from courtside.matchups.bots import Level
from courtside.matchups.contest import Contest, next_play
from courtside.matchups.profile import Profile
from courtside.matchups.profile_file import read_profile, write_profile
from courtside.matchups.rules import Result
from courtside.ui.markup import Child, Html, el
from courtside.ui.page import Page, Screen
from courtside.ui.widgets import heading, link_button, notice, signed, tabs

KEY = "profile"
LEVELS = {
    Level.ROOKIE: "Picks at random, from any lineup.",
    Level.PRO: "Looks one play ahead.",
    Level.LEGEND: "Plays the solver's mix, from a strong lineup.",
}
RESULTS = {Result.WIN: "Win", Result.LOSS: "Loss", Result.TIE: "Tie"}
_TABS = {
    "matchups": "Play",
    "matchups/daily": "Daily",
    "matchups/practice": "Practice",
    "matchups/program": "Program",
    "matchups/history": "History",
}

_parsed: dict[str, Profile] = {}
"""The text last read or written, with its profile, so that an unchanged save is not read again."""


class DamagedProfileError(InputError):
    pass


def load(page: Page) -> Profile:
    text = page.saves.get(KEY)
    if text is None:
        return Profile()
    if text not in _parsed:
        try:
            _remember(text, read_profile(text, replay_history=False))
        except InputError as error:
            raise DamagedProfileError(f"the saved profile cannot be opened: {error}") from None
    return _parsed[text]


def store(page: Page, profile: Profile) -> None:
    """Store a profile made from a fresh `load`, so that another tab's work is in it."""
    text = write_profile(profile)
    page.saves.put(KEY, text)
    _remember(text, profile)


def _remember(text: str, profile: Profile) -> None:
    _parsed.clear()
    _parsed[text] = profile


def start_practice(page: Page, contest: Contest) -> None:
    fresh = replace(contest, day=None, violations=())
    store(page, replace(load(page), practice=next_play(fresh, page.rng)))
    page.go("matchups/practice-game")


def review_route(contest: Contest) -> str:
    return f"matchups/review/{links.pack(contest.written | {'began': 0})}"


def score_line(contest: Contest) -> str:
    return " to ".join(map(signed, contest.game.scores))


class ProfileScreen(Screen):
    """`profile` is what was last drawn. Changes go through `load`, never through it."""

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.profile = load(page)

    def keep(self, profile: Profile) -> None:
        store(self.page, profile)
        self.profile = profile

    def change(self, **parts: Any) -> None:
        self.keep(replace(load(self.page), **parts))

    def saves_changed(self, key: str) -> None:
        if key == KEY:
            self.profile = load(self.page)

    def start(self, contest: Contest) -> None:
        """Begin a timed game, unless one is in progress: leaving that would dodge its result."""
        if not load(self.page).live:
            self.change(live=next_play(replace(contest, began=int(self.page.now())), self.page.rng))
        self.page.go("matchups/game")

    def top(self, route: str) -> Child:
        points = el("p.points", el("strong", f"{self.profile.points:,}", id="points"), " CAMPUS points")
        return [heading("Match-Ups", points), tabs("Match-Ups", _TABS, route)]

    def resume_notice(self) -> Html | None:
        if not self.profile.live:
            return None
        contest = self.profile.live.contest
        words = el("p", f"Your game against the {contest.level.title()} is paused at {score_line(contest)}.")
        resume = link_button("Back to the game", "matchups/game", kind="primary", icon="play")
        return notice(el("div.row.spread", words, resume), tone="warn")
