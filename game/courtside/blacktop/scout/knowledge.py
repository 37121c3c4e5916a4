"""What one player knows of a match: their own views, and those of the teammates who share theirs (B13)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import zip_longest

from courtside.blacktop.rules.house_rules import HouseRules, Quitter
from courtside.blacktop.rules.knowledge import PlayerView, PublicView
from courtside.blacktop.rules.state import DEFAULT_GARNETS, OPENING_RACK, Player, Roster, Team, team_of
from courtside.blacktop.scoresheet import Scoresheet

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
