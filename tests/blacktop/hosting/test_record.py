import json
from contextlib import suppress
from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from courtside.base.errors import InputError
from courtside.blacktop.formats import read_replay, write_replay
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.match import with_names
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.hosting.sample import SAMPLE_ROSTER
from courtside.blacktop.rules.house_rules import HouseRules, Winners
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Clockwise, Location, Roster
from courtside.blacktop.scoresheet import Adjustment, Scoresheet
from tests.blacktop.hosting.matches import (
    ANA,
    BO,
    DI,
    ELI,
    GUS,
    HAL,
    NOW,
    a_round,
    do,
    finished,
    fresh,
    reopened,
)
from tests.paths import SAVES

NOTHING = [Order()] * 8
LEFT = HouseRules(clockwise=Clockwise.LEFT_FIRST)


def every_kind_of_step():
    record = fresh()
    named = with_names(record.match, "Final é", SAMPLE_ROSTER, [["ana_k"]] + [[]] * 7, ["Ref"])
    record = do(
        record, steps.SetUp.of(named), steps.Paste(0, "ana_k: paint\nBo: mid", 60), steps.Paste(0, "hi", 0)
    )
    record = do(record, steps.Remove(0, 2), steps.Choose.of(0, record.match.read().problems[0].choices[0]))
    record = do(record, steps.Resolve(0, record.match.read().orders), steps.Schedule(1, NOW, NOW + 3600))
    record = do(record, steps.ByHand(1, [(ANA, "action", Action.SHOOT)]))
    record = do(record, steps.Resolve(1, record.match.read().orders), steps.ChangeRules(LEFT, "agreed"))
    record = do(record, steps.Adjust(Adjustment(1, BO, "points", 3, "a bonus")))
    record = do(record, *(steps.Resolve(number, NOTHING) for number in range(2, 9)))
    record = do(record, steps.Leave(GUS, "substitute", "Gil", ("gil_1",), "61"))
    record = do(record, steps.Correct(2, {ELI: Order(buy=1)}, "missed it"))
    record = do(record, steps.Decide.of(record.match.sheet.ending.vote(BO, HAL)))
    record = do(record, steps.Decide.of(record.match.sheet.ending.vote(ANA, HAL).give(BO, DI)))
    return do(record, steps.ChangeRules(HouseRules())).undo().with_sent("1:0", "hi")


def test_a_round_trip_keeps_every_field():
    record = every_kind_of_step()
    assert {type(entry.step) for entry in record.log.entries} == {steps.Create, *get_args(steps.Step)}
    assert reopened(record) == record
    assert reopened(record).to_text() == record.to_text()


def test_a_match_saved_by_the_first_release_opens():
    record = Record.from_json(json.loads((SAVES / "match-1.json").read_text(encoding="utf-8")))
    sheet = record.match.sheet
    assert record.differences == []
    assert [player.points for player in sheet.state.players] == [2, 3, 0, 0, 0, 0, 0, 0]
    assert (sheet.title, sheet.ending.candidate, sheet.ending.gifts) == ("Final é", HAL, ((BO, DI),))
    assert (record.drafts, record.sent, record.log.redoable.step.TAG[1]) == (
        {"paste:8": "Bo: ju"},
        {"1:0": "hi"},
        "change-rules",
    )


def test_a_replay_saved_by_the_first_release_opens():
    sheet = read_replay(json.loads((SAVES / "replay-1.json").read_text(encoding="utf-8")))
    assert [player.points for player in sheet.state.players] == [2, 3, 0, 0, 0, 0, 0, 0]
    assert (sheet.rules, sheet.ending.candidate, sheet.adjustments[0].note) == (LEFT, HAL, "a bonus")


def test_a_replay_keeps_the_whole_scoresheet_and_is_a_script():
    sheet = every_kind_of_step().match.sheet
    assert read_replay(json.loads(json.dumps(write_replay(sheet)))) == sheet
    plain = finished().match.sheet
    assert Scoresheet.from_json(plain.to_json()).state == plain.state


def test_every_step_can_be_undone_and_redone_across_a_reload():
    record = every_kind_of_step()
    seen = []
    while record.log.undoable:
        seen.append(record.match)
        record = record.undo()
    assert record.match == fresh().match
    record = reopened(record)
    for match in reversed(seen):
        record = record.redo()
        assert record.match == match


def test_a_new_step_drops_what_could_be_redone():
    record = do(do(fresh(), steps.Resolve(0, NOTHING)).undo(), steps.Paste(0, "Ana: paint", 0))
    with pytest.raises(InputError, match="nothing to redo"):
        record.redo()


@settings(max_examples=20)
@given(st.lists(a_round, min_size=2, max_size=8), a_round)
def test_a_corrected_match_is_the_match_as_it_should_have_been_played(rounds, mended):
    record = do(
        fresh(), steps.Resolve(0, NOTHING), *(steps.Resolve(n, each) for n, each in enumerate(rounds, 1))
    )
    sheet = reopened(do(record, steps.Correct(1, dict(enumerate(mended)), ""))).match.sheet
    assert sheet.state == Scoresheet("", sheet.roster, sheet.rules, sheet.start, (mended, *rounds[1:])).state


def test_loading_warns_of_a_result_that_is_not_the_one_published():
    data = json.loads(finished().to_text())
    data["log"][-1]["published"]["round 8"]["rack"] += 1
    assert Record.from_json(data).differences == ["round 8"]
    assert reopened(Record.from_json(data)).differences == ["round 8"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 4}, "newer Courtside"),
        ({"format": "other"}, "not a courtside-match file"),
        ({"cursor": 99}, "cursor must be from 1 to 1"),
        ({"log": []}, "cursor"),
        ({"log": [{}] * 5001}, "at most 5,000 steps"),
        (
            {"log": [{"step": {"step": "remove", "round": 0, "entry": 1}, "at": 1}]},
            "step 1 of the log: a log must begin",
        ),
        ({"sent": {"a": 1}}, "sent must be text"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_with_the_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        Record.from_json(json.loads(fresh().to_text()) | change)


def _slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list) and key != "published":
            yield from _slots(value[key])


_SAVED = every_kind_of_step().to_text()


@settings(max_examples=300)
@given(
    st.randoms(use_true_random=True),
    st.sampled_from([None, True, -1, 9, 1.5, "", "x", [], [[]], {}, {"a": 1}]),
)
def test_any_damage_gives_a_match_or_a_message(random, junk):
    data = json.loads(_SAVED)
    holder, key = random.choice(list(_slots(random.choice(data["log"]))))
    holder[key] = junk
    with suppress(InputError):
        record = Record.from_json(data)
        assert reopened(record).match == record.match


def test_a_step_for_another_round_is_refused():
    record = do(fresh(), steps.Resolve(0, NOTHING), steps.Resolve(1, NOTHING))
    for stale in (steps.Resolve(1, NOTHING), steps.Paste(1, "Ana: jump", 0)):
        with pytest.raises(InputError, match="round 1 is not open"):
            do(record, stale)


def test_an_old_order_does_not_slip_into_the_next_round_unasked():
    old = "Ana: jump, deep left, buy a ball"
    record = do(fresh(), steps.Resolve(0, NOTHING), steps.Paste(1, old, 0))
    record = do(record, steps.Resolve(1, record.match.read().orders), steps.Paste(2, f"{old}\nAna: swipe", 0))
    question = record.match.read().question(ANA)
    assert ([each.text for each in question.said], question.chosen) == ([old, "Ana: swipe"], False)


def test_house_rules_are_free_until_round_1_and_logged_after_it():
    started = do(fresh(), steps.Resolve(0, NOTHING))
    assert do(started, steps.ChangeRules(LEFT)).match.sheet.rule_changes == ()
    record = do(started, steps.Resolve(1, NOTHING), steps.ChangeRules(LEFT, "why"), steps.Resolve(2, NOTHING))
    sheet = record.match.sheet
    walked = [state.players[ANA].location for state in sheet.standings.values()]
    assert walked == [Location.DEEP_MID, Location.DEEP_LEFT, Location.DEEP_MID]
    assert [(change.after, change.note) for change in sheet.rule_changes] == [(1, "why")]


@pytest.mark.parametrize(
    ("adjustment", "cause"),
    [
        (Adjustment(0, ANA, "points", 1, " "), "needs a note"),
        (Adjustment(0, ANA, "balls", -2, "x"), "cannot take 2 from 1"),
        (Adjustment(0, None, "rack", 0, "x"), "change nothing"),
        (Adjustment(1, ANA, "points", 1, "x"), "latest resolved round"),
    ],
)
def test_a_bad_adjustment_is_refused(adjustment, cause):
    with pytest.raises(InputError, match=cause):
        do(fresh(), steps.Resolve(0, NOTHING), steps.Adjust(adjustment))


def test_adjustments_reach_the_next_round():
    moved, racked = Adjustment(0, ANA, "location", Location.PAINT, "x"), Adjustment(0, None, "rack", 3, "x")
    record = do(fresh(), steps.Resolve(0, NOTHING), steps.Adjust(moved), steps.Adjust(racked))
    record = do(record, steps.Resolve(1, [Order(Action.JUMP), *NOTHING[1:]]))
    assert record.match.sheet.state.players[ANA].balls == 6


@pytest.mark.parametrize("name", ["match-1", "match-1-mid-round", "match-1-all-copied", "match-2", "match-3"])
def test_a_match_of_any_version_keeps_its_results_and_its_ids_when_saved_again(name):
    saved = json.loads((SAVES / f"{name}.json").read_text(encoding="utf-8"))
    record = Record.from_json(saved)
    assert (record.differences, reopened(record)) == ([], record)
    assert record.match.id == Record.from_json(saved).match.id != ""


def test_an_old_rematch_gets_another_id():
    saved = json.loads((SAVES / "match-2.json").read_text(encoding="utf-8"))
    first = Record.from_json(saved).match.id
    saved["log"][0]["at"] += 1
    assert Record.from_json(saved).match.id != first


def test_votes_go_when_the_awards_that_they_rest_on_change():
    record = finished()
    record = do(record, steps.Decide.of(record.match.sheet.ending.vote(DI, GUS).vote(ELI, GUS)))
    assert do(record, steps.Adjust(Adjustment(8, ANA, "garnets", 1, "x"))).match.sheet.ending.candidate == GUS
    assert (
        do(record, steps.ChangeRules(HouseRules(winners=Winners.WINNING_TEAM))).match.sheet.ending.ballots
        == ()
    )


@pytest.mark.parametrize(
    ("roster", "usernames", "hosts", "cause"),
    [
        (SAMPLE_ROSTER, ["bo"], [], "'bo' cannot stand for both Bo and Ana"),
        (SAMPLE_ROSTER, ["x"], ["X"], "both Ana and the host"),
        (replace(SAMPLE_ROSTER, team_names=("A", "a")), [], [], "different names"),
        (Roster(("x" * 33, *"bcdefgh")), [], [], "at most 32 characters"),
        (Roster(("b\u202e", *"bcdefgh")), [], [], "two players are named"),
    ],
)
def test_names_that_would_confuse_are_refused(roster, usernames, hosts, cause):
    with pytest.raises(InputError, match=cause):
        with_names(fresh().match, "", roster, [usernames] + [[]] * 7, hosts)
