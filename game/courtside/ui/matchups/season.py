"""The season: each team shows its lineup, and the player builds a counter to it."""

from courtside.base import fields
from courtside.base.fields import Json
from courtside.base.markup import Child, Html, call, el
from courtside.matchups.profile import WIN_POINTS, filled
from courtside.matchups.rules import Position
from courtside.matchups.script import write_script
from courtside.matchups.season import TEAMS, team_lineup
from courtside.ui.kit import icons
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import badge, panel, percent
from courtside.ui.matchups import starting
from courtside.ui.matchups.cards import card_strip, what_beats_what
from courtside.ui.matchups.lobby import LineupScreen

RATE_SECONDS = 1.5


class Season(LineupScreen):
    title = "Match-Ups season"

    def __init__(self, page: Page, number: str = "") -> None:
        super().__init__(page)
        upcoming = min(self.profile.teams_beaten + 1, len(TEAMS))
        self.team = fields.count(number or upcoming, "the team's number", 1, len(TEAMS)) - 1
        self._rated: Position | None = None
        self._rating: int | None = None
        self._chance: float | None = None
        self.lineup_changed()

    def lineup_changed(self) -> None:
        profile = self.profile
        lineups = filled(profile.slots), team_lineup(self.team, profile.house.cycle)
        game = None if profile.fault else Position(lineups, profile.house)
        if game != self._rated:
            self.page.cancel(self._rating)
            self._rated, self._chance = game, None
            if game:
                request = {"script": write_script(game), "seconds": RATE_SECONDS}
                self._rating = self.page.run_job("matchups.solve", request, self._heard)

    def _heard(self, answer: Json, last: bool) -> None:
        self._chance = answer["value"]
        if last:
            self.page.announce(f"Your chance with best play: {percent(answer['value'])}.")

    def play(self) -> None:
        starting.start(self.page, starting.season_game(self.profile, self.team))

    def view(self) -> Child:
        profile, name = self.profile, TEAMS[self.team].name
        locked = self.team > profile.teams_beaten
        chance = el("strong", "–" if self._chance is None else percent(self._chance), id="chance")
        match_up = panel(
            name,
            card_strip(team_lineup(self.team, profile.house.cycle)),
            what_beats_what(profile.house.cycle),
            self.editor.view(profile.fault),
            el(
                "div.play-bar",
                el("p.chance", chance, " your chance, with best play"),
                self.play_button("Locked" if locked else "Play", call(self.play), self.team, disabled=locked),
            ),
            actions=badge(f"Game {self.team + 1} of {len(TEAMS)}"),
            cls="rival",
        )
        return [self.top("matchups/season"), el("div.lobby", match_up, self._ladder(profile.teams_beaten))]

    def _ladder(self, beaten: int) -> Html:
        if beaten == len(TEAMS):
            lead = "You are the champion. Any team will play you again."
        else:
            lead = f"Counter each team's lineup to meet the next. A win pays {WIN_POINTS} points, the price of a pack."
        rungs = [self._rung(number, beaten) for number in range(len(TEAMS))]
        return el("nav.ladder", el("p.muted.small", lead), rungs, aria_label="The season's teams")

    def _rung(self, number: int, beaten: int) -> Html:
        state, icon = ("beaten", "check") if number < beaten else ("locked", "lock")
        if number == beaten:
            state, icon = "next", "play"
        name, level = TEAMS[number].name, TEAMS[number].level
        return el(
            "a",
            el("b", f"{number + 1}. {name}"),
            el("small", f" {level.title()}", el("span.sr-only", f", {state}")),
            icons.icon(icon),
            href=f"#/matchups/season/{number + 1}",
            cls=state,
            aria_current="true" if number == self.team else None,
        )
