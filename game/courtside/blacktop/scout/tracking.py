"""Following the opponents from round to round.

Everything here is a table of odds whose *keys* are all that is still possible. A key is dropped only
when the rules exclude it, so what the keys agree on is certain; the odds are merely estimates.

Where the four stand is tracked jointly and what they hold only by location, and teammates who do not
share may be anywhere. That keeps a few impossible cases in, and never leaves a possible one out.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations_with_replacement, product
from math import prod
from typing import TypeVar

from courtside.base.errors import IllegalError
from courtside.blacktop.court import RING
from courtside.blacktop.engine import ACTIONS, PAINT, SHOOT
from courtside.blacktop.orders import BALL_PRICE
from courtside.blacktop.scout import habits
from courtside.blacktop.scout.contests import Bounds, Contest, Deed, contests
from courtside.blacktop.scout.notebook import Moment, followed
from courtside.blacktop.state import SEATS, TEAM_SIZE

K = TypeVar("K")
Lineup = tuple[int, ...]
"""How many opponents stand in each location."""
PLACES = range(len(RING))

# A location's account is one number, so that accounts add up: balls gained less balls bought, in
# sixteens, plus the opponents' points, which are 12 at most.
_BALL = 16


@dataclass(frozen=True, slots=True)
class Belief:
    """`hands` has the balls of any one opponent, by location. `bought` is by all who do not share, who
    hold that many balls plus `unbought`. `last` has the opponents' actions last round, by location."""

    lineups: Mapping[Lineup, float]
    hands: Sequence[Mapping[int, float]]
    bought: Mapping[int, float]
    unbought: int
    purse: int
    last: Sequence[frozenset[tuple[int, ...]]] = ()

    def action_chances(self, here: int) -> list[float]:
        """For one opponent in a location."""
        armed = sum(odds for balls, odds in self.hands[here].items() if balls)
        pairs = zip(habits.actions(here, True), habits.actions(here, False), strict=True)
        return [armed * with_ball + max(0.0, 1 - armed) * without for with_ball, without in pairs]


def _odds(pairs: Iterable[tuple[K, float]]) -> dict[K, float]:
    """Summed by key, and scaled to add up to 1."""
    found: dict[K, float] = defaultdict(float)
    for key, odds in pairs:
        found[key] += odds
    total = sum(found.values())
    return {key: odds / total if total else 1 / len(found) for key, odds in found.items()}


def mean(odds: Mapping[int, float]) -> float:
    return sum(value * chance for value, chance in odds.items())


def _lineup(places: Sequence[int]) -> Lineup:
    return tuple(map(places.count, PLACES))


def opening_belief(sharing: int, garnets: int) -> Belief:
    """`garnets` is the most that any player outside the `sharing` teammates brought."""
    starts = combinations_with_replacement(PLACES, TEAM_SIZE)
    lineups = {_lineup(places): habits.chance_of(places, habits.START) for places in starts}
    others = len(SEATS) - sharing
    return Belief(lineups, [{1: 1.0}] * len(RING), {0: 1.0}, others, others * (garnets // BALL_PRICE))


def advance(belief: Belief, before: Moment, after: Moment, adjusted: bool = False) -> Belief:
    """The belief one round on. Raises IllegalError if nothing that the others could do explains it.

    A teammate who falls quiet takes their balls and garnets out of sight, and one who speaks again brings
    their balls back. Where the host has `adjusted` points, only the balls are counted.
    """
    was, now = zip(*followed(before, after), strict=True)
    quiet, back = (
        [view.me for view in before if view not in was],
        [view.me for view in after if view not in now],
    )
    belief = replace(
        belief,
        unbought=belief.unbought + sum(player.balls for player in quiet),
        purse=belief.purse + sum(player.garnets // BALL_PRICE for player in quiet),
    )
    belief = (_unseen if adjusted else _explained)(belief, was, now)
    return _shown(belief, sum(player.balls for player in back), len(after) == TEAM_SIZE) if back else belief


def held_between(belief: Belief) -> tuple[int, int]:
    """The fewest and the most balls that the four opponents' hands allow."""
    fours = [
        [belief.hands[here] for here in PLACES for _ in range(lineup[here])] for lineup in belief.lineups
    ]
    return min(sum(map(min, four)) for four in fours), max(sum(map(max, four)) for four in fours)


def _shown(belief: Belief, balls: int, whole_team: bool) -> Belief:
    unbought, (least, most) = belief.unbought - balls, held_between(belief)
    bought = _odds(
        (total, odds)
        for total, odds in belief.bought.items()
        if least <= unbought + total and (unbought + total <= most or not whole_team)
    )
    if not bought:
        raise IllegalError("the balls entered do not fit those that were out of sight")
    return replace(belief, bought=bought, unbought=unbought)


def _unseen(belief: Belief, before: Moment, after: Moment) -> Belief:
    """Everyone has moved, and the balls out of sight may be in any hand."""
    bought_by_us = sum(view.did.buy for view in after if view.did)
    was, now = (views[0].public.rack + sum(view.me.balls for view in views) for views in (before, after))
    unbought = belief.unbought + was + bought_by_us - now
    bought = _odds(
        (total, odds * habits.purchase(total - earlier))
        for earlier, odds in belief.bought.items()
        for total in range(max(earlier, -unbought), belief.purse + 1)
    )
    if not bought:
        raise IllegalError("there are not that many balls in play. Check the rack and the balls")
    lineups = _odds(
        (onward, odds * chance)
        for lineup, odds in belief.lineups.items()
        for onward, chance in _next_lineups(lineup).items()
    )
    hand = _odds((balls, 1 / (1 + balls) ** 2) for balls in range(unbought + max(bought) + 1))
    likely = (unbought + mean(bought)) * TEAM_SIZE / (len(SEATS) - len(after))
    return Belief(lineups, _leaning([hand] * len(RING), lineups, likely), bought, unbought, belief.purse)


def _explained(belief: Belief, before: Moment, after: Moment) -> Belief:
    told: list[list[Deed]] = [[] for _ in PLACES]
    pot = before[0].public.rack
    for was, now in zip(before, after, strict=True):
        assert now.did
        deed = Deed(ACTIONS.index(now.did.action), now.me.points - was.me.points, now.me.balls - was.me.balls)
        told[RING.index(was.me.location)].append(deed)
        pot += now.did.buy
    deeds = [deed for here in told for deed in here]
    ours, theirs = (
        now - was for was, now in zip(before[0].public.scores, after[0].public.scores, strict=True)
    )
    unshared, unshared_points = TEAM_SIZE - len(before), ours - sum(deed.points for deed in deeds)
    shots = _hidden_shots(unshared, unshared_points)
    purse, rack = belief.purse - min(belief.bought), after[0].public.rack
    bounds = Bounds(unshared, max(shots, default=0), unshared_points, theirs, pot, purse, rack)

    ways = []
    for here in PLACES:
        found = contests(here, told[here], bounds)
        if not found:
            raise IllegalError(f"the results entered for {RING[here]} cannot all be true")
        ways.append(_with_habits(belief, here, found))

    # Balls are never lost: those that left the rack and our hands are with the others.
    gained = pot - rack - sum(deed.balls for deed in deeds)
    totals = {(gained + taken) * _BALL + theirs: odds for taken, odds in shots.items()}
    lineups, ways = _explaining(belief.lineups, ways, totals, theirs)
    moved = _moved(belief, lineups, ways, belief.unbought + gained, unshared)
    if not moved:
        raise IllegalError(
            f"no play by the others scores {theirs} for the opponents and leaves {rack} on the rack. "
            "Check the rack, the totals and the balls, and how many garnets the others brought"
        )
    return moved


def _hidden_shots(players: int, points: int) -> dict[int, float]:
    results = product(habits.HIDDEN_RESULTS, repeat=players)
    return _odds(
        (sum(shots for shots, _ in each), prod(map(habits.HIDDEN_RESULTS.__getitem__, each)))
        for each in results
        if sum(scored for _, scored in each) == points
    )


def _with_habits(belief: Belief, here: int, found: Mapping[Contest, float]) -> dict[Contest, float]:
    armed, chances = any(belief.hands[here]), belief.action_chances(here)
    habit = cache(lambda actions: habits.chance_of(actions, chances))
    return {
        contest: odds * habit(actions)
        for contest, odds in found.items()
        if SHOOT not in (actions := tuple(deed.action for deed in contest.opponents)) or armed
    }


def _account(contest: Contest) -> int:
    deeds = sum(deed.balls * _BALL + deed.points for deed in contest.opponents)
    return deeds + (contest.taken - contest.bought) * _BALL


def _explaining(
    lineups: Mapping[Lineup, float],
    ways: list[dict[Contest, float]],
    totals: Mapping[int, float],
    points: int,
) -> tuple[dict[Lineup, float], list[dict[Contest, float]]]:
    """The lineups and contests whose six accounts can add up to one of the `totals`, with their new odds.

    A forward and a backward pass round the ring, in which lineups that begin alike share the work.
    """
    accounts: dict[tuple[int, int], dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for here in PLACES:
        for contest, odds in ways[here].items():
            accounts[here, len(contest.opponents)][_account(contest)] += odds

    @cache
    def so_far(begun: Lineup) -> dict[int, float]:
        if not begun:
            return {0: 1.0}
        sums: dict[int, float] = defaultdict(float)
        options = accounts[len(begun) - 1, begun[-1]].items()
        for earlier, earlier_odds in so_far(begun[:-1]).items():
            for account, odds in options:
                if (earlier + account) % _BALL <= points:
                    sums[earlier + account] += earlier_odds * odds
        return sums

    wanted = {
        lineup: {total: prior * odds for total, odds in totals.items() if total in so_far(lineup)}
        for lineup, prior in lineups.items()
    }
    possible = _odds(
        (lineup, odds * so_far(lineup)[total]) for lineup in wanted for total, odds in wanted[lineup].items()
    )
    support: dict[tuple[int, int, int], float] = defaultdict(float)
    for here in reversed(PLACES):
        still: dict[Lineup, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for begun, sums in wanted.items():
            earlier = so_far(begun[:-1])
            for (total, later_odds), (account, odds) in product(
                sums.items(), accounts[here, begun[-1]].items()
            ):
                if total - account in earlier:
                    still[begun[:-1]][total - account] += later_odds * odds
                    support[here, begun[-1], account] += later_odds * earlier[total - account]
        wanted = still
    return possible, [
        _odds(
            (contest, odds * support[key])
            for contest, odds in ways[here].items()
            if (key := (here, len(contest.opponents), _account(contest))) in support
        )
        for here in PLACES
    ]


@cache
def _next_lineups(lineup: Lineup) -> dict[Lineup, float]:
    choices = product(*(habits.moves(here) for here in PLACES for _ in range(lineup[here])))
    return _odds((_lineup([to for to, _ in each]), prod(odds for _, odds in each)) for each in choices)


def _hands_after(belief: Belief, here: int, ways: Mapping[Contest, float]) -> dict[int, float]:
    """The balls of those who stood in a location, weighted by how many are likely to have stood there."""
    deeds: dict[Deed, float] = defaultdict(float)
    for contest, odds in ways.items():
        for deed in contest.opponents:
            deeds[deed] += odds
    hands: dict[int, float] = defaultdict(float)
    for deed, odds in deeds.items():
        held = _odds(
            (balls, prior * habits.actions(here, balls > 0)[deed.action])
            for balls, prior in belief.hands[here].items()
            if balls or deed.action != SHOOT
        )
        for balls, chance in held.items():
            hands[balls + deed.balls] += odds * chance
    return hands


def _moved(
    belief: Belief,
    lineups: Mapping[Lineup, float],
    ways: list[dict[Contest, float]],
    unbought: int,
    unshared: int,
) -> Belief | None:
    """With no `unshared` teammates, every ball that is out of sight is in an opponent's hands."""
    if not lineups:
        return None
    left = [_hands_after(belief, here, ways[here]) for here in PLACES]

    def extremes(lineup: Lineup) -> tuple[int, int]:
        hands = [left[here] for here in PLACES for _ in range(lineup[here])]
        return sum(map(min, hands)), sum(map(max, hands))

    spans = {lineup: extremes(lineup) for lineup in lineups}
    least, most = min(low for low, _ in spans.values()), max(high for _, high in spans.values())
    purchases = _odds((contest.bought, odds) for contest, odds in ways[PAINT].items())
    bought = _odds(
        (total, prior * odds)
        for (earlier, prior), (balls, odds) in product(belief.bought.items(), purchases.items())
        if (total := earlier + balls) <= belief.purse
        and least <= unbought + total
        and (unbought + total <= most or unshared)
    )
    if not bought:
        return None
    fewest, ceiling = 0 if unshared else unbought + min(bought), unbought + max(bought)
    hands = [
        _odds(
            (balls, odds * chance)
            for start in PLACES
            for to, chance in habits.moves(start)
            if to == here
            for balls, odds in left[start].items()
            if balls <= ceiling
        )
        for here in PLACES
    ]
    following = _odds(
        (onward, odds * chance)
        for lineup, odds in lineups.items()
        if spans[lineup][0] <= ceiling and spans[lineup][1] >= fewest
        for onward, chance in _next_lineups(lineup).items()
        if all(hands[here] for here in PLACES if onward[here])
    )
    if not following:
        return None
    hands = _leaning(hands, following, (unbought + mean(bought)) * TEAM_SIZE / (TEAM_SIZE + unshared))
    last = [frozenset(tuple(deed.action for deed in way.opponents) for way in ways[here]) for here in PLACES]
    return Belief(following, hands, bought, unbought, belief.purse, last)


def _leaning(
    hands: list[dict[int, float]], lineups: Mapping[Lineup, float], total: float
) -> list[dict[int, float]]:
    """The same hands, with their odds tilted until the four are expected to hold `total` balls."""
    crowds = [sum(lineup[here] * odds for lineup, odds in lineups.items()) for here in PLACES]
    low, high = 0.1, 4.0
    for _ in range(8):
        tilt = (low * high) ** 0.5
        tilted = [_odds((balls, odds * tilt**balls) for balls, odds in hand.items()) for hand in hands]
        expected = sum(crowd * mean(hand) for crowd, hand in zip(crowds, tilted, strict=True))
        low, high = (tilt, high) if expected < total else (low, tilt)
    return tilted
