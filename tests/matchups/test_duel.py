import json
from dataclasses import replace
from random import Random

import pytest

from courtside.base import codec, links
from courtside.base.errors import IllegalError, InputError
from courtside.matchups.contest import Contest, Pick, at_buzzer
from courtside.matchups.duel import Cut, Duel, DuelGame, Forfeit, Letter, Word
from courtside.matchups.review import turned
from courtside.matchups.rules import KINDS, PUBLISHED, STREETBALL, Result, Side, lineup_fault, parse_lineup

LINEUPS = parse_lineup("OP3,OA2,OS1,DP2,DA1"), parse_lineup("OP1,OA3,OS2,DS2,DS3")


def through_json(kind, value):
    return codec.decode(kind, json.loads(codec.dumps(codec.encode(value))), "it")


def exchanged(one, other, now=0):
    for _ in range(2):
        other = other.hearing(one.word, now)
        one = one.hearing(other.word, now)
    return one, other


def begun(house=PUBLISHED):
    return exchanged(*(DuelGame("room", player, house).with_lineup(LINEUPS[player], 0) for player in (0, 1)))


def any_lineup(rng):
    kinds = rng.sample(KINDS, rng.choice([1, 2, 3, 18, 18]))  # Copies force plays on one side alone.
    lineup = tuple(rng.choices(kinds, k=5))
    return any_lineup(rng) if lineup_fault(lineup) else lineup


@pytest.mark.parametrize("seed", range(12))
def test_both_sides_agree_with_the_referee_under_loss_repeats_reordering_and_reloads(seed):
    rng = Random(seed)
    house = rng.choice([PUBLISHED, STREETBALL])
    duels = [Duel((DuelGame("room", player, house).with_lineup(any_lineup(rng), 0),)) for player in (0, 1)]
    letters, picks, ended = ([], []), {}, {}
    while not all(duel.game.number == 3 and duel.game.result for duel in duels):
        player = rng.randrange(2)
        duel = duels[player]
        if rng.random() < 0.1:
            duel = through_json(Duel, duel)
        if sent := letters[1 - player]:
            duel = duel.hearing(rng.choice([sent[-1], rng.choice(sent)]), 0)
        game = duel.game
        if game.result:
            ended[game.number, player] = game.contest
            if game.number < 3:
                duel = duel.rematch(any_lineup(rng), 0)
        elif not game.has_moved(Side.YOU):
            slot = rng.choice([None, *game.contest.game.available(Side.YOU)])
            pick = picks[game.number, player, game.play] = at_buzzer(game.contest.game, slot, rng)
            duel = duel.with_game(game.with_pick(game.play, pick, 0))
        duels[player] = duel
        letters[player].append(through_json(Letter, duel.letter))
    for number in (1, 2, 3):
        seen = [ended.get((number, player)) or duels[player].game.contest for player in (0, 1)]
        refereed = Contest(seen[0].start, seen[0].level).settled()
        while not refereed.result:
            forced = [Pick(refereed.game.available(side)[0]) for side in Side]
            refereed = refereed.after(*(picks.get((number, s, len(refereed.plays)), forced[s]) for s in Side))
        assert seen[0] == refereed == turned(seen[1])
    first, second = (duel.score for duel in duels)
    assert (first.total(), first[Result.WIN]) == (3, second[Result.LOSS])


def test_nothing_is_told_of_a_move_until_the_other_sides_is_fixed():
    alone = DuelGame("room", 0).with_lineup(LINEUPS[0], 0)
    assert alone.word._replace(seal="") == Word()
    one, other = begun()
    seals = {one.with_pick(0, Pick(2), 0).word.seal for _ in range(5)}
    assert len(seals) == 5, "with a known salt, five guesses would open a seal"
    picked, other = exchanged(one.with_pick(0, Pick(2), 0), other)
    assert picked.word._replace(seal="") == one.word
    assert picked.with_pick(0, Pick(3), 0) is picked
    assert other.with_pick(0, Pick(1), 0).word.moves[1:] == ("1",)


def sealed_and_answered():
    """The cheat has sealed slot 2, and has seen the honest side's answer."""
    cheat, honest = begun()
    cheat = cheat.with_pick(0, Pick(2), 0)
    honest = honest.hearing(cheat.word, 0).with_pick(0, Pick(1), 0)
    return cheat, honest, cheat.hearing(honest.word, 0).word


@pytest.mark.parametrize(
    "forged",
    [
        lambda word: word._replace(moves=(word.moves[0], "3")),
        lambda word: word._replace(moves=(word.moves[0], "2!")),
        lambda word: word._replace(salt=""),
        lambda word: word._replace(moves=("OP3,OP3,OP3,OP3,OP3", "2")),
    ],
)
def test_a_reveal_that_does_not_match_forfeits(forged):
    _, honest, word = sealed_and_answered()
    assert honest.hearing(word, 0).contest.plays == ((1, 2),)
    caught = honest.hearing(forged(word), 0)
    assert (caught.result, caught.cut_short.why, caught.contest.plays) == (Result.WIN, Cut.MISMATCH, ())


def test_a_seal_can_be_neither_withdrawn_nor_swapped():
    cheat, honest, _ = sealed_and_answered()
    swapped = replace(cheat, yours=cheat.yours[:1]).with_pick(0, Pick(3), 0)
    for word in (cheat.word._replace(seal=""), swapped.word):
        assert honest.hearing(word, 0) is honest
    assert honest.hearing(swapped.hearing(honest.word, 0).word, 0).cut_short.why is Cut.MISMATCH


def test_a_copied_seal_cannot_be_opened_with_the_copied_reveal():
    honest = DuelGame("room", 0).with_lineup(LINEUPS[0], 0)
    honest = honest.hearing(honest.word, 0)
    assert honest.hearing(honest.word, 0).cut_short == Forfeit(Side.BOT, Cut.MISMATCH)


@pytest.mark.parametrize("other", [{"number": 2}, {"room": "another"}, {"house": STREETBALL}])
def test_a_seal_holds_for_one_game_alone(other):
    cheat = replace(DuelGame("room", 0), **other).with_lineup(LINEUPS[0], 0)
    honest, _ = exchanged(DuelGame("room", 1).hearing(cheat.word, 0).with_lineup(LINEUPS[1], 0), cheat)
    assert honest.cut_short.why is Cut.MISMATCH


@pytest.mark.parametrize("lineup", ["DP1,DP2,DP3,DA1,OP1", "OP1", "", "XX9,OP1,OP1,OP1,OP1"])
def test_an_illegal_lineup_forfeits(lineup):
    honest = DuelGame("room", 0).with_lineup(LINEUPS[0], 0).hearing(Word((lineup,)), 0)
    assert (honest.result, honest.cut_short.why, honest.contest) == (Result.WIN, Cut.ILLEGAL, None)


@pytest.mark.parametrize("text", ["2", "5", "-1", "", "one"])
def test_an_illegal_pick_forfeits(text):
    _, honest, word = sealed_and_answered()
    honest = honest.hearing(word, 0)
    with pytest.raises(IllegalError):
        honest.with_pick(1, Pick(1), 0)
    caught = honest.hearing(word._replace(moves=(*word.moves, text)), 0)
    assert (caught.contest.result, caught.cut_short.why) == (Result.WIN, Cut.ILLEGAL)


@pytest.mark.parametrize("word", [{"moves": ["0"] * 102}, {"seal": "0" * 65}, {"salt": "\ud800"}, {"cut": 1}])
def test_a_letter_past_the_limits_is_refused(word):
    with pytest.raises(InputError):
        codec.decode(Letter, {"1": word}, "it")


def test_the_longest_letter_fits_one_note():
    rng = Random(0)
    moves = [
        ("OP3,OA2,OS1,DP2,DA1", *(rng.choice("01234") + rng.choice(["", "!"]) for _ in range(100)))
        for _ in "12"
    ]
    letter = {str(n): Word(moves[n], rng.randbytes(16).hex(), rng.randbytes(32).hex()) for n in (0, 1)}
    assert len(links.pack(codec.encode(letter))) < 1024


def test_thirty_seconds_overdue_can_be_claimed():
    one, other = begun()
    assert one.claimable_at(100) is None, "it is their own move"
    assert DuelGame("room", 0).with_lineup(LINEUPS[0], 0).claimable_at(0) is None
    one = one.with_pick(0, Pick(0), 100)
    assert one.claimed(100, 136.9) is one, "the other side had a shot clock to use"
    one, other = exchanged(one.claimed(100, 137), other, 137)
    assert (one.result, other.result, other.cut_short.why) == (Result.WIN, Result.LOSS, Cut.CLAIMED)


def test_withholding_a_reveal_is_leaving():
    _, honest, _ = sealed_and_answered()
    assert honest.claimed(0, 29).result is None
    assert honest.claimed(0, 30).result is Result.WIN


def test_a_claim_that_comes_too_soon_forfeits():
    cheat, honest = begun()
    cheat, honest = exchanged(cheat.with_pick(0, Pick(2), 500), honest.with_pick(0, Pick(1), 500))
    claim = cheat.with_pick(1, Pick(0), 503).word._replace(cut=Cut.CLAIMED)
    assert honest.hearing(claim, 504).cut_short == Forfeit(Side.BOT, Cut.FALSE_CLAIM)
    assert honest.hearing(claim, 540).cut_short == Forfeit(Side.YOU, Cut.CLAIMED)


def test_resigning_never_opens_a_sealed_pick():
    one, other = begun()
    one, other = exchanged(one.with_pick(0, Pick(0), 0).resigned(), other.with_pick(0, Pick(0), 0))
    assert (one.result, other.result, len(one.word.moves)) == (Result.LOSS, Result.WIN, 1)


def test_a_deciding_move_that_crosses_a_claim_stands_on_both_sides():
    one, other = begun()
    while not one.result:
        number = one.play
        one = one.with_pick(number, Pick(one.contest.game.available(Side.YOU)[0]), 0)
        other = other.hearing(one.word, 0)
        other = other.with_pick(number, Pick(other.contest.game.available(Side.YOU)[0]), 0)
        one, before = one.hearing(other.word, 0), other
        other = other.hearing(one.word, 0)
    claimant = before.claimed(0, 30)
    assert claimant.cut_short
    late, claimant = exchanged(one, claimant, 60)
    assert late.contest == one.contest == turned(claimant.contest)
