"""`courtside.blacktop` and `courtside.matchups`, as a program uses them."""

import doctest
import importlib
import json
import pkgutil
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from courtside.blacktop import Action, IllegalError, InputError, Location, Match, Order
from courtside.matchups import Bot, Game
from tests.paths import CASES, ROOT

A, B = ["Ana", "Bo", "Cy", "Di"], ["Eli", "Fay", "Gus", "Hal"]
GUIDE = ROOT / "docs" / "python.md"
both_games = pytest.mark.parametrize("name", ["courtside.blacktop", "courtside.matchups"])


def started(*teams, **options):
    match = Match(*(teams or (A, B)), **options)
    match.resolve()
    return match


def test_the_guide_runs_on_the_two_packages_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results = doctest.testfile(str(GUIDE), module_relative=False, encoding="utf-8")
    assert results.attempted > 30
    assert not results.failed
    imported = re.findall(r">>> (?:from|import) (\S+)", GUIDE.read_text(encoding="utf-8"))
    assert set(imported) == {"courtside.blacktop", "courtside.matchups"}


@both_games
def test_every_name_is_offered_and_none_hides_a_module(name):
    package = importlib.import_module(name)
    assert package.__all__ == importlib.import_module(f"{name}.api").__all__
    assert all(getattr(package, offered) and offered in dir(package) for offered in package.__all__)
    assert not {module.name for module in pkgutil.iter_modules(package.__path__)} & set(package.__all__)
    assert not hasattr(package, "nonsense")


def test_importing_the_games_loads_nothing_else():
    code = "import sys, courtside.blacktop, courtside.matchups; print(*(m for m in sys.modules if 'courtside.' in m))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert set(loaded) == {
        "courtside.base",
        "courtside.base.lazy",
        "courtside.blacktop",
        "courtside.matchups",
    }


CASES_FROM_THE_START = [
    case
    for case in map(json.loads, (CASES / "blacktop.jsonl").read_text(encoding="utf-8").splitlines())
    if len(case.get("rounds", ())) == 8
]


@pytest.mark.parametrize("case", CASES_FROM_THE_START[:6], ids=lambda case: case["name"])
def test_a_match_gives_the_recorded_results(case):
    players = case.get("position", {}).get("players", {})
    garnets = {name: player.get("garnets", 3) for name, player in players.items()}
    match = Match(*case["teams"].values(), house_rules=case.get("house_rules"), garnets=garnets)
    for orders in [{name: {"move": p.get("location")} for name, p in players.items()}, *case["rounds"]]:
        for name, order in orders.items():
            match.order(name, **order)
        match.resolve()
    expect, awards = case["expect"], match.awards
    assert [(each.rack, list(each.score)) for each in match.rounds.values()] == [
        (each["rack"], list(each["score"].values())) for each in expect["rounds"]
    ]
    found = awards.tokens, list(awards.candidates), list(awards.voters), awards.garnets
    assert found == tuple(expect["awards"][key] for key in ("tokens", "candidates", "voters", "garnets"))


def test_the_latest_order_stands_however_quickly_they_come():
    match = started()
    for action in ("shoot", "jump", "shoot", "assist", "jump"):
        assert match.paste(f"{action}, Deep-Left", by="ana") == []
        assert match.orders == {"Ana": Order(Action(action), Location.DEEP_LEFT)}
    match.order("Ana", "swipe")
    assert match.orders == {"Ana": Order(Action.SWIPE)}
    match.paste("shoot, Deep-Right", by="Ana")
    assert match.orders == {"Ana": Order(Action.SHOOT, Location.DEEP_RIGHT)}


def test_a_players_text_cannot_order_another_player():
    match = started()
    match.paste("Eli: assist, Deep-Left", by="Ana")
    assert "Eli" not in match.orders
    assert "Eli" in match.missing


def test_usernames_and_bots_seats():
    match = started(usernames={"Ana": "hoops99"}, bots=B, seed=1)
    match.paste("hoops99: shoot, Deep-Left")
    assert list(match.orders) == ["Ana", *B]
    assert match.missing == ["Bo", "Cy", "Di"]
    assert [message.to for message in match.messages()] == [None, *A]


def test_messages_follow_the_match_from_its_opening_to_its_end():
    match = Match(A, B)
    assert [(m.to, m.text[:17]) for m in match.messages()] == [(None, "## Chaos Blacktop")]
    assert all("https://example.org/#/" in m.text for m in match.messages(site="example.org"))
    while not match.over:
        match.resolve()
    assert (match.awards.candidate, match.orders, match.missing, match.questions) == (None, {}, [], [])
    match.pick("Cy")
    assert "Cy is the Elimination Candidate" in match.messages()[-1].text


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda match: match.order("Zed", "shoot"), "unknown player 'Zed'"),
        (lambda match: match.order("Ana", "dunk"), "unknown action 'dunk'"),
        (lambda match: match.order("Ana", buy=-1), "cannot be negative"),
        (lambda match: match.paste(" "), "the text is empty"),
        (lambda match: match.vote("Ana", "Bo"), "not over"),
        (lambda match: match.paste(None), "the paste is missing"),
        (lambda match: match.simulate(seed="x"), "seed must be a whole number"),
        (lambda match: match.redo(), "nothing to redo"),
        (lambda match: match.simulate("dunker"), "unknown bot 'dunker'"),
        (lambda match: match.simulate(games=0), "at least 1"),
        (lambda match: Match(A, B).order("Ana", "shoot"), "only a move"),
        (lambda match: Match("Ana", B), "has 1 player"),
        (lambda match: Match(A, B, house_rules={"winner": "x"}), "unknown key 'winner'"),
        (lambda match: Match.load(CASES / "shuttle.json"), "shuttle.json: this is not a courtside-match"),
    ],
)
def test_a_slip_is_refused_with_its_cause_and_changes_nothing(slip, cause, tmp_path):
    match = started()
    match.save(tmp_path / "before")
    with pytest.raises(InputError, match=cause):
        slip(match)
    match.save(tmp_path / "after")
    assert (tmp_path / "after").read_bytes() == (tmp_path / "before").read_bytes()


def test_a_released_file_opens_and_its_undo_history_survives_a_save(tmp_path):
    match = Match.load(ROOT / "tests" / "saves" / "match-1.json")
    players = match.players
    while match.round != 1:
        match.undo()
    match.save(tmp_path / "match.json")
    again = Match.load(tmp_path / "match.json")
    assert again.players != players
    with pytest.raises(IllegalError, match="nothing to redo"):
        while True:
            again.redo()
    assert again.players == players


def test_a_simulation_keeps_the_orders_given_and_equals_the_commands(cli):
    odds = Match(A, B).simulate("snipers", "lockdown", games=30, seed=2)
    flags = [
        "--team-a",
        "snipers",
        "--team-b",
        "lockdown",
        "--games",
        "30",
        "--seed",
        "2",
        "--workers",
        "1",
        "--json",
    ]
    assert odds.summary["margins"] == json.loads(cli("blacktop", "simulate", *flags).out)["margins"]
    match = started()
    while match.round < 8:
        match.resolve()
    match.order("Ana", "shoot")
    for name in A[1:] + B:
        match.order(name, "assist")
    assert match.simulate(games=5).summary["margin"]["value"] == 3


def test_pictures_are_whole_and_names_stay_text():
    match = started(["<b>&", *A[1:]], B)
    match.resolve()
    for thing in (match, match.rounds[1]):
        picture = ElementTree.fromstring(thing._repr_svg_())
        assert picture.tag == "{http://www.w3.org/2000/svg}svg"
        assert {"<b>&", "Hal"} <= set(picture.itertext())
    game = Game("OP3,OA2,OS1,DP2,DA1", "OP3,OA1,OS2,DS3,OA3")
    game.play(0, 2)
    assert "You 3, bot 0" in game._repr_html_()
    assert game._repr_html_().count("<svg") == 10


def test_a_code_picks_the_free_copy_and_a_game_travels_as_a_script():
    game = Game("OP3,OP3,OS1,DP2,DA1", ["OS1", "OS2", "OS3", "DS3", "OA3"])
    game.play("op3", "OS1")
    game.play("OP3", 1)
    assert game.to_script()["plays"] == [[0, 0], [1, 1]]
    with pytest.raises(IllegalError, match="benched"):
        game.play("OP3", "OS3")
    with pytest.raises(IllegalError, match="OA1 is not in your lineup"):
        game.play("OA1", "OS3")
    again = Game.from_script(game.to_script())
    again.undo()
    assert (game.scores, again.scores, again.plays) == ((6, 0), (3, 0), [("OP3", "OS1")])


def test_a_solution_and_the_legend_agree_with_an_exact_position():
    cases = map(json.loads, (CASES / "matchups-positions.jsonl").read_text().splitlines())
    case = next(c for c in cases if len(c["plays"]) == 3 and 0.05 < c["expect"]["value"] < 0.95)
    game = Game.from_script(case)
    solution = game.solve(0.3)
    assert solution.value == pytest.approx(case["expect"]["value"], abs=0.02)
    assert sum(chance * solution.values[token] for token, chance in solution.you.items()) == pytest.approx(
        solution.value, abs=1e-3
    )
    assert Bot("legend", seed=1, seconds=0.3).pick(game) in solution.bot
