"""A simulation's results as JSON, with 95% confidence intervals, and as a table.

Every estimate is `{"value", "low", "high"}`. docs/developers/blacktop-bots.md lists the keys.
"""

from collections.abc import Iterator
from math import sqrt

from courtside.base.fields import Json
from courtside.base.sheets import csv_text
from courtside.base.stats import Estimate, Z, proportion
from courtside.blacktop.playbook import Playbook
from courtside.blacktop.rules.house_rules import HouseRules, write_house_rules
from courtside.blacktop.rules.state import RING, ROUNDS, SEATS, Team, team_of
from courtside.blacktop.simulate.setup import Simulation
from courtside.blacktop.simulate.tally import ELIMINATION, HEAT, POINTS, TOKENS, WHOLE, Results, Tally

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
    roster = simulation.script.roster
    bots = [bot.name or "playbook" if isinstance(bot, Playbook) else bot for bot in simulation.bots]
    summary = _under(simulation.script.rules, simulation, results.own) | {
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
        found = {"name": simulation.script.roster.names[seat], "team": team_of(seat).value}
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
    first, second = simulation.script.roster.team_names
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
