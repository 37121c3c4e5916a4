import json

import pytest

from tests.paths import CASES

TEAMS = {"A": ["Ana", "Bo", "Cy", "Di"], "B": ["Eli", "Fay", "Gus", "Hal"]}
LINEUPS = {"you": "OP3,OA2,OS1,DP2,DA1", "bot": "OP3,OA1,OS2,DS3,OA3"}


def test_blacktop_run_answers_each_line_of_the_cases(cli):
    cases = CASES / "blacktop.jsonl"
    ran = cli("blacktop", "run", cases, "--json")
    expected = [json.loads(line)["expect"] for line in cases.read_text().splitlines()]
    assert (ran.status, list(map(json.loads, ran.out.splitlines()))) == (0, expected)


def test_blacktop_run_explains_for_a_person(cli):
    script = {
        "teams": TEAMS,
        "position": {"played": 7},
        "rounds": [{"ANA": {"action": "JUMP", "move": "deep left"}}],
    }
    out = cli("blacktop", "run", "-", stdin=json.dumps(script)).out
    assert "Ana jumps while Eli, Fay, Gus and Hal swipe: 1 point. (B10)" in out
    assert "Team A won by 1 point. (B14)" in out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_script_reads_the_same_however_it_is_saved(cli, encoding):
    text = json.dumps(LINEUPS | {"name": "Café", "plays": [[0, 2], [3, 1]]}, indent=2, ensure_ascii=False)
    ran = cli("matchups", "run", "-", "--json", stdin=text.replace("\n", "\r\n").encode(encoding))
    available = {"you": [1, 2, 4], "bot": [0, 3, 4]}
    assert json.loads(ran.out) == {"scores": [[3, 0], [3, 1]], "available": available, "result": None}


def test_a_script_may_keep_its_code_fence(cli):
    plain = json.dumps(LINEUPS)
    assert cli("matchups", "run", "-", stdin=f"```json\n{plain}\n```\n") == cli(
        "matchups", "run", "-", stdin=plain
    )


def test_matchups_run_explains_for_a_person(cli):
    out = cli("matchups", "run", "-", stdin=json.dumps(LINEUPS | {"plays": [[0, 2]]})).out
    assert "Play 1: OP3 against OS2. Power beats Skill (M6)." in out


@pytest.mark.parametrize(
    ("game", "script", "cause"),
    [
        ("blacktop", {"rounds": [{"Zed": {}}]}, "round 1: unknown player 'Zed'"),
        ("blacktop", {"rounds": [{"Bo": {"move": "Bench"}}]}, "round 1: Bo: unknown location 'Bench'"),
        ("blacktop", {"rounds": [{"Bo": {"action": "dunk"}}]}, "unknown action 'dunk'"),
        ("blacktop", {"rounds": [{"Bo": {"acton": "jump"}}]}, "unknown key 'acton'"),
        ("blacktop", {"rounds": [{"Bo": {}, "bo": {}}]}, "'Bo' is given twice"),
        ("blacktop", {"rounds": [{"Bo": {"buy": -1}}]}, "buy cannot be negative"),
        ("blacktop", {"rounds": [{"Bo": {"buy": True}}]}, "buy must be a whole number"),
        ("blacktop", {"rounds": [{}] * 9}, "round 9: a match has only 8 rounds"),
        ("blacktop", {"position": {"rack": -2}}, "position: rack cannot be negative"),
        ("blacktop", {"teams": TEAMS | {"B": ["Eli", "Fay", "Gus"]}}, "team B has 3 players"),
        ("blacktop", {"teams": TEAMS | {"B": ["Eli", "Fay", "Gus", "ana"]}}, "two players are named 'ana'"),
        ("blacktop", {"house_rules": {"winners": "all"}}, "unknown winners 'all'"),
        ("matchups", {"you": "OP4,OA2,OS1,DP2,DA1"}, "unknown token 'OP4'"),
        ("matchups", {"bot": "DP1,DP2,DP3,DA1,OA2"}, "at most 3 Defense"),
        ("matchups", {"plays": [[0, 2], [0, 1]]}, "play 2: your slot 0 (OP3) is benched"),
        ("matchups", {"plays": [[0, 5]]}, "the bot's slot 5 does not exist"),
        ("matchups", {"plays": [[0]]}, "must have 2 entries"),
    ],
)
def test_a_bad_script_gets_one_line_that_names_the_cause(cli, game, script, cause):
    ran = cli(game, "run", "-", stdin=json.dumps({"teams": TEAMS} | LINEUPS | script))
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert ran.err.startswith("courtside: stdin: line 1: ")
    assert cause in ran.err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b'{"teams": 1,}', "comma"),
        (b"// mine\n{}", "cannot hold comments"),
        (b'{"teams":\n}', "line 2, column 1: broken JSON"),
        (b"[" * 99999, "nested more than 50 deep"),
        (b"\x89PNG\0\0\x81", "seems to be a picture"),
    ],
    ids=["empty", "trailing", "comment", "broken", "deep", "binary"],
)
def test_an_unreadable_file_is_named_with_the_cause(cli, tmp_path, content, cause):
    (tmp_path / "game.json").write_bytes(content)
    ran = cli("blacktop", "run", tmp_path / "game.json")
    assert ran.status == 2
    assert "game.json: " in ran.err
    assert cause in ran.err


def test_the_first_error_ends_the_run_after_the_lines_before_it(cli):
    good = json.dumps(LINEUPS)
    ran = cli("matchups", "run", "-", "--json", stdin=f"{good}\n\n{{}}\n{good}\n")
    assert (ran.status, ran.out.count("\n")) == (2, 1)
    assert "line 3: 'you' is missing" in ran.err


def test_a_missing_file_or_argument_is_one_line(cli, tmp_path):
    for ran in (cli("matchups", "run", tmp_path / "none.json"), cli("matchups", "run"), cli()):
        assert (ran.status, ran.err.count("\n")) == (2, 1)
