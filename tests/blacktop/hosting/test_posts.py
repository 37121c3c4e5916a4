import csv
import io
import re
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from courtside.blacktop.hosting import posts, steps
from courtside.blacktop.hosting.discord import plain
from courtside.blacktop.hosting.export import match_csv
from courtside.blacktop.hosting.match import HostedMatch
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.knowledge import public_view
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Clockwise, Location, Player, Roster, State
from courtside.blacktop.scoresheet import Adjustment
from tests.blacktop.hosting.matches import ANA, BO, NOW, a_round, do, finished, fresh, sheet_of

NOTHING = [Order()] * 8
a_player = st.builds(
    Player, st.sampled_from(Location), st.integers(0, 3), st.integers(0, 9), st.integers(0, 9)
)
eight_players = st.tuples(*[a_player] * 8)


def texts(match, number):
    return [report.text for report in posts.after_round(match, number)]


def everything(match):
    rounds = (report for number in match.sheet.standings for report in posts.after_round(match, number))
    return [*posts.opening(match), *rounds, *posts.final(match)]


def test_a_round_gives_one_public_message_and_eight_private_ones():
    orders = [Order(Action.SHOOT, Location.PAINT, 2), *[Order(Action.ASSIST)] * 7]
    record = do(fresh(), steps.Resolve(0, NOTHING), steps.Resolve(1, orders), steps.Schedule(2, None, NOW))
    public, ana, *others = texts(record.match, 1)
    assert len(others) == 7
    assert public.splitlines() == [
        "## Round 1 of 8: result",
        "Score: Comets **3** – Wolves **0**",
        "Rack: **4 balls**",
        "Round 2 is open.",
        f"Deadline: <t:{NOW}:F> (<t:{NOW}:R>)",
    ]
    assert ana.splitlines() == [
        "**For Ana only: after round 1**",
        "Your order: Shoot, then to Deep-Left, and 1 ball bought.",
        "Default: Paint is not next to Deep-Mid, so the move is clockwise to Deep-Left.",
        "Default: With 3 garnets, the purchase is cut from 2 balls to 1.",
        "You are at **Deep-Left** with **3 points**, **0 balls** and **0 garnets**.",
        "Round 2 actions: Swipe, Jump or Assist.",
        "Round 2 moves: **Mid-Left** (clockwise) or **Deep-Mid**.",
    ]


def test_the_pre_game_message_says_when_the_start_was_a_default():
    match = do(fresh(), steps.Resolve(0, [Order(move=Location.DEEP_MID), *NOTHING[1:]])).match
    assert ["No valid pick" in text for text in texts(match, 0)] == [False, False] + [True] * 7


@settings(max_examples=150)
@given(eight_players, a_round, eight_players, a_round, st.integers(0, 7), st.sampled_from([0, 7]))
def test_b13_games_that_differ_only_in_secrets_give_the_same_text(
    players, orders, others, other_orders, seat, played
):
    """A second game shares one player's start and order; adjustments then level what that player may know."""

    def but_mine(theirs, mine):
        return tuple(mine[each] if each == seat else theirs[each] for each in range(8))

    first = sheet_of(State(players, played=played), [orders])
    second = sheet_of(State(but_mine(others, players), played=played), [but_mine(other_orders, orders)])
    number, known, hidden = played + 1, first.state, second.state
    mine = (known.players[seat], hidden.players[seat])
    assume((mine[0].points, mine[0].balls) == (mine[1].points, mine[1].balls))
    levelled = [[], []]
    for team, one in enumerate((0, 4)):
        gap = public_view(known).scores[team] - public_view(hidden).scores[team]
        levelled[gap > 0].append(Adjustment(number, one + (one == seat), "points", abs(gap), "secret"))
    levelled[1].append(Adjustment(number, None, "rack", known.rack - hidden.rack, "secret"))
    one, two = (
        texts(HostedMatch(replace(sheet, adjustments=tuple(changes)), started=True), number)
        for sheet, changes in zip((first, second), levelled, strict=True)
    )
    assert (one[0], one[1 + seat]) == (two[0], two[1 + seat])


def test_b13_a_player_is_not_told_how_a_shot_was_stopped():
    start = State((Player(Location.MID_LEFT), *[Player()] * 3, *[Player(Location.MID_LEFT)] * 4))
    shot, idle = [Order(Action.SHOOT), *NOTHING[:3]], [Order(Action.ASSIST)] * 2
    blocked, swiped = (
        texts(HostedMatch(sheet_of(start, [(*shot, Order(stop), Order(stop), *idle)]), started=True), 1)
        for stop in (Action.JUMP, Action.SWIPE)
    )
    assert blocked[:5] == swiped[:5]
    assert blocked[5] != swiped[5]


def test_an_adjustment_is_told_to_its_player_alone_and_its_note_to_nobody():
    record = do(fresh(), steps.Resolve(0, NOTHING), steps.Adjust(Adjustment(0, BO, "balls", 1, "hush")))
    assert ["adjustment: +1 ball" in text for text in texts(record.match, 0)] == [
        seat == BO for seat in range(-1, 8)
    ]
    assert not any("hush" in report.text for report in everything(record.match))


def test_the_opening_has_the_teams_the_direction_and_any_later_change_of_rules():
    record = do(fresh(), steps.Resolve(0, NOTHING), steps.Resolve(1, NOTHING))
    (before,) = posts.opening(record.match)
    assert "**Wolves:** Eli, Fay, Gus and Hal" in before.text
    assert "Paint → Mid-Right → Deep-Right → Deep-Mid → Deep-Left → Mid-Left → Paint" in before.text
    match = do(record, steps.ChangeRules(HouseRules(clockwise=Clockwise.LEFT_FIRST))).match
    notice = "**House rule changed after round 1:** Clockwise runs from the Paint to Mid-Left."
    assert "Paint → Mid-Left →" in posts.opening(match)[0].text
    assert notice in posts.opening(match)[0].text
    assert notice in texts(match, 1)[0]


@pytest.mark.parametrize(
    "name",
    [
        "@everyone",
        "<@123>",
        "<@&1>",
        "<#5>",
        "**a**",
        "_a_",
        "||a||",
        "`a`",
        "# a",
        "> a",
        "[a](https://b.c)",
        ":smile:",
        "a\\",
        "~~a~~",
        "discord.gg/a",
    ],
)
def test_a_name_cannot_become_markup_or_a_ping(name):
    safe = plain(name)
    assert not re.search(r"[*_~|`<>#\[\]:/\\]|@[^\u200b]", re.sub(r"\\.", "", safe))
    assert re.sub(r"\\(.)", r"\1", safe).replace("\u200b", "") == name


def test_a_name_cannot_begin_a_list_or_a_line():
    assert [plain(name) for name in ("- a", "1. a", "a\n# b", "Mary-Jo")] == [
        "\\- a",
        "1\\. a",
        "a \\# b",
        "Mary-Jo",
    ]


@pytest.mark.parametrize("letter", ["x", "*", "🏀"])
def test_the_longest_names_still_fit_discord(letter):
    roster = Roster(tuple(f"{seat}{letter * 31}" for seat in range(8)), (letter * 32, "B" + letter * 31))
    match = finished().match
    match = replace(match, sheet=replace(match.sheet, roster=roster, title=letter * 80))
    written = everything(match)
    assert max(len(report.text.encode("utf-16-le")) // 2 for report in written) <= 2000
    assert len({report.key for report in written}) == len(written)
    assert len(posts.after_round(match, 8)) == 9
    assert "earns 2 garnets for 14 points" in "".join(report.text for report in posts.final(match))


def test_a_sandbox_message_says_so():
    assert all("sandbox" in report.text for report in posts.after_round(finished().match, 8, sandbox=True))


def test_the_hosts_own_messages_give_no_order_when_pasted_back():
    record = do(fresh(), steps.Resolve(0, NOTHING), steps.Resolve(1, [Order(Action.SHOOT, buy=1)] * 8))
    posted = texts(record.match, 1)
    record = do(record, steps.Paste(2, f"{posted[1]}\njump", 0, onto=ANA))
    assert record.match.read(posted).orders[ANA] == Order(Action.JUMP)


def test_the_csv_has_every_round_and_no_formula():
    sheet = finished().match.sheet
    sheet = replace(sheet, roster=Roster(("=1+1", "@a", "-b", "+c", *"efgh"), ("=A1", "B")))
    rows = list(csv.DictReader(io.StringIO(match_csv(sheet))))
    assert len(rows) == 8 * 10
    assert not [cell for row in rows for cell in row.values() if cell[:1] in tuple("=+-@")]
    assert [row["points"] for row in rows[-8:]] == ["9", "6", "6", "14", "11", "9", "6", "6"]
    assert [row["candidate"] for row in rows[-3:]] == ["no", "undecided", "undecided"]
    assert (rows[-11]["ordered move"], rows[-11]["location"]) == ("", "Mid-Left")
