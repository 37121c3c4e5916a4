import json
import os
import select
import signal
import subprocess
import sys

import pytest

from tests.paths import CASES

SIMULATE = ("blacktop", "simulate")
RANDOM = (*SIMULATE, "--team-a", "random", "--team-b", "Random")
POSITION = {
    "teams": {"A": ["Ana", "Bo", "Cy", "Di"], "B": ["Eli", "Fay", "Gus", "Hal"]},
    "position": {"played": 6, "players": {"Ana": {"points": 4}}},
    "fixed": {"Ana": {"action": "shoot"}, "Bo": {"action": "assist"}},
}


def test_the_answer_does_not_depend_on_the_number_of_cores(cli):
    one, three = (cli(*RANDOM, "--games", 900, "--seed", -3, "--json", "--workers", n) for n in (1, 3))
    assert one == three
    answer = json.loads(one.out)
    assert answer["games"] == answer["wins"]["A"] + answer["wins"]["B"] + answer["ties"] == 900
    assert (one.status, one.err) == (0, "")


def test_a_playbook_plays_from_its_file(cli):
    ran = cli(*RANDOM, "--team-b", CASES / "shuttle.json", "--games", 200, "--json")
    assert json.loads(ran.out)["wins"]["B"] > 190


def test_a_playbook_that_leans_on_defaults_plays_with_a_note(cli):
    ran = cli(*RANDOM, "--team-a", "-", "--games", 5, stdin=json.dumps({"seats": [{"rounds": [{}] * 8}] * 4}))
    assert ran.status == 0
    assert "stdin: seat 1: round 1: No action given" in ran.err


def test_one_round_from_a_position_with_fixed_orders(cli):
    ran = cli(*SIMULATE, "--position", "-", "--one-round", "--games", 20, stdin=json.dumps(POSITION))
    assert "20 games of round 7" in ran.out
    assert "Ana 7.00 (7.00 to 7.00)" in " ".join(ran.out.split())


def test_a_comparison_is_printed_and_saved(cli, tmp_path):
    table = tmp_path / "table.csv"
    flags = ("--rule", "winners=winning-team", "--versus", "Unique Among=pool", "--csv", table)
    ran = cli(*RANDOM, "--games", 100, *flags)
    assert "The same seeds with unique_among=pool\n" in ran.out
    assert "unique_among=pool second_token=anyone winners=winning-team" in table.read_text(
        encoding="utf-8-sig"
    )


def test_a_sampled_game_is_a_script_that_the_referee_runs(cli):
    answer = json.loads(cli(*RANDOM, "--games", 50, "--json").out)
    script = cli(*RANDOM, "--replay", answer["samples"][0]["index"]).out
    score = json.loads(cli("blacktop", "run", "-", "--json", stdin=script).out)["rounds"][-1]["score"]
    assert score["A"] - score["B"] == answer["margins"][-1]["margin"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--games", 0), "--games must be at least 1"),
        (("--games", "many"), "--games"),
        (("--workers", 0), "--workers must be at least 1"),
        (("--team-a", "stong"), "neither a playbook's file nor a bot; the bots are random"),
        (("--team-a", CASES), "cases: "),
        (("--team-b", CASES / "blacktop.jsonl"), "blacktop.jsonl: line 2"),
        (("--position", CASES / "shuttle.json"), "shuttle.json: teams is missing"),
        (("--rule", "pool"), "must be NAME=OPTION"),
        (("--versus", "winners=all"), "--versus: unknown winners 'all'"),
        (("--csv", CASES / "nowhere" / "table.csv"), "no such folder"),
    ],
)
def test_bad_input_gets_one_line(cli, flags, message):
    ran = cli(*SIMULATE, *flags)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert message in ran.err


if hasattr(os, "openpty"):

    def test_a_terminal_sees_progress_and_ctrl_c_ends_every_process():
        screen, terminal = os.openpty()
        command = [sys.executable, "-m", "courtside", *RANDOM, "--games", "100000000", "--workers", "2"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=terminal, start_new_session=True
        ) as child:
            try:
                shown = b""
                while shown.count(b"of 100,000,000 games") < 3 and select.select([screen], [], [], 60)[0]:
                    shown += os.read(screen, 4096)
                os.killpg(child.pid, signal.SIGINT)
                # The pipe closes only when the workers, which share it, have ended too.
                assert child.communicate(timeout=60) == (b"", None)
            finally:
                child.kill()
        while select.select([screen], [], [], 0)[0]:
            shown += os.read(screen, 4096)
        os.close(screen)
        os.close(terminal)
        assert child.returncode == 130
        assert b"of 100,000,000 games" in shown
        assert b"Traceback" not in shown
