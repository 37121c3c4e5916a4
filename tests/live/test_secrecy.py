"""Two matches that differ only in what Ana may not know look the same to her, and to a relay."""

import json
import re
from dataclasses import replace
from random import Random

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from courtside.base import codec, links
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.ledger import Account, Ledger
from courtside.blacktop.hosting.match import HostedMatch
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.hosting.table import MatchTable
from courtside.blacktop.live import Lock, Share
from courtside.blacktop.rules.state import SEATS, Player, Roster, State
from courtside.live.exchange import BULLETIN
from tests.blacktop.hosting.matches import ANA, BO, ELI, NOW, a_round, an_order, do, sheet_of
from tests.live.library import RealKeys
from tests.live.match import LiveMatch
from tests.live.network import World

secrets = st.fixed_dictionaries(
    {
        "teammates": st.permutations(SEATS[1:4]),
        "opponents": st.permutations(SEATS[4:]),
        "spare garnets": st.integers(0, 40),
        "seed": st.integers(0, 2**40),
        "Bo's note": an_order,
        "Eli's note": an_order | st.just("shares"),
        "by hand": st.sampled_from(("jump", "swipe", "assist")),
    }
)


def record_of(rounds, hidden):
    """Whoever of a team played which part, the totals are the same, and so is all that happened to Ana."""
    parts = [ANA, *hidden["teammates"], *hidden["opponents"]]
    start = State(tuple(Player(garnets=60 + hidden["spare garnets"] * (seat != ANA)) for seat in SEATS))
    record = Record.new(HostedMatch(sheet_of(start), id="1e57", seed=hidden["seed"]), NOW)
    return do(
        record, *(steps.Resolve(n, [orders[part] for part in parts]) for n, orders in enumerate(rounds))
    )


def looks(rounds, hidden, keys=None):
    match = LiveMatch(record_of(rounds, hidden), World(keys=keys))
    ana, bo, eli, board = map(match.phone, ("Ana", "Bo", "Eli", ""))
    number, held = len(rounds), match.record.keys
    for phone, said in ((bo, hidden["Bo's note"]), (eli, hidden["Eli's note"])):
        phone.run(
            phone.app.screen.send, codec.encode(Share(True) if said == "shares" else Lock(number, said))
        )
        match.world.wait()
    match.desk.paste(f"Hal: {hidden['by hand']}, paint")
    match.world.wait()
    events = next(iter(match.world.relays.values())).taken
    senders = list(dict.fromkeys(event["pubkey"] for event in events))
    parts = [
        json.loads(each["content"]) if each["kind"] == BULLETIN else [each["content"]] for each in events
    ]
    every = [part for some in parts for part in some]
    assert len(set(every)) == len(every)
    to_relay = [
        (
            senders.index(each["pubkey"]),
            each["kind"],
            each["created_at"],
            _shape(each["tags"]),
            list(map(len, some)),
        )
        for each, some in zip(events, parts, strict=True)
    ]
    opened = [
        links.unpack(text)
        for key in (held.people[match.record.match.people[ANA]], held.board)
        for sender in senders
        for part in every
        if (text := match.world.keys.decrypt(key, sender, part))
    ]
    assert len(opened) == 2 * sum(event["kind"] == BULLETIN for event in events)
    return _drawn(ana), _drawn(board), opened, to_relay


def _drawn(tab):
    """A handler's name ends with a hash of where it is in memory."""
    return re.sub(r'(data-on-\w+="\w+):[^"]*', r"\1", tab.markup)


def _shape(tags):
    """A key and the last three digits of a number are random."""
    return [[name, *(len(each) if name == "p" else each[:-3] for each in rest)] for name, *rest in tags]


@settings(max_examples=8)
@given(st.lists(a_round, min_size=1, max_size=8), secrets, secrets)
def test_matches_that_differ_only_in_secrets_look_the_same(rounds, one, other):
    assert looks(rounds, one) == looks(rounds, other)


@settings(max_examples=2, phases=[Phase.generate])
@given(st.lists(a_round, min_size=2, max_size=2), secrets, secrets)
def test_they_do_with_real_encryption_too(rounds, one, other):
    assert looks(rounds, one, RealKeys()) == looks(rounds, other, RealKeys())


@settings(max_examples=25)
@given(st.lists(a_round, max_size=9), st.integers(1, 32), st.sampled_from((0x61, 0x4E00, 0x20000)))
def test_no_secret_makes_a_view_longer_than_public_facts_allow_for(rounds, letters, first):
    rng = Random(letters)
    names = [
        chr(first + n) + "".join(chr(first + rng.randrange(26)) for _ in range(letters - 1))
        for n in range(10)
    ]
    match = HostedMatch(sheet_of(roster=Roster(tuple(names[:8]), tuple(names[8:])))).identified(rng)
    record = do(Record.new(match, NOW), *(steps.Resolve(*each) for each in enumerate(rounds)))
    record = replace(record, ledger=Ledger(dict.fromkeys(match.people, Account(sharing=True))))
    table = MatchTable(lambda: record, print, lambda: {str(seat): match.people[seat] for seat in (BO, ELI)})
    heard = [rng.randrange(10**13) for _ in range(16)]
    for view in table.views().values():
        assert (
            len(links.pack({"view": view, "heard": heard, "now": NOW + 0.123456}))
            < table.longest_view()
            < 4096
        )
