"""Rounds and awards in words, each line with its rule. A round's lines are secret: for the host only."""

from collections.abc import Sequence
from typing import NamedTuple

from courtside.base.text import plural
from courtside.blacktop.rules.awards import CLEAR_MARGIN, POINTS_PER_GARNET, Awards
from courtside.blacktop.rules.orders import BALL_PRICE, NO_ACTION, NO_MOVE, Action
from courtside.blacktop.rules.resolve import Basket, Block, Event, JumpPoint, Purchase, Rebound, Round, Steal
from courtside.blacktop.rules.state import RING, SEATS, Location, Roster, team_of

ACTION_HINTS = {
    Action.SHOOT: "Score, unless an opponent here swipes or jumps.",
    Action.SWIPE: "Steal the ball from an opponent who shoots here.",
    Action.JUMP: "Block shots here, gain 1 on a swipe, rebound in the Paint.",
    Action.ASSIST: "A teammate's shot here cannot be stopped.",
}


class Line(NamedTuple):
    rule: str
    text: str


def _do(roster: Roster, seats: Sequence[int], verb: str) -> str:
    return f"{roster.listed(seats)} {verb}{'s' if len(seats) == 1 else ''}"


def _shares(among: int, each: int) -> str:
    return plural(each, "ball") + (" each" if among > 1 else "")


def _balls_go(balls: int) -> str:
    return "1 ball goes" if balls == 1 else f"{balls} balls go"


def describe(event: Event, roster: Roster) -> str:
    names = roster.names
    match event:
        case Purchase():
            price = plural(BALL_PRICE * event.balls, "garnet")
            return f"{names[event.buyer]} pays {price} to put {plural(event.balls, 'ball')} on the rack."
        case Basket() if event.assisted_by:
            helpers = roster.listed(event.assisted_by)
            return f"{names[event.shooter]} scores {event.points} through the defence, assisted by {helpers}."
        case Basket():
            return f"{names[event.shooter]} scores {event.points} with an open shot."
        case Steal() if not event.each:
            lost = f"{_balls_go(event.spare)} to the rack, as they cannot share equally"
            return f"{_do(roster, event.swipers, 'stop')} {roster.listed(event.shooters)}, but {lost}."
        case Steal():
            taken = f"{_do(roster, event.swipers, 'steal')} {_shares(len(event.swipers), event.each)}"
            spare = f", and {_balls_go(event.spare)} to the rack" if event.spare else ""
            return f"{taken} from {roster.listed(event.shooters)}{spare}."
        case Block():
            racked = f"{_balls_go(len(event.shooters))} to the rack"
            return f"{_do(roster, event.jumpers, 'block')} {roster.listed(event.shooters)}, and {racked}."
        case JumpPoint():
            return f"{names[event.jumper]} jumps while {_do(roster, event.swipers, 'swipe')}: 1 point."
        case Rebound() if not event.each:
            rack = f"holds only {plural(event.spare, 'ball')}" if event.spare else "is empty"
            return f"{_do(roster, event.jumpers, 'jump')} for a rebound, but the rack {rack}."
        case Rebound():
            taken = f"{_shares(len(event.jumpers), event.each)} from the rack"
            left = f", leaving {event.spare}" if event.spare else ""
            return f"{_do(roster, event.jumpers, 'rebound')} {taken}{left}."


def _actors(event: Event) -> Sequence[int]:
    match event:
        case Purchase():
            return ()
        case Basket():
            return (event.shooter, *event.assisted_by)
        case Steal():
            return (*event.swipers, *event.shooters)
        case Block():
            return (*event.jumpers, *event.shooters)
        case JumpPoint():
            return (event.jumper, *event.swipers)
        case Rebound():
            return event.jumpers


_IDLE_RULES = {Action.SWIPE: "B8", Action.JUMP: "B9", Action.ASSIST: "B12"}


def _default_lines(played: Round, here: Sequence[int], roster: Roster) -> list[Line]:
    """Players who took the same default share a line, and so do the two parts of a missing order."""
    took: dict[Line, list[int]] = {}
    for seat in here:
        order = played.orders[seat]
        lines = [Line(default.rule, default.reason) for default in order.defaults]
        if len(lines) > 1 and lines[0].text.startswith(NO_ACTION) and lines[1].text.startswith(NO_MOVE):
            lines[:2] = [Line("B4", f"No order, so Swipe, then clockwise to {order.move}")]
        for line in lines:
            took.setdefault(line, []).append(seat)
    return [Line(line.rule, f"{roster.listed(seats)}: {line.text}.") for line, seats in took.items()]


def by_location(played: Round, roster: Roster) -> dict[Location, list[Line]]:
    """What happened wherever someone stood: defaults, then events, then actions that changed nothing."""
    story: dict[Location, list[Line]] = {}
    busy = {seat for event in played.events for seat in _actors(event)}
    # The line about their default already covers them.
    busy |= {seat for seat in SEATS if played.orders[seat].action_defaulted}
    for location in RING:
        here = [seat for seat in SEATS if played.before.players[seat].location is location]
        lines = _default_lines(played, here, roster)
        lines += [
            Line(event.rule, describe(event, roster)) for event in played.events if event.location is location
        ]
        for action, rule in _IDLE_RULES.items():
            if idle := [seat for seat in here if seat not in busy and played.orders[seat].action is action]:
                lines.append(Line(rule, f"{_do(roster, idle, action)}, which changes nothing."))
        if here:
            story[location] = lines
    return story


def verdict(awards: Awards, roster: Roster) -> Line:
    if awards.winning_team is None:
        return Line("B16", "The teams are level.")
    rule = "B14" if awards.margin < CLEAR_MARGIN else "B15"
    return Line(rule, f"{roster.team_name(awards.winning_team)} won by {plural(awards.margin, 'point')}.")


def token_lines(awards: Awards, roster: Roster) -> list[Line]:
    lines = [
        Line(
            award.rule,
            f"{roster.names[award.seat]} ({plural(awards.points[award.seat], 'point')}) earns "
            f"{plural(award.tokens, 'Token')} of Life: {award.reason}.",
        )
        for award in awards.earned
    ]
    rule = verdict(awards, roster).rule
    if rule != "B14" and not lines:
        lines.append(
            Line(rule, f"Nobody{_who_stayed(awards)} has a unique total, so there are no Tokens of Life.")
        )
    elif rule != "B14" and len(lines) == 1:
        on_top = awards.winning_team in (None, team_of(awards.earned[0].seat))
        cause = "no other unique total qualifies" if on_top else "the winning team has no unique total"
        lines.append(Line(rule, f"No further Token is given: {cause}."))
    if awards.forfeited:
        lines.append(Line("B20", f"{roster.listed(awards.forfeited)} quit, and cannot earn a Token."))
    return lines


def _who_stayed(awards: Awards) -> str:
    return " who stayed" if awards.forfeited else ""


def candidate_lines(awards: Awards, roster: Roster) -> list[Line]:
    fewest = f"the fewest points ({awards.points[awards.lowest[0]]}) among those who did not win"
    candidates = roster.listed(awards.candidates)
    if len(awards.forfeited) == 1:
        return [Line("B20", f"{candidates} quit, and so is the Elimination Candidate.")]
    if awards.forfeited:
        lines = [Line("B20", f"{candidates} quit, so one of them is the Elimination Candidate.")]
    elif len(awards.lowest) == 1:
        return [Line("B17", f"{candidates} is the Elimination Candidate, with {fewest}.")]
    else:
        lines = [Line("B17", f"{roster.listed(awards.lowest)} share {fewest}.")]
        if awards.candidates != awards.lowest:
            lines.append(Line("B18", f"Only those on the losing team remain: {candidates}."))
    if len(awards.candidates) == 1:
        ending = f"{candidates} is the Elimination Candidate."
    elif awards.voters:
        voters = roster.listed(awards.voters)
        ending = f"{voters} must vote between {candidates}. If the vote splits, the host picks."
    else:
        ending = f"There are no winners to vote, so the host picks between {candidates}."
    return [*lines, Line("B18", ending)]


def garnet_lines(awards: Awards, roster: Roster) -> list[Line]:
    lines = [
        Line("B19", f"{name} earns {plural(garnets, 'garnet')} for {points} points.")
        for name, garnets, points in zip(roster.names, awards.garnets, awards.points, strict=True)
        if garnets
    ]
    none = f"Nobody{_who_stayed(awards)} reached {POINTS_PER_GARNET} points, so no garnets are earned."
    return lines or [Line("B19", none)]
