"""Small SVG charts, coloured by the page's theme."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from courtside.base.fields import Json
from courtside.base.markup import Html, el

_WIDTH, _HEIGHT = 420, 190
_LEFT, _RIGHT, _TOP, _BOTTOM = 42, 408, 12, 162

Ink = Literal["a", "b", "neutral"]
"""Team A's colour (also yours), team B's (also the bot's; drawn dashed), or grey."""


class Series(NamedTuple):
    values: Sequence[float]
    ink: Ink


class Bar(NamedTuple):
    label: str
    value: float
    ink: Ink


def _height(value: float, levels: Mapping[float, str]) -> float:
    low, high = min(levels), max(levels)
    return _BOTTOM - (value - low) / (high - low or 1) * (_BOTTOM - _TOP)


def _chart(
    summary: str, levels: Mapping[float, str], labels: Sequence[tuple[float, str]], *marks: Html
) -> Html:
    grid = [
        (
            el("path.grid", d=f"M{_LEFT} {(y := _height(level, levels)):.1f}H{_RIGHT}"),
            el("text", label, x=_LEFT - 6, y=y + 4, text_anchor="end"),
        )
        for level, label in levels.items()
    ]
    every = -(-len(labels) // 11) or 1
    axis = [el("text", label, x=x, y=_HEIGHT - 8, text_anchor="middle") for x, label in labels[::every]]
    return el(
        "svg.chart", grid, axis, marks, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=summary
    )


def line_chart(
    summary: str,
    series: Sequence[Series],
    labels: Sequence[str],
    levels: Mapping[float, str],
    marked: int | None = None,
) -> Html:
    """`labels` run along the bottom; `levels` are the grid lines, and the outer two set the scale."""
    xs = [_LEFT + index * (_RIGHT - _LEFT) / max(1, len(labels) - 1) for index in range(len(labels))]
    marks = [] if marked is None else [el("path.marked", d=f"M{xs[marked]:.1f} {_TOP}V{_BOTTOM}")]
    for line in series:
        points = [(x, _height(value, levels)) for x, value in zip(xs, line.values, strict=False)]
        path = el("polyline", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points))
        dots = [el("circle", cx=x, cy=y, r=3.5) for x, y in points] if len(points) <= 30 else []
        marks.append(el("g", path, dots, cls=f"ink-{line.ink}"))
    return _chart(summary, levels, list(zip(xs, labels, strict=True)), *marks)


def bar_chart(summary: str, bars: Sequence[Bar], levels: Mapping[float, str]) -> Html:
    step = (_RIGHT - _LEFT) / max(1, len(bars))
    marks, labels = [], []
    for index, bar in enumerate(bars):
        x, y = _LEFT + (index + 0.5) * step, _height(bar.value, levels)
        marks.append(
            el("rect", cls=f"ink-{bar.ink}", x=x - step * 0.42, y=y, width=step * 0.84, height=_BOTTOM - y)
        )
        labels.append((x, bar.label))
    return _chart(summary, levels, labels, *marks)


def share_bar(chances: Json) -> Html:
    """Team A's wins, the ties and team B's wins, end to end."""
    won, lost = 100 * chances["A"]["value"], 100 * chances["B"]["value"]
    parts = el("rect.won", width=won, height=4), el("rect.lost", x=100 - lost, width=lost, height=4)
    return el("svg.share-bar", parts, viewBox="0 0 100 4", preserveAspectRatio="none", aria_hidden=True)
