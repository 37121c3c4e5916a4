"""A game in a player's words, and the addresses that hold it."""

import re
from dataclasses import replace

from courtside.base import links
from courtside.base.text import plural
from courtside.matchups import explain
from courtside.matchups.contest import Contest
from courtside.matchups.explain import AGAINST_THE_BOT, Names
from courtside.matchups.rules import MOST_PLAYS, WINNING_SCORE, Result, Side
from courtside.matchups.season import TEAMS
from courtside.ui.kit.widgets import signed

SQUARES = {Side.YOU: "🟧", Side.BOT: "🟦", None: "⬜"}
_MOST_SQUARES = 20


def plain(fault: str) -> str:
    """Without the rule's number."""
    return re.sub(r" \(M[0-9]+\)", "", fault)


def opponent(contest: Contest) -> str:
    return contest.level.title() if contest.team is None else TEAMS[contest.team].name


def occasion(contest: Contest) -> str:
    if contest.day:
        return "Daily challenge"
    if contest.challenger:
        return "A friend's challenge"
    return "Quick game" if contest.team is None else f"Season game {contest.team + 1}"


def outcome(contest: Contest) -> str:
    return "Forfeit" if contest.forfeited else (contest.result or "unfinished").title()


def score_line(contest: Contest) -> str:
    return " to ".join(map(signed, contest.game.scores))


def summary(contest: Contest) -> str:
    return f"{outcome(contest)}, {score_line(contest)} in {plural(len(contest.plays), 'play')}"


def ending(contest: Contest, names: Names = AGAINST_THE_BOT) -> tuple[str, str]:
    """Who won, and why."""
    if contest.result in (Result.WIN, Result.LOSS):
        side = Side.YOU if contest.result is Result.WIN else Side.BOT
        winner, loser, scores = names[side], names[side.other], contest.game.scores
        if not contest.game.result:
            why = f"{loser} forfeited"
        elif scores[side] >= WINNING_SCORE:
            why = f"{winner} reached {scores[side]}"
        else:
            why = f"{explain.whose(winner)} defense drove {loser} to {signed(scores[side.other])}"
        return explain.does(winner, "win"), why
    if contest.game.result:
        return "A tie", f"nobody had won after {MOST_PLAYS} plays"
    return "A tie", "every later play is forced, and none can decide the game"


def told(contest: Contest, number: int, names: Names = AGAINST_THE_BOT) -> str:
    violations = zip(names, (contest.violations, contest.rival_violations), strict=True)
    late = " and ".join(name for name, plays in violations if number in plays)
    violation = late and f"Shot clock violation: a card was picked for {late}. "
    return violation + explain.told(contest.clash(number), names)


def squares(contest: Contest) -> str:
    """Who won each play, but not with which card, so that it spoils nothing."""
    plays = range(len(contest.plays))
    shown = "".join(SQUARES[contest.clash(number).winner] for number in plays[:_MOST_SQUARES])
    return shown + "…" * (len(plays) > _MOST_SQUARES)


def review_route(contest: Contest) -> str:
    return f"matchups/review/{links.pack(replace(contest, began=0, challenger=None).written)}"


def challenge_route(contest: Contest, answering: Contest | None = None) -> str:
    """A finished game for a friend to try, or with the game that it was `answering`, both results."""
    return f"matchups/challenge/{links.pack(replace(contest.bare, challenger=answering).written)}"
