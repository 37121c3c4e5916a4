import json

import pytest

from benchmarks.matchups_yardstick import read_cases, regrets

GAME = {"you": "OP3,OA2,OS1,DP2,DA1", "bot": "OP3,OA1,OS2,DS3,OA3"}
WON = {"you": "OP3,OP3,OP3,OP3,OP3", "bot": "OS1,OS1,OS1,OS1,OS1", "plays": [[0, 0], [1, 1], [2, 2]]}


def test_each_line_gets_an_answer(cli):
    cases = [
        case for case in read_cases() if case["you"] == "OP3,OS3,DA2,DA1,DA2" and len(case["plays"]) == 3
    ]
    ran = cli("matchups", "solve", "-", "--json", stdin="\n".join(map(json.dumps, cases)))
    assert cases
    for case, line in zip(cases, ran.out.splitlines(), strict=True):
        answer = json.loads(line)
        assert answer["value"] == pytest.approx(case["expect"]["value"], abs=0.01)
        assert max(regrets(case["expect"], answer)) < 0.01


@pytest.mark.parametrize("seconds", ["0", "1e-6", "0.02"])
def test_no_time_still_gives_mixes(cli, seconds):
    answer = json.loads(
        cli("matchups", "solve", "-", "--json", "--seconds", seconds, stdin=json.dumps(GAME)).out
    )
    assert [sum(answer["you"]), sum(answer["bot"])] == pytest.approx([1, 1])
    assert 0 < answer["value"] < 1


def test_a_finished_game_has_its_result_and_no_picks(cli):
    answer = json.loads(cli("matchups", "solve", "-", "--json", stdin=json.dumps(WON)).out)
    assert (answer["value"], answer["you"], answer["bot"]) == (1, [0] * 5, [0] * 5)
    assert "The game is over: a win." in cli("matchups", "solve", "-", stdin=json.dumps(WON)).out


def test_a_person_is_shown_the_free_tokens(cli):
    ran = cli("matchups", "solve", "-", "--seconds", "0", stdin=json.dumps({**GAME, "plays": [[1, 3]]}))
    assert "(estimated)" in ran.out
    assert "slot 4  DA1" in ran.out
    assert "OA2" not in ran.out


@pytest.mark.parametrize("seconds", ["-1", "nan", "inf", "2s", ""])
def test_a_bad_time_is_named(cli, seconds):
    ran = cli("matchups", "solve", "-", f"--seconds={seconds}", stdin=json.dumps(GAME))
    assert (ran.status, ran.out) == (2, "")
    assert "--seconds must be a number" in ran.err


def test_a_benched_pick_is_named(cli):
    ran = cli("matchups", "solve", "-", stdin=json.dumps({**GAME, "plays": [[1, 3], [1, 0]]}))
    assert ran.status == 2
    assert "line 1: play 2: your slot 1 (OA2) is benched" in ran.err


def test_m10_both_commands_follow_the_streetball_bench(cli):
    script = json.dumps(GAME | {"house_rules": {"bench": 3}, "plays": [[0, 2], [3, 1], [1, 0], [2, 3]]})
    refereed = json.loads(cli("matchups", "run", "-", "--json", stdin=script).out)
    assert refereed["available"] == {"you": [0, 4], "bot": [2, 4]}
    solved = json.loads(cli("matchups", "solve", "-", "--json", "--seconds", "0.1", stdin=script).out)
    assert (solved["you"][0] + solved["you"][4], solved["exact"]) == (pytest.approx(1), False)
