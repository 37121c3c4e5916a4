"""What one player knows of a match: their own views, and those of the teammates who share theirs (B13)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import zip_longest

from courtside.base.text import plural
from courtside.blacktop.rules.house_rules import HouseRules, Quitter
from courtside.blacktop.rules.knowledge import PlayerView, PublicView
from courtside.blacktop.rules.orders import Action
from courtside.blacktop.rules.state import (
    DEFAULT_GARNETS,
    OPENING_RACK,
    TEAM_SIZE,
    Location,
    Player,
    Roster,
    Team,
    shot_value,
    team_of,
)
from courtside.blacktop.scoresheet import Scoresheet

MOST_GARNETS = 99

Moment = tuple[PlayerView, ...]
"""The views that were shared after one round, the player's own first."""


class Goal(StrEnum):
    SURVIVE = "survive"
    TOKEN = "token"
    TEAM = "team"


@dataclass(frozen=True)
class Knowledge:
    """All that the scout and a player's screen are given. It may begin at any round."""

    roster: Roster
    rules: HouseRules
    moments: tuple[Moment, ...]
    pre_game: bool = False
    """The starts are still to be picked."""
    garnets: int = DEFAULT_GARNETS
    """The most that anyone outside the `moments` brought."""
    barred: frozenset[int] = frozenset()
    """Those who quit, and so earn nothing and face elimination (B20)."""
    adjusted: frozenset[int] | None = None
    """For rounds that were typed in, those after which the host changed points: any other misfit is a slip.

    With None the views are the referee's, and every misfit is the host's doing.
    """

    @staticmethod
    def of(sheet: Scoresheet, sharing: Sequence[int]) -> "Knowledge":
        """What the first of these seats knows, if the others share with it."""
        barred = sheet.quit if sheet.rules.quitter is Quitter.CANDIDATE else frozenset()
        moments = pooled([sheet.views(seat) for seat in sharing])
        return Knowledge(sheet.roster, sheet.rules, moments, barred=barred)

    @property
    def now(self) -> Moment:
        return self.moments[-1]

    @property
    def seat(self) -> int:
        return self.now[0].seat

    @property
    def team(self) -> Team:
        return team_of(self.seat)

    @property
    def public(self) -> PublicView:
        return self.now[0].public

    @property
    def players(self) -> dict[int, Player]:
        return {view.seat: view.me for view in self.now}

    def as_seat(self, seat: int) -> "Knowledge":
        """The same, for a teammate who has shared every round."""
        moments = (tuple(sorted(each, key=lambda view: view.seat != seat)) for each in self.moments)
        return replace(self, moments=tuple(moments))

    def up_to(self, number: int) -> "Knowledge":
        """As it was when round `number` was over."""
        return replace(self, moments=tuple(each for each in self.moments if each[0].public.played <= number))


def pooled(histories: Sequence[Sequence[PlayerView]]) -> tuple[Moment, ...]:
    """The first history is the player's own. A teammate's may end sooner, and is cut if it goes further."""
    return tuple(tuple(filter(None, views)) for views in zip_longest(*histories) if views[0])


def followed(before: Moment, after: Moment) -> list[tuple[PlayerView, PlayerView]]:
    """The two views of each teammate whose round is known from start to end."""
    return [(was, now) for was in before for now in after if was.seat == now.seat]


def is_tip_off(moment: Moment) -> bool:
    """Whether a match began as B2 has it, as far as these players can see."""
    usual = all(view.me.balls == Player().balls for view in moment)
    return usual and moment[0].public == PublicView(0, OPENING_RACK, (0, 0))


def total_faults(before: Moment, after: Moment) -> Iterator[str]:
    """Why no round could take the teams' totals from `before` to `after`."""
    best, pairs = max(map(shot_value, Location)), followed(before, after)
    team = team_of(before[0].seat)
    ours, ours_now = (moment[0].public.score(team) for moment in (before, after))
    theirs, theirs_now = (moment[0].public.score(team.other) for moment in (before, after))
    least = ours + sum(now.me.points - was.me.points for was, now in pairs)
    most = least + best * (TEAM_SIZE - len(pairs))
    if not least <= ours_now <= most:
        span = least if least == most else f"{least} to {most}"
        yield f"the players' points put your team's total at {span}, not {ours_now}"
    if not theirs <= theirs_now <= theirs + best * TEAM_SIZE:
        yield f"the opponents' total cannot go from {theirs} to {theirs_now} in one round"


def own_faults(was: Player, action: Action, now: Player) -> Iterator[str]:
    """Why this action could not take a player from `was` to `now`."""
    points, balls = now.points - was.points, now.balls - was.balls
    doing = f"{'an' if action is Action.ASSIST else 'a'} {action.title()} in {was.location}"
    worth = {Action.SHOOT: shot_value(was.location), Action.JUMP: 1}.get(action, 0)
    if points not in (0, worth):
        scores = f"0 or {worth}" if worth else "nothing"
        yield f"{doing} scores {scores}, so the points cannot go from {was.points} to {now.points}"
    gains = action is Action.SWIPE or (action is Action.JUMP and was.location is Location.PAINT)
    least = -1 if action is Action.SHOOT else 0
    if balls < least or (balls > least and not gains):
        left = ("at least " if gains else "") + plural(was.balls + least, "ball")
        yield f"{doing} leaves {left} in hand, not {now.balls}"
