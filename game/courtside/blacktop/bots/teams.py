"""The built-in bots by name, and asking them for orders. The same sheet and seed always give the same answer."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from courtside.base import fields
from courtside.base.errors import IllegalError
from courtside.blacktop.bots.dice import team_keys
from courtside.blacktop.bots.huddle import Bot, huddle_of, pins_of
from courtside.blacktop.bots.plain import Lockdown, Partners, Random, Rebounders, Scripted, Snipers
from courtside.blacktop.bots.strong import Strong
from courtside.blacktop.playbook import Playbook
from courtside.blacktop.rules.engine import order_of
from courtside.blacktop.rules.knowledge import PlayerView
from courtside.blacktop.rules.orders import Action, Order, settle
from courtside.blacktop.rules.state import RING, ROUNDS, Clockwise, Player, Team, team_of
from courtside.blacktop.scoresheet import Scoresheet

Strategy = str | Playbook
"""Who decides for a team: a key of BOTS, or a playbook."""


class About(NamedTuple):
    title: str
    description: str


_CATALOGUE: dict[str, tuple[Callable[[], Bot], About]] = {
    "random": (Random, About("Random", "Any start, any legal action, any move. Never buys.")),
    "snipers": (Snipers, About("Snipers", "Hold out for threes, and run to the Paint to reload.")),
    "lockdown": (Lockdown, About("Lockdown", "Spread out near the basket, swipe, and shoot late.")),
    "rebounders": (Rebounders, About("Rebounders", "Jump for the rack, step out, shoot, and go back.")),
    "partners": (Partners, About("Partners", "Travel in pairs, and assist each other's shots.")),
    "strong": (Strong, About("Strong", "Reads the rack and the scores, plays as a team, and mixes it up.")),
}
BOTS = {name: about for name, (_, about) in _CATALOGUE.items()}


def bot_for(strategy: Strategy, clockwise: Clockwise) -> Bot:
    if isinstance(strategy, Playbook):
        return Scripted(strategy, clockwise)
    make, _ = _CATALOGUE[fields.one_of(strategy, "bot", BOTS)]
    return make()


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
    orders: dict[int, Order] = {}
    for team in {team_of(seat) for seat in seats}:
        key, given = team_keys(seed, 0)[team is Team.B], [heard.get(seat, Order()) for seat in team.seats]
        if pre_game:
            picks = [RING.index(order.move) if order.move else None for order in given]
            chosen = [Order(move=RING[start]) for start in bot_for(bot, clockwise).starts(key, picks)]
        else:
            known = {seat: sheet.views(seat) for seat in team.seats if seat in seats or seat in heard}
            views = [known.get(seat) or _pictured(seat, known, clockwise) for seat in team.seats]
            given = [heard.get(seat, Order()) if seat in known else _PICTURED_ORDER for seat in team.seats]
            chosen = conferred(bot, list(zip(*views, strict=True)), given, clockwise, key)
        orders |= zip(team.seats, chosen, strict=True)
    return {seat: orders[seat] for seat in sorted(seats)}


def conferred(
    bot: Strategy,
    moments: Sequence[Sequence[PlayerView]],
    given: Sequence[Order],
    clockwise: Clockwise,
    key: int,
) -> list[Order]:
    """One team's orders, from its four views after each round. What is `given` stands, even if it is illegal."""
    history = [huddle_of(views) for views in moments]
    plays = bot_for(bot, clockwise).plays(history, key, pins_of(history[-1], given, clockwise))
    return [
        Order(order.action or filled.action, order.move or filled.move, order.buy or filled.buy)
        for order, filled in zip(given, map(order_of, plays), strict=True)
    ]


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
