"""A simulation's summary as tables and pictures. Two sets of house rules stand side by side in each."""

from collections.abc import Iterator

from courtside.base.fields import Json
from courtside.base.markup import Child, Handler, Html, el
from courtside.base.stats import proportion
from courtside.base.text import plural
from courtside.blacktop.rules.house_rules import OPTIONS, HouseRules
from courtside.blacktop.rules.state import SEATS, Location, Roster, Team
from courtside.blacktop.simulate import Simulation
from courtside.blacktop.simulate.summary import CHANGES, EVENTS
from courtside.ui.blacktop.parts.court import Scene, Shade, court, player_tag, team_tag
from courtside.ui.blacktop.parts.house_rules import option_of
from courtside.ui.kit.charts import Bar, bar_chart, share_bar
from courtside.ui.kit.house_rules import BLACKTOP
from courtside.ui.kit.widgets import disclosure, percent, segmented, table

_BANDS = {"1–2": 2, "3–5": 5, "6–10": 10, "11–20": 20, "21+": float("inf")}
_LAYERS = {
    "points": ("Points", "Points scored there in a game, on average."),
    "presence": ("Players", "Players there in a round, on average."),
    "ending": ("At the end", "Players there at the end, on average."),
}


def compared(simulation: Simulation) -> tuple[str, ...]:
    """The house rules in which the second set differs from the first."""
    rules, versus = simulation.sheet.rules, simulation.versus
    return tuple(name for name in OPTIONS if versus and getattr(versus, name) != getattr(rules, name))


def _decimal(number: float) -> str:
    return f"{number:z.2f}".removesuffix(".00").replace("-", "−")


def mean(estimate: Json) -> tuple[str, str]:
    """Its value, and half its interval unless that rounds to nothing."""
    half = _decimal(estimate["high"] - estimate["value"])
    return _decimal(estimate["value"]), "" if half == "0" else f"± {half}"


def figure(estimate: Json, share: bool = True) -> Html:
    """A value with its 95% interval. What happened in every game or in none has only its value."""
    if not share:
        value, spread = mean(estimate)
    elif estimate["value"] in (0, 1):
        value, spread = percent(estimate["value"]), ""
    else:
        value, spread = (
            percent(estimate["value"], 1),
            f"{100 * estimate['low']:.1f}–{percent(estimate['high'], 1)}",
        )
    return el("span.figure", el("strong", value), " ", el("small", spread))


def set_names(simulation: Simulation) -> list[str]:
    """Each set of house rules is called by what sets it apart. A set that is compared with none has no name."""
    sets = (simulation.sheet.rules, simulation.versus) if simulation.versus else ()
    return [", ".join(option_of(rules, name).label for name in compared(simulation)) for rules in sets]


def _sides(summary: Json) -> list[Json]:
    return [summary, summary["versus"]] if summary["versus"] else [summary]


def _chances(summary: Json, simulation: Simulation) -> Html:
    verb, roster = "wins" if summary["finished"] else "leads", simulation.sheet.roster
    labels = {team.value: [el("bdi", roster.team_name(team)), f" {verb}"] for team in Team}

    def board(side: Json, title: str) -> Html:
        odds = (
            el(
                "div",
                el("span", labels.get(who, "Level")),
                figure(side["chances"][who]),
                cls=f"side-{who.lower()}",
            )
            for who in ("A", "tie", "B")
        )
        return el("section.chances", el("h3", title), odds, share_bar(side["chances"]))

    games, sides = (
        f"{plural(summary['games'], 'game')} · seed {summary['seed']} · 95% intervals",
        _sides(summary),
    )
    if sides[0]["chances"] == sides[-1]["chances"]:
        return board(summary, games)
    return el("div.stack", map(board, sides, (f"{name}: {games}" for name in set_names(simulation))))


def headline(summary: Json, simulation: Simulation) -> Iterator[Html]:
    """Each team's chance, and what a second set of house rules changes."""
    yield _chances(summary, simulation)
    if versus := summary["versus"]:
        rules = ", ".join(BLACKTOP[name].title for name in compared(simulation))
        rows = [[CHANGES[change], figure(share)] for change, share in versus["changes"].items()]
        yield table("What the rules change", [rules, "Games"], rows)


def margins(summary: Json, simulation: Simulation) -> Iterator[Child]:
    sides, sets = _sides(summary), set_names(simulation)
    yield _spread(summary, simulation.sheet.roster, sets)
    rows = [
        [title, *(figure(side["events"][event]) for side in sides)]
        for event, title in EVENTS.items()
        if summary["finished"] and any(side["events"][event]["value"] for side in sides)
    ]
    if rows:
        yield table("How it ends", ["How it ends", *(sets or ["Games"])], rows)


def heat(
    side: Json, roster: Roster, rules: HouseRules, layer: tuple[str, Handler], team: tuple[Team, Handler]
) -> Iterator[Child]:
    """`layer` and `team` each have what is chosen, and the handler that chooses."""
    cells = side["heat"][layer[0]][team[0]]
    top = max(cell["value"] for cell in cells.values())
    shades = {
        Location(where): Shade((cell["value"] / top) ** 2, *mean(cell), team[0])
        for where, cell in cells.items()
        if cell["value"]
    }
    layers = segmented("The court shows", {name: words[0] for name, words in _LAYERS.items()}, *layer)
    yield el(
        "div.heat-controls", layers, segmented("For", {each: team_tag(roster, each) for each in Team}, *team)
    )
    yield el("p.muted.small", _LAYERS[layer[0]][1])
    yield court(Scene(roster, rules.clockwise, shades=shades), id="heat")


def _bands(side: Json) -> dict[tuple[Team | None, str], Json]:
    """From team A's widest wins to team B's."""
    games: dict[tuple[Team | None, str], int] = {(Team.A, band): 0 for band in reversed(_BANDS)}
    games |= {(None, "0"): 0} | {(Team.B, band): 0 for band in _BANDS}
    for row in side["margins"]:
        lead = row["margin"]
        band = next(band for band, most in _BANDS.items() if abs(lead) <= most)
        games[(Team.A if lead > 0 else Team.B, band) if lead else (None, "0")] += row["games"]
    return {key: proportion(count, side["games"])._asdict() for key, count in games.items()}


def _spread(summary: Json, roster: Roster, sets: list[str]) -> Child:
    spreads = [_bands(side) for side in _sides(summary)]
    top = -(-max(share["value"] for spread in spreads for share in spread.values()) // 0.1) / 10
    levels = {top * part: percent(top * part) for part in (0, 0.5, 1)}

    def chart(side: Json, spread: dict[tuple[Team | None, str], Json], title: str) -> Child:
        bars = [
            Bar(band, share["value"], "a" if team is Team.A else "b" if team else "neutral")
            for (team, band), share in spread.items()
        ]
        lead = " ".join(mean(side["margin"]))
        words = el("p.small", f"{title} for ", el("bdi", roster.team_name(Team.A)), f": {lead}")
        return bar_chart("The spread of margins; the table below has its figures.", bars, levels), words

    alike = spreads[0] == spreads[-1]
    titles = ["Mean margin"] if alike else [f"{name}, mean margin" for name in sets]
    rows = [
        [
            (team_tag(roster, team), f" by {band}") if team else "Level",
            *(figure(spread[team, band]) for spread in spreads),
        ]
        for team, band in spreads[0]
        if any(spread[team, band]["value"] for spread in spreads)
    ]
    return (
        map(chart, _sides(summary), spreads, titles),
        disclosure("margins", "The figures", table("Margins", ["Ahead", *(sets or ["Games"])], rows)),
    )


def players(summary: Json, simulation: Simulation) -> Child:
    """A measure that the two sets of rules change has a table of its own."""
    roster, sets = simulation.sheet.roster, set_names(simulation)
    measures = {"token": "Earns Tokens", "elimination": "Eliminated"} if summary["finished"] else {}
    measures["points"] = "Points"

    def column(side: Json, key: str) -> list[Html]:
        return [figure(player[key], key != "points") for player in side["players"]]

    def listing(caption: str, columns: dict[str, list[Html]]) -> Html:
        rows = zip((player_tag(roster, seat) for seat in SEATS), *columns.values(), strict=True)
        return table(caption, ["Player", *columns], rows)

    found = {title: [column(side, key) for side in _sides(summary)] for key, title in measures.items()}
    alike = {title: columns[0] for title, columns in found.items() if columns[0] == columns[-1]}
    apart = (
        (el("h3", title), listing(title, dict(zip(sets, columns, strict=True))))
        for title, columns in found.items()
        if title not in alike
    )
    return apart, bool(alike) and listing("Players", alike)
