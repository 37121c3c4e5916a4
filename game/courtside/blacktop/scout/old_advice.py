"""The scout's suggested orders, each with its reason."""

from collections.abc import Sequence
from itertools import product

from courtside.blacktop.bots import Intent, Outlook, team_orders
from courtside.blacktop.bots.huddle import huddle_of
from courtside.blacktop.bots.reasons import reasons
from courtside.blacktop.rules.engine import play_of
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import Action, Order, legal_actions, settle
from courtside.blacktop.rules.state import (
    RING,
    ROUNDS,
    TEAM_SIZE,
    Clockwise,
    Location,
    neighbours,
    shot_value,
)
from courtside.blacktop.scout.notebook import Moment, Notebook

_BALL_WORTH = 1.1
"""In points, while there are rounds left to shoot it."""
_RACK_PULL = 0.5
"""What each step nearer the rack is worth to a player with no ball."""


def advise(notebook: Notebook, history: Sequence[Moment], outlooks: Sequence[Outlook]) -> dict[int, Intent]:
    """For each teammate who shares. `strong` needs every round of all four; others get what pays best."""
    now = history[-1]
    orders = _best_paying(now, outlooks)
    if all(len(moment) == TEAM_SIZE for moment in history):
        rules, histories = HouseRules(notebook.clockwise), list(zip(*history, strict=True))
        planned = team_orders("strong", histories, rules, notebook.seed)
        # It has only estimates, so it is overruled where the scout is certain that it would gain nothing.
        fixed = {
            view.seat: Order(orders[view.seat].action)
            for view in now
            if _futile(planned[view.seat].order.action, view.me.location, outlooks)
        }
        planned = team_orders("strong", histories, rules, notebook.seed, fixed) if fixed else planned
        orders = [intent.order for intent in planned.values()]
    return explained(now, orders, notebook.clockwise, outlooks)


def explained(
    now: Moment, orders: Sequence[Order], clockwise: Clockwise, outlooks: Sequence[Outlook] = ()
) -> dict[int, Intent]:
    plays = [play_of(settle(view.me, order, clockwise)) for view, order in zip(now, orders, strict=True)]
    why = reasons(huddle_of(now), plays, outlooks)
    return {view.seat: Intent(order, reason) for view, order, reason in zip(now, orders, why, strict=True)}


def _futile(action: Action | None, location: Location, outlooks: Sequence[Outlook]) -> bool:
    outlook = outlooks[RING.index(location)]
    if action is Action.JUMP:
        return not outlook.present and location is not Location.PAINT
    return action is Action.SWIPE and not outlook.shoot


def _best_paying(now: Moment, outlooks: Sequence[Outlook]) -> list[Order]:
    left = ROUNDS - now[0].public.played - 1
    chosen: dict[int, Action] = {}
    for location, outlook in zip(RING, outlooks, strict=True):
        here = [view for view in now if view.me.location is location]
        balls = [view.me.balls for view in here]
        options = product(*(legal_actions(view.me) for view in here))
        best = max(options, key=lambda acts: _worth(acts, balls, location, outlook, now[0].public.rack, left))
        chosen.update(zip((view.seat for view in here), best, strict=True))

    orders = []
    for view in now:
        action, location = chosen[view.seat], view.me.location
        rebounds = action is Action.JUMP and location is Location.PAINT and view.public.rack > 0
        armed = rebounds or view.me.balls > (action is Action.SHOOT)
        orders.append(Order(action, max(neighbours(location), key=lambda to: _appeal(to, armed, outlooks))))
    return orders


def _open(outlook: Outlook) -> float:
    return (1 - outlook.swipe / 100) * (1 - outlook.jump / 100)


def _worth(
    actions: Sequence[Action],
    balls: Sequence[int],
    location: Location,
    outlook: Outlook,
    rack: int,
    left: int,
) -> float:
    """The points that teammates in one location can expect to gain and to deny. `left` rounds follow."""
    value, ball = shot_value(location), _BALL_WORTH * (left > 0)
    stoppable = outlook.shoot / 100 * (1 - outlook.assist / 100)
    swipers, jumpers = actions.count(Action.SWIPE), actions.count(Action.JUMP)
    worth = stoppable * (value * bool(swipers or jumpers) + ball * (swipers == 1))
    worth += jumpers * outlook.swipe / 100 - bool(swipers) * outlook.jump / 100
    if jumpers and location is Location.PAINT:
        worth += ball * min(rack, jumpers * left) * (1 - outlook.jump / 200)
    for action, held in zip(actions, balls, strict=True):
        if action is Action.SHOOT:
            worth += value * (1 if Action.ASSIST in actions else _open(outlook)) - ball * (held <= left)
    return worth


def _appeal(location: Location, armed: bool, outlooks: Sequence[Outlook]) -> float:
    place = RING.index(location)
    # Next round's opponents there are this round's on either side.
    crowd = sum(outlooks[RING.index(beside)].present for beside in neighbours(location)) / 200
    if armed:
        return shot_value(location) * (1 - crowd / 2)
    return crowd - _RACK_PULL * min(place, len(RING) - place)
