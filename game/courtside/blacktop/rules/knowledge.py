"""What may be known (B13). Bots, messages and players' screens get these views, never a State."""

from dataclasses import dataclass

from courtside.blacktop.rules.orders import Settled
from courtside.blacktop.rules.state import Player, State, Team


@dataclass(frozen=True, slots=True)
class PublicView:
    """What everyone learns after `played` rounds."""

    played: int
    rack: int
    scores: tuple[int, int]

    def score(self, team: Team) -> int:
        return self.scores[team is Team.B]


@dataclass(frozen=True, slots=True)
class PlayerView:
    """What one player learns. `did` is their own last order as settled; None before round 1."""

    seat: int
    public: PublicView
    me: Player
    did: Settled | None = None


def public_view(state: State) -> PublicView:
    return PublicView(state.played, state.rack, (state.score(Team.A), state.score(Team.B)))


def player_view(state: State, seat: int, did: Settled | None = None) -> PlayerView:
    return PlayerView(seat, public_view(state), state.players[seat], did)
