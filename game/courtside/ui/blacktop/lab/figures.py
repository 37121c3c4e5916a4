"""A simulation's summary as panels. Two sets of house rules stand side by side in each."""

from collections.abc import Iterator

from courtside.base.fields import Json
from courtside.base.stats import proportion
from courtside.base.text import plural
from courtside.blacktop.house_rules import OPTIONS
from courtside.blacktop.simulate.summary import CHANGES, EVENTS
from courtside.blacktop.state import SEATS, Roster, Team
from courtside.ui.blacktop.court import player_tag, team_tag
from courtside.ui.blacktop.lab.frame import facts, figure, interval, share_bar
from courtside.ui.charts import Bar, bar_chart
from courtside.ui.markup import Child, Html, el
from courtside.ui.widgets import disclosure, panel, percent, table

SETS = ("First rules", "Second rules")
_BANDS = {"1–2": 2, "3–5": 5, "6–10": 10, "11–20": 20, "21+": float("inf")}


def _sides(summary: Json) -> list[Json]:
    return [summary, summary["versus"]] if summary["versus"] else [summary]


def _heads(summary: Json, alone: str) -> list[str]:
    return list(SETS) if summary["versus"] else [alone]


def chances(summary: Json, roster: Roster) -> Html:
    verb = "wins" if summary["finished"] else "leads"
    labels = {
        "A": f"{roster.team_name(Team.A)} {verb}",
        "tie": "Level",
        "B": f"{roster.team_name(Team.B)} {verb}",
    }

    def board(side: Json, title: str) -> Html:
        odds = (
            el("div", el("span", label), figure(side["chances"][who]), cls=f"side-{who.lower()}")
            for who, label in labels.items()
        )
        return el("section.chances", el("h2", title), odds, share_bar(side["chances"]))

    games, sides = f"{plural(summary['games'], 'game')} · 95% intervals", _sides(summary)
    if sides[0]["chances"] == sides[-1]["chances"]:
        return board(summary, f"Either rules: {games}" if summary["versus"] else games)
    return el("div.stack", map(board, sides, (f"{name}: {games}" for name in SETS)))


def panels(summary: Json, roster: Roster) -> Iterator[Html]:
    sides = _sides(summary)
    if versus := summary["versus"]:
        differing = [
            f"{title}: {OPTIONS[name][side['house_rules'][name]]}."
            for name in OPTIONS
            if summary["house_rules"][name] != versus["house_rules"][name]
            for title, side in zip(SETS, sides, strict=True)
        ]
        rows = [[CHANGES[change], figure(share)] for change, share in versus["changes"].items()]
        yield panel(
            "What the rules change",
            facts(differing or ["The two sets are the same."]),
            table("What the rules change", ["On the same seeds", "Games"], rows),
        )
    yield _margins(summary, roster)
    yield _players(summary, roster)
    rows = [
        [EVENTS[event], *(figure(side["events"][event]) for side in sides)] for event in summary["events"]
    ]
    yield panel("How it ends", table("How it ends", ["Outcome", *_heads(summary, "Games")], rows))


def _bands(side: Json) -> dict[tuple[Team | None, str], Json]:
    """From team A's widest wins to team B's."""
    games: dict[tuple[Team | None, str], int] = {(Team.A, band): 0 for band in reversed(_BANDS)}
    games |= {(None, "0"): 0} | {(Team.B, band): 0 for band in _BANDS}
    for row in side["margins"]:
        lead = row["margin"]
        band = next(band for band, most in _BANDS.items() if abs(lead) <= most)
        games[(Team.A if lead > 0 else Team.B, band) if lead else (None, "0")] += row["games"]
    return {key: proportion(count, side["games"])._asdict() for key, count in games.items()}


def _margins(summary: Json, roster: Roster) -> Html:
    spreads = [_bands(side) for side in _sides(summary)]
    top = -(-max(share["value"] for spread in spreads for share in spread.values()) // 0.1) / 10
    levels = {top * part: percent(top * part) for part in (0, 0.5, 1)}

    def chart(side: Json, spread: dict[tuple[Team | None, str], Json], title: str) -> Child:
        bars = [
            Bar(band, share["value"], "a" if team is Team.A else "b" if team else "neutral")
            for (team, band), share in spread.items()
        ]
        lead = f"{side['margin']['value']:+.2f}".replace("-", "−")
        mean = f"{title} for {roster.team_name(Team.A)}: {lead} ({interval(side['margin'], share=False)})."
        return bar_chart("The spread of margins; the table below has its figures.", bars, levels), el(
            "p.small", mean
        )

    alike = spreads[0] == spreads[-1]
    titles = ["Mean margin"] if alike else [f"{name}, mean margin" for name in SETS]
    rows = [
        [
            (team_tag(roster, team), f" by {band}") if team else "Level",
            *(figure(spread[team, band]) for spread in spreads),
        ]
        for team, band in spreads[0]
    ]
    return panel(
        "Margins",
        map(chart, _sides(summary), spreads, titles),
        disclosure("margins", "The figures", table("Margins", ["Ahead", *_heads(summary, "Games")], rows)),
        actions=[team_tag(roster, team) for team in Team],
    )


def _players(summary: Json, roster: Roster) -> Html:
    measures = {"token": "Earns Tokens", "elimination": "Eliminated"} if summary["finished"] else {}
    measures["points"] = "Mean points"

    def listing(caption: str, heads: list[str], cells: list[tuple[Json, str]]) -> Html:
        rows = [
            [
                player_tag(roster, seat),
                *(figure(side["players"][seat][key], key != "points") for side, key in cells),
            ]
            for seat in SEATS
        ]
        return table(caption, ["Player", *heads], rows)

    tables: Child = listing("Players", list(measures.values()), [(summary, key) for key in measures])
    if summary["versus"]:
        tables = [
            (el("h3", title), listing(title, list(SETS), [(side, key) for side in _sides(summary)]))
            for key, title in measures.items()
        ]
    note = summary["finished"] and el(
        "p.muted.small", "Where a vote or the host decides, the candidates share the risk evenly."
    )
    return panel("Players", tables, note)
