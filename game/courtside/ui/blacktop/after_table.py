"""The table "After the round": where each player ends and what they hold, beside what they began with."""

from collections.abc import Callable

from courtside.blacktop.state import SEATS, Roster, State, team_of
from courtside.ui.markup import Child, Html, el

_COUNTS = ("balls", "points", "garnets")
_HEAD = el("thead", el("tr", (el("th", w.title(), scope="col") for w in ("player", "location", *_COUNTS))))

Typed = Callable[[int | None, str], Child]
"""Given a seat, or None for the rack, and `name` or the name of a count: the field in which it is typed."""


def _count(before: int, after: int, was: Child) -> Html:
    """The new value comes first, for a screen reader and a copy. The styles draw the old one ahead of it."""
    tone = "up" if after > before else "down" if after < before else None
    return el("td", el("div.count", el("b", after, cls=tone), was))


def after_table(
    roster: Roster, before: State, after: State, typed: Typed | None = None, selected: int | None = None
) -> Html:
    def count(seat: int | None, what: str) -> Html:
        old, new = (
            getattr(state if seat is None else state.players[seat], what) for state in (before, after)
        )
        if typed:
            return _count(old, new, typed(seat, what))
        return _count(old, new, before != after and el("span.was", el("span.sr-only", " from "), old))

    def row(seat: int) -> Html:
        was, now, name = before.players[seat], after.players[seat], roster.names[seat]
        who = (el("span.sr-only", name), typed(seat, "name")) if typed else el("bdi", name)
        return el(
            "tr",
            el("th", el("div.player-tag", who, cls=f"team-{team_of(seat).lower()}"), scope="row"),
            el("td.where", now.location, data_from=was.location if was.location != now.location else None),
            [count(seat, what) for what in _COUNTS],
            cls=seat == selected and "selected",
        )

    rack = el(
        "tr",
        el("th", "Rack", scope="row", colspan=2),
        count(None, "rack"),
        el("td", colspan=2),
    )
    body = el("tbody", map(row, SEATS))
    return el("table.after", el("caption.sr-only", "After the round"), _HEAD, body, el("tfoot", rack))
