"""The rules post and the recap."""

import re
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from courtside.base.errors import IllegalError
from courtside.blacktop import Match
from courtside.blacktop.hosting import stories
from courtside.blacktop.hosting.match import HostedMatch
from courtside.blacktop.rules.house_rules import OPTIONS, HouseRules
from courtside.blacktop.rules.orders import Action
from courtside.blacktop.rules.state import Roster, Team, shot_value, team_of
from tests.blacktop.hosting.matches import a_round, finished, sheet_of


def rules_text(rules):
    return "\n".join(
        post.text for post in stories.rules_post(HostedMatch(replace(sheet_of(), opening_rules=rules)))
    )


def recap_text(sheet):
    return "\n".join(post.text for post in stories.recap(sheet))


@pytest.mark.parametrize("name", OPTIONS)
def test_the_rules_post_follows_each_house_rule(name):
    assert len({rules_text(HouseRules().switched(name, option)) for option in OPTIONS[name]}) == 2


def test_the_recap_says_when_a_name_covers_what_someone_else_did():
    match = Match(["Ana", "Bo", "Cy", "Di"], ["Eli", "Fay", "Gus", "Hal"])
    match.quit("Bo", substitute="Yan")
    while not match.over:
        if match.round == 4:
            match.quit("Ana", substitute="Zed")
            match.quit("Eli", bot=True)
        match.resolve()
    text = "\n".join(message.text for message in match.recap())
    assert "Zed took over after round 3, and is credited here with what Ana did." in text
    assert "Eli quit after round 3, and a bot played on in their name." in text
    assert "Yan took over" not in text


def test_both_fit_discord_and_keep_names_as_text():
    roster = Roster(tuple(f"@{seat}{'*' * 30}" for seat in range(8)), ("🏀" * 32, "_" * 32))
    match = replace(finished().match, sheet=replace(finished().match.sheet, roster=roster))
    for post in (*stories.rules_post(match, sandbox=True), *stories.recap(match.sheet)):
        assert len(post.text.encode("utf-16-le")) <= 4000
        assert post.text.count("```") % 2 == 0
        assert not re.search(r"@\d", post.text)


def test_there_is_no_recap_before_the_end():
    with pytest.raises(IllegalError, match="not over"):
        stories.recap(finished().undo().match.sheet)


def shots(sheet):
    """Each shot with those who stood by it, worked out from the orders and not from the referee's events."""
    for played in sheet.rounds.values():
        where = [player.location for player in played.before.players]

        def beside(shooter, action, ours, played=played, where=where):
            here = (seat for seat in range(8) if where[seat] is where[shooter])
            doing = (seat for seat in here if played.orders[seat].action is action)
            return [seat for seat in doing if (team_of(seat) is team_of(shooter)) == ours]

        for seat in range(8):
            if played.orders[seat].action is Action.SHOOT:
                others = beside(seat, Action.ASSIST, True), beside(seat, Action.SWIPE, False)
                yield seat, shot_value(where[seat]), *others, beside(seat, Action.JUMP, False)


@settings(max_examples=60)
@given(st.lists(a_round, min_size=8, max_size=8))
def test_every_statement_of_the_recap_agrees_with_the_match(rounds):
    for sheet in (sheet_of(orders=rounds), finished().match.sheet):
        text, names = recap_text(sheet), sheet.roster.names
        fed, stops = Counter(), {"swiped": [], "blocked": []}
        for shooter, value, helpers, swipers, jumpers in shots(sheet):
            if helpers and (swipers or jumpers):
                fed.update({(names[helper], names[shooter]): value for helper in helpers})
            elif swipers or jumpers:
                stops["swiped" if swipers else "blocked"].append(swipers or jumpers)
        told = {
            (a, b): int(points) for a, b, points in re.findall(r"(\w+) fed (\w+) for .* (\d+) points", text)
        }
        assert told.items() <= fed.items()
        assert sorted(told.values()) == sorted(fed.values())[-4:]
        for verb, stopped in stops.items():
            line = re.search(rf"- (\w+) shots? \w+ {verb}(.*)", text)
            assert line[1] == str(len(stopped) or "No")
            hands = Counter(names[seat] for seats in stopped for seat in seats)
            assert {name: int(count) for name, count in re.findall(r"(\w+) \((\d+)\)", line[2])} == hands

        gaps = [state.score(Team.A) - state.score(Team.B) for state in sheet.standings.values()]
        signs = "".join("A" if gap > 0 else "B" if gap else "=" for gap in gaps)
        changes = len(re.findall("(?=AB|BA)", signs.replace("=", "")))
        assert len(re.findall(r"to (?:Comets|Wolves) in round", text)) == changes
        if turn := len(signs.rstrip(signs[-1])):
            deed = {"A": "Comets took the lead", "B": "Wolves took the lead", "=": r"\w+ drew level"}[
                signs[-1]
            ]
            assert re.search(f"In round {turn}, {deed} for good", text)
        else:
            assert "turning point" not in text

        seventh, last = ([player.points for player in sheet.standings[n].players] for n in (7, 8))
        trailing = [seat for seat in range(8) if seventh[seat] == min(seventh)]
        assert f"{sheet.roster.listed(trailing)} had the fewest points ({min(seventh)})" in text
        escaped = [(names[seat], str(last[seat])) for seat in trailing if last[seat] > min(last)]
        assert re.findall(r"(\w+) climbed out, to finish on (\d+)", text) == escaped
