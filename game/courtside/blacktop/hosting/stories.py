"""The host's two long posts: the rules as this match plays them, and the recap of a finished match."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from courtside.base.errors import IllegalError
from courtside.base.text import listed, plural
from courtside.blacktop.hosting.discord import plain
from courtside.blacktop.hosting.match import Departure, HostedMatch
from courtside.blacktop.hosting.posts import Post, fitted, plain_roster, ring_from_paint
from courtside.blacktop.rules import explain
from courtside.blacktop.rules.awards import CLEAR_MARGIN, POINTS_PER_GARNET
from courtside.blacktop.rules.ending import Ending, candidate_lines
from courtside.blacktop.rules.house_rules import HouseRules, Quitter, SecondToken, UniqueAmong, Winners
from courtside.blacktop.rules.orders import BALL_PRICE
from courtside.blacktop.rules.resolve import Basket, Block, Steal
from courtside.blacktop.rules.state import DEFAULT_START, ROUNDS, SEATS, Roster, State, Team
from courtside.blacktop.scoresheet import Scoresheet

_COURT = """```
              basket
+-----------+--------+------------+
| Mid-Left  | Paint  | Mid-Right  | 2
+-----------+--------+------------+
| Deep-Left |Deep-Mid| Deep-Right | 3
+-----------+--------+------------+
```"""
_MOST_FEEDS = 4


def rules_post(match: HostedMatch, *, sandbox: bool = False) -> list[Post]:
    """It holds nothing secret, and a section is never split between messages."""
    rules = match.sheet.rules
    sections = [*_how_to_play(rules, match.round_length), *_how_it_ends(rules)]
    return fitted("rules", "The rules", None, map("\n".join, sections), sandbox)


def _how_to_play(rules: HouseRules, round_length: int) -> Iterator[list[str]]:
    hours, minutes = divmod(round_length // 60, 60)
    length = listed(plural(count, unit) for count, unit in ((hours, "hour"), (minutes, "minute")) if count)
    yield [
        "## How to play Chaos Blacktop",
        f"Two teams of four play {ROUNDS} rounds, by secret orders to the host. Your points count for your team "
        "and for you. You want a Token of Life, and you do not want to be the Elimination Candidate.",
    ]
    yield [
        "### The court",
        _COURT,
        f"The six locations form a ring. Clockwise, it runs {ring_from_paint(rules.clockwise)}. "
        "A basket is worth 3 points from a Deep location, and 2 from the others.",
    ]
    yield [
        "### Before round 1",
        f"Tell the host in private where you start. With no pick, you start at {DEFAULT_START}. You begin with "
        "1 ball and the garnets that you brought. The rack, a store of balls that nobody holds, begins with 2.",
    ]
    yield [
        "### Each round",
        "Send the host one action and one move, in private."
        + (f" You have {length} for it." if length else "")
        + " Everyone acts at once, where they stand, and meets only the players in that location. Then "
        "everyone moves to one of the two neighbours on the ring. You cannot stay, or cross the court.",
        "With no action, or a shot without a ball, you Swipe. With no legal move, you go clockwise.",
        f"You may also pay {BALL_PRICE} garnets for each ball that you add to the rack, before anyone acts.",
    ]
    yield [
        "### The four actions",
        "- **Shoot** spends a ball that you held when the round began. It scores unless an opponent there "
        "Swipes or Jumps.",
        "- **Swipe** takes the ball of each opponent who Shoots there. Teammates who Swipe together share the "
        "balls equally, rounded down, so two on one shooter get nothing.",
        "- **Jump** blocks each opponent who Shoots there, and earns 1 point if any opponent there Swipes. "
        "All who Jump in the Paint, from either team, also share the rack equally, rounded down.",
        "- **Assist** makes a teammate's shot there score, whatever the opponents do.",
        "A ball that was shot and that nobody took goes to the rack when the round ends.",
    ]
    yield [
        "### What you are told",
        "After each round, everyone learns both team totals and the number of balls on the rack. You alone "
        "learn your own points, balls and location. Nothing else is revealed until the end.",
    ]


def _how_it_ends(rules: HouseRules) -> Iterator[list[str]]:
    rivals = "none of the other seven players"
    if rules.unique_among is UniqueAmong.POOL:
        rivals = "nobody else in the group that competes for that award (with level teams, all eight)"
    second = "among the other seven" if rules.second_token is SecondToken.ANYONE else "on the losing team"
    yield [
        "### Tokens of Life",
        f"Your total of points is *unique* if {rivals} has the same.",
        "- **A win by 1 or 2 points:** each player on the winning team earns 1 Token.",
        f"- **A win by {CLEAR_MARGIN} or more:** the highest unique total on the winning team earns 2 Tokens, "
        f"and the highest unique total {second} earns 1. If the winning team has no unique total, the losing "
        "team's highest unique total earns 2, and that is all.",
        "- **Level teams:** the highest unique total earns 2 Tokens, and the next earns 1.",
        "With no unique total where one is needed, that award is not given.",
    ]
    team = ", and everyone on the winning team" if rules.winners is Winners.WINNING_TEAM else ""
    yield [
        "### The Elimination Candidate",
        f"The winners are those who earn Tokens{team}. Of the rest, the player with the fewest points is the "
        "Candidate. If several tie and some of them are on the losing team, only those remain. The winners "
        "vote among any who are still tied. With no winners, or a split vote, the host picks.",
        "After that, Tokens may be given to anyone but the Candidate.",
    ]
    quitter = (
        "They earn no Token and no garnets, and are the Elimination Candidate. Among several, the winners vote."
        if rules.quitter is Quitter.CANDIDATE
        else "At the end they are judged like everyone else."
    )
    yield [
        "### Garnets, and leaving",
        f"After round {ROUNDS} you earn 1 garnet for each full {POINTS_PER_GARNET} points of your own.",
        "A substitute takes over a seat as it stands. If a player quits with none, a bot or the default orders "
        f"play for them, and their points still count for their team. {quitter}",
    ]


def recap(sheet: Scoresheet, departures: Sequence[Departure] = (), *, sandbox: bool = False) -> list[Post]:
    """It tells what each player did, so there is none before the match is over."""
    if not (ending := sheet.ending):
        raise IllegalError("the match is not over, and a recap would give away its secrets")
    roster = plain_roster(sheet.roster)
    score = " – ".join(f"{roster.team_name(team)} **{sheet.state.score(team)}**" for team in Team)
    parts = {
        "Changes of players": _changes_of_players(departures),
        "The turning point": _turning_point(sheet, roster),
        "The lead": _lead_changes(sheet, roster),
        "Who fed whom": _feeds(sheet, roster),
        "Steals and blocks": _stops(sheet, roster),
        "The race for last place": _last_place(sheet, ending, roster),
    }
    lines = [f"## Recap: {plain(sheet.title)}", f"{score}. {explain.verdict(ending.awards, roster).text}"]
    for title, part in parts.items():
        if sentences := list(part):
            lines += [f"### {title}\n{sentences[0]}", *sentences[1:]]
    return fitted("recap", "The recap", None, lines, sandbox)


def _changes_of_players(departures: Sequence[Departure]) -> Iterator[str]:
    """The rest of the recap knows a seat by its last name, so this says whose deeds that covers."""
    for each in departures:
        if each.after and each.successor == "substitute":
            substitute, leaver = plain(each.substitute), plain(each.name)
            yield f"- {substitute} took over after round {each.after}, and is credited here with what {leaver} did."
        elif each.after:
            player = "a bot" if each.successor == "bot" else "the defaults"
            yield f"- {plain(each.name)} quit after round {each.after}, and {player} played on in their name."


def _lead(state: State) -> int:
    return state.score(Team.A) - state.score(Team.B)


def _leader(state: State) -> Team | None:
    return None if not _lead(state) else Team.A if _lead(state) > 0 else Team.B


def _turning_point(sheet: Scoresheet, roster: Roster) -> Iterator[str]:
    """The last round that changed who was ahead."""
    turns = [pair for pair in pairwise(sheet.standings.values()) if _leader(pair[0]) is not _leader(pair[1])]
    if not turns:
        return
    before, after = turns[-1]
    team = Team.A if _lead(after) > _lead(before) else Team.B
    deed = "took the lead for good" if _leader(after) else "drew level for good"
    was, now = (f"{state.score(team)}–{state.score(team.other)}" for state in (before, after))
    yield f"In round {after.played}, {roster.team_name(team)} {deed}, going from {was} to {now}."
    played = sheet.rounds[after.played]
    gains = {seat: played.after.players[seat].points - before.players[seat].points for seat in team.seats}
    if scorers := [f"{roster.names[seat]} scored {points}" for seat, points in gains.items() if points]:
        yield f"{listed(scorers)}."
    if any(change.what == "points" for change in sheet.adjustments_after(after.played)):
        yield "The host also adjusted the points after that round."


def _lead_changes(sheet: Scoresheet, roster: Roster) -> Iterator[str]:
    """A level score between two leads of one team is no change."""
    leads = [(number, team) for number, state in sheet.standings.items() if (team := _leader(state))]
    changes = [
        f"to {roster.team_name(team)} in round {number}"
        for (_, last), (number, team) in pairwise(leads)
        if team is not last
    ]
    if not leads:
        yield "The teams were level after every round."
    elif changes:
        times = {1: "once", 2: "twice"}.get(len(changes), f"{len(changes)} times")
        yield f"The lead changed hands {times}: {listed(changes)}."
    else:
        yield f"{roster.team_name(leads[0][1])} never trailed."


def _feeds(sheet: Scoresheet, roster: Roster) -> Iterator[str]:
    """Only an Assist that beat a defender counts: an open shot would have scored without it."""
    feeds: dict[tuple[int, int], list[int]] = {}
    for played in sheet.rounds.values():
        for event in played.events:
            if isinstance(event, Basket):
                for helper in event.assisted_by:
                    feeds.setdefault((helper, event.shooter), []).append(event.points)
    ranked = sorted(feeds.items(), key=lambda feed: -sum(feed[1]))
    for (helper, shooter), baskets in ranked[:_MOST_FEEDS]:
        haul = f"{plural(len(baskets), 'basket')} and {sum(baskets)} points"
        yield f"- {roster.names[helper]} fed {roster.names[shooter]} for {haul}."
    if len(ranked) > _MOST_FEEDS:
        yield f"- {plural(len(ranked) - _MOST_FEEDS, 'other pair')} beat the defence too."
    if not ranked:
        yield "No Assist had to get a shot past a defender."


def _stops(sheet: Scoresheet, roster: Roster) -> Iterator[str]:
    steals, blocks = Counter[int](), Counter[int]()
    stolen = blocked = 0
    for played in sheet.rounds.values():
        for event in played.events:
            if isinstance(event, Steal):
                stolen += len(event.shooters)
                steals.update(dict.fromkeys(event.swipers, len(event.shooters)))
            elif isinstance(event, Block):
                blocked += len(event.shooters)
                blocks.update(dict.fromkeys(event.jumpers, len(event.shooters)))
    for verb, total, hands in (("swiped", stolen, steals), ("blocked", blocked, blocks)):
        if total:
            who = listed(f"{roster.names[seat]} ({count})" for seat, count in hands.most_common())
            shots = "1 shot was" if total == 1 else f"{total} shots were"
            yield f"- {shots} {verb}, by {who}."
        else:
            yield f"- No shot was {verb}."


def _fewest(state: State) -> list[int]:
    least = min(player.points for player in state.players)
    return [seat for seat in SEATS if state.players[seat].points == least]


def _last_place(sheet: Scoresheet, ending: Ending, roster: Roster) -> Iterator[str]:
    if before := sheet.standings.get(ROUNDS - 1):
        was, now = _fewest(before), _fewest(sheet.state)
        points = before.players[was[0]].points
        yield f"Going into round {ROUNDS}, {roster.listed(was)} had the fewest points ({points})."
        for seat in was:
            if seat not in now:
                yield f"{roster.names[seat]} climbed out, to finish on {sheet.state.players[seat].points}."
    yield from (line.text for line in candidate_lines(ending, roster))
