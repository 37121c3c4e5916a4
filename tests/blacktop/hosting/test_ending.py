import pytest

from courtside.base.errors import IllegalError
from courtside.blacktop.hosting import posts
from courtside.blacktop.hosting.changes import Change, compare, disputes
from courtside.blacktop.rules.house_rules import HouseRules, UniqueAmong
from courtside.blacktop.rules.orders import Action, Order
from tests.blacktop.hosting.matches import ANA, BO, DI, ELI, GUS, HAL, ended_with, finished


@pytest.fixture
def ending():
    return finished().match.sheet.ending


def test_b18_the_vote_names_the_candidate_once_every_ballot_is_in(ending):
    assert ending.vote(DI, GUS).candidate is None
    assert ending.vote(DI, GUS).vote(ELI, GUS).candidate == GUS
    assert ending.vote(DI, None).vote(ELI, HAL).candidate == HAL


def test_b18_the_host_picks_only_after_a_split_vote_or_with_no_winners(ending):
    with pytest.raises(IllegalError, match="host picks only"):
        ending.pick(GUS)
    assert ending.vote(DI, GUS).vote(ELI, HAL).pick(HAL).candidate == HAL
    assert ended_with([0] * 8).ending.pick(BO).candidate == BO


def test_b18_only_winners_vote_and_only_for_candidates(ending):
    with pytest.raises(IllegalError, match="only the winners"):
        ending.vote(ANA, GUS)
    with pytest.raises(IllegalError, match="one of the candidates"):
        ending.vote(DI, ANA)


def test_b17_gifts_come_after_the_candidate_and_never_go_to_them(ending):
    with pytest.raises(IllegalError, match="gifts come after"):
        ending.give(DI, ANA)
    named = ending.vote(DI, GUS).vote(ELI, GUS)
    for giver, receiver, cause in ((DI, GUS, "Candidate"), (ANA, BO, "no Token"), (DI, DI, "someone else")):
        with pytest.raises(IllegalError, match=cause):
            named.give(giver, receiver)
    given = named.give(DI, HAL)
    assert (given.tokens, given.candidate, given.awards.voters) == ((0, 0, 0, 1, 1, 0, 0, 1), GUS, (DI, ELI))
    assert given.vote(DI, HAL).gifts == ()


def test_a_token_cannot_be_passed_around_without_end(ending):
    ending = ending.vote(DI, GUS).vote(ELI, GUS)
    for _ in range(16):
        ending = ending.give(DI, ANA).give(ANA, DI)
    with pytest.raises(IllegalError, match="at most 32 gifts"):
        ending.give(DI, ANA)


def test_the_host_is_told_the_other_outcome_when_a_house_rule_decides():
    (dispute,) = (
        each
        for each in disputes(ended_with([9, 5, 4, 3, 9, 2, 1, 0]))
        if each.rules == HouseRules(unique_among=UniqueAmong.POOL)
    )
    assert dispute.changes == [Change("Tokens of Life", "Bo 2 and Cy 1", "Ana 2 and Eli 1")]
    assert disputes(ended_with([9, 5, 4, 3, 8, 2, 1, 0])) == []


def test_a_correction_lists_exactly_the_results_and_messages_that_change():
    match = finished().match
    mended = match.corrected(7, {DI: Order(Action.ASSIST, match.orders_of(7)[DI].move)})
    found = compare(match, mended)
    assert [each.round for each in found] == [7, 8, None]
    assert Change("Di: points", "11", "8") in found[0].results
    for each in found[:2]:
        pairs = zip(*(posts.after_round(version, each.round) for version in (match, mended)), strict=True)
        assert each.messages == [pair for pair in pairs if pair[0] != pair[1]]
    assert compare(match, match) == []
