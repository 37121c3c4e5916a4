"""The messages that a host posts on Discord, and whether one that has gone out is still true.

Round messages are written from the views of `knowledge`, so they cannot hold more than B13 allows. Given the `site`,
the address at which players can open Courtside, each ends with a link.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from courtside.base.text import listed, plural
from courtside.blacktop.hosting.discord import EVERYONE, plain, timestamp
from courtside.blacktop.hosting.match import HostedMatch, round_name
from courtside.blacktop.rules import explain
from courtside.blacktop.rules.awards import POINTS_PER_GARNET
from courtside.blacktop.rules.ending import candidate_lines, gift_lines
from courtside.blacktop.rules.house_rules import OPTIONS, Quitter
from courtside.blacktop.rules.knowledge import PlayerView, PublicView, public_view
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
from courtside.blacktop.seats import Scoreboard, Seat, scoreboard_route, seat_route

CORRECTION = "**Correction:** this replaces the earlier message."
SEAT_LINK, SCOREBOARD_LINK, RULES_LINK = "Your seat, for you alone:", "Scoreboard:", "The rules in full:"
PICK_START = "Pick where you start."
HOW_IT_WORKS = (
    "### How it works",
    "Everyone acts at once, in secret, and then moves. Only the team scores and the rack are made public.",
    "- **Shoot** spends a ball, and scores unless an opponent there Swipes or Jumps.",
    "- **Swipe** takes the balls that opponents shoot there.",
    "- **Jump** blocks their shots, earns 1 point if one of them Swipes, and in the Paint takes the rack.",
    "- **Assist** makes a teammate's shot there score, whatever they do.",
    "A narrow win earns the whole team Tokens of Life; otherwise they go to the highest unique totals. "
    "Of those who do not win, whoever has the fewest points faces elimination.",
)

_FIXED = {CORRECTION, SEAT_LINK, SCOREBOARD_LINK, RULES_LINK, *HOW_IT_WORKS}
# Older saves announced no rule for quitters, so the line for the default rule does not count as a change.
_FIXED.add(f"- {OPTIONS['quitter'][Quitter.CANDIDATE]}.")
_CALL_FOR_ORDERS = re.compile(rf"Round \d (is open\.|actions: .*|moves: .*)|{re.escape(PICK_START)}")
_PASSING = re.compile(rf"{_CALL_FOR_ORDERS.pattern}|Deadline: <t:.*|https?://\S*")
_ISOLATES = re.compile("[\u2066-\u2069\u200e]")
_BALANCES = "**Garnets now held:** "

DISCORD_LIMIT = 2000
_ROOM = DISCORD_LIMIT - len(CORRECTION) - 1
_SANDBOX = "-# From a sandbox, not a real match."


class Post(NamedTuple):
    """A message for one seat's private channel, or with no seat for everyone.

    Its `key` is its place in the match, and then the id of its reader.
    """

    key: str
    title: str
    seat: int | None
    text: str


def scoreboard(match: HostedMatch, number: int | None = None, *, sandbox: bool = False) -> Scoreboard:
    """As it stood after round `number`, by default the latest. Only the latest has a round open."""
    sheet = match.sheet
    number = sheet.played if number is None else number
    open_round = match.open_round if number == sheet.played else None
    return Scoreboard(
        match.id,
        sheet.title,
        sheet.roster,
        sheet.rules_after(number),
        tuple(public_view(state) for played, state in sheet.standings.items() if played <= number),
        open_round,
        None if open_round is None else match.window(open_round).deadline,
        tuple(sorted(match.bots)),
        sandbox,
        match.people,
        sheet.quit,
    )


def seats(match: HostedMatch, board: Scoreboard) -> list[Seat]:
    """The seats that people play, up to the board's last round. Each holds only its own player's views (B13)."""
    readers = match.readers(board.views[-1].played)
    return [Seat(board, match.sheet.views(seat)[: len(board.views)]) for seat in readers]


def ring_from_paint(clockwise: Clockwise) -> str:
    ring = [Location.PAINT]
    while len(ring) <= len(RING):
        ring.append(clockwise_from(ring[-1], clockwise))
    return " → ".join(ring)


def opening(match: HostedMatch, *, sandbox: bool = False, site: str = "") -> list[Post]:
    """It names the teams as they were first made, since each departure has an announcement of its own."""
    sheet, names, bots = match.sheet, list(match.sheet.roster.names), set(match.bots)
    for each in reversed(match.departures):
        names[each.seat] = each.name
        bots = bots | {each.seat} if each.was_bot else bots - {each.seat}
    roster = plain_roster(sheet.roster)

    def named(seats: Iterable[int]) -> str:
        return listed(plain(names[seat]) for seat in seats)

    lines = [
        f"## Chaos Blacktop: {plain(sheet.title)}",
        *(f"**{roster.team_name(team)}:** {named(team.seats)}" for team in Team),
        *([f"Played by a bot: {named(sorted(bots))}."] if bots else []),
        *HOW_IT_WORKS,
        "### The court, clockwise",
        ring_from_paint(sheet.rules.clockwise),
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
        *([RULES_LINK, f"{site}#/rules/blacktop"] if site else []),
    ]
    return fitted("opening", "Opening announcement", None, lines, sandbox)


def departures(match: HostedMatch, after: int | None, *, sandbox: bool = False) -> list[Post]:
    """Of those who left once round `after` was resolved, or with None before the start (B20)."""
    posts, place = [], "opening" if after is None else after
    for index, each in enumerate(match.departures):
        if each.after == after:
            lines = [f"**Change of players:** {each.words(plain)}."]
            if each.successor != "substitute":
                rule = OPTIONS["quitter"][match.sheet.rules_after(after or 0).quitter]
                lines.append(f"Their points still count for their team. {rule}.")
            posts += fitted(f"{place}:left-{index}", f"{each.name} leaves", None, lines, sandbox)
    return posts


def invitations(match: HostedMatch, *, site: str, sandbox: bool = False) -> list[Post]:
    """Each player's seat for the pre-game round, for as long as that is open."""
    if match.started or not site:
        return []
    board, roster, posts = scoreboard(match, sandbox=sandbox), plain_roster(match.sheet.roster), []
    for seat in seats(match, board):
        team = team_of(seat.number)
        mates = roster.listed([mate for mate in team.seats if mate != seat.number])
        lines = [
            f"**For {roster.names[seat.number]} only: {round_name(0)}**",
            f"You play for {roster.team_name(team)}, with {mates}.",
            PICK_START,
        ]
        posts += _to_player("opening", seat, lines, site)
    return posts


def after_round(match: HostedMatch, number: int, *, sandbox: bool = False, site: str = "") -> list[Post]:
    """The public message, then each player's. Only those of the latest round call for orders."""
    sheet, roster = match.sheet, plain_roster(match.sheet.roster)
    board = scoreboard(replace(match, started=True), number, sandbox=sandbox)
    public = [*_public(board, roster), *_rule_changes(sheet, [number]), *_deadline(board.deadline)]
    posts = _to_everyone(f"{number}:{EVERYONE}", "Public message", board, public, site)
    for seat in seats(match, board):
        own = [change.change for change in sheet.adjustments_after(number) if change.seat == seat.number]
        notes = [f"The host's adjustment: {listed(own)}."] if own else []
        if number == 0 and seat.number in match.unplaced:
            notes.insert(0, f"Default: No valid pick, so you start at {DEFAULT_START}.")
        lines = list(_private(seat.views[-1], roster, notes))
        if board.open_round:
            lines += _choices(seat.views[-1], board.rules.clockwise)
        posts += _to_player(str(number), seat, lines, site)
    return posts + departures(match, number, sandbox=sandbox)


def keys_after(match: HostedMatch, number: int) -> list[str]:
    """The keys of a round's posts, without the work of writing them."""
    left = (f"left-{index}" for index, each in enumerate(match.departures) if each.after == number)
    readers = (match.people[seat] for seat in match.readers(number))
    return [f"{number}:{whose}" for whose in (EVERYONE, *readers, *left)]


def final(match: HostedMatch, *, sandbox: bool = False, site: str = "") -> list[Post]:
    """The awards rest on each player's points, so this is the one public message that gives them."""
    sheet, roster, ending = match.sheet, plain_roster(match.sheet.roster), match.sheet.ending
    if not ending:
        return []
    awards, board = ending.awards, scoreboard(match, sandbox=sandbox)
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
        _BALANCES
        + ", ".join(f"{name} {sheet.final_garnets(seat)}" for seat, name in enumerate(roster.names)),
        *_rule_changes(sheet, range(ROUNDS + 1)),
    ]
    return _to_everyone("final", "Final announcement", board, lines, site)


def reminder(match: HostedMatch, seats: Sequence[int]) -> str:
    number = match.open_round or 0
    names = plain_roster(match.sheet.roster).listed(seats)
    waiting = f"**Reminder:** still waiting on {names} for {round_name(number)}."
    return "\n".join([waiting, *_deadline(match.window(number).deadline)])


@lru_cache(maxsize=8)
def plain_roster(roster: Roster) -> Roster:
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
            for words in differing(rules, change.house_rules):
                yield f"**House rule changed after round {change.after}:** {words}."
        rules = change.house_rules


def _deadline(deadline: int | None) -> list[str]:
    return [] if deadline is None else [f"Deadline: {timestamp(deadline)}"]


def _to_everyone(key: str, title: str, board: Scoreboard, lines: list[str], site: str) -> list[Post]:
    def link(brief: bool) -> str:
        return f"{site}#/{scoreboard_route(board.brief() if brief else board)}"

    if site:
        lines = _with_link([*lines, SCOREBOARD_LINK], link)
    return fitted(key, title, None, lines, board.sandbox)


def _to_player(place: str, seat: Seat, lines: list[str], site: str) -> list[Post]:
    board = seat.scoreboard

    def link(brief: bool) -> str:
        shown = board.brief(seat.number) if brief else board
        return f"{site}#/{seat_route(replace(seat, scoreboard=shown))}"

    if site:
        lines = _with_link([*lines, *_deadline(board.deadline), SEAT_LINK], link)
    return fitted(f"{place}:{seat.person}", f"Message to {seat.name}", seat.number, lines, board.sandbox)


def _with_link(lines: list[str], link: Callable[[bool], str]) -> list[str]:
    """The link has its names cut short if it would not fit otherwise."""
    whole = [*lines, link(False)]
    return whole if _fits("\n".join([_SANDBOX, *whole])) else [*lines, link(True)]


def _fits(text: str) -> bool:
    """With room to say that it is a correction. An emoji may count as two."""
    return len(text.encode("utf-16-le")) <= 2 * _ROOM


def fitted(key: str, title: str, seat: int | None, lines: Iterable[str], sandbox: bool) -> list[Post]:
    """One message, or several if it is over the limit. Each of `lines` stays whole."""
    lines = [_SANDBOX, *lines] if sandbox else list(lines)
    if _fits(whole := "\n".join(lines)):
        return [Post(key, title, seat, whole)]
    parts = [""]
    for line in lines:
        longer = f"{parts[-1]}\n{line}" if parts[-1] else line
        if _fits(longer):
            parts[-1] = longer
        else:
            parts.append(line)
    later = [Post(f"{key}:{n}", f"{title}, part {n}", seat, text) for n, text in enumerate(parts[1:], 2)]
    return [Post(key, title, seat, parts[0]), *later]


@lru_cache(maxsize=64)  # Asked of each message on show, at every redraw.
def outdated(sent: str, text: str) -> bool:
    """A message does not go out of date because its round has closed, or because it has gained a link."""
    if sent == text:
        return False
    # A final announcement that went out without the balances is still true.
    lines = [line for line in text.split("\n") if _BALANCES in sent or not line.startswith(_BALANCES)]
    if _facts(sent) != _facts("\n".join(lines)):
        return True
    # What was sent named no deadline, and the public message gives it.
    if SEAT_LINK in lines and not _promised(sent):
        return False
    if SEAT_LINK in sent and SEAT_LINK not in lines:  # The match has gone live, and the seat gives the time.
        return False
    live = _promised(text) or any(map(_CALL_FOR_ORDERS.fullmatch, lines))
    return bool(live) and _promised(sent) != _promised(text)


def resent(sent: str | None, text: str) -> str:
    """What to post, given what went out before."""
    corrects = sent is not None and (sent.startswith(CORRECTION) or outdated(sent, text))
    return f"{CORRECTION}\n{text}" if corrects else text


def _facts(text: str) -> list[str]:
    lines = _ISOLATES.sub("", text).split("\n")
    return [line for line in lines if line not in _FIXED and not _PASSING.fullmatch(line)]


def _promised(text: str) -> str:
    return next((line for line in text.split("\n") if line.startswith("Deadline: <t:")), "")
