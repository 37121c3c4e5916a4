"""The score and the awards, as the desk and a replay both show them."""

from collections.abc import Sequence
from typing import Any

from courtside.base.markup import Child, Handler, Html, el
from courtside.base.names import isolate
from courtside.base.text import plural
from courtside.blacktop.rules import explain
from courtside.blacktop.rules.ending import Ending, candidate_lines, gift_lines
from courtside.blacktop.rules.knowledge import PublicView
from courtside.blacktop.rules.state import ROUNDS, Player, Roster, Team
from courtside.ui.blacktop.parts.court import team_tag
from courtside.ui.blacktop.parts.round_view import ruled_lines
from courtside.ui.kit.charts import Series, line_chart
from courtside.ui.kit.icons import icon


def period(played: int) -> str:
    return "Final" if played == ROUNDS else f"After round {played}" if played else "Tip-off"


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


def holdings(player: Player) -> Html:
    def held(name: str, count: int) -> Html:
        return el("span", icon(name), count, el("span.sr-only", f" {name}s, "), title=plural(count, name))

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
