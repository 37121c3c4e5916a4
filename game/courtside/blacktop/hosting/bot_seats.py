"""Orders for the seats that bots play.

The bots of one team confer. A person is told their own state in private (B13), so the bots are not given it:
they picture each person on their team as someone who sends no order, has no ball, and made a share of the
points that the team's total holds beyond their own.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache

from courtside.blacktop import bots
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.knowledge import PlayerView
from courtside.blacktop.rules.orders import Action, Order, settle
from courtside.blacktop.rules.state import Player, Team, team_of

_BOT = "strong"
_PICTURED_ORDER = Order(Action.SWIPE)

Views = tuple[PlayerView, ...]
"""What one seat has been told, oldest first."""


def starts(seats: Collection[int], seed: int) -> dict[int, Order]:
    planned = {seat: start for team in Team for seat, start in bots.team_starts(_BOT, team, seed).items()}
    return {seat: Order(move=planned[seat]) for seat in seats}


@lru_cache(maxsize=8)  # The open round is read again after every paste.
def orders(known: tuple[Views, ...], rules: HouseRules, seed: int) -> dict[int, Order]:
    """The next orders of one team's bots, from their own views."""
    seats = [views[0].seat for views in known]
    people = [seat for seat in team_of(seats[0]).seats if seat not in seats]
    pictured = [_pictured(seat, people, known, rules) for seat in people]
    intents = bots.team_orders(_BOT, [*known, *pictured], rules, seed, dict.fromkeys(people, _PICTURED_ORDER))
    return {seat: intents[seat].order for seat in seats}


def _pictured(seat: int, people: Sequence[int], known: Sequence[Views], rules: HouseRules) -> Views:
    views: list[PlayerView] = []
    for told in zip(*known, strict=True):
        public = told[0].public
        theirs = public.score(team_of(seat)) - sum(view.me.points for view in told)
        points = (theirs + people.index(seat)) // len(people)
        did = settle(views[-1].me, _PICTURED_ORDER, rules.clockwise) if views else None
        me = Player(did.move if did else Player().location, balls=0, points=points, garnets=0)
        views.append(PlayerView(seat, public, me, did))
    return tuple(views)
