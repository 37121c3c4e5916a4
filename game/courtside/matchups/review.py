"""The coach's look back at a game: how accurate the picks were, how much was luck, and the one thing to try.

It always speaks of the first side. For the other side of a game between two people, it is given the game `turned`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from time import perf_counter
from typing import NamedTuple

from courtside.matchups.bots import WORTH, Level, quick_mix
from courtside.matchups.contest import Contest
from courtside.matchups.explain import AGAINST_THE_BOT, Names, capital, whose
from courtside.matchups.rules import Position, Result, Side, deadlocked
from courtside.matchups.script import Picks
from courtside.matchups.solver.thinking import Solver, View

SLIP = 0.02
"""A pick that cost less than this is not worth a word."""
ESTIMATE_MARGIN = 0.03
"""Estimates closer than this are called even."""

_EXACT_MARGIN = 0.005
_SOUND = 0.8
"""The accuracy that earns praise."""
_SAME = 1e-4
"""Values closer than this are equal: a best mix gives away a little to punish slips."""


def turned(contest: Contest) -> Contest:
    """The same game from the other side, as the rules treat both alike."""
    results: dict[Result | None, Result] = {Result.WIN: Result.LOSS, Result.LOSS: Result.WIN}
    yours, theirs = contest.start.lineups
    return replace(
        contest,
        start=replace(contest.start, lineups=(theirs, yours)),
        plays=tuple((second, first) for first, second in contest.plays),
        violations=contest.rival_violations,
        rival_violations=contest.violations,
        result=results.get(contest.result, contest.result),
    )


def best_slots(values: Sequence[float | None], exact: bool) -> list[int]:
    """The cards that the hint marks and the review calls best: those too close to the top to tell apart."""
    least = max(value or 0.0 for value in values) - (_EXACT_MARGIN if exact else ESTIMATE_MARGIN)
    return [slot for slot, value in enumerate(values) if value is not None and value >= least]


@dataclass(frozen=True, slots=True)
class Decision:
    play: int
    picked: int
    best: list[float]
    bot: list[float]
    values: list[float | None]
    """Each slot's value against the bot's mix, with best play afterwards."""
    cost: float
    """How much less the pick was worth than the best one."""
    exact: bool = True
    """The values are proved, and not the solver's estimates."""

    @property
    def slip(self) -> float:
        """The cost, unless the pick is among the best."""
        return 0.0 if self.picked in best_slots(self.values, self.exact) else self.cost

    @property
    def stake(self) -> float:
        """What the worst pick would have cost."""
        values = [value for value in self.values if value is not None]
        return max(values) - min(values)

    @property
    def even(self) -> bool:
        """No card can be told from the best."""
        return len(best_slots(self.values, self.exact)) == sum(value is not None for value in self.values)


def accuracy(decisions: Sequence[Decision]) -> float | None:
    """The share that was kept of all that was at stake: 1 for the best picks, and 0 for the worst.

    It is None where next to nothing was at stake, since any picks would have done.
    """
    stake = sum(each.stake for each in decisions)
    return max(0.0, 1 - sum(each.cost for each in decisions) / stake) if stake >= SLIP else None


class Options(NamedTuple):
    """Your picks in one position, as the hint and the review both weigh them."""

    bot: list[float]
    """The mix that this level plays."""
    values: list[float | None]
    best: list[float]
    top: float


@dataclass(frozen=True, slots=True)
class Review:
    """`start + choices + luck == result`."""

    chances: list[float]
    decisions: list[Decision]
    start: float
    choices: float
    luck: float
    result: float
    forfeit: float
    """The chance given up by leaving the game unfinished. It is counted in `choices`."""
    gifts: float
    """The chance handed over by a bot whose mix was not the best. It is counted in `luck`."""


def study(
    solver: Solver, positions: Sequence[Position], seconds: float, views: list[View]
) -> Iterator[float]:
    """Fill `views` with one for each position, yielding the progress, which stays below 1.

    It goes from the last position to the first, so that each search builds on the one before.
    """
    deadline = perf_counter() + seconds
    # A position with more picks has more to search. One that is solved early leaves its time to the rest.
    claims = [len(game.choices(Side.YOU)) * len(game.choices(Side.BOT)) for game in positions]
    total = sum(claims)
    for game in reversed(positions):
        claim = claims.pop()
        began = perf_counter()
        allowed = (deadline - began) * claim / (claim + sum(claims))
        for _ in solver.think(game, 0 if game in solver.verdicts else allowed):
            yield 1 - (sum(claims) + claim * max(1e-3, 1 - (perf_counter() - began) / allowed)) / total
        views.insert(0, solver.verdict(game) if seconds else solver.view(game))
        if claims:
            yield 1 - sum(claims) / total


def options(game: Position, view: View, level: Level) -> Options:
    bots_mix = view.mixes[Side.BOT] if level is Level.LEGEND else quick_mix(level, game)
    values = view.values(bots_mix)
    top = max(value for value in values if value is not None)
    if top - view.value <= _SAME:
        return Options(bots_mix, values, view.mixes[Side.YOU], top)
    replies = [value is not None and top - value < _SAME for value in values]
    return Options(bots_mix, values, [reply / sum(replies) for reply in replies], top)


def judge(
    positions: Sequence[Position],
    plays: Sequence[Picks],
    views: Sequence[View],
    level: Level,
    conceded: bool = False,
) -> Review:
    """Judge each real decision against the mix that a bot of this level plays. A person is taken for the Legend.

    `conceded` says that the other side left the game unfinished.
    """
    chances = [view.value for view in views]
    decisions = []
    gifts = 0.0
    for number, (game, (picked, _), view) in enumerate(zip(positions, plays, views, strict=False)):
        bots_mix, values, best, top = options(game, view, level)
        if top - view.value > _SAME:
            gifts += top - view.value
        if not game.forced_on(Side.YOU):
            cost = top - (values[picked] or 0.0)
            cost = cost if cost > _SAME else 0.0
            decisions.append(Decision(number, picked, best, bots_mix, values, cost, view.exact))
    last = positions[-1]
    result = WORTH[last.result] if last.result else 0.5 if deadlocked(last) else float(conceded)
    forfeit = 0.0 if conceded else chances[-1] - result
    choices = 0.0 - sum(decision.cost for decision in decisions) - forfeit
    return Review(
        chances, decisions, chances[0], choices, result - chances[0] - choices, result, forfeit, gifts
    )


class Lesson(NamedTuple):
    """The one thing that a review tells a newcomer: which pick mattered most, and what to try."""

    words: str
    play: int | None
    """The one to retry, counted from 0."""


def lesson(
    contest: Contest, decisions: Sequence[Decision], chances: Sequence[float], names: Names = AGAINST_THE_BOT
) -> Lesson:
    """`chances` are those of every position, as in a review."""
    player, rival = names
    worst = max(decisions, key=lambda decision: decision.slip, default=None)
    cost = worst.slip if worst else 0.0
    if not contest.refereed and contest.result is not Result.WIN and chances[-1] > max(cost, SLIP):
        left = f"{capital(player)} forfeited" if contest.forfeited else "The game stopped"
        number = len(contest.plays)
        return Lesson(f"{left} on play {number + 1} with a chance still to win: play it out.", number)
    if not worst:
        return Lesson(f"{capital(player)} had no pick to make in this game.", None)
    if cost >= SLIP:
        return Lesson(_instead(contest, worst, names), worst.play)
    swings = {decision.play: chances[decision.play + 1] - chances[decision.play] for decision in decisions}
    number = max(swings, key=lambda play: abs(swings[play]))
    sound = (accuracy(decisions) or 0.0) >= _SOUND
    praise = f"{capital(player)} picked well" if sound else "No one pick cost much"
    if abs(swings[number]) < SLIP:
        return Lesson(f"{praise}: the two lineups had settled this game from the start.", number)
    own, theirs = contest.clash(number).tokens
    way = f"{whose(player if swings[number] > 0 else rival)} way"
    return Lesson(
        f"{praise}, and the game turned {way} on play {number + 1}, when {own.name} met {theirs.name}.",
        number,
    )


def _instead(contest: Contest, decision: Decision, names: Names) -> str:
    game, picked = contest.positions[decision.play], decision.picked
    better = max(game.available(Side.YOU), key=lambda slot: decision.values[slot] or 0.0)
    cards = [token.name for token in game.lineups[Side.YOU]]
    picker = whose("the shot clock" if decision.play in contest.violations else names[Side.YOU])
    advice = f"On play {decision.play + 1}, {cards[better]} was better than {picker} {cards[picked]}"
    return f"{advice}: {_reason(game, better, picked, names[Side.BOT])}."


def _reason(game: Position, better: int, picked: int, rival: str) -> str:
    free = game.available(Side.BOT)

    def taken(slot: int, by: Side) -> int:
        return sum(game.clash(slot, theirs).winner is by for theirs in free)

    def swing(slot: int) -> int:
        return sum(own - other for own, other in (game.clash(slot, theirs).change for theirs in free))

    of_them = f"of {whose(rival)} {len(free)} free cards"
    if (wins := taken(better, Side.YOU)) > (own := taken(picked, Side.YOU)):
        return f"it beats {wins} {of_them}, not {own}"
    if (losses := taken(better, Side.BOT)) < (own := taken(picked, Side.BOT)):
        return f"it loses to {losses or 'none'} {of_them}, not {own}"
    if swing(better) > swing(picked):
        return f"it does more for the score against {whose(rival)} free cards"
    return "it leaves the other cards better match-ups in the plays that follow"
