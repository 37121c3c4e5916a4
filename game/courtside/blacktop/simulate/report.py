"""A simulation's summary as plain text, for a terminal."""

from collections.abc import Iterator, Sequence

from courtside.base.fields import Json
from courtside.base.text import plural
from courtside.blacktop.rules.state import RING
from courtside.blacktop.simulate.summary import CHANGES, EVENTS, HEAT_MEASURES

_BANDS = ((1, 2), (3, 5), (6, 10), (11, None))


def report(summary: Json) -> Iterator[str]:
    teams, (first, last) = summary["team_names"], summary["rounds"]
    sides = " against ".join(f"{name} ({summary['bots'][team]})" for team, name in teams.items())
    rounds = f"round {first}" if first == last else f"rounds {first} to {last}"
    yield f"{sides}: {plural(summary['games'], 'game')} of {rounds}, seed {summary['seed']}."
    yield "Ranges are 95% confidence intervals."
    yield from _under(summary, summary)
    if versus := summary["versus"]:
        changed = [
            item for item in versus["house_rules"].items() if item not in summary["house_rules"].items()
        ]
        yield ""
        yield "The same seeds with " + (", ".join(map("=".join, changed)) or "the same house rules")
        yield from _table([[CHANGES[change], _percent(share)] for change, share in versus["changes"].items()])
        yield from _under(summary, versus)


def _under(summary: Json, side: Json) -> Iterator[str]:
    teams, verb = summary["team_names"], "wins" if summary["finished"] else "leads"
    yield from _table(
        [[f"{name} {verb}", _percent(side["chances"][team])] for team, name in teams.items()]
        + [["Level teams", _percent(side["chances"]["tie"])]]
        + [[EVENTS[event], _percent(share)] for event, share in side["events"].items()]
        + [[f"Mean margin for {teams['A']}", _number(side["margin"])]]
    )
    yield from _table(_margins(teams, side))

    awards = {"token": "Tokens", "elimination": "Elimination"} if summary["finished"] else {}
    yield from _table(
        [["Player", "Points", *awards.values()]]
        + [[p["name"], _number(p["points"]), *(_percent(p[key]) for key in awards)] for p in side["players"]]
    )
    heat = [["", "", *RING]]
    for layer, title in HEAT_MEASURES.items():
        for team, cells in side["heat"][layer].items():
            heat.append([title, teams[team], *(f"{cell['value']:.2f}" for cell in cells.values())])
    yield from _table(heat)
    yield from _table([[sample["title"], f"--replay {sample['index']}"] for sample in side["samples"]])


def _margins(teams: Json, side: Json) -> list[list[str]]:
    def share(sign: int, low: int, high: int | None) -> str:
        leads = [(sign * row["margin"], row["games"]) for row in side["margins"]]
        return f"{sum(games for lead, games in leads if low <= lead <= (high or lead)) / side['games']:.1%}"

    rows = [["Ahead by", *(f"{low} to {high}" if high else f"{low} or more" for low, high in _BANDS)]]
    for sign, name in zip((1, -1), teams.values(), strict=True):
        rows.append([name, *(share(sign, *band) for band in _BANDS)])
    return rows


def _percent(estimate: Json) -> str:
    return f"{estimate['value']:6.1%} ({100 * estimate['low']:.1f} to {100 * estimate['high']:.1f})"


def _number(estimate: Json) -> str:
    return f"{estimate['value']:6.2f} ({estimate['low']:.2f} to {estimate['high']:.2f})"


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield ""
    for row in rows:
        yield ("  " + "  ".join(map(str.ljust, row, widths))).rstrip()
