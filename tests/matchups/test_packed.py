from dataclasses import replace
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from courtside.matchups.rules import KINDS, Cycle, HouseRules, Position, Result, Side, play
from courtside.matchups.solver.packed import LOST, TIED, WON, Packed

ENDED = {Result.WIN: WON, Result.LOSS: LOST, Result.TIE: TIED}


@given(
    st.randoms(use_true_random=True),
    st.sampled_from(Cycle),
    st.sampled_from([0, 0, 85, 93, 96, 99]),
    st.sampled_from([3, 4]),
)
def test_packed_plays_equal_the_referees(rng, cycle, played, bench):
    kinds = rng.sample(KINDS, rng.choice([3, 6, 18]))
    lineups = tuple(tuple(rng.choices(kinds, k=5)) for _ in Side)
    game = replace(Position(lineups, HouseRules(cycle, bench)), played=played)
    packed = Packed(lineups, HouseRules(cycle, bench))

    def key_after(tokens):
        picks = [
            next(slot for slot in game.available(side) if lineups[side][slot] == tokens[side])
            for side in Side
        ]
        after = play(game, *picks)
        while not after.result and len(after.available(Side.YOU)) == 1:
            after = play(after, *after.available(Side.YOU), *after.available(Side.BOT))
        return ENDED[after.result] if after.result else packed.key(after)

    while not game.result:
        yours, bots = (packed.free(game, side) for side in Side)
        assert packed.outcomes(packed.key(game)) == (tuple(map(key_after, product(yours, bots))), len(bots))
        game = play(game, *(rng.choice(game.available(side)) for side in Side))
