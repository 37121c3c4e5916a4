"""Round lengths, bot seats, and rulings that meet an undo or a correction."""

import json
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from courtside.base.errors import InputError
from courtside.blacktop.formats import write_replay
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.changes import compare
from courtside.blacktop.hosting.export import match_csv
from courtside.blacktop.hosting.match import HostedMatch
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Clockwise, Location, Player, State, team_of
from courtside.blacktop.scoresheet import Adjustment
from tests.blacktop.hosting.matches import (
    ANA,
    BO,
    GUS,
    HAL,
    NOW,
    a_round,
    by_hand,
    do,
    fresh,
    reopened,
    sheet_of,
)
from tests.paths import SAVES

NOTHING = [Order()] * 8
DAY = 24 * 3600


def live(**more):
    return Record.new(HostedMatch(sheet_of(), **more), NOW)


def times(record, number):
    return record.match.window(number).opened, record.match.window(number).deadline


def test_a_round_length_sets_each_deadline_until_it_is_changed():
    record = live(round_length=120).do(steps.Resolve(0, NOTHING), NOW + 7)
    assert times(record, 1) == (NOW + 7, NOW + 127)
    record = do(record, steps.Schedule(1, NOW, NOW + 60), steps.Resolve(1, NOTHING))
    assert times(record, 2) == (NOW, NOW + 120)
    record = do(record, steps.Schedule(2, NOW, None, 2 * DAY), steps.Resolve(2, NOTHING))
    assert times(reopened(record), 3) == (NOW, NOW + 2 * DAY)
    assert times(do(record, steps.Schedule(3, NOW, None, 0), steps.Resolve(3, NOTHING)), 4) == (NOW, None)
    assert times(do(record, *(steps.Resolve(number, NOTHING) for number in range(3, 9))), 9) == (NOW, None)


@pytest.mark.parametrize("length", [119, 2 * DAY + 1])
def test_a_round_length_has_limits(length):
    with pytest.raises(InputError, match="from 2 minutes to 48 hours"):
        live(round_length=length)


def test_rounds_keep_their_times_when_an_earlier_one_is_undone_and_resolved_again():
    record = do(fresh(), steps.Resolve(0, NOTHING), steps.Resolve(1, NOTHING))
    record = record.do(steps.Resolve(2, NOTHING), NOW + 60).do(steps.Schedule(3, NOW + 60, NOW + 900), NOW)
    record = record.undo().undo().undo().do(steps.ByHand(1, [(ANA, "action", Action.JUMP)]), NOW + DAY)
    record = (
        reopened(record).do(steps.Resolve(1, NOTHING), NOW + DAY).do(steps.Resolve(2, NOTHING), NOW + DAY)
    )
    assert (times(record, 2), times(reopened(record), 3)) == ((NOW, None), (NOW + 60, NOW + 900))
    assert times(record.do(steps.Resolve(3, NOTHING), NOW + DAY), 4) == (NOW + DAY, None)


def test_after_an_undo_only_a_deadline_that_nobody_was_told_starts_afresh():
    record = do(live(round_length=300), steps.Resolve(0, NOTHING)).undo()
    again = steps.Resolve(0, NOTHING)
    assert times(record.do(again, NOW + 100), 1) == (NOW, NOW + 400)
    assert times(record.with_sent("0:public", "Tip-off").do(again, NOW + 100), 1) == (NOW, NOW + 300)


def test_a_penalty_says_what_it_took_once_a_correction_leaves_less():
    start = State((Player(points=4), *[Player(Location.PAINT)] * 7))
    record = Record.new(HostedMatch(sheet_of(start), started=True), NOW)
    shot = [Order(Action.SHOOT), *NOTHING[1:]]
    record = do(record, steps.Resolve(1, shot), steps.Adjust(Adjustment(1, ANA, "points", -7, "late")))
    corrected = do(record, steps.Correct(1, {ANA: Order(Action.JUMP)}, ""))
    assert [made.change for made in record.match.sheet.adjustments_after(1)] == ["−7 points"]
    assert "Ana: −4 points (cut from −7)" in match_csv(reopened(corrected).match.sheet)
    changes = compare(record.match, corrected.match)[0].results
    assert ("Ana: adjustment", "−7 points", "−4 points (cut from −7)") in changes
    assert (record.match.corrections, corrected.match.corrections) == (set(), {1})
    restored = do(corrected, steps.Correct(1, {ANA: shot[ANA]}, ""))
    assert restored.match.sheet.adjustments_after(1) == record.match.sheet.adjustments_after(1)


def calls_to_open(record):
    calls, data = [], json.loads(record.to_text())
    sys.setprofile(lambda _frame, event, _arg: event == "call" and calls.append(None))
    try:
        Record.from_json(data)
    finally:
        sys.setprofile(None)
    return len(calls)


def test_a_run_of_rulings_costs_in_step_with_its_length():
    rulings = [
        steps.Adjust(Adjustment(1, ANA, "points", 1, "x")),
        steps.ChangeRules(HouseRules(clockwise=Clockwise.LEFT_FIRST)),
        steps.Adjust(Adjustment(1, None, "rack", 1, "x")),
        steps.ChangeRules(HouseRules()),
    ]
    begun = do(fresh(), steps.Resolve(0, NOTHING), steps.Resolve(1, NOTHING))
    few, many = do(begun, *rulings * 10), do(begun, *rulings * 100)
    assert calls_to_open(many) < 10 * calls_to_open(few)
    assert many.match.sheet.standings == replace(many.match.sheet).standings


@settings(max_examples=15)
@given(
    st.frozensets(st.integers(0, 7), min_size=1),
    st.integers(0, 2**32),
    st.lists(a_round, min_size=9, max_size=9),
)
def test_bots_give_whole_legal_orders_through_a_match(bots, seed, rounds):
    record = live(bots=bots, seed=seed)
    for number, given_orders in enumerate(rounds):
        reading = record.match.read()
        assert set(reading.missing) == set(range(8)) - bots
        orders = [reading.orders[seat] if seat in bots else given_orders[seat] for seat in range(8)]
        record = do(record, steps.Resolve(number, orders))
    played = record.match.sheet.rounds.values()
    assert not record.match.unplaced & bots
    assert not any(each.orders[seat].defaults for each in played for seat in bots)


a_player = st.builds(
    Player, st.sampled_from(Location), st.integers(0, 3), st.integers(0, 9), st.integers(0, 9)
)


@settings(max_examples=40)
@given(
    st.frozensets(st.integers(0, 7), min_size=1, max_size=6),
    st.lists(a_round, max_size=7),
    st.lists(a_player, min_size=8, max_size=8),
    a_round,
    st.integers(0, 2**32),
)
def test_b13_a_bot_knows_nothing_of_a_person_or_of_the_other_team(bots, rounds, others, pasted, seed):
    """Every secret but those of one team's bots is changed, with the totals and the rack kept."""
    match = HostedMatch(sheet_of(orders=rounds), started=True, bots=bots, seed=seed)
    ours = [seat for seat in bots if team_of(seat) is team_of(min(bots))]
    theirs = [seat for seat in range(8) if seat not in ours]
    changes, number = [], len(rounds)
    for seat in theirs:
        now, other = match.sheet.state.players[seat], others[seat]
        heir = max(each for each in theirs if team_of(each) is team_of(seat))
        changes += [
            Adjustment(number, seat, "location", other.location, "x"),
            Adjustment(number, seat, "balls", other.balls - now.balls, "x"),
            Adjustment(number, seat, "garnets", other.garnets - now.garnets, "x"),
            Adjustment(number, seat, "points", -now.points, "x"),
            Adjustment(number, heir, "points", now.points, "x"),
        ]
    other = Record.new(replace(match, sheet=replace(match.sheet, adjustments=tuple(changes))), NOW)
    given_orders = [Order() if seat in bots else pasted[seat] for seat in range(8)]
    other = do(other, by_hand(number + 1, given_orders)).match
    assert [other.sheet.views(seat) for seat in ours] == [match.sheet.views(seat) for seat in ours]
    assert [other.read().orders[seat] for seat in ours] == [match.read().orders[seat] for seat in ours]


def test_nobody_gives_a_bot_its_order():
    record = do(live(bots=frozenset({HAL})), steps.Resolve(0, NOTHING))
    told = do(
        record, steps.Paste(1, "Hal: assist, deep left, buy a ball\nHal: mid\nBo: jump", 0)
    ).match.read()
    assert told.orders[HAL] == record.match.read().orders[HAL]
    assert (told.orders[BO].action, told.problems) == (Action.JUMP, ())
    assert {warning.message for warning in told.warnings} == {"Hal is a bot, so this is left out"}
    with pytest.raises(InputError, match="Hal is a bot"):
        do(record, steps.ByHand(1, [(HAL, "action", Action.JUMP)]))


def test_a_seat_can_go_to_a_bot_in_mid_match_and_the_dice_stay_out_of_the_replay():
    record = do(fresh(), steps.Resolve(0, NOTHING), steps.Resolve(1, NOTHING))
    record = reopened(
        do(record, steps.SetUp.of(replace(record.match, bots=frozenset({GUS}), seed=987654321)))
    )
    assert record.match.read().orders[GUS].action
    assert "987654321" not in json.dumps(write_replay(record.match.sheet))


def test_a_match_of_format_2_opens():
    record = Record.from_json(json.loads((SAVES / "match-2.json").read_text(encoding="utf-8")))
    assert (record.match.bots, record.match.round_length, record.differences) == ({GUS, HAL}, 300, [])
    assert record.match.window(2).inbox.pastes[0].sent == NOW + 30
    assert times(record.do(steps.Resolve(2, NOTHING), NOW + DAY), 3) == (NOW, NOW + 300)
