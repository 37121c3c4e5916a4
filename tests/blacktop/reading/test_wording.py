"""What people write, one line at a time."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.blacktop.reading.reading_helpers import ANA, read, short
from tests.paths import ROOT


def cases(table):
    return [
        (line.strip(), expected) for expected, lines in table.items() for line in lines.strip().split("\n")
    ]


CLEAR = {
    "shoot Paint": """
        I'll shoot and then head over to the paint
        PAINT/SHOOT
        shoot the ball and move to paint
        shoot 1 ball and move to paint
        take the shot, go paint
        Action: Shoot | Move: Paint | Buy: no
        **Action:** Shoot **Move:** Paint **Buy:** 0
        shoot 🏀 ➡️ paint
        ||shoot|| ||paint||
        `shoot` __paint__ :thumbsup: <:hoop:1234567890>
        ~~jump~~ shoot, paint
        shoot, paint (edited)
        shoot, paint, buy a ball: no
        shoot, paint, extra ball:
        shoot, paint, no purchase
        shoot, paint, not buying anything
        shoot, paint, no extra balls
        I have 2 balls so shoot, paint
        I'm going to shoot and move to paint
        go right to the paint and shoot
        shoot, paint, let me know if that works
        shoot, paint, is that ok?
        shoot and go to the paint if possible
        @Marc shoot, paint
        for round 3 I will shoot and go to paint
        1) shoot 2) paint
        put me down for shoot and paint
        I'm in mid left, I'll shoot and go to paint
        shoot from mid right, moving back to paint
        Mid-Left -> Paint, shoot
        Current location: ML, Action: shoot, Move: paint
        ｓｈｏｏｔ，ｐａｉｎｔ
        @Host shoot + paint
        can I shoot and move to paint please?
        thanks for hosting! shoot, paint
        heyy, shootin and movin to paint
        ugh fine, a shoot followed by a move to paint
        a) shoot b) paint
        Could I shoot from my spot with a move to paint? Thanks!
        shoot, then into the paint
        I would love to shoot, after which I'll get to the paint
        change assist to shoot, paint
        think I'll shoot and go to paint lol
        could you put me down for a shoot and paint
        shoto, piant
        taking a three, then paint, sorry about the wait
        I gotta shoot. paint, tentatively
        shooot + pait
        shoot from deep, then paint is where I'm going
        shoot it is, moving 2 paint
        honestly bro, I'll put up a shot and off to the paint I go
    """,
    "jump Mid-Left": """
        jump;mid_left
        jump-mid-left
        Jumping, midleft
        left mid, jump
        jump M-L
        jmup, mid-lef
        lemme get a jump and midle lfet
        Jump, movement: mid left
        jumping up, go left to mid left, cheers mate
        jump, ML for me
        jump, middle left
        jump, mid – left
        jump for a ball, ML
        jump to get the rebound, ML
        I have no ball so jump, ML
        no wait, jump and ML
        scratch that, jump and ML
        Action (Shoot/Swipe/Jump/Assist): Jump, Move: ML
        change from paint to mid left, and jump
    """,
    "assist Deep-Mid": """
        assist Bo and move to deep mid
        assist Bo's shot, DM
        DM, assisting @Bo
        assist, deep center
    """,
    "swipe Deep-Right 1": """
        swipe, deep right, and I'd like to purchase one extra ball
        use 3 garnets for an extra ball, swipe, then hop over to Deep-Right
        For my action I'll swipe, and for my move I'll go to DR. Buying 1x ball, thanks!
        Hi! Going with Swipe and Deep-Right this round :) +1 ball https://example.org/jump.png
    """,
    "- - 1": """
        buy a ball
        +1 ball
        1 extra ball
        purchase an extra ball
        I'd like to buy one ball please
        spend 3 garnets on a ball
        3 garnets for a ball
        buy a ball with my 3 garnets
        buy a ball, I have 3 garnets left
        Buy a ball? yes
        buy ball for 3
        buy: yes
    """,
    "- - 2": """
        spend 6 garnets
        use 6 garnets
        spend 6 garnets to buy 2 balls
        buy 2 balls (6 garnets)
        buy ball x2
        6 garnets for 2 balls
        buy two
        2 balls please
        put 2 balls in the rack
        get 2 balls with my garnets
        add 2 balls to that please
        Balls - 2
    """,
}

CHATTER = """
    DM me
    can you DM me the rules?
    I'll DM you later
    sent you a DM
    thanks Mr Host
    I left my phone at home
    you're right
    that was mid
    good point
    stay safe
    deep breath
    I have 6 garnets
    I have 1 ball left
    how many balls do I have?
    going to bed
    in the middle of dinner
    my move is coming
    3
"""

# What is left of the order "swipe, Deep-Left, buy 1" once the line follows it.
UNCLEAR = {
    "swipe Paint 1": """
        shoot or swipe, paint
        jump, not shoot, paint
        jump instead of shoot, paint
        no shooting, paint
        shoit, paint
        soot, paint
        dunk, paint
        jump shot, paint
    """,
    "jump Deep-Left 1": """
        jump, mid
        jump, deep left/right
        jump, paint or mid left
        jump, stay in paint
        jump, don't move
        jump, move: none
        jump, clockwise
        jump, anywhere but paint
        jump, don't go to paint
        jump, pain
    """,
    "swipe Deep-Left 1": """
        don't shoot and go to paint
        shoot if I have a ball, go to paint
        maybe shoot, paint
        yeet, paint
        Action: yeet, Move: paint
        Bo will shoot, I assist, paint
        shoot, paint. next round I'll jump
        shoot and paint because Eli is probably gone
        jump, deep fight
        jump, deep let
        jump, go to narnia
        jump, move in the paint
        shoot, paint... nvm
        shoot, paint, no wait
        shoot ❌ jump ✅ paint
        spend 4 garnets
        spend all my garnets
        buy balls
        buy 1 or 2
        -1 ball
        buy -1
        buy 1.5 balls
        buy a ball for 6 garnets
        don't buy 2 balls
        buy another ball
        buy 1 and buy 1
        6 garnets
        can I shoot from paint?
        shall I jump
        last round I went to paint
        next round I'll jump
        tell Bo to go to paint
        shoot for Bo
        oh shoot
        shoot!
        shoot, I have no ball
        shoot, I forgot
        please assist
        just jump
        DM
        DM please
        ok, Mr
        jump, jump!
        ok, no balls
        shoot an extra ball, mid left
        shoot into the paint
        jump, next to paint
        jump, towards paint
        jump lol
        lol +2 balls
        I need to paint my house
        I want to paint
        nice shot Bo
        swipe DL 2
        the rack has 4 balls
        sure, paint
        and a jump
        and shoot
        so jump
        try jumping
        I'd love to shoot
        I guess jump
        I have to jump
        I'll DM
        jump again
        swipe left lol
        shoot, no ball
        time to buy 2
        buy a ball and another ball
        Shoot, change that to mid left
        shoot, I'm in deep left
        shoot, cancel my purchase
        scratch that jump
        wait no shooting
        nevermind buying 2 balls
        +2 balls
        add a ball
        no more balls
        actually deep light
        shoot 2 balls please
        swipe and grab an extra ball
        midle left
        move to mid rite
        go to the basket
        SHOOOOT
    """,
}


@pytest.mark.parametrize(("line", "expected"), cases(CLEAR))
def test_a_clear_line_is_read_without_a_problem(line, expected):
    reading = read(f"Ana: {line}")
    assert (short(reading.orders[ANA]), reading.problems) == (expected, ())


@pytest.mark.parametrize(("line", "_"), cases({"": CHATTER}))
def test_chatter_is_passed_over(line, _):
    reading = read(f"Ana: {line}")
    assert ANA in reading.missing
    assert reading.problems == ()


@pytest.mark.parametrize(("line", "expected"), cases(UNCLEAR))
def test_an_unclear_part_is_a_problem_and_the_earlier_order_stands(line, expected):
    reading = read(f"Ana: swipe, deep left, buy 1\nAna: {line}")
    assert short(reading.orders[ANA]) == expected
    assert {problem.line for problem in reading.problems} == {2}


@pytest.mark.parametrize(
    "line", ["haha jump", "can I jump", "ok shoot", "thanks, Mr", "yeah, an extra ball", "good luck shooting"]
)
def test_a_remark_is_no_first_order(line):
    reading = read(f"Ana: {line}")
    assert (short(reading.orders[ANA]), len(reading.problems)) == ("- -", 1)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("and shoot", "shoot -"),
        ("jump, buy a ball", "jump - 1"),
        ("jump please", "jump -"),
        ("paint, good luck!", "- Paint"),
    ],
)
def test_a_part_with_a_courtesy_fills_a_gap(line, expected):
    reading = read(f"Ana: {line}")
    assert (short(reading.orders[ANA]), reading.problems) == (expected, ())


@pytest.mark.parametrize(
    "line",
    [
        "make that 0 balls",
        "don't buy",
        "cancel the purchase",
        "never mind the balls",
        "actually no balls",
    ],
)
def test_a_purchase_can_be_cancelled(line):
    reading = read(f"Ana: jump, paint, buy 2\nAna: {line}")
    assert (short(reading.orders[ANA]), reading.problems) == ("jump Paint", ())


@pytest.mark.parametrize(
    "line",
    [
        "cancel that",
        "nvm",
        "same as last round",
        "make that 2",
        "only 2",
        "just 2, not 1",
        "hold off on the move",
        "ignore my last",
        "oops wrong chat",
        "sike",
        "in mid left",
        "go back to my first one",
        "2",
        "🔙",
        "hmm",
        "Shoot.",
        "deep mid",
        "no balls",
        "https://example.org/no.gif",
    ],
)
def test_talk_or_a_bare_part_after_an_order_is_a_question(line):
    reading = read(f"Ana: jump, paint, buy 1\nAna: {line}")
    assert short(reading.orders[ANA]) == "jump Paint 1"
    assert [(each.line, each.choices[0].label) for each in reading.problems] == [
        (2, "Keep Jump, Paint, Buy 1 ball")
    ]


@settings(max_examples=300, derandomize=True)
@given(st.sampled_from(cases(CLEAR)), st.sampled_from(["zorp", "wifi", "they", "perhaps", "нет"]), st.data())
def test_an_unknown_word_anywhere_in_an_order_makes_it_a_question(case, word, data):
    pieces = re.sub(r"~~.*~~|\(Shoot/.*\)", "", case[0]).split()
    pieces.insert(data.draw(st.integers(0, len(pieces))), word)
    assert read(f"Ana — 1:00 PM\n{' '.join(pieces)}").problems


@pytest.mark.parametrize(
    "line",
    ["move to DM", "Move: DM", "actually DM", "wait, deep mid", "make it deep mid, same action"],
)
def test_a_plain_change_of_move_raises_no_question(line):
    reading = read(f"Ana: jump, paint\nAna: {line}")
    assert (short(reading.orders[ANA]), reading.problems) == ("jump Deep-Mid", ())


def test_a_clear_correction_ends_the_doubt():
    reading = read("Ana: jump, mid\nAna: sorry, mid left")
    assert (short(reading.orders[ANA]), reading.problems) == ("jump Mid-Left", ())


@pytest.mark.parametrize(("line", "first"), [("jump instead of shoot", "Jump"), ("assost", "Assist")])
def test_the_likeliest_choice_comes_first(line, first):
    assert read(f"Ana: {line}").problems[0].choices[0].label == first


def test_every_wording_in_the_manual_is_understood():
    table = (
        (ROOT / "docs" / "developers" / "reader.md")
        .read_text(encoding="utf-8")
        .split("| Understood |")[1]
        .split("\n\n")[0]
    )
    lines = re.findall("`(.+?)`", table)
    assert len(lines) > 30
    assert [
        line for line in lines if (reading := read(f"Ana: {line}")).problems or ANA in reading.missing
    ] == []
