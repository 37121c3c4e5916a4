"""Chaos Blacktop's long computations."""

from collections.abc import Iterator
from time import perf_counter

from courtside.base.codec import encode
from courtside.base.fields import Json
from courtside.blacktop.bots import bot_orders
from courtside.blacktop.scoresheet import Scoresheet
from courtside.blacktop.simulate import Results, play_games, read_simulation, summarise

_SLICE_SECONDS = 0.15
_FIRST_SLICE = 8


def bots(request: Json) -> Iterator[Json]:
    """By seat, the orders of the bots in `seats` for the next round of a `sheet`."""
    yield encode(bot_orders(Scoresheet.from_json(request["sheet"]), request["seats"], request["seed"]))


def simulate(request: Json) -> Iterator[Json]:
    """From `write_simulation`'s JSON to `summarise`'s, whose `games` grows until it equals `of`."""
    simulation, results = read_simulation(request), Results()
    done, size = 0, _FIRST_SLICE
    while done < simulation.games:
        began, indices = perf_counter(), range(done, min(done + size, simulation.games))
        results.absorb(play_games(simulation, indices))
        done = indices.stop
        # The clock sets only how often an answer is shown. A browser's is coarse, and may not have moved.
        size = max(1, int(size * min(_SLICE_SECONDS / max(perf_counter() - began, 1e-3), 4)))
        yield summarise(simulation, results)
