"""The messages that a host posts on Discord.

Round messages are written from the views of `knowledge`, so they cannot hold more than B13 allows.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from courtside.base.text import listed, plural
from courtside.blacktop import explain
from courtside.blacktop.awards import POINTS_PER_GARNET
from courtside.blacktop.court import RING, Clockwise, Location, clockwise_from, neighbours, shot_value
from courtside.blacktop.hosting.ending import candidate_lines, gift_lines
from courtside.blacktop.hosting.match import Match, one_line, round_name
from courtside.blacktop.hosting.scoresheet import Scoresheet, differing
from courtside.blacktop.house_rules import OPTIONS
from courtside.blacktop.knowledge import PlayerView, PublicView, player_view, public_view
from courtside.blacktop.orders import BALL_PRICE, legal_actions
from courtside.blacktop.state import DEFAULT_START, ROUNDS, SEATS, Roster, Team

DISCORD_LIMIT = 2000
_SANDBOX = "-# From a sandbox, not a real match."
_MARKUP = re.compile(r"[\\*_~|`<>#\[\]:/]|^[-+]|(?<=\d)\.(?= |$)")


class Report(NamedTuple):
    """A message for one seat's private channel, or with no seat for everyone."""

    key: str
    title: str
    seat: int | None
    text: str


def plain(text: str) -> str:
    """Text that Discord shows as it is. A zero-width space after `@` keeps it from pinging."""
    return _MARKUP.sub(r"\\\g<0>", one_line(text)).replace("@", "@\u200b")


def timestamp(at: int) -> str:
    """Discord shows it in each reader's own time zone, with a countdown."""
    return f"<t:{at}:F> (<t:{at}:R>)"


def opening(match: Match, *, sandbox: bool = False) -> list[Report]:
    sheet, roster = match.sheet, _plain_roster(match.sheet.roster)
    ring = [Location.PAINT]
    while len(ring) <= len(RING):
        ring.append(clockwise_from(ring[-1], sheet.rules.clockwise))
    lines = [
        f"## Chaos Blacktop: {plain(sheet.title)}",
        *(f"**{roster.team_name(team)}:** {roster.listed(team.seats)}" for team in Team),
        "### The court, clockwise",
        " → ".join(ring),
        f"A basket is worth {shot_value(Location.DEEP_MID)} from a Deep location, and "
        f"{shot_value(Location.PAINT)} from the Paint or a Mid one.",
        "### House rules",
        *(f"- {OPTIONS[name][getattr(sheet.rules, name)]}." for name in OPTIONS),
        *_rule_changes(sheet, range(ROUNDS + 1)),
        "### Orders",
        f"First send the host your starting location, in private. With no pick you start at {DEFAULT_START}.",
        f"Then, in each of {ROUNDS} rounds, send an action (Shoot, Swipe, Jump or Assist) and a move to a "
        f"neighbouring location. {BALL_PRICE} garnets buy a ball for the rack.",
        *_deadline(match, 0),
    ]
    return _fitted("opening", "Opening announcement", None, lines, sandbox)


def after_round(match: Match, number: int, *, sandbox: bool = False) -> list[Report]:
    """The public message, then each player's."""
    sheet, roster = match.sheet, _plain_roster(match.sheet.roster)
    state, played = sheet.standings[number], sheet.rounds.get(number)
    clockwise = sheet.rules_after(number).clockwise
    public = [
        *_public(public_view(state), roster),
        *_rule_changes(sheet, [number]),
        *_deadline(match, number + 1),
    ]
    reports = _fitted(f"{number}:public", "Public message", None, public, sandbox)
    for seat in SEATS:
        view = player_view(state, seat, played.orders[seat] if played else None)
        own = [change.change for change in sheet.adjustments if (change.after, change.seat) == (number, seat)]
        notes = [f"The host's adjustment: {listed(own)}."] if own else []
        if number == 0 and seat in match.unplaced:
            notes.insert(0, f"Default: No valid pick, so you start at {DEFAULT_START}.")
        lines = _private(view, roster, clockwise, notes)
        reports += _fitted(f"{number}:{seat}", f"Message to {sheet.roster.names[seat]}", seat, lines, sandbox)
    return reports


def final(match: Match, *, sandbox: bool = False) -> list[Report]:
    """The awards rest on each player's points, so this is the one public message that gives them."""
    sheet, roster, ending = match.sheet, _plain_roster(match.sheet.roster), match.sheet.ending
    if not ending:
        return []
    awards = ending.awards
    lines = [
        f"## Final: {plain(sheet.title)}",
        _score(public_view(sheet.state), roster),
        explain.verdict(awards, roster).text,
        "### Points",
        *(
            f"**{roster.team_name(team)}:** "
            + ", ".join(f"{roster.names[seat]} {awards.points[seat]}" for seat in team.seats)
            for team in Team
        ),
        "### Tokens of Life",
        *(f"- {line.text}" for line in explain.token_lines(awards, roster) + gift_lines(ending, roster)),
        "### Elimination Candidate",
        *(f"- {line.text}" for line in candidate_lines(ending, roster)),
        "### Garnets",
        *(f"- {line.text}" for line in explain.garnet_lines(awards, roster)),
        *_rule_changes(sheet, range(ROUNDS + 1)),
    ]
    return _fitted("final", "Final announcement", None, lines, sandbox)


def reminder(match: Match, seats: Sequence[int]) -> str:
    number = match.open_round or 0
    names = _plain_roster(match.sheet.roster).listed(seats)
    return "\n".join(
        [f"**Reminder:** still waiting on {names} for {round_name(number)}.", *_deadline(match, number)]
    )


@lru_cache(maxsize=8)
def _plain_roster(roster: Roster) -> Roster:
    first, second = map(plain, roster.team_names)
    return Roster(tuple(map(plain, roster.names)), (first, second))


def _score(view: PublicView, roster: Roster) -> str:
    return "Score: " + " – ".join(f"{roster.team_name(team)} **{view.score(team)}**" for team in Team)


def _public(view: PublicView, roster: Roster) -> Iterator[str]:
    yield f"## Round {view.played} of {ROUNDS}: result" if view.played else "## Tip-off"
    yield _score(view, roster)
    yield f"Rack: **{plural(view.rack, 'ball')}**"
    yield f"Round {view.played + 1} is open." if view.played < ROUNDS else "That was the last round."


def _private(view: PlayerView, roster: Roster, clockwise: Clockwise, notes: Sequence[str]) -> Iterator[str]:
    me, number = view.me, view.public.played
    yield f"**For {roster.names[view.seat]} only: after {round_name(number)}**"
    if did := view.did:
        bought = f", and {plural(did.buy, 'ball')} bought" if did.buy else ""
        yield f"Your order: {did.action.title()}, then to {did.move}{bought}."
        yield from (f"Default: {default.reason}." for default in did.defaults)
    yield from notes
    held = (plural(me.points, "point"), plural(me.balls, "ball"), plural(me.garnets, "garnet"))
    yield f"You are at **{me.location}** with {listed(f'**{count}**' for count in held)}."
    if number == ROUNDS:
        earned = me.points // POINTS_PER_GARNET
        yield f"Your points earn {plural(earned, 'garnet')}, so you finish with **{me.garnets + earned}**."
        return
    onward = clockwise_from(me.location, clockwise)
    back = next(location for location in neighbours(me.location) if location is not onward)
    yield f"Round {number + 1} actions: {listed((action.title() for action in legal_actions(me)), 'or')}."
    yield f"Round {number + 1} moves: **{onward}** (clockwise) or **{back}**."


def _rule_changes(sheet: Scoresheet, numbers: Iterable[int]) -> Iterator[str]:
    """The host's note stays in the log, since it may hold a secret."""
    wanted, rules = set(numbers), sheet.opening_rules
    for change in sheet.rule_changes:
        if change.after in wanted:
            for words in differing(rules, change.rules):
                yield f"**House rule changed after round {change.after}:** {words}."
        rules = change.rules


def _deadline(match: Match, number: int) -> list[str]:
    deadline = match.window(number).deadline
    return [] if deadline is None else [f"Deadline: {timestamp(deadline)}"]


def _fitted(key: str, title: str, seat: int | None, lines: Iterable[str], sandbox: bool) -> list[Report]:
    """One message, or several if very long names take it over the limit. An emoji may count as two."""
    lines = [_SANDBOX, *lines] if sandbox else list(lines)
    if len(whole := "\n".join(lines)) <= DISCORD_LIMIT // 2:
        return [Report(key, title, seat, whole)]
    parts = [""]
    for line in lines:
        longer = f"{parts[-1]}\n{line}" if parts[-1] else line
        if len(longer.encode("utf-16-le")) > 2 * DISCORD_LIMIT:
            parts.append(line)
        else:
            parts[-1] = longer
    later = [Report(f"{key}:{n}", f"{title}, part {n}", seat, text) for n, text in enumerate(parts[1:], 2)]
    return [Report(key, title, seat, parts[0]), *later]
