"""The parts of drawing up a playbook that reach further than one order."""

from dataclasses import replace

from courtside.blacktop.playbook import Call, Playbook, Route, Slip, slips
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import RING, TEAM_SIZE, Clockwise, Location, step
from courtside.blacktop.simulate import Simulation, sample_game

CLOCKWISE = Clockwise.RIGHT_FIRST
"""A playbook has no house rules, so a move that is left out is drawn by the default one."""


def rerouted(route: Route, number: int, location: Location | None) -> Route:
    """With a new start (round 0) or move. Later moves keep their direction, so that they stay legal."""
    old, calls = route.path(CLOCKWISE), list(route.rounds)
    if number:
        calls[number - 1] = replace(calls[number - 1], move=location)
    start = route.start if number else location or route.start
    shift = RING.index(Route(start, tuple(calls)).path(CLOCKWISE)[number]) - RING.index(old[number])
    calls[number:] = [replace(later, move=later.move and step(later.move, shift)) for later in calls[number:]]
    return Route(start, tuple(calls))


def illegal(playbook: Playbook) -> list[Slip]:
    """The slips in what is drawn, leaving aside what is only missing."""

    def spelt_out(route: Route) -> Route:
        pairs = zip(route.rounds, route.path(CLOCKWISE)[1:], strict=True)
        return Route(route.start, tuple(_completed(call, Order(Action.SWIPE, move)) for call, move in pairs))

    return slips(Playbook(tuple(map(spelt_out, playbook.seats))), CLOCKWISE)


def filled(playbook: Playbook, seed: int) -> Playbook:
    """With what is left out taken from one match that `strong` plays round the rest."""
    drawn = zip(*map(_drawn, playbook.seats), strict=True)
    fixed = tuple(orders + (Order(),) * TEAM_SIZE for orders in drawn)
    starts = tuple(route.start for route in playbook.seats) + (None,) * TEAM_SIZE
    played = sample_game(Simulation(seed=seed, starts=starts, fixed=fixed), 0).rounds
    return replace(
        playbook,
        seats=tuple(
            Route(route.start, tuple(map(_completed, route.rounds, (orders[seat] for orders in played))))
            for seat, route in enumerate(playbook.seats)
        ),
    )


def _drawn(route: Route) -> list[Order]:
    """The path is kept up to the last move that is drawn, which depends on it."""
    path = route.path(CLOCKWISE)
    last = max((number for number, call in enumerate(route.rounds, 1) if call.move), default=0)
    return [
        Order(call.action, path[number] if number <= last else None, call.buy)
        for number, call in enumerate(route.rounds, 1)
    ]


def _completed(call: Call, order: Order) -> Call:
    otherwise = call.otherwise if call.action else Action.JUMP if order.action is Action.SHOOT else None
    return Call(call.action or order.action, call.move or order.move, call.buy or order.buy, otherwise)
