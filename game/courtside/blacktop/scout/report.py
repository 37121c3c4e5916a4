"""The scout's report on a notebook: what is certain, what is estimated, and what to do next."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from courtside.base.errors import IllegalError
from courtside.base.text import listed, plural
from courtside.blacktop.bots import Intent, Outlook
from courtside.blacktop.rules.state import RING, ROUNDS, TEAM_SIZE, Location, neighbours
from courtside.blacktop.scout.old_advice import advise
from courtside.blacktop.scout.belief import PLACES, Belief, Lineup, held_between, mean, opening_belief
from courtside.blacktop.scout.notebook import Moment, Notebook, check_sheet, moments
from courtside.blacktop.scout.tracking import advance

_VERBS = ("shot", "swiped", "jumped", "assisted")
_MOST_ZONES = 3


class Spot(NamedTuple):
    """Certain: from `fewest` to `most` opponents stand here, none with over `balls`. The rest is estimated."""

    fewest: int
    most: int
    balls: int
    likely_balls: float
    outlook: Outlook


class Problem(NamedTuple):
    round: int
    cause: str


class Report(NamedTuple):
    """As things stand after `played` rounds, which stops short of any `problem`.

    The opponents hold from `held[0]` to `held[1]` balls, and are expected to hold `likely_held`.
    """

    played: int
    spots: dict[Location, Spot]
    held: tuple[int, int]
    likely_held: float
    certain: list[str]
    advice: dict[int, Intent]
    problem: Problem | None


@lru_cache(maxsize=32)
def _belief_after(history: tuple[Moment, ...], adjusted: tuple[bool, ...], garnets: int) -> Belief:
    """Cached, so that each new round costs one step."""
    if not adjusted:
        return opening_belief(len(history[0]), garnets)
    earlier = _belief_after(history[:-1], adjusted[:-1], garnets)
    return advance(earlier, history[-2], history[-1], adjusted[-1])


def tracked(notebook: Notebook) -> tuple[Belief, tuple[Moment, ...], Problem | None]:
    """The belief after the rounds that add up, those rounds, and what is wrong with the next."""
    history, adjusted = tuple(moments(notebook)), tuple(sheet.adjusted for sheet in notebook.sheets)
    belief = _belief_after(history[:1], (), notebook.garnets)
    for number, sheet in enumerate(notebook.sheets, 1):
        try:
            check_sheet(notebook, history[number - 1], sheet)
            belief = _belief_after(history[: number + 1], adjusted[:number], notebook.garnets)
        except IllegalError as error:
            return belief, history[:number], Problem(number, str(error))
    return belief, history, None


def report(notebook: Notebook) -> Report:
    belief, history, problem = tracked(notebook)
    whole_team = [len(moment) == TEAM_SIZE for moment in history]
    spots = {RING[here]: _spot(belief, here) for here in PLACES}
    held, likely = _held(belief, whole_team[-1]), sum(spot.likely_balls for spot in spots.values())
    certain = [
        *_sightings(belief),
        *_whereabouts(belief, spots),
        *_holdings(belief, spots, held, all(whole_team)),
    ]
    played, outlooks = len(history) - 1, [spot.outlook for spot in spots.values()]
    advice = {} if problem or played == ROUNDS else advise(notebook, history, outlooks)
    return Report(played, spots, held, min(max(likely, held[0]), held[1]), certain, advice, problem)


def _percent(chance: float, possible: bool, sure: bool = False) -> int:
    """Only a certainty is 0 or 100."""
    return 100 if sure else min(99, max(1, round(100 * chance))) if possible else 0


def _spot(belief: Belief, here: int) -> Spot:
    crowd: dict[int, float] = {}
    for lineup, odds in belief.lineups.items():
        crowd[lineup[here]] = crowd.get(lineup[here], 0) + odds
    fewest, most = min(crowd), max(crowd)
    balls = max(belief.hands[here]) if most else 0
    shoot, swipe, jump, assist = (
        1 - sum(odds * (1 - chance) ** count for count, odds in crowd.items())
        for chance in belief.action_chances(here)
    )
    outlook = Outlook(
        _percent(shoot, balls > 0),
        _percent(swipe, most > 0),
        _percent(jump, most > 0),
        _percent(assist, most > 0),
        _percent(1 - crowd.get(0, 0), most > 0, fewest > 0),
    )
    return Spot(fewest, most, balls, mean(crowd) * mean(belief.hands[here]), outlook)


def _held(belief: Belief, whole_team: bool) -> tuple[int, int]:
    least, most = held_between(belief)
    most = min(most, belief.unbought + max(belief.bought))
    return max(least, belief.unbought + min(belief.bought) if whole_team else 0), most


def _opponents(count: int) -> str:
    return "All four opponents" if count == TEAM_SIZE else f"At least {plural(count, 'opponent')}"


def _sightings(belief: Belief) -> Iterator[str]:
    for location, ways in zip(RING, belief.last, strict=False):
        if fewest := min(map(len, ways)):
            sure = Counter(min(ways))
            for actions in ways:
                sure &= Counter(actions)
            did = "were" if fewest > 1 else "was"
            if list(sure.values()) == [fewest]:
                did = _VERBS[min(sure)]
            now = f"{'are' if fewest > 1 else 'is'} now in {listed(neighbours(location), 'or')}"
            yield f"{_opponents(fewest)} {did} in {location} last round, and {now}."


def _zones(lineups: Mapping[Lineup, float]) -> dict[tuple[int, ...], int]:
    """Groups of locations that must hold some opponents, where that says more than their parts do."""
    fewest: dict[tuple[int, ...], int] = {(): 0}
    found = {}
    for size in range(1, len(RING) - 1):
        for zone in combinations(PLACES, size):
            fewest[zone] = min(sum(map(lineup.__getitem__, zone)) for lineup in lineups)
            parts = (part for length in range(1, size) for part in combinations(zone, length))
            known = (
                fewest[part] + fewest[tuple(here for here in zone if here not in part)] for part in parts
            )
            if fewest[zone] > max(known, default=0):
                found[zone] = fewest[zone]
    return found


def _whereabouts(belief: Belief, spots: Mapping[Location, Spot]) -> Iterator[str]:
    if empty := [location for location, spot in spots.items() if not spot.most]:
        yield f"No opponent can be in {listed(empty, 'or')}."
    seen = {
        tuple(sorted(map(RING.index, neighbours(location)))): min(map(len, ways))
        for location, ways in zip(RING, belief.last, strict=False)
    }
    news = [(zone, count) for zone, count in _zones(belief.lineups).items() if count > seen.get(zone, 0)]
    for zone, count in news[:_MOST_ZONES]:
        places = listed((RING[here] for here in zone), "or")
        yield f"{_opponents(count)} {'are' if count > 1 else 'is'} in {places}."


def _holdings(
    belief: Belief, spots: Mapping[Location, Spot], held: tuple[int, int], whole_team: bool
) -> Iterator[str]:
    least, most = held
    if least == most:
        yield f"The opponents hold exactly {plural(most, 'ball')}."
    else:
        span = f"{f'{least} to' if least else 'at most'} {plural(most, 'ball')}"
        usual = belief.unbought + min(belief.bought)
        unless = f": more than {usual} only if some were bought unseen" if least <= usual < most else ""
        yield f"The opponents hold {span}{unless}."
    unarmed = [location for location, spot in spots.items() if spot.most and not spot.balls]
    if unarmed and most:
        yield f"No opponent has a ball to shoot in {listed(unarmed, 'or')}."
    if bought := min(belief.bought):
        buyers = "They have" if whole_team else "The players who did not share have"
        yield f"{buyers} bought {'' if len(belief.bought) == 1 else 'at least '}{plural(bought, 'ball')}."
