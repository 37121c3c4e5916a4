"""People change seats, leave and are replaced (B20)."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from courtside.base.errors import InputError
from courtside.blacktop.hosting import posts, steps
from courtside.blacktop.hosting.match import HostedMatch
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Location
from courtside.blacktop.seats import read_seat, write_seat
from tests.blacktop.hosting.matches import (
    ANA,
    BO,
    DI,
    ELI,
    HAL,
    NOW,
    do,
    ended_with,
    finished,
    fresh,
    reopened,
)

NOTHING = (Order(),) * 8
ROUND_2 = do(fresh(), steps.Resolve(0, NOTHING), steps.Resolve(1, NOTHING))


@settings(max_examples=10)
@given(st.permutations(range(8)))
def test_whoever_changes_seats_keeps_their_orders(seats):
    record = do(finished().undo(), steps.Paste(8, "Zed: buy a ball", 0), steps.ByHand(8, ((BO, "buy", 1),)))
    stranger = next(each for each in record.match.read().problems if "Zed" in each.text)
    record = do(record, steps.Choose.of(8, next(each for each in stranger.choices if each.label == "Di")))
    before = record.match
    after = reopened(
        do(record, steps.SetUp.of(before.reseated([before.people[seat] for seat in seats])))
    ).match

    def by_person(match):
        rounds = [*map(match.orders_of, range(8)), match.read().orders, match.sheet.roster.names]
        return {person: [each[seat] for each in rounds] for seat, person in enumerate(match.people)}

    assert by_person(after) == by_person(before)


@pytest.mark.parametrize("successor", ["bot", "defaults"])
def test_a_quitter_is_announced_gets_no_message_and_gives_no_order(successor):
    record = reopened(do(ROUND_2, steps.Paste(2, "Bo: assist, buy 1", 0), steps.Leave(BO, successor, seed=5)))
    match, reading = record.match, record.match.read()
    assert (BO in reading.missing, reading.orders[BO] == Order()) == (False, successor == "defaults")
    assert [each.message for each in reading.warnings] == ["Bo has quit, so this is left out"]
    written = posts.after_round(match, 1)
    assert [post.key for post in written] == posts.keys_after(match, 1)
    assert read_seat(write_seat(posts.seats(match, posts.scoreboard(match))[0])).scoreboard.quit == {BO}
    assert BO not in [post.seat for post in written]
    assert "Bo has quit" in written[-1].text
    assert posts.opening(match) == posts.opening(ROUND_2.match)
    assert record.undo().match.sheet.quit == set()
    with pytest.raises(InputError, match="Bo has already quit"):
        do(record, steps.Leave(BO, "defaults"))


def test_a_quitter_goes_out_in_place_of_one_who_stayed_and_the_final_post_gives_each_balance():
    match = do(finished(), steps.Leave(DI, "defaults")).match
    assert (match.sheet.ending.candidate, DI in match.sheet.awards.tokens) == (DI, False)
    (final,) = posts.final(match)
    assert "Di quit, and so is the Elimination Candidate." in final.text
    assert "**Garnets now held:** Ana 1, Bo 1, Cy 1, Di 0, Eli 2, Fay 1, Gus 1, Hal 1" in final.text


def test_a_substitute_takes_the_seat_as_it_stands_but_not_the_leavers_order_or_old_messages():
    record = do(ROUND_2, steps.Paste(2, "assist", 0, BO), steps.Leave(BO, "defaults"))
    record = do(record, steps.Leave(BO, "substitute", "Zoe", ("zoe_z",), "20e"))
    match = record.match
    assert (match.sheet.state, match.sheet.quit, match.read().orders[BO]) == (
        ROUND_2.match.sheet.state,
        set(),
        Order(),
    )
    assert [BO in match.readers(number) for number in (0, 1)] == [False, True]
    told = do(record, steps.Paste(2, "zoe_z: jump, mid left", 0)).match.read()
    assert told.orders[BO] == Order(Action.JUMP, Location.MID_LEFT)
    for name, cause in (("bo", "of their own"), ("Ana", "two players"), ("", "name is missing")):
        with pytest.raises(InputError, match=cause):
            do(ROUND_2, steps.Leave(BO, "substitute", name, person="20e"))


def test_a_bot_votes_against_an_opponent_and_the_host_records_only_people():
    level = HostedMatch(ended_with((9, 3, 3, 1, 7, 4, 4, 1)), started=True, bots=frozenset({ANA}))
    assert Record.new(level, NOW).match.sheet.ending.ballots == ((ANA, HAL),)
    ending = Record.new(replace(level, bots=frozenset({ANA, ELI})), NOW).match.sheet.ending
    assert (ending.ballots, ending.host_picks) == (((ANA, HAL), (ELI, DI)), True)
