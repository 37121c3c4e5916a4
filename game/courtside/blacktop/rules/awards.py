"""The end of a match: Tokens of Life, the Elimination Candidate and garnets (B14 to B19)."""

from collections.abc import Sequence
from dataclasses import dataclass

from courtside.blacktop.rules.house_rules import HouseRules, SecondToken, UniqueAmong, Winners
from courtside.blacktop.rules.resolve import Seats
from courtside.blacktop.rules.state import SEATS, TEAM_SIZE, Team

POINTS_PER_GARNET = 5
CLEAR_MARGIN = 3


@dataclass(frozen=True, slots=True)
class Award:
    seat: int
    tokens: int
    rule: str
    reason: str


@dataclass(frozen=True, slots=True)
class Awards:
    """`lowest` share the fewest points outside the `winners`; `candidates` are those that B18 leaves."""

    points: tuple[int, ...]
    winning_team: Team | None
    margin: int
    earned: tuple[Award, ...]
    winners: Seats
    lowest: Seats
    candidates: Seats

    @property
    def tokens(self) -> dict[int, int]:
        """Tokens by seat, in roster order, for those who earn any."""
        return dict(sorted((award.seat, award.tokens) for award in self.earned))

    @property
    def voters(self) -> Seats:
        return self.winners if len(self.candidates) > 1 else ()

    @property
    def garnets(self) -> tuple[int, ...]:
        """B19."""
        return tuple(total // POINTS_PER_GARNET for total in self.points)


def decide(points: Sequence[int], rules: HouseRules) -> Awards:
    """The awards for the eight players' final points."""
    lead = sum(points[:TEAM_SIZE]) - sum(points[TEAM_SIZE:])
    team = None if lead == 0 else Team.A if lead > 0 else Team.B
    if team is None:
        earned = _level(points)
    elif abs(lead) < CLEAR_MARGIN:
        earned = [Award(seat, 1, "B14", "on the team that won by 1 or 2 points") for seat in team.seats]
    else:
        earned = _clear_win(points, team, rules)

    safe = {award.seat for award in earned}  # B17
    if team and rules.winners is Winners.WINNING_TEAM:
        safe.update(team.seats)
    exposed = [seat for seat in SEATS if seat not in safe]
    fewest = min([points[seat] for seat in exposed])
    lowest = tuple([seat for seat in exposed if points[seat] == fewest])
    losers = tuple(seat for seat in lowest if team and seat not in team.seats)  # B18
    return Awards(
        tuple(points), team, abs(lead), tuple(earned), tuple(sorted(safe)), lowest, losers or lowest
    )


def _unique(points: Sequence[int], pool: Sequence[int], among: UniqueAmong) -> list[int]:
    """The seats of `pool` whose total is unique, highest first."""
    totals = [points[seat] for seat in (pool if among is UniqueAmong.POOL else SEATS)]
    return sorted((seat for seat in pool if totals.count(points[seat]) == 1), key=lambda seat: -points[seat])


def _level(points: Sequence[int]) -> list[Award]:
    prizes = ((2, "the highest unique total"), (1, "the next highest unique total"))
    return [
        Award(seat, tokens, "B16", f"{reason}, with the teams level")
        for seat, (tokens, reason) in zip(_unique(points, SEATS, UniqueAmong.EVERYONE), prizes, strict=False)
    ]


def _clear_win(points: Sequence[int], team: Team, rules: HouseRules) -> list[Award]:
    def best(pool: Sequence[int], tokens: int, where: str) -> list[Award]:
        ranked = _unique(points, pool, rules.unique_among)
        return [Award(seat, tokens, "B15", f"the highest unique total {where}") for seat in ranked[:1]]

    first = best(team.seats, 2, "on the winning team")
    if not first:
        return best(team.other.seats, 2, "on the losing team, as the winning team has none")
    if rules.second_token is SecondToken.LOSING_TEAM:
        return first + best(team.other.seats, 1, "on the losing team")
    return first + best([seat for seat in SEATS if seat != first[0].seat], 1, "among the other seven")
