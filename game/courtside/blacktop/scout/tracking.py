"""Following the opponents from round to round: what each round's results do to a `Belief`."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from itertools import product
from math import prod

from courtside.base.errors import IllegalError
from courtside.blacktop.rules.engine import ACTIONS, PAINT, SHOOT
from courtside.blacktop.rules.orders import BALL_PRICE
from courtside.blacktop.rules.state import RING, SEATS, TEAM_SIZE, team_of
from courtside.blacktop.scout.belief import (
    HIDDEN_RESULTS,
    PLACES,
    Belief,
    Bounds,
    Contest,
    Deed,
    Lineup,
    after_moving,
    chance_of,
    contests,
    held_between,
    leaning,
    mean,
    purchase_odds,
    scaled,
    usual_actions,
    usual_moves,
)
from courtside.blacktop.scout.knowledge import Moment, followed

# A location's *account* packs two counts into one number, so that one addition sums both round the ring: 16 for each
# ball that was gained there and not bought, plus the opponents' points there, which are 12 at most.
_BALL = 16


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


def _shown(belief: Belief, balls: int, whole_team: bool) -> Belief:
    unbought, (least, most) = belief.unbought - balls, held_between(belief)
    bought = scaled(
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
    bought = scaled(
        (total, odds * purchase_odds(total - earlier))
        for earlier, odds in belief.bought.items()
        for total in range(max(earlier, -unbought), belief.purse + 1)
    )
    if not bought:
        raise IllegalError("there are not that many balls in play. Check the rack and the balls")
    lineups = scaled(after_moving(belief.lineups))
    hand = scaled((balls, 1 / (1 + balls) ** 2) for balls in range(unbought + max(bought) + 1))
    likely = (unbought + mean(bought)) * TEAM_SIZE / (len(SEATS) - len(after))
    hands = leaning([hand] * len(RING), lineups, likely)
    return replace(belief, lineups=lineups, hands=hands, bought=bought, unbought=unbought, last=())


def _explained(belief: Belief, before: Moment, after: Moment) -> Belief:
    told: list[list[Deed]] = [[] for _ in PLACES]
    pot = before[0].public.rack
    for was, now in zip(before, after, strict=True):
        assert now.did
        deed = Deed(ACTIONS.index(now.did.action), now.me.points - was.me.points, now.me.balls - was.me.balls)
        told[RING.index(was.me.location)].append(deed)
        pot += now.did.buy
    deeds = [deed for here in told for deed in here]
    team = team_of(before[0].seat)
    ours, theirs = (after[0].public.score(side) - before[0].public.score(side) for side in (team, team.other))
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
    results = product(HIDDEN_RESULTS, repeat=players)
    return scaled(
        (sum(shots for shots, _ in each), prod(map(HIDDEN_RESULTS.__getitem__, each)))
        for each in results
        if sum(scored for _, scored in each) == points
    )


def _with_habits(belief: Belief, here: int, found: Mapping[Contest, float]) -> dict[Contest, float]:
    armed, chances = any(belief.hands[here]), belief.action_chances(here)
    habit = cache(lambda actions: chance_of(actions, chances))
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
    possible = scaled(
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
        scaled(
            (contest, odds * support[key])
            for contest, odds in ways[here].items()
            if (key := (here, len(contest.opponents), _account(contest))) in support
        )
        for here in PLACES
    ]


def _hands_after(belief: Belief, here: int, ways: Mapping[Contest, float]) -> dict[int, float]:
    """The balls of those who stood in a location, weighted by how many are likely to have stood there."""
    deeds: dict[Deed, float] = defaultdict(float)
    for contest, odds in ways.items():
        for deed in contest.opponents:
            deeds[deed] += odds
    hands: dict[int, float] = defaultdict(float)
    for deed, odds in deeds.items():
        held = scaled(
            (balls, prior * usual_actions(here, balls > 0)[deed.action])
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
    purchases = scaled((contest.bought, odds) for contest, odds in ways[PAINT].items())
    bought = scaled(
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
        scaled(
            (balls, odds * chance)
            for start in PLACES
            for to, chance in usual_moves(start)
            if to == here
            for balls, odds in left[start].items()
            if balls <= ceiling
        )
        for here in PLACES
    ]
    fitting = {
        each: lineups[each] for each, (low, high) in spans.items() if low <= ceiling and high >= fewest
    }
    following = scaled(
        (onward, odds)
        for onward, odds in after_moving(fitting)
        if all(hands[here] for here in PLACES if onward[here])
    )
    if not following:
        return None
    hands = leaning(hands, following, (unbought + mean(bought)) * TEAM_SIZE / (TEAM_SIZE + unshared))
    last = [frozenset(tuple(deed.action for deed in way.opponents) for way in ways[here]) for here in PLACES]
    return replace(belief, lineups=following, hands=hands, bought=bought, unbought=unbought, last=last)
