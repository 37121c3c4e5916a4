"""Before a game for points: the lobby of quick games, and the season, where each team shows its lineup first."""

from collections.abc import Iterator

from courtside.base import fields
from courtside.base.fields import Json
from courtside.base.markup import Child, Html, call, el
from courtside.matchups import drawing
from courtside.matchups.bots import Level
from courtside.matchups.profile import WIN_POINTS, Program, Slots, filled
from courtside.matchups.rules import BENCH_PLAYS, STREETBALL_BENCH, Cycle, HouseRules, Position
from courtside.matchups.script import write_script
from courtside.matchups.season import TEAMS, team_lineup
from courtside.ui.kit import icons
from courtside.ui.kit.jobs import Job
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import button, link_button, panel, percent
from courtside.ui.matchups.cards import card_strip, what_beats_what
from courtside.ui.matchups.lineup import LineupEditor, NamedLineups, Scouting, cycle_choice, level_choice
from courtside.ui.matchups.profile import ProfileScreen, quick_game, resume_game, season_game, start_game

RATE_SECONDS = 1.5


class LineupScreen(ProfileScreen):
    """A screen on which the player's own lineup is edited."""

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.editor = LineupEditor(page, self._slots, self.set_slots)

    def _slots(self) -> tuple[Slots, Program]:
        return self.profile.slots, self.profile.program

    def set_slots(self, slots: Slots) -> None:
        self.change(slots=slots)


class Lobby(LineupScreen):
    title = "Match-Ups"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.named = NamedLineups(page, self.document, self.set_slots)
        self.scouting = Scouting(page, self.document, self.set_slots)
        self.warm_up(self.profile.level)

    def jobs(self) -> Iterator[Job]:
        return self.scouting.jobs()

    def set_level(self, level: Level) -> None:
        self.change(level=level)
        self.warm_up(level)

    def set_cycle(self, cycle: Cycle) -> None:
        self.change(house=self.profile.house._replace(cycle=cycle))

    def play(self, bench: int) -> None:
        self.change(house=self.profile.house._replace(bench=bench))
        start_game(self.page, quick_game(self.page, self.profile))

    def view(self) -> Child:
        profile = self.profile
        bar = el(
            "div.play-bar",
            level_choice(profile.level, call(self.set_level)),
            self.play_button(f"Play the {profile.level.title()}", call(self.play, BENCH_PLAYS)),
            self._streetball(),
        )
        more = el(
            "div.folded",
            self.named.view(),
            self.scouting.view(),
            cycle_choice(profile.house.cycle, call(self.set_cycle)),
            link_button("Practise with no clock", "matchups/practice", icon="hint"),
        )
        return [
            self.top("matchups"),
            el("div.lobby", panel(None, self.editor.view(profile.fault), bar), more),
        ]

    def _streetball(self) -> Html:
        lead, play = "Choose every play", call(self.play, STREETBALL_BENCH)
        if self.profile.in_progress("streetball"):
            lead, play = "Resume your game", call(resume_game, self.page, "streetball")
        return button([el("b", "Streetball "), el("small", lead)], play, id="streetball")


class Season(LineupScreen):
    title = "Match-Ups season"

    def __init__(self, page: Page, number: str = "") -> None:
        super().__init__(page)
        upcoming = min(self.profile.teams_beaten + 1, len(TEAMS))
        self.team = fields.count(number or upcoming, "the team's number", 1, len(TEAMS)) - 1

    def _rating(self) -> Job | None:
        profile, cycle = self.profile, self.profile.house.cycle
        if profile.fault:
            return None
        game = Position((filled(profile.slots), team_lineup(self.team, cycle)), HouseRules(cycle))
        return Job("matchups.solve", {"script": write_script(game), "seconds": RATE_SECONDS}, self._announce)

    def _announce(self, answer: Json) -> None:
        self.page.announce(f"Your chance with best play: {percent(answer['value'])}.")

    def jobs(self) -> Iterator[Job]:
        if rating := self._rating():
            yield rating

    def play(self) -> None:
        start_game(self.page, season_game(self.profile, self.team))

    def view(self) -> Child:
        profile, team = self.profile, TEAMS[self.team]
        locked = self.team > profile.teams_beaten
        home = el(
            "div.home-team",
            drawing.court(team.club),
            el("header", drawing.crest(team.club), el("div", el("h2", team.name), el("p", team.tell))),
            card_strip(team_lineup(self.team, profile.house.cycle)),
        )
        play = self.play_button("Locked" if locked else "Play", call(self.play), self.team, disabled=locked)
        match_up = panel(
            None,
            home,
            what_beats_what(profile.house.cycle),
            self.editor.view(profile.fault),
            el("div.play-bar", self._chance(), play),
            cls="rival",
        )
        return [self.top("matchups/season"), el("div.lobby", match_up, self._ladder(profile.teams_beaten))]

    def _chance(self) -> Html:
        job = self._rating()
        rating = job and self.page.jobs[job]
        if rating and rating.failure:
            return button("Your chance is unknown. Try again", call(self.page.jobs.retry))
        answer = rating and rating.answer
        what = " your chance" if not answer or answer["exact"] else " an estimate"
        figure = el("strong", percent(answer["value"]) if answer else "–", id="chance")
        return el("p.chance", figure, what, ", with best play")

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
        team = TEAMS[number]
        return el(
            "a",
            drawing.crest(team.club),
            el("b", f"{number + 1}. {team.name}"),
            el("small", f" {team.level.title()}", el("span.sr-only", f", {state}")),
            icons.icon(icon),
            href=f"#/matchups/season/{number + 1}",
            cls=state,
            aria_current="true" if number == self.team else None,
        )
