"""Asking a bot for a team's orders. The answer depends on the arguments alone, so a seed replays a match."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from courtside.base.errors import IllegalError
from courtside.blacktop.bots.catalogue import Strategy, bot_for
from courtside.blacktop.bots.dice import team_keys
from courtside.blacktop.bots.huddle import Huddle, huddle_of, pins_of
from courtside.blacktop.bots.reasons import Outlook
from courtside.blacktop.bots.strong import Strong
from courtside.blacktop.formats import Script, run
from courtside.blacktop.rules.engine import order_of
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.knowledge import PlayerView, player_view
from courtside.blacktop.rules.orders import Action, Order, settle
from courtside.blacktop.rules.state import RING, ROUNDS, Clockwise, Location, Player, Team, team_of
from courtside.blacktop.scoresheet import Scoresheet

Histories = Sequence[Sequence[PlayerView]]
"""For each of a team's four seats, its views so far, oldest first. The present view alone is enough."""


class Intent(NamedTuple):
    """A whole, legal order. `reason` is empty if the bot has none, or if the order was fixed for it."""

    order: Order
    reason: str


def team_histories(script: Script, team: Team) -> Histories:
    """What a team has been told in a match so far."""
    rounds = run(script).rounds
    return [
        [player_view(script.start, seat)] + [player_view(r.after, seat, r.orders[seat]) for r in rounds]
        for seat in team.seats
    ]


def team_starts(
    bot: Strategy, team: Team, seed: int, fixed: Mapping[int, Location | None] | None = None
) -> dict[int, Location]:
    """The team's starting locations by seat, chosen to suit any that are `fixed`."""
    picks = [(fixed or {}).get(seat) for seat in team.seats]
    given = [RING.index(pick) if pick else None for pick in picks]
    starts = bot_for(bot, Clockwise.RIGHT_FIRST).starts(_key(seed, team), given)
    return {seat: RING[start] for seat, start in zip(team.seats, starts, strict=True)}


def team_orders(
    bot: Strategy,
    histories: Histories,
    rules: HouseRules,
    seed: int,
    fixed: Mapping[int, Order] | None = None,
) -> dict[int, Intent]:
    """The team's orders for the next round, by seat.

    The bot plans round the `fixed` orders of its own team, and never looks at the other's. It fills in
    a missing action or move, but buys nothing more for a seat that has fixed any part of its order.
    """
    team, history = _conferred(histories)
    player, key = bot_for(bot, rules.clockwise), _key(seed, team)
    given = [(fixed or {}).get(seat, Order()) for seat in team.seats]
    plays = player.plays(history, key, pins_of(history[-1], given, rules.clockwise))
    reasons = player.reasons(history, key, plays)
    return {
        seat: Intent(order_of(play), "" if order.action and order.move else reason)
        for seat, order, play, reason in zip(team.seats, given, plays, reasons, strict=True)
    }


def fill_orders(script: Script, given: Sequence[Order], bot: Strategy, seed: int) -> tuple[Order, ...]:
    """All eight orders for the round after the script's last: those `given`, and a bot's for the rest."""
    intents: dict[int, Intent] = {}
    for team in Team:
        intents |= team_orders(bot, team_histories(script, team), script.rules, seed, dict(enumerate(given)))
    return tuple(
        Order(order.action or filled.action, order.move or filled.move, order.buy or filled.buy)
        for order, (filled, _) in zip(given, intents.values(), strict=True)
    )


def outlook(histories: Histories, seed: int) -> dict[Location, Outlook]:
    """What `strong` expects of the opponents in the next round, given what this team knows."""
    team, history = _conferred(histories)
    return dict(zip(RING, Strong().outlooks(history, _key(seed, team)), strict=True))


def _key(seed: int, team: Team) -> int:
    return team_keys(seed, 0)[team is Team.B]


def _conferred(histories: Histories) -> tuple[Team, list[Huddle]]:
    seats = sorted(histories, key=lambda views: views[-1].seat)
    team = team_of(seats[0][-1].seat)
    if [views[-1].seat for views in seats] != list(team.seats):
        raise ValueError("a bot needs the views of all four seats of one team, and of no other")
    if seats[0][-1].public.played >= ROUNDS:
        raise IllegalError(f"a match has only {ROUNDS} rounds")
    return team, [huddle_of(views) for views in zip(*seats, strict=True)]


_PICTURED_ORDER = Order(Action.SWIPE)


def bot_orders(
    sheet: Scoresheet,
    seats: Collection[int],
    seed: int,
    bot: Strategy = "strong",
    heard: Mapping[int, Order] | None = None,
    *,
    pre_game: bool = False,
) -> dict[int, Order]:
    """Whole orders for these seats in the round after the sheet's last, or with `pre_game` their starts.

    The bots of a team confer. A teammate who is `heard` tells them what they know, and as much of their order as
    is given, and the bots plan round it. For a seat that is also among `seats`, that part stands and the rest is
    filled in, but nothing more is bought. Of any other player the bots know only what everybody does (B13).
    """
    if sheet.played >= ROUNDS:
        raise IllegalError(f"a match has only {ROUNDS} rounds")
    heard, clockwise = heard or {}, sheet.rules.clockwise
    player, orders = bot_for(bot, clockwise), {}
    for team in {team_of(seat) for seat in seats}:
        key, given = team_keys(seed, 0)[team is Team.B], [heard.get(seat, Order()) for seat in team.seats]
        if pre_game:
            starts = player.starts(key, [RING.index(order.move) if order.move else None for order in given])
            orders |= {seat: Order(move=RING[start]) for seat, start in zip(team.seats, starts, strict=True)}
            continue
        known = {seat: sheet.views(seat) for seat in team.seats if seat in seats or seat in heard}
        views = [known.get(seat) or _pictured(seat, known, clockwise) for seat in team.seats]
        history = [huddle_of(moment) for moment in zip(*views, strict=True)]
        told = [heard.get(seat, Order()) if seat in known else _PICTURED_ORDER for seat in team.seats]
        plays = player.plays(history, key, pins_of(history[-1], told, clockwise))
        for seat, order, filled in zip(team.seats, given, map(order_of, plays), strict=True):
            orders[seat] = Order(
                order.action or filled.action, order.move or filled.move, order.buy or filled.buy
            )
    return {seat: orders[seat] for seat in sorted(seats)}


def _pictured(seat: int, known: Mapping[int, Sequence[PlayerView]], clockwise: Clockwise) -> list[PlayerView]:
    """A silent teammate is taken to send no order, to hold no ball, and to share the points unaccounted for."""
    silent = [each for each in team_of(seat).seats if each not in known]
    views: list[PlayerView] = []
    for told in zip(*known.values(), strict=True):
        public = told[0].public
        theirs = public.score(team_of(seat)) - sum(view.me.points for view in told)
        points = (theirs + silent.index(seat)) // len(silent)
        did = settle(views[-1].me, _PICTURED_ORDER, clockwise) if views else None
        me = Player(did.move if did else Player().location, balls=0, points=points, garnets=0)
        views.append(PlayerView(seat, public, me, did))
    return views
