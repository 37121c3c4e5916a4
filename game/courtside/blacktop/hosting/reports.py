"""The messages that a host posts on Discord.

Round messages are written from the views of `knowledge`, so they cannot hold more than B13 allows. Given the `site`,
the address at which players can open Courtside, each ends with a link.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from courtside.base.names import clean, isolate
from courtside.base.text import listed, plural
from courtside.blacktop.hosting import resending, views
from courtside.blacktop.hosting.match import Match, round_name
from courtside.blacktop.rules import explain
from courtside.blacktop.rules.awards import POINTS_PER_GARNET
from courtside.blacktop.rules.ending import candidate_lines, gift_lines
from courtside.blacktop.rules.house_rules import OPTIONS
from courtside.blacktop.rules.knowledge import PlayerView, PublicView
from courtside.blacktop.rules.orders import BALL_PRICE, legal_actions
from courtside.blacktop.rules.state import (
    DEFAULT_START,
    RING,
    ROUNDS,
    Clockwise,
    Location,
    Roster,
    Team,
    clockwise_from,
    neighbours,
    shot_value,
    team_of,
)
from courtside.blacktop.scoresheet import Scoresheet, differing
from courtside.blacktop.seats import Scoreboard, Seat, Slip, scoreboard_route, seat_route

DISCORD_LIMIT = 2000
_ROOM = DISCORD_LIMIT - len(resending.CORRECTION) - 1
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
    return isolate(_MARKUP.sub(r"\\\g<0>", clean(text)).replace("@", "@\u200b"))


def timestamp(at: int) -> str:
    """Discord shows it in each reader's own time zone, with a countdown."""
    return f"<t:{at}:F> (<t:{at}:R>)"


def opening(match: Match, *, sandbox: bool = False, site: str = "") -> list[Report]:
    sheet, roster = match.sheet, _plain_roster(match.sheet.roster)
    bots = sorted(match.bots)
    ring = [Location.PAINT]
    while len(ring) <= len(RING):
        ring.append(clockwise_from(ring[-1], sheet.rules.clockwise))
    lines = [
        f"## Chaos Blacktop: {plain(sheet.title)}",
        *(f"**{roster.team_name(team)}:** {roster.listed(team.seats)}" for team in Team),
        *([f"Played by a bot: {roster.listed(bots)}."] if bots else []),
        *resending.HOW_IT_WORKS,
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
        *([] if match.started else _deadline(match.window(0).deadline)),
        *([resending.RULES_LINK, f"{site}#/rules/blacktop"] if site else []),
    ]
    return _fitted("opening", "Opening announcement", None, lines, sandbox)


def invitations(
    match: Match, *, site: str, sandbox: bool = False, slips: Mapping[int, Slip] | None = None
) -> list[Report]:
    """Each player's seat for the pre-game round, for as long as that is open."""
    if match.started or not site:
        return []
    board, roster, reports = views.scoreboard(match, sandbox=sandbox), _plain_roster(match.sheet.roster), []
    for seat in views.seats(match, board):
        team = team_of(seat.number)
        mates = roster.listed([mate for mate in team.seats if mate != seat.number])
        lines = [
            f"**For {roster.names[seat.number]} only: {round_name(0)}**",
            f"You play for {roster.team_name(team)}, with {mates}.",
            resending.PICK_START,
        ]
        reports += _to_player("opening", seat, lines, site, slips)
    return reports


def after_round(
    match: Match,
    number: int,
    *,
    sandbox: bool = False,
    site: str = "",
    slips: Mapping[int, Slip] | None = None,
) -> list[Report]:
    """The public message, then each player's. Only those of the latest round call for orders."""
    sheet, roster = match.sheet, _plain_roster(match.sheet.roster)
    board = views.scoreboard(replace(match, started=True), number, sandbox=sandbox)
    public = [*_public(board, roster), *_rule_changes(sheet, [number]), *_deadline(board.deadline)]
    reports = _to_everyone(f"{number}:public", "Public message", board, public, site)
    for seat in views.seats(match, board):
        own = [change.change for change in sheet.adjustments_after(number) if change.seat == seat.number]
        notes = [f"The host's adjustment: {listed(own)}."] if own else []
        if number == 0 and seat.number in match.unplaced:
            notes.insert(0, f"Default: No valid pick, so you start at {DEFAULT_START}.")
        lines = list(_private(seat.views[-1], roster, notes))
        if board.open_round:
            lines += _choices(seat.views[-1], board.rules.clockwise)
        reports += _to_player(str(number), seat, lines, site, slips)
    return reports


def final(match: Match, *, sandbox: bool = False, site: str = "") -> list[Report]:
    """The awards rest on each player's points, so this is the one public message that gives them."""
    sheet, roster, ending = match.sheet, _plain_roster(match.sheet.roster), match.sheet.ending
    if not ending:
        return []
    awards, board = ending.awards, views.scoreboard(match, sandbox=sandbox)
    lines = [
        f"## Final: {plain(sheet.title)}",
        _score(board.views[-1], roster),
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
    return _to_everyone("final", "Final announcement", board, lines, site)


def reminder(match: Match, seats: Sequence[int]) -> str:
    number = match.open_round or 0
    names = _plain_roster(match.sheet.roster).listed(seats)
    waiting = f"**Reminder:** still waiting on {names} for {round_name(number)}."
    return "\n".join([waiting, *_deadline(match.window(number).deadline)])


@lru_cache(maxsize=8)
def _plain_roster(roster: Roster) -> Roster:
    return roster.written(plain)


def _score(view: PublicView, roster: Roster) -> str:
    return "Score: " + " – ".join(f"{roster.team_name(team)} **{view.score(team)}**" for team in Team)


def _public(board: Scoreboard, roster: Roster) -> Iterator[str]:
    view = board.views[-1]
    yield f"## Round {view.played} of {ROUNDS}: result" if view.played else "## Tip-off"
    yield _score(view, roster)
    yield f"Rack: **{plural(view.rack, 'ball')}**"
    if board.open_round:
        yield f"Round {board.open_round} is open."
    elif view.played == ROUNDS:
        yield "That was the last round."


def _private(view: PlayerView, roster: Roster, notes: Sequence[str]) -> Iterator[str]:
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


def _choices(view: PlayerView, clockwise: Clockwise) -> Iterator[str]:
    me, number = view.me, view.public.played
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


def _deadline(deadline: int | None) -> list[str]:
    return [] if deadline is None else [f"Deadline: {timestamp(deadline)}"]


def _to_everyone(key: str, title: str, board: Scoreboard, lines: list[str], site: str) -> list[Report]:
    def link(brief: bool) -> str:
        return f"{site}#/{scoreboard_route(board.brief() if brief else board)}"

    if site:
        lines = _with_link([*lines, resending.SCOREBOARD_LINK], link)
    return _fitted(key, title, None, lines, board.sandbox)


def _to_player(
    place: str, seat: Seat, lines: list[str], site: str, slips: Mapping[int, Slip] | None
) -> list[Report]:
    board = seat.scoreboard
    slip = slips.get(seat.number) if slips and seat.open_round is not None else None

    def link(brief: bool) -> str:
        shown = board.brief(seat.number) if brief else board
        return f"{site}#/{seat_route(replace(seat, scoreboard=shown, slip=slip))}"

    if site:
        lines = _with_link([*lines, *_deadline(board.deadline), resending.SEAT_LINK], link)
    return _fitted(f"{place}:{seat.number}", f"Message to {seat.name}", seat.number, lines, board.sandbox)


def _with_link(lines: list[str], link: Callable[[bool], str]) -> list[str]:
    """The link has its names cut short if it would not fit otherwise."""
    whole = [*lines, link(False)]
    return whole if _fits("\n".join([_SANDBOX, *whole])) else [*lines, link(True)]


def _fits(text: str) -> bool:
    """With room to say that it is a correction. An emoji may count as two."""
    return len(text.encode("utf-16-le")) <= 2 * _ROOM


def _fitted(key: str, title: str, seat: int | None, lines: Iterable[str], sandbox: bool) -> list[Report]:
    """One message, or several if very long names take it over the limit."""
    lines = [_SANDBOX, *lines] if sandbox else list(lines)
    if _fits(whole := "\n".join(lines)):
        return [Report(key, title, seat, whole)]
    parts = [""]
    for line in lines:
        longer = f"{parts[-1]}\n{line}" if parts[-1] else line
        if _fits(longer):
            parts[-1] = longer
        else:
            parts.append(line)
    later = [Report(f"{key}:{n}", f"{title}, part {n}", seat, text) for n, text in enumerate(parts[1:], 2)]
    return [Report(key, title, seat, parts[0]), *later]
