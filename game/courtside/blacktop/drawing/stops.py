"""The lines that join stopped shooters to those who stopped them. They keep between a location's two columns."""

from collections.abc import Iterator, Mapping, Sequence

from courtside.base.markup import Html, el
from courtside.blacktop.drawing import floor
from courtside.blacktop.drawing.floor import CHALK, GREEN, INK, RED, Floor, place
from courtside.blacktop.drawing.pieces import Spot
from courtside.blacktop.rules.resolve import Block, Steal
from courtside.blacktop.rules.state import RING

Stop = Block | Steal


def stoppers(stop: Stop) -> Sequence[int]:
    return stop.jumpers if isinstance(stop, Block) else stop.swipers


def _line(stop: Stop, at: Mapping[int, Spot], x: float) -> Iterator[Html]:
    takers = [at[seat] for seat in stoppers(stop)]
    ends = [at[seat] for seat in stop.shooters] + takers
    top, bottom = min(spot.y for spot in ends), max(spot.y for spot in ends)
    path = f"M{x} {top:.0f}V{bottom:.0f}" + "".join(f"M{x} {spot.y:.0f}H{spot.x:.0f}" for spot in ends)
    stolen = isinstance(stop, Steal) and stop.each
    yield el(
        "path", d=path, fill="none", stroke=GREEN if stolen else CHALK, stroke_width=4, stroke_linecap="round"
    )
    if stolen:
        for spot in takers:
            tip = place((spot.x - spot.side * spot.radius * 0.92, spot.y))
            yield el("path", d="M0 0L-14-11V11Z", fill=GREEN, transform=f"{tip} scale({spot.side} 1)")
    cross = el("path", d="M-5-5L5 5M5-5L-5 5", stroke="#fff", stroke_width=3, stroke_linecap="round")
    mark = floor.ball(10) if stolen else (el("circle", r=13, fill=RED, stroke=INK), cross)
    for seat in stop.shooters:
        yield el("g", mark, transform=place((x + at[seat].side * 6 * bool(stolen), at[seat].y)))


def stop_lines(stops: Sequence[Stop], ground: Floor, at: Mapping[int, Spot]) -> Iterator[Html]:
    def lowest(stop: Stop) -> Spot:
        return max((at[seat] for seat in (*stop.shooters, *stoppers(stop))), key=lambda spot: spot.y)

    for location in RING:
        here = sorted((stop for stop in stops if stop.location is location), key=lambda stop: lowest(stop).y)
        # Where both teams are stopped, the upper line keeps to the side on which it reaches lowest.
        shift = 4 * lowest(here[0]).side if len(here) > 1 else 0
        for stop, aside in zip(here, (shift, -shift), strict=False):
            yield from _line(stop, at, ground.centre(location)[0] + aside)
