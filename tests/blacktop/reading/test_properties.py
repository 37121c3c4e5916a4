"""What holds for any text."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from courtside.blacktop.reading import INBOX, READING, Contact, Inbox
from courtside.blacktop.reading.grammar import Meaning, read_line
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Location
from tests.blacktop.reading.reading_helpers import ANA, NOW, PLAYERS, pasted, read, when

WORDS = "Ana ana_k Bo Marc Zed @Bo shoot jump paint mid left DM stay buy spend balls garnets 2 0 ٣ ² not no or if in"
WORDS += " to start move nvm APP {Embed} [ ] ( ) : , ; ? - ** ~~"
HEADERS = "Player,Action,Move,Buy\n|Timestamp\tName\tAction\n|Author,Date,Content\n|Round 2| — |: |> "
TIMES = "Today at 1:00 PM|05/04/2025 10:00|31/02/2025|[10:47 AM]|[5/14/2025 10:47 AM] |May 14, 2025"
PIECES = [*WORDS.split(), *HEADERS.split("|"), *TIMES.split("|"), "9" * 30, *'\t"    \n\n\n\n']
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join).filter(str.strip)
contexts = st.fixed_dictionaries(
    {},
    optional={
        "opened": st.just(when("09:00", 4)),
        "deadline": st.just(when("12:00")),
        "pre_game": st.booleans(),
        "standing": st.just((Location.PAINT,) * 8),
        "round": st.integers(1, 3),
    },
)


@settings(max_examples=200)
@given(
    st.lists(st.tuples(texts, st.none() | st.integers(0, 7)), min_size=1, max_size=2), contexts, st.randoms()
)
def test_any_text_is_read_and_every_problem_can_be_settled(pastes, context, random):
    inbox = Inbox()
    for text, onto in pastes:
        inbox = inbox.paste(text, NOW, 60, onto)
    context["earlier"] = (Inbox(inbox.entries[1:]),)
    for _ in range(100):
        reading = read(inbox, **context)
        for problem in reading.problems:
            assert 1 <= problem.line <= inbox.pastes[problem.entry - 1].text.count("\n") + 1
        seats = [problem.seat for problem in reading.problems if problem.seat is not None]
        assert len(seats) == len(set(seats))
        assert READING.read(json.loads(READING.text(reading))) == reading
        if not reading.problems:
            break
        inbox = inbox.choose(random.choice(reading.problems[0].choices))
    assert reading.problems == ()
    assert len({message.key for message in reading.messages}) == len(reading.messages)
    assert INBOX.read(json.loads(INBOX.text(inbox))) == inbox


@given(st.lists(st.text(min_size=1, max_size=8), min_size=1, max_size=3), st.text(max_size=60))
def test_any_names_can_be_on_the_roster(names, text):
    players = tuple(map(Contact, names))
    assert len(read(f"{names[0]}: shoot\n{text}", players).orders) == len(players)


FORMS = (
    ("", "{name}: {action}, {move}, buy {buy}"),
    ("", "- **{name}** - go to {move} and {action}; spending {garnets} garnets"),
    ("", "{name} — Today at 1:{n:02} PM\nAction: {action}\nMove: {move}\nBalls: {buy}"),
    ("", "[13:{n:02}] {name}: {move} / {action} / +{buy} balls"),
    ("", "[05/14/2025 1:{n:02} PM] {name}\n{action} -> ||{move}||\nbuy {buy}\n"),
    ("Move\tName\tBuy\tAction\n", "{move}\t{name}\t{buy}\t{action}"),
)
some_orders = st.builds(Order, st.sampled_from(Action), st.sampled_from(Location), st.integers(0, 4))


@given(st.lists(st.tuples(st.integers(0, 7), some_orders), min_size=1, max_size=10), st.sampled_from(FORMS))
def test_the_last_order_written_is_the_order_read_or_an_answer(sent, form):
    lines = (
        form[1].format(
            n=n, name=PLAYERS[seat].name, action=o.action, move=o.move, buy=o.buy, garnets=3 * o.buy
        )
        for n, (seat, o) in enumerate(sent)
    )
    inbox = pasted(form[0] + "\n".join(lines))
    reading = read(inbox)
    for seat in range(8):
        choices = question.choices if (question := reading.question(seat)) else ()
        possible = [read(inbox.choose(choice)).orders[seat] for choice in choices] or [reading.orders[seat]]
        assert dict(sent).get(seat, Order()) in possible
        assert not question or [each for each, _ in sent].count(seat) > 1


TALK = "sike nvm wait lol thanks ok hmm no my first one Bo go back shoot swipe paint mid left buy 2 if not 🔙 👍 ? , ."
messages = st.lists(
    st.sampled_from(TALK.split()) | st.from_regex("[a-z]{1,6}", fullmatch=True), min_size=1, max_size=5
)
LAYOUTS = [
    "Ana: {1}",
    "Ana — 1:{0:02} PM\n{1}",
    "[5/14/2025 1:{0:02} PM] Ana\n{1}\n",
    "[1:{0:02} PM] Ana: {1}",
]


@settings(max_examples=300)
@given(st.lists(messages.map(" ".join), min_size=1, max_size=4), st.sampled_from(LAYOUTS))
def test_after_an_order_anything_but_a_pleasantry_is_an_order_or_the_one_question(later, layout):
    reading = read("\n".join(layout.format(n, text) for n, text in enumerate(["jump, DR, buy 1", *later])))
    assert [problem.seat for problem in reading.problems] in ([], [ANA])
    if not reading.problems:
        said = [read_line(text.removeprefix("Ana ")) for text in later]
        assert all(each == Meaning() or (each.claims and not each.unread) for each in said)
