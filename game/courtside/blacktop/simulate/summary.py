"""A simulation's results with 95% confidence intervals: as JSON, as a table, and as text for a terminal.

Every estimate is `{"value", "low", "high"}`. docs/simulate.md lists the keys.
"""

from collections.abc import Iterator, Sequence
from math import sqrt

from courtside.base.fields import Json
from courtside.base.files import csv_text
from courtside.base.stats import Estimate, Z, proportion
from courtside.base.text import plural
from courtside.blacktop.playbook import Playbook
from courtside.blacktop.rules.house_rules import HouseRules, write_house_rules
from courtside.blacktop.rules.state import RING, ROUNDS, SEATS, Team, team_of
from courtside.blacktop.simulate.games import (
    ELIMINATION,
    HEAT,
    POINTS,
    TOKENS,
    WHOLE,
    Results,
    Simulation,
    Tally,
)

EVENTS = {
    "narrow": "Margin of 1 or 2 points",
    "vote": "A vote is needed",
    "host_pick": "The host must pick",
    "no_tokens": "No Tokens are earned",
}
CHANGES = {
    "points_change": "The points change",
    "tokens_change": "The Tokens change",
    "candidates_change": "The Elimination Candidates change",
}
PLAYER_MEASURES = {
    "points": "Mean points",
    "token": "Chance of Tokens",
    "tokens": "Mean Tokens",
    "candidate": "Chance of being a candidate",
    "elimination": "Chance of elimination",
}
HEAT_MEASURES = {"presence": "Players per round", "points": "Points per game", "ending": "Players at the end"}


def summarise(simulation: Simulation, results: Results) -> Json:
    """The results so far, of at least one game."""
    roster = simulation.sheet.roster
    bots = [bot.name or "playbook" if isinstance(bot, Playbook) else bot for bot in simulation.bots]
    summary = _under(simulation.sheet.rules, simulation, results.own) | {
        "of": simulation.games,
        "seed": simulation.seed,
        "bots": dict(zip("AB", bots, strict=True)),
        "team_names": dict(zip("AB", roster.team_names, strict=True)),
        "rounds": [simulation.played + 1, simulation.played + simulation.rounds],
        "finished": _finished(simulation),
        "versus": None,
    }
    if simulation.versus:
        tally = results.versus
        changes = CHANGES if _finished(simulation) else ["points_change"]
        summary["versus"] = _under(simulation.versus, simulation, tally) | {
            "changes": {change: _share(tally.events[change], tally.games) for change in changes}
        }
    return summary


def _finished(simulation: Simulation) -> bool:
    return simulation.played + simulation.rounds == ROUNDS


def _under(rules: HouseRules, simulation: Simulation, tally: Tally) -> Json:
    games, margins, finished = tally.games, sorted(tally.margins.items()), _finished(simulation)
    wins = {"A": sum(n for lead, n in margins if lead > 0), "B": sum(n for lead, n in margins if lead < 0)}
    ties = tally.margins[0]

    def mean(place: int, per: int = 1) -> Json:
        return _mean(tally.sums[place], tally.squares[place], games, per, least=0.0)

    def player(seat: int) -> Json:
        found = {"name": simulation.sheet.roster.names[seat], "team": team_of(seat).value}
        awards = {
            "token": _share(tally.earners[seat], games),
            "tokens": mean(TOKENS + seat),
            "candidate": _share(tally.candidates[seat], games),
            "elimination": _share(tally.sums[ELIMINATION + seat] / WHOLE, games),
        }
        return found | {"points": mean(POINTS + seat)} | (awards if finished else {})

    def heat(layer: str, team: Team) -> Json:
        first = HEAT[layer] + len(RING) * (team is Team.B)
        per = simulation.rounds if layer == "presence" else 1
        return {location.value: mean(first + place, per) for place, location in enumerate(RING)}

    return {
        "games": games,
        "wins": wins,
        "ties": ties,
        "house_rules": write_house_rules(rules),
        "chances": {side: _share(count, games) for side, count in (wins | {"tie": ties}).items()},
        "score": {team: _share(count + ties / 2, games) for team, count in wins.items()},
        "margin": _mean(sum(n * m for m, n in margins), sum(n * m * m for m, n in margins), games),
        "margins": [{"margin": lead, "games": n} | _share(n, games) for lead, n in margins],
        "events": {name: _share(tally.events[name], games) for name in (EVENTS if finished else ["narrow"])},
        "players": [player(seat) for seat in SEATS],
        "heat": {layer: {team.value: heat(layer, team) for team in Team} for layer in HEAT},
        "samples": _samples(simulation, tally),
    }


def _samples(simulation: Simulation, tally: Tally) -> list[Json]:
    first, second = simulation.sheet.roster.team_names
    best = "Biggest win for" if _finished(simulation) else "Biggest lead for"
    titles = {"a": f"{best} {first}", "b": f"{best} {second}", "level": "Level teams"} | EVENTS | CHANGES
    return [
        {"kind": kind, "title": title, "index": tally.samples[kind][1]}
        for kind, title in titles.items()
        if kind in tally.samples
    ]


def _rounded(estimate: Estimate) -> Json:
    return {part: round(number, 6) for part, number in estimate._asdict().items()}


def _share(hits: float, games: int) -> Json:
    return _rounded(proportion(hits, games))


def _mean(total: int, squares: int, games: int, per: int = 1, least: float = -float("inf")) -> Json:
    half = Z * sqrt((games * squares - total * total) / (games * games * max(games - 1, 1))) / per
    value = total / (games * per)
    return _rounded(Estimate(value, max(value - half, least), value + half))


def _lines(summary: Json, side: Json) -> Iterator[tuple[tuple[str, str, str], Json]]:
    """Each estimate under one set of rules, keyed by its measure, whose it is and where."""
    teams = summary["team_names"]
    for team, name in teams.items():
        yield ("Chance to win" if summary["finished"] else "Chance to lead", name, ""), side["chances"][team]
    yield ("Level teams", "", ""), side["chances"]["tie"]
    yield ("Mean margin", teams["A"], ""), side["margin"]
    for event, estimate in (side["events"] | side.get("changes", {})).items():
        yield ((EVENTS | CHANGES)[event], "", ""), estimate
    for measure, title in PLAYER_MEASURES.items():
        yield from (((title, who["name"], ""), who[measure]) for who in side["players"] if measure in who)
    for layer, title in HEAT_MEASURES.items():
        for team, cells in side["heat"][layer].items():
            yield from (((title, teams[team], location), cell) for location, cell in cells.items())
    for margin in side["margins"]:
        yield (f"Margin of {margin['margin']}", teams["A"], ""), margin


def table_csv(summary: Json) -> str:
    """One row for each estimate, and for each set of house rules. Save it as `utf-8-sig`."""
    rows: list[list[object]] = [
        ["Measure", "Who", "Location", "Value", "95% low", "95% high", "Games", "House rules"]
    ]
    for side in filter(None, (summary, summary["versus"])):
        rules = " ".join(f"{name}={option}" for name, option in side["house_rules"].items())
        for key, estimate in _lines(summary, side):
            rows.append([*key, estimate["value"], estimate["low"], estimate["high"], side["games"], rules])
    return csv_text(rows)


_BANDS = ((1, 2), (3, 5), (6, 10), (11, None))


def report(summary: Json) -> Iterator[str]:
    teams, (first, last) = summary["team_names"], summary["rounds"]
    sides = " against ".join(f"{name} ({summary['bots'][team]})" for team, name in teams.items())
    rounds = f"round {first}" if first == last else f"rounds {first} to {last}"
    yield f"{sides}: {plural(summary['games'], 'game')} of {rounds}, seed {summary['seed']}."
    yield "Ranges are 95% confidence intervals."
    yield from _report_under(summary, summary)
    if versus := summary["versus"]:
        changed = [
            item for item in versus["house_rules"].items() if item not in summary["house_rules"].items()
        ]
        yield ""
        yield "The same seeds with " + (", ".join(map("=".join, changed)) or "the same house rules")
        yield from _table([[CHANGES[change], _percent(share)] for change, share in versus["changes"].items()])
        yield from _report_under(summary, versus)


def _report_under(summary: Json, side: Json) -> Iterator[str]:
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
