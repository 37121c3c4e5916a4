"""The end of a match: Tokens of Life, the Elimination Candidate and garnets (B14 to B20)."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from courtside.blacktop.rules.house_rules import HouseRules, Quitter, SecondToken, UniqueAmong, Winners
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
    """`lowest` share the fewest points outside the `winners`; `candidates` are those that B18 leaves.

    `forfeited` are those who quit and are passed over for it (B20). If there are any, they are the candidates.
    """

    points: tuple[int, ...]
    winning_team: Team | None
    margin: int
    earned: tuple[Award, ...]
    winners: Seats
    lowest: Seats
    candidates: Seats
    forfeited: Seats = ()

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
        totals = (0 if seat in self.forfeited else self.points[seat] for seat in SEATS)
        return tuple(total // POINTS_PER_GARNET for total in totals)


def decide(points: Sequence[int], rules: HouseRules, quitters: Collection[int] = ()) -> Awards:
    """The awards for the eight players' final points."""
    out = tuple(sorted(quitters)) if quitters and rules.quitter is Quitter.CANDIDATE else ()
    lead = sum(points[:TEAM_SIZE]) - sum(points[TEAM_SIZE:])
    team = None if lead == 0 else Team.A if lead > 0 else Team.B
    members = [seat for seat in team.seats if seat not in out] if team else []
    if team is None:
        earned = _level(points, out)
    elif abs(lead) < CLEAR_MARGIN:
        earned = [Award(seat, 1, "B14", "on the team that won by 1 or 2 points") for seat in members]
    else:
        earned = _clear_win(points, team, rules, out)

    safe = {award.seat for award in earned}  # B17
    if rules.winners is Winners.WINNING_TEAM:
        safe.update(members)
    exposed = [seat for seat in SEATS if seat not in safe]
    fewest = min([points[seat] for seat in exposed])
    lowest = tuple([seat for seat in exposed if points[seat] == fewest])
    losers = tuple(seat for seat in lowest if team and seat not in team.seats)  # B18
    candidates = out or losers or lowest
    return Awards(tuple(points), team, abs(lead), tuple(earned), tuple(sorted(safe)), lowest, candidates, out)


def _unique(points: Sequence[int], pool: Sequence[int], among: UniqueAmong, out: Seats) -> list[int]:
    """The seats of `pool` whose total is unique, highest first. Those who are `out` still spoil an equal one."""
    totals = [points[seat] for seat in (pool if among is UniqueAmong.POOL else SEATS)]
    unique = (seat for seat in pool if totals.count(points[seat]) == 1 and seat not in out)
    return sorted(unique, key=lambda seat: -points[seat])


def _level(points: Sequence[int], out: Seats) -> list[Award]:
    prizes = ((2, "the highest unique total"), (1, "the next highest unique total"))
    ranked = _unique(points, SEATS, UniqueAmong.EVERYONE, out)
    return [
        Award(seat, tokens, "B16", f"{reason}, with the teams level")
        for seat, (tokens, reason) in zip(ranked, prizes, strict=False)
    ]


def _clear_win(points: Sequence[int], team: Team, rules: HouseRules, out: Seats) -> list[Award]:
    def best(pool: Sequence[int], tokens: int, where: str) -> list[Award]:
        ranked = _unique(points, pool, rules.unique_among, out)
        return [Award(seat, tokens, "B15", f"the highest unique total {where}") for seat in ranked[:1]]

    first = best(team.seats, 2, "on the winning team")
    if not first:
        return best(team.other.seats, 2, "on the losing team, as the winning team has none")
    if rules.second_token is SecondToken.LOSING_TEAM:
        return first + best(team.other.seats, 1, "on the losing team")
    return first + best([seat for seat in SEATS if seat != first[0].seat], 1, "among the other seven")
