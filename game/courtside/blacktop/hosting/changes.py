"""Comparing outcomes: what a correction changes, and what another house rule would have."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from courtside.base.text import listed, plural
from courtside.blacktop.hosting import posts
from courtside.blacktop.hosting.match import HostedMatch
from courtside.blacktop.rules.awards import Awards, decide
from courtside.blacktop.rules.ending import outcome
from courtside.blacktop.rules.house_rules import OPTIONS, HouseRules
from courtside.blacktop.rules.state import Roster, Team
from courtside.blacktop.scoresheet import Scoresheet

_AWARD_RULES = ("unique_among", "second_token", "winners")


class Change(NamedTuple):
    what: str
    before: str
    after: str


class Reworded(NamedTuple):
    before: posts.Post
    after: posts.Post


class RoundChanges(NamedTuple):
    """`round` is None for the ending."""

    round: int | None
    results: list[Change]
    messages: list[Reworded]


class Dispute(NamedTuple):
    """The awards as they would be under other house rules."""

    rules: HouseRules
    changes: list[Change]


def compare(old: HostedMatch, new: HostedMatch, *, sandbox: bool = False) -> list[RoundChanges]:
    """Every result and message that differs between two versions of one match."""
    found, new = [], new.with_bot_votes()
    for number in old.sheet.standings:
        before, after = (_facts(match.sheet, number) for match in (old, new))
        texts = (posts.after_round(match, number, sandbox=sandbox) for match in (old, new))
        found.append(RoundChanges(number, _changes(before, after), _reworded(*texts)))
    if (was := old.sheet.ending) and (now := new.sheet.ending):
        results = award_changes(was.awards, now.awards, old.sheet.roster)
        if _decided(old) and not _decided(new):
            results.append(Change("Votes and gifts", "recorded", "to be entered again"))
        texts = (posts.final(match, sandbox=sandbox) for match in (old, new))
        found.append(RoundChanges(None, results, _reworded(*texts)))
    return [changes for changes in found if changes.results or changes.messages]


def _decided(match: HostedMatch) -> bool:
    """Whether the host has recorded any vote or gift."""
    return (
        match.sheet.ending
        != replace(match, sheet=replace(match.sheet, decided=None)).with_bot_votes().sheet.ending
    )


def award_changes(old: Awards, new: Awards, roster: Roster) -> list[Change]:
    return _changes(_award_facts(old, roster), _award_facts(new, roster))


def disputes(sheet: Scoresheet) -> list[Dispute]:
    """Each house rule on which the awards depend, and each mix of them that gives yet another outcome."""
    if not sheet.awards:
        return []
    found, seen = [], [outcome(sheet.awards)]
    for names, awards in _alternatives(sheet, sheet.awards):
        if outcome(awards) not in (seen[:1] if len(names) == 1 else seen):
            seen.append(outcome(awards))
            found.append(
                Dispute(_flipped(sheet.rules, names), award_changes(sheet.awards, awards, sheet.roster))
            )
    return found


def _alternatives(sheet: Scoresheet, awards: Awards) -> Iterator[tuple[tuple[str, ...], Awards]]:
    for size in range(1, len(_AWARD_RULES) + 1):
        for names in combinations(_AWARD_RULES, size):
            yield names, decide(awards.points, _flipped(sheet.rules, names), sheet.quit)
    yield ("quitter",), decide(awards.points, _flipped(sheet.rules, ("quitter",)), sheet.quit)
    # The direction decides default moves, so the whole match is played again with the same orders.
    turned = replace(sheet, opening_rules=_flipped(sheet.rules, ("clockwise",)), rule_changes=())
    if turned.awards:
        yield ("clockwise",), turned.awards


def _flipped(rules: HouseRules, names: tuple[str, ...]) -> HouseRules:
    for name in names:
        rules = rules.switched(
            name, next(option for option in OPTIONS[name] if option != getattr(rules, name))
        )
    return rules


def _facts(sheet: Scoresheet, number: int) -> list[tuple[str, object]]:
    state, roster = sheet.standings[number], sheet.roster
    facts: list[tuple[str, object]] = [
        (f"{roster.team_name(team)}: score", state.score(team)) for team in Team
    ]
    facts.append(("Rack", state.rack))
    for name, player in zip(roster.names, state.players, strict=True):
        facts += [
            (f"{name}: {what}", getattr(player, what)) for what in ("location", "points", "balls", "garnets")
        ]
    for made in sheet.adjustments_after(number):
        facts.append((f"{'Rack' if made.seat is None else roster.names[made.seat]}: adjustment", made.change))
    return facts


def _award_facts(awards: Awards, roster: Roster) -> list[tuple[str, object]]:
    tokens = listed(f"{roster.names[seat]} {count}" for seat, count in awards.tokens.items())
    earned = zip(roster.names, awards.garnets, strict=True)
    return [
        ("Winning team", roster.team_name(awards.winning_team) if awards.winning_team else "neither"),
        ("Tokens of Life", tokens or "none"),
        ("Elimination Candidate", roster.listed(awards.candidates, "or")),
        ("Voters", roster.listed(awards.voters) or "no vote"),
        *((f"{name} earns", plural(garnets, "garnet")) for name, garnets in earned),
    ]


def _changes(before: list[tuple[str, object]], after: list[tuple[str, object]]) -> list[Change]:
    pairs = zip(before, after, strict=True)
    return [Change(what, str(old), str(new)) for (what, old), (_, new) in pairs if old != new]


def _reworded(before: list[posts.Post], after: list[posts.Post]) -> list[Reworded]:
    old, new = ({post.key: post for post in side} for side in (before, after))
    return [
        Reworded(old.get(key, post._replace(text="")), new.get(key, post._replace(text="")))
        for key, post in (old | new).items()
        if old.get(key) != new.get(key)
    ]
