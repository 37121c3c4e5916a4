"""The table "After the round": where each player ends and what they hold, beside what they began with."""

from collections.abc import Callable
from functools import cache, lru_cache

from courtside.base.markup import Html, el
from courtside.blacktop.drawing.lettering import short_names
from courtside.blacktop.rules.state import SEATS, Location, Roster, State, team_of

_COUNTS = ("balls", "points", "garnets")
_HEAD = el("thead", el("tr", (el("th", w.title(), scope="col") for w in ("player", "location", *_COUNTS))))

Typed = Callable[[int | None, str], Html]
"""Given a seat, or None for the rack, and `name` or the name of a count: the field in which it is typed."""


@lru_cache(maxsize=256)
def _count(before: int, after: int, field: Html | None, played: bool) -> Html:
    """The new value comes first, for a screen reader and a copy. The styles draw the old one ahead of it."""
    tone = "up" if after > before else "down" if after < before else None
    was = field or (played and el("span.was", el("span.sr-only", " from "), before))
    return el("td", el("div.count", el("b", after, cls=tone), was))


@lru_cache(maxsize=64)
def _who(seat: int, name: str, short: str, field: Html | None) -> Html:
    who = (el("span.sr-only", name), field) if field else el("bdi", name)
    tag = el(
        "div.player-tag",
        who,
        cls=f"team-{team_of(seat).lower()}",
        data_short=short if short != name else None,
    )
    return el("th", tag, scope="row")


@cache
def _where(before: Location, after: Location) -> Html:
    return el("td.where", after, data_from=before if before != after else None)


def after_table(
    roster: Roster, before: State, after: State, typed: Typed | None = None, selected: int | None = None
) -> Html:
    played, shorts = before.played != after.played, short_names(roster.names)

    def row(seat: int) -> Html:
        was, now = before.players[seat], after.players[seat]
        return el(
            "tr",
            _who(seat, roster.names[seat], shorts[seat], typed(seat, "name") if typed else None),
            _where(was.location, now.location),
            [
                _count(getattr(was, w), getattr(now, w), typed(seat, w) if typed else None, played)
                for w in _COUNTS
            ],
            cls=seat == selected and "selected",
        )

    racked = _count(before.rack, after.rack, typed(None, "rack") if typed else None, played)
    rack = el("tr", el("th", "Rack", scope="row", colspan=2), racked, el("td", colspan=2))
    body = el("tbody", map(row, SEATS))
    return el("table.after", el("caption.sr-only", "After the round"), _HEAD, body, el("tfoot", rack))
