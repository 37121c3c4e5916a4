"""What the screens that show the profile have in common."""

from dataclasses import replace
from typing import Any

from courtside.base.markup import Child, Handler, Html, call, el
from courtside.matchups.bots import Level
from courtside.matchups.profile import Occasion, Profile
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.widgets import button, heading, tabs
from courtside.ui.matchups import starting
from courtside.ui.matchups.profile import PROFILE

_TABS = {
    "matchups": "Play",
    "matchups/season": "Season",
    "matchups/daily": "Daily",
    "matchups/program": "Program",
    "matchups/history": "History",
}


class ProfileScreen(Screen):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.document = page.store.open(PROFILE)

    @property
    def profile(self) -> Profile:
        return self.document.value

    def change(self, **parts: Any) -> None:
        self.document.change(lambda profile: replace(profile, **parts))

    def warm_up(self, level: Level) -> None:
        """The Legend thinks in the worker, which should be running before its first pick."""
        if level is Level.LEGEND:
            self.page.warm_worker()

    def top(self, route: str) -> Child:
        rating = el("p.points", el("strong", self.profile.rating), " rating")
        points = el("p.points", el("strong", f"{self.profile.points:,}", id="points"), " CAMPUS points")
        return [heading("Match-Ups", rating, points), tabs("Match-Ups", _TABS, route)]

    def play_button(self, label: str, play: Handler, occasion: Occasion = "quick", **attributes: Any) -> Html:
        """Or the way back to this occasion's game in progress, which must end before another begins."""
        if self.profile.in_progress(occasion):
            label, play = "Resume game", call(starting.resume, self.page, occasion)
        return button(label, play, kind="primary", icon="play", id="play", main=True, **attributes)
