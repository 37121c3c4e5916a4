"""The score, the table "After the round" and the awards, wherever they are shown."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from courtside.base.markup import Child, Handler, Html, el, kept
from courtside.base.names import isolate
from courtside.base.text import plural
from courtside.blacktop.drawing.lettering import short_names
from courtside.blacktop.rules import explain
from courtside.blacktop.rules.ending import Ending, candidate_lines, gift_lines
from courtside.blacktop.rules.knowledge import PublicView
from courtside.blacktop.rules.state import ROUNDS, SEATS, Player, Roster, State, Team, team_of
from courtside.ui.blacktop.parts.court import team_tag
from courtside.ui.blacktop.parts.round_view import ruled_lines
from courtside.ui.kit.charts import Series, line_chart
from courtside.ui.kit.icons import icon

_COUNTS = ("balls", "points", "garnets")
_HEAD = el("thead", el("tr", (el("th", w.title(), scope="col") for w in ("player", "location", *_COUNTS))))

Typed = Callable[[int | None, str], Html]
"""Given a seat, or None for the rack, and `name` or the name of a count: the field in which it is typed."""


def period(played: int) -> str:
    return "Final" if played == ROUNDS else f"After round {played}" if played else "Tip-off"


@kept()
def scorebug(roster: Roster, view: PublicView, label: str | None = None) -> Html:
    first, second = (
        el(
            "div.side",
            el("bdi", roster.team_name(team)),
            el("strong", view.score(team)),
            cls=f"side-{team.lower()}",
        )
        for team in Team
    )
    middle = el("div.period", el("span", label or period(view.played)), el("small", f"Rack {view.rack}"))
    return el("div.scorebug", first, middle, second, role="group", aria_label="Score")


@kept()
def stepping_scorebug(
    view: PublicView,
    names: Sequence[Child],
    middle: Child,
    back: Handler | None,
    onward: Handler | None,
    onward_label: str = "Next round",
) -> Html:
    """With the way to the rounds on either side."""

    def step(picture: str, label: str, press: Handler | None) -> Html:
        # It keeps the focus at either end, so that stepping by keyboard never loses its place.
        live: dict[str, Any] = {"on_click": press, "aria_disabled": not press, "repeats": True}
        return el("button", icon(picture), type="button", aria_label=label, title=label, **live)

    first, second = (
        el("div.side", name, el("strong", view.score(team)), cls=f"side-{team.lower()}")
        for team, name in zip(Team, names, strict=True)
    )
    steps = step("previous", "Previous round", back), middle, step("next", onward_label, onward)
    return el("div.scorebug", first, el("div.round-steps", steps), second, role="group", aria_label="Score")


def score_in_words(roster: Roster, view: PublicView) -> str:
    scores = ", ".join(f"{roster.team_name(team)} {view.score(team)}" for team in Team)
    return f"{period(view.played)}: {scores}. The rack holds {plural(view.rack, 'ball')}."


@lru_cache(maxsize=64)
def holdings(player: Player) -> Html:
    def held(name: str, count: int) -> Html:
        return el(
            "span",
            icon(name),
            count,
            el("span.sr-only", f" {name}{'s' * (count != 1)}, "),
            title=plural(count, name),
        )

    points = el("span", el("strong", player.points), " pt " if player.points == 1 else " pts ")
    return el("span.holdings", points, held("ball", player.balls), held("garnet", player.garnets))


def score_chart(roster: Roster, views: Sequence[PublicView], marked: int | None = None) -> Html:
    step = -(-max(4, *(max(view.scores) for view in views)) // 4)
    series = [
        Series([view.scores[0] for view in views], "a"),
        Series([view.scores[1] for view in views], "b"),
    ]
    summary = "The score by round. " + " ".join(score_in_words(roster, view) for view in views)
    labels = [str(view.played or "Tip") for view in views]
    chart = line_chart(summary, series, labels, {step * n: str(step * n) for n in range(5)}, marked)
    return el("div.stack", chart, el("div.row", (team_tag(roster, team) for team in Team)))


@kept()
def award_story(ending: Ending, roster: Roster) -> Html:
    """The Tokens, the Candidate and the garnets, each with its reason. Put it in a titled panel."""
    awards, roster = ending.awards, roster.written(isolate)
    tokens = [explain.verdict(awards, roster), *explain.token_lines(awards, roster)]
    sections: list[tuple[Child, list[explain.Line]]] = [
        ((icon("token"), "Tokens of Life"), tokens + gift_lines(ending, roster)),
        ((icon("flag"), "Elimination Candidate"), candidate_lines(ending, roster)),
        ((icon("garnet"), "Garnets"), explain.garnet_lines(awards, roster)),
    ]
    return el("div.awards", (el("div", el("h3", title), ruled_lines(lines)) for title, lines in sections))


@lru_cache(maxsize=256)
def _count(before: int, after: int, field: Html | None, played: bool) -> Html:
    """The new value comes first, for a screen reader and a copy. The styles draw the old one ahead of it."""
    tone = "up" if after > before else "down" if after < before else None
    was = field or (played and el("span.was", el("span.sr-only", " from "), before))
    return el("td", el("div.count", el("b", after, cls=tone), was))


@kept(len(SEATS))
def _row(
    seat: int,
    name: str,
    short: str,
    selected: bool,
    was: Player,
    now: Player,
    played: bool,
    *fields: Html | None,
) -> Html:
    who = (el("span.sr-only", name), fields[0]) if fields[0] else el("bdi", name)
    team = f"team-{team_of(seat).lower()}"
    tag = el("div.player-tag", who, cls=team, data_short=short if short != name else None)
    return el(
        "tr",
        el("th", tag, scope="row"),
        el("td.where", now.location, data_from=was.location if was.location != now.location else None),
        [
            _count(getattr(was, w), getattr(now, w), field, played)
            for w, field in zip(_COUNTS, fields[1:], strict=True)
        ],
        cls=selected and "selected",
    )


def after_table(
    roster: Roster, before: State, after: State, typed: Typed | None = None, selected: int | None = None
) -> Html:
    played, shorts = before.played != after.played, short_names(roster.names)

    def row(seat: int) -> Html:
        fields = (typed(seat, what) if typed else None for what in ("name", *_COUNTS))
        was, now = before.players[seat], after.players[seat]
        return _row(seat, roster.names[seat], shorts[seat], seat == selected, was, now, played, *fields)

    racked = _count(before.rack, after.rack, typed(None, "rack") if typed else None, played)
    rack = el("tr", el("th", "Rack", scope="row", colspan=2), racked, el("td", colspan=2))
    body = el("tbody", map(row, SEATS))
    return el("table.after", el("caption.sr-only", "After the round"), _HEAD, body, el("tfoot", rack))
