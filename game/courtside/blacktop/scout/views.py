"""A notebook filled in from what the referee told the players."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from courtside.base.errors import IllegalError, InputError
from courtside.blacktop.rules.knowledge import PlayerView, PublicView
from courtside.blacktop.rules.orders import BALL_PRICE
from courtside.blacktop.rules.state import DEFAULT_GARNETS, OPENING_RACK, Clockwise, Player, Roster, team_of
from courtside.blacktop.scout.notebook import (
    MOST_GARNETS,
    Member,
    Moment,
    Notebook,
    Sheet,
    check_sheet,
    sheet_of,
)


def notebook_from(
    roster: Roster,
    clockwise: Clockwise,
    histories: Sequence[Sequence[PlayerView]],
    garnets: int = DEFAULT_GARNETS,
) -> Notebook:
    """`histories` has the views of each teammate who shares, from the pre-game round on.

    They become the first members, in that order, and the first keeps the notebook: another's views may
    end sooner, and any that go further are left out. `garnets` is the most that anyone else brought.
    """
    firsts = [views[0] for views in histories]
    if any(
        view.public != PublicView(0, OPENING_RACK, (0, 0)) or view.me.balls != Player().balls
        for view in firsts
    ):
        raise InputError("the scout can only follow a match that began with an ordinary pre-game round")
    team, sharing = team_of(firsts[0].seat), [view.seat for view in firsts]
    members = [_member(roster, views) for views in histories]
    members += [Member(roster.names[seat]) for seat in team.seats if seat not in sharing]
    notebook = Notebook(members=tuple(members), clockwise=clockwise, garnets=garnets)

    def as_team_a(place: int, view: PlayerView) -> PlayerView:
        scores = view.public.score(team), view.public.score(team.other)
        return replace(view, seat=place, public=replace(view.public, scores=scores))

    history = [
        tuple(as_team_a(place, view) for place, view in enumerate(views) if view)
        for views in zip_longest(*histories)
        if views[0]
    ]
    return replace(notebook, sheets=tuple(_sheet(notebook, *pair) for pair in pairwise(history)))


def _member(roster: Roster, views: Sequence[PlayerView]) -> Member:
    """Garnets are counted back from the last view, since the host may have changed them."""
    brought = views[-1].me.garnets + BALL_PRICE * sum(view.did.buy for view in views if view.did)
    return Member(roster.names[views[0].seat], views[0].me.location, min(brought, MOST_GARNETS), shares=True)


def _sheet(notebook: Notebook, before: Moment, after: Moment) -> Sheet:
    """The referee makes no slips, so points that do not add up are the host's doing."""
    sheet = sheet_of(after)
    try:
        check_sheet(notebook, before, sheet)
    except IllegalError:
        return replace(sheet, adjusted=True)
    return sheet
