"""What people write, one line at a time."""

import pytest

from tests.blacktop.reading.reading_helpers import ANA, read, short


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
        right, shoot and paint
        shoot, paint. DM me if that's a problem
        shoot, paint, let me know if that works
        shoot, paint, is that ok?
        shoot and go to the paint if possible
        @Marc shoot, paint
        shoot and paint because Eli is probably gone
        for round 3 I will shoot and go to paint
        1) shoot 2) paint
        put me down for shoot and paint
        I'm in mid left, I'll shoot and go to paint
        shoot from mid right, moving back to paint
        Mid-Left -> Paint, shoot
        Current location: ML, Action: shoot, Move: paint
        shoot, paint, see https://example.org/jump/deep-left and swipe.png
        what a round, I'll shoot and go to paint
        ｓｈｏｏｔ，ｐａｉｎｔ
    """,
    "jump Mid-Left": """
        jump;mid_left
        jump-mid-left
        Jumping, midleft
        left mid, jump
        jump M-L
        jump, ML for me
        jump, middle left
        jump, mid – left
        jump for a ball, ML
        jump to get the rebound, ML
        I have no ball so jump, ML
        no wait, jump and ML
        scratch that, jump and ML
        Action (Shoot/Swipe/Jump/Assist): Jump, Move: ML
        I think Eli is in paint so I'll jump and go ML
        change from paint to mid left, and jump
    """,
    "assist Deep-Mid": """
        assist Bo and move to deep mid
        assist Bo's shot, DM
        DM, assisting @Bo
        assist, deep center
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
        buy two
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
    nice shot Bo
    stay safe
    deep breath
    I have 6 garnets
    I have 1 ball left
    how many balls do I have?
    going to bed
    in the middle of dinner
    my move is coming
    the rack has 4 balls
    3
"""

# What is left of the order "swipe, Deep-Left, buy 1" once the line follows it.
UNCLEAR = {
    "- Paint 1": """
        shoot or swipe, paint
        shoot/swipe, paint
        don't shoot and go to paint
        jump instead of shoot, paint
        jump, not shoot, paint
        no shooting, paint
        shoot if I have a ball, go to paint
        maybe shoot, paint
        shoto, paint
        dunk, paint
        jump shot, paint
        Action: yeet, Move: paint
        Bo will shoot, I assist, paint
        shoot, paint. next round I'll jump
    """,
    "jump - 1": """
        jump, mid
        jump, go right
        jump, deep left/right
        jump, paint or mid left
        jump, stay
        jump, stay in paint
        jump, don't move
        jump, move: none
        jump, clockwise
        jump, anywhere but paint
        jump, don't go to paint
        jump, deep rigth
        jump, depe left
        jump, pain
        jump, go to narnia
        jump, move in the paint
    """,
    "- - 1": """
        shoot and go to paint unless Bo says so
        if Eli scored, shoot, paint
        shoot, paint... nvm
    """,
    "swipe Deep-Left": """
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
    """,
    # These are probably no orders, so the order stands while the host decides.
    "swipe Deep-Left 1": """
        can I shoot from paint?
        can I move to paint
        what happens if I jump
        should I buy 2 balls?
        last round I went to paint
        next round I'll jump
        tell Bo to go to paint
        Bo will shoot, then go to paint
        shoot for Bo
        oh shoot
        shoot, I forgot
        I need to paint my house
        I'll jump in the call
        I regret going to paint
        love the paint
        my jump worked!
        swipe to get 2 balls
        swipe DL 2
        shooting seems risky
        6 garnets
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
def test_an_unclear_part_is_a_problem_and_never_a_guess(line, expected):
    reading = read(f"Ana: swipe, deep left, buy 1\nAna: {line}")
    assert short(reading.orders[ANA]) == expected
    assert {problem.line for problem in reading.problems} == {2}


@pytest.mark.parametrize("line", ["make that 0 balls", "don't buy", "cancel the purchase", "no balls"])
def test_a_purchase_can_be_cancelled(line):
    reading = read(f"Ana: jump, paint, buy 2\nAna: {line}")
    assert (short(reading.orders[ANA]), reading.problems) == ("jump Paint", ())


@pytest.mark.parametrize("line", ["cancel that", "nvm", "same as last round", "make that 2"])
def test_a_change_that_names_no_part_is_a_warning(line):
    reading = read(f"Ana: jump, paint, buy 1\nAna: {line}")
    assert short(reading.orders[ANA]) == "jump Paint 1"
    assert [warning.line for warning in reading.warnings] == [2]


def test_an_unknown_word_in_place_of_an_action_is_a_warning():
    assert [warning.message for warning in read("Ana: yeet, paint").warnings] == ["'yeet' was not understood"]


def test_a_clear_correction_ends_the_doubt():
    reading = read("Ana: jump, mid\nAna: sorry, mid left")
    assert (short(reading.orders[ANA]), reading.problems) == ("jump Mid-Left", ())


@pytest.mark.parametrize(("line", "first"), [("jump instead of shoot", "Jump"), ("asist", "Assist")])
def test_the_likeliest_choice_comes_first(line, first):
    assert read(f"Ana: {line}").problems[0].choices[0].label == first
