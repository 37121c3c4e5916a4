"""The solver beside OpenSpiel's `value_iteration`, on the same games. It needs the `benchmarks` extra.

    python -m benchmarks.matchups_openspiel

OpenSpiel solves a linear program for every position in every sweep, so a whole game is out of its reach.
Both are given games that are cut down: begun after some plays, or close to the limit of 100.
"""

import time
from dataclasses import replace

import pyspiel
from open_spiel.python.algorithms.value_iteration import value_iteration

from courtside.matchups import script
from courtside.matchups.bots import WORTH
from courtside.matchups.rules import LINEUP_SIZE, Position, Side, play
from courtside.matchups.solver import thinking

LEAST_RATIO = 20
TOLERANCE = 1e-5

_TYPE = pyspiel.GameType(
    short_name="match_ups",
    long_name="Match-Ups",
    dynamics=pyspiel.GameType.Dynamics.SIMULTANEOUS,
    chance_mode=pyspiel.GameType.ChanceMode.DETERMINISTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=False,
    provides_information_state_tensor=False,
    provides_observation_string=False,
    provides_observation_tensor=False,
)
_INFO = pyspiel.GameInfo(
    num_distinct_actions=LINEUP_SIZE,
    max_chance_outcomes=0,
    num_players=2,
    min_utility=-1.0,
    max_utility=1.0,
    utility_sum=0.0,
    max_game_length=100,
)


class SpielGame(pyspiel.Game):  # type: ignore[misc]  # OpenSpiel has no types.
    def __init__(self, start: Position) -> None:
        super().__init__(_TYPE, _INFO, {})
        self.start = start

    def new_initial_state(self) -> "SpielState":
        return SpielState(self, self.start)


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame, position: Position) -> None:
        super().__init__(game)
        self.position = position

    def current_player(self) -> int:
        return int(pyspiel.PlayerId.TERMINAL if self.is_terminal() else pyspiel.PlayerId.SIMULTANEOUS)

    def _legal_actions(self, player: int) -> list[int]:
        return self.position.choices(Side(player))

    def _apply_actions(self, actions: list[int]) -> None:
        self.position = play(self.position, *actions)

    def is_terminal(self) -> bool:
        return self.position.result is not None

    def returns(self) -> list[float]:
        yours = 2 * WORTH[self.position.result] - 1 if self.position.result else 0.0
        return [yours, -yours]

    def __str__(self) -> str:
        return f"{self.position.played} {self.position.scores} {self.position.benches}"


def position(yours: str, bots: str, plays: list[list[int]]) -> Position:
    return script.replay(*script.read_script({"you": yours, "bot": bots, "plays": plays}))[-1]


GAMES = {
    "no draws, after 2 plays": position("OP3,OA3,OS2,OP2,OA1", "OP1,OA2,OS3,OS1,OS3", [[0, 1], [1, 0]]),
    "draws, 4 plays left": replace(
        position("OP3,OA2,OS1,DP2,DA1", "OP3,OA1,OS2,DS3,OA3", [[3, 3], [4, 4]]), played=96, scores=(5, 5)
    ),
    "draws, 3 plays left, empty benches": replace(
        position("OP3,OS3,DA2,OA1,DA2", "OS2,DA3,DP1,OP2,OS3", []), played=97, scores=(4, 4)
    ),
}


def main() -> None:
    for name, game in GAMES.items():
        began = time.process_time()
        ours = thinking.solve(game, 60)
        our_time = time.process_time() - began
        spiel = SpielGame(game)
        began = time.process_time()
        values = value_iteration(spiel, depth_limit=-1, threshold=TOLERANCE / 10, cyclic_game=True)
        their_time = time.process_time() - began
        theirs = (values[str(spiel.new_initial_state())] + 1) / 2
        print(
            f"{name}: {len(values):,} positions; values {ours.value:.6f} and {theirs:.6f}; "
            f"{our_time:.4f} s against {their_time:.1f} s, {their_time / our_time:,.0f} times as fast"
        )
        if abs(ours.value - theirs) > TOLERANCE or their_time < LEAST_RATIO * our_time:
            raise SystemExit(f"The values must agree, and the solver be {LEAST_RATIO} times as fast")


if __name__ == "__main__":
    main()
