"""The links that messages end with."""

import json
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from courtside.base import links
from courtside.base.errors import InputError
from courtside.blacktop import seats
from courtside.blacktop.hosting import posts, steps
from courtside.blacktop.hosting.discord import without_secrets
from courtside.blacktop.hosting.match import HostedMatch
from courtside.blacktop.rules.knowledge import player_view, public_view
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Location, Player, Roster, State
from courtside.blacktop.scoresheet import Adjustment
from tests.blacktop.hosting.matches import ANA, BO, ELI, NOW, do, finished, fresh, sheet_of

SITE = "https://courtside.example.org/"
NOTHING = [Order()] * 8


def carried(report):
    site, _, packed = report.text.split()[-1].rpartition("/")
    assert site == f"{SITE}#/{'score' if report.seat is None else 'seat'}"
    return links.unpack(packed)


def seat_in(report):
    return seats.read_seat(carried(report))


def after_seven():
    return do(finished().undo(), steps.Schedule(8, None, NOW + 300)).match


def test_a_link_holds_its_readers_views_of_every_round():
    match = after_seven()
    sheet, (public, *private) = match.sheet, posts.after_round(match, 7, site=SITE)
    board = seats.read_scoreboard(carried(public))
    assert board == posts.scoreboard(match)
    assert (board.open_round, board.deadline) == (8, NOW + 300)
    assert list(board.views) == [public_view(state) for state in sheet.standings.values()]
    for number, seat in enumerate(map(seat_in, private)):
        assert seat.scoreboard == board
        assert [view.me for view in seat.views] == [s.players[number] for s in sheet.standings.values()]
        did = [replace(played.orders[number], defaults=()) for played in sheet.rounds.values()]
        assert [view.did for view in seat.views] == [None, *did]


def random_match(rng, rounds):
    players = tuple(Player(rng.choice(list(Location)), garnets=rng.randrange(9)) for _ in range(8))
    orders = [
        tuple(Order(rng.choice(list(Action)), rng.choice(list(Location)), rng.randrange(2)) for _ in range(8))
        for _ in range(rounds)
    ]
    return sheet_of(State(players), orders)


def twin(sheet, other, seat):
    """`other`, with one player's part from `sheet`, and the others adjusted to give the same public totals."""

    def but_mine(theirs, mine):
        return tuple(mine[each] if each == seat else theirs[each] for each in range(8))

    start = replace(other.start, players=but_mine(other.start.players, sheet.start.players))
    other = replace(other, start=start, orders=tuple(map(but_mine, other.orders, sheet.orders)))
    for number in sheet.rounds:
        known, hidden = sheet.standings[number], other.standings[number]
        if known.players[seat] != hidden.players[seat]:
            return sheet.up_to(number - 1), other.up_to(number - 1)
        changes = [(None, "rack", known.rack - hidden.rack)]
        changes += [(each, "points", -hidden.players[each].points) for each in range(8) if each != seat]
        for team, one in enumerate((0, 4)):
            own = known.players[seat].points if seat // 4 == team else 0
            changes.append((one + (one == seat), "points", public_view(known).scores[team] - own))
        more = (Adjustment(number, *change, "secret") for change in changes)
        other = replace(other, adjustments=(*other.adjustments, *more))
    return sheet, other


def test_b13_matches_that_differ_only_in_secrets_give_the_same_messages_and_links():
    reached = set()

    @settings(max_examples=80)
    @given(st.integers(0, 2**32), st.integers(0, 7))
    def check(seed, seat):
        rng = random.Random(seed)
        first, second = twin(random_match(rng, 8), random_match(rng, 8), seat)
        number = first.played
        reached.add(number)
        assert first.start != second.start
        assert player_view(first.state, seat) == player_view(second.state, seat)
        one, two = (
            posts.after_round(HostedMatch(sheet, started=True), number, site=SITE)
            for sheet in (first, second)
        )
        assert (one[0], one[1 + seat]) == (two[0], two[1 + seat])
        assert one != two

    check()
    assert {0, 8} < reached


@pytest.mark.parametrize(
    "letters", [(0x21, 0x7E), (0x5D0, 0x5EA), (0x4E00, 0x9FFF), (0x1F300, 0x1F5FF), (0x20000, 0x2A6DF)]
)
@pytest.mark.parametrize("number", [7, 8])
def test_with_the_longest_names_each_message_fits_with_its_link_even_as_a_correction(letters, number):
    rng = random.Random(number)
    *names, a, b, title = ("".join(chr(rng.randint(*letters)) for _ in range(n)) for n in [32] * 10 + [80])
    sheet = replace(random_match(rng, number), roster=Roster(tuple(names), (a, b)), title=title)
    match = HostedMatch(sheet, started=True).with_window(8, after_seven().window(8))
    written = posts.after_round(match, number, sandbox=True, site=SITE)
    assert len(written) == 9
    assert max(len(posts.resent("x", each.text).encode("utf-16-le")) for each in written) <= 4000
    assert [seat_in(report).name for report in written[1:]] == names


def test_the_pre_game_has_seats_only_while_it_is_open_and_there_is_a_site():
    record = fresh()
    assert [seat_in(report).open_round for report in posts.invitations(record.match, site=SITE)] == [0] * 8
    assert posts.invitations(record.match, site="") == []
    assert posts.invitations(do(record, steps.Resolve(0, NOTHING)).match, site=SITE) == []


def test_a_shared_seat_gives_no_order_and_pools_with_its_team_alone():
    match = after_seven()
    now, before = (posts.after_round(match, number, site=SITE)[1:] for number in (7, 5))
    ana, shared = seat_in(now[ANA]), seat_in(now[BO]).to_share()
    assert seats.read_seat(seats.write_seat(shared)).open_round is None
    assert ana.teammate(shared) == shared
    assert len(ana.teammate(seat_in(before[BO])).views) == 6
    rematch = match.identified(random.Random(1))
    swapped = match.reseated([match.people[seat] for seat in (0, 4, 2, 3, 1, 5, 6, 7)])
    for post, cause in (
        (now[ANA], "your own"),
        (now[ELI], "Eli is on the other team"),
        (posts.after_round(swapped, 7, site=SITE)[1 + BO], "has Eli in another seat"),
        (posts.after_round(rematch, 7, site=SITE)[1 + BO], "another match"),
    ):
        with pytest.raises(InputError, match=cause):
            ana.teammate(seat_in(post))


def test_a_teammates_link_pools_after_a_renaming_and_after_a_correction_of_the_rack():
    record = finished().undo()
    bo = seat_in(posts.after_round(record.match, 7, site=SITE)[1 + BO])
    names = ("Anna", "Bob", *record.match.sheet.roster.names[2:])
    record = do(record, replace(steps.SetUp.of(record.match), names=names, title="Another"))
    record = do(record, steps.Adjust(Adjustment(7, None, "rack", 1, "a")))
    ana, fresh_bo = map(seat_in, posts.after_round(record.match, 7, site=SITE)[1:3])
    assert (ana.teammate(bo).name, ana.teammate(bo).views) == ("Bob", fresh_bo.views)


a_value = st.integers(-2, 12) | st.sampled_from([None, True, "", "3", "a/b", 1.5, [], [[]], [0] * 4, {}])
LINK = json.dumps(carried(posts.after_round(after_seven(), 7, site=SITE)[1]))


@settings(max_examples=150)
@given(st.data())
def test_a_link_that_was_tampered_with_opens_or_is_refused(data):
    link = json.loads(LINK)
    holder, key = link, data.draw(st.sampled_from(sorted(link)))
    while isinstance(holder[key], list) and data.draw(st.booleans()):
        holder, key = holder[key], data.draw(st.integers(0, len(holder[key]) - 1))
    holder[key] = data.draw(a_value)
    try:
        seat = seats.read_seat(link)
    except InputError:
        return
    assert seats.read_seat(seats.write_seat(seat)) == seat


def test_a_message_for_an_old_round_calls_for_no_orders_and_is_not_outdated_by_that():
    record = do(fresh(), steps.Resolve(0, NOTHING), steps.Resolve(1, NOTHING), steps.Schedule(2, None, NOW))
    sent = [without_secrets(report.text) for report in posts.after_round(record.match, 1, site=SITE)]
    record = do(record, steps.Resolve(2, NOTHING))
    later = posts.after_round(record.match, 1, site=SITE)
    assert not [each for each in later if "Round 2" in each.text or "Deadline" in each.text]
    assert seat_in(later[1]).open_round is None
    assert [posts.resent(old, new.text) for old, new in zip(sent, later, strict=True)] == [
        new.text for new in later
    ]
    corrected = do(record, steps.Correct(1, {ANA: Order(Action.SHOOT)}, "")).match
    again = posts.resent(sent[1], posts.after_round(corrected, 1)[1].text)
    assert again.startswith("**Correction:**")
    assert posts.resent(again, posts.after_round(corrected, 1)[1].text) == again


def test_a_new_deadline_outdates_the_messages_that_gave_the_old_one():
    def texts(deadline, site):
        record = do(fresh(), steps.Resolve(0, NOTHING), steps.Schedule(1, None, deadline))
        return [report.text for report in posts.after_round(record.match, 0, site=site)[:2]]

    def outdated(old, new):
        return list(map(posts.outdated, texts(*old), texts(*new)))

    assert outdated((NOW, SITE), (NOW + 60, SITE)) == [True, True]
    assert outdated((NOW, SITE), (None, SITE)) == [True, True]
    assert outdated((None, SITE), (NOW, SITE)) == [True, False]
    assert outdated((NOW, ""), (NOW, SITE)) == [False, False]


def test_a_name_written_from_right_to_left_is_isolated():
    match = finished().match
    match = replace(match, sheet=replace(match.sheet, roster=Roster(("שרה", "علي", *"cdefgh"))))
    assert "\u2068שרה\u2069 9, \u2068علي\u2069 6" in posts.final(match)[0].text


@pytest.mark.parametrize(
    ("typed", "site"),
    [
        ("courtside.example.org", SITE),
        (f" {SITE}#/desk/12/3 ", SITE),
        ("https://a.github.io/courtside", "https://a.github.io/courtside/"),
        ("http://127.0.0.1:8470/index.html?x=1", "http://127.0.0.1:8470/index.html"),
    ],
)
def test_a_site_is_read_as_it_is_typed(typed, site):
    assert seats.read_site(typed) == site


def test_the_command_gives_a_scripts_id_to_its_seats(cli, tmp_path):
    def ana(**more):
        (file := tmp_path / "script.json").write_text(json.dumps(sheet_of().to_json() | more))
        answer = json.loads(cli("blacktop", "messages", file, "--json", "--site", SITE).out)
        return seat_in(posts.Post("", "", ANA, answer["private"]["Ana"]))

    assert ana(id="Season 3, match 1") == ana(id="Season 3, match 1")
    assert len({ana(id=id).scoreboard.id for id in ("Season 3, match 1", 2, None)} - {""}) == 2


def test_the_command_writes_the_desks_messages(cli, tmp_path):
    teams = {"A": ["Ana", "Bo", "Cy", "Di"], "B": ["Eli", "Fay", "Gus", "Hal"]}
    scripts = [{"teams": teams, "rounds": [{"Ana": {"action": "shoot"}}] * n} for n in (0, 1, 8)]
    (file := tmp_path / "scripts.jsonl").write_text("\n".join(map(json.dumps, scripts)))
    plain, linked = (
        [json.loads(line) for line in cli("blacktop", "messages", file, "--json", *more).out.splitlines()]
        for more in ((), ("--site", SITE.rstrip("/")))
    )
    assert [answer["public"].splitlines()[0] for answer in plain] == [
        "## Tip-off",
        "## Round 1 of 8: result",
        "## Round 8 of 8: result",
    ]
    assert list(plain[1]["private"]) == [*teams["A"], *teams["B"]]
    assert "http" not in json.dumps(plain)
    assert "Tokens of Life" in plain[2]["final"][0]
    seat = seat_in(posts.Post("", "", ELI, linked[1]["private"]["Eli"]))
    assert (seat.name, seat.open_round, seat.me.balls) == ("Eli", 2, 1)
    assert "--- Message to Hal ---" in cli("blacktop", "messages", file).out
    refused = cli("blacktop", "messages", file, "--site", "not a site")
    assert (refused.status, refused.err.startswith("courtside: --site: ")) == (2, True)
