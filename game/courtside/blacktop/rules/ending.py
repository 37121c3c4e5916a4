"""What people decide once the awards are known: the vote, the host's pick and gifts (B17, B18)."""

from dataclasses import dataclass, replace

from courtside.base.errors import IllegalError
from courtside.blacktop.rules import explain
from courtside.blacktop.rules.awards import Awards
from courtside.blacktop.rules.state import SEATS, Roster

_MOST_GIFTS = 32
"""A Token can be passed on for ever, and a replay from a stranger must still load at once."""


@dataclass(frozen=True, slots=True)
class Ending:
    """`ballots` pair a voter with a candidate, or None to abstain; `gifts` pair a giver with a receiver.

    A room has no host, so there the Candidate is `picked` `by_lot`.
    """

    awards: Awards
    ballots: tuple[tuple[int, int | None], ...] = ()
    picked: int | None = None
    gifts: tuple[tuple[int, int], ...] = ()
    by_lot: bool = False

    @property
    def leaders(self) -> tuple[int, ...]:
        """The candidates with the most votes, or nobody while a ballot is still out."""
        if len(self.ballots) < len(self.awards.voters):
            return ()
        votes = [candidate for _, candidate in self.ballots]
        most = max(map(votes.count, self.awards.candidates))
        return tuple(seat for seat in self.awards.candidates if votes.count(seat) == most)

    @property
    def host_picks(self) -> bool:
        return len(self.leaders) > 1

    @property
    def candidate(self) -> int | None:
        return self.leaders[0] if len(self.leaders) == 1 else self.picked

    @property
    def tokens(self) -> tuple[int, ...]:
        """What each seat holds after the gifts."""
        held = [self.awards.tokens.get(seat, 0) for seat in SEATS]
        for giver, receiver in self.gifts:
            held[giver] -= 1
            held[receiver] += 1
        return tuple(held)

    def vote(self, voter: int, candidate: int | None) -> "Ending":
        if voter not in self.awards.voters:
            raise IllegalError("only the winners vote, and only when several candidates remain")
        if candidate is not None and candidate not in self.awards.candidates:
            raise IllegalError("a vote must be for one of the candidates")
        ballots = tuple(sorted((dict(self.ballots) | {voter: candidate}).items()))
        return self._named(replace(self, ballots=ballots, picked=None, by_lot=False))

    def pick(self, candidate: int, *, by_lot: bool = False) -> "Ending":
        if not self.host_picks:
            raise IllegalError("the host picks only when there are no winners, or the vote is split")
        if candidate not in self.awards.candidates:
            raise IllegalError("the pick must be one of the candidates")
        return self._named(replace(self, picked=candidate, by_lot=by_lot))

    def give(self, giver: int, receiver: int) -> "Ending":
        if self.candidate is None:
            raise IllegalError("gifts come after the Elimination Candidate is named")
        if receiver == self.candidate:
            raise IllegalError("a Token cannot be given to the Elimination Candidate")
        if receiver == giver:
            raise IllegalError("a Token must be given to someone else")
        if not self.tokens[giver]:
            raise IllegalError("the giver has no Token left")
        if len(self.gifts) >= _MOST_GIFTS:
            raise IllegalError(f"at most {_MOST_GIFTS} gifts can be recorded")
        return replace(self, gifts=(*self.gifts, (giver, receiver)))

    def _named(self, ending: "Ending") -> "Ending":
        """Gifts were made knowing who the Candidate is, so they go when that changes."""
        return ending if ending.candidate == self.candidate else replace(ending, gifts=())


def outcome(awards: Awards) -> tuple[object, ...]:
    """The part of the awards that players would dispute, and that votes and gifts rest on."""
    return awards.tokens, awards.candidates, awards.voters


def candidate_lines(ending: Ending, roster: Roster) -> list[explain.Line]:
    """The awards' lines, with the call for a vote replaced by its result once there is one."""
    lines = explain.candidate_lines(ending.awards, roster)
    if ending.candidate is None or len(ending.awards.candidates) == 1:
        return lines
    how = "The winners voted"
    if ending.host_picks:
        pick = "a lot was drawn" if ending.by_lot else "the host picked"
        how = f"The vote was split, so {pick}" if ending.ballots else f"With no winners, {pick}"
    return [
        *lines[:-1],
        explain.Line("B18", f"{how}: {roster.names[ending.candidate]} is the Elimination Candidate."),
    ]


def gift_lines(ending: Ending, roster: Roster) -> list[explain.Line]:
    return [
        explain.Line("B17", f"{roster.names[giver]} gives a Token of Life to {roster.names[receiver]}.")
        for giver, receiver in ending.gifts
    ]
