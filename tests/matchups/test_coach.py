from dataclasses import replace

import pytest

from courtside.matchups.bots import Level
from courtside.matchups.coach import lesson
from courtside.matchups.contest import Contest
from courtside.matchups.review import Decision
from courtside.matchups.rules import Position, Result, parse_lineup

START = Position((parse_lineup("OP3,OA2,OS1,DP2,DA1"), parse_lineup("OP1,OP2,OA3,OA3,DS3")))
FORFEITED = Contest(START, Level.PRO, plays=((0, 0), (2, 1)), result=Result.LOSS)


def decision(play, picked, better, cost):
    return Decision(play, picked, [], [], [0.5 + cost * (slot == better) for slot in range(5)], cost)


@pytest.mark.parametrize(
    ("costs", "chances", "words", "play"),
    [
        (
            (0.3, 0.1),
            (0.5, 0.2, 0.1),
            "On play 1, try Offense All-Around 2 instead of Offense Power 3: "
            "it beats 4 of the bot's 5 free cards, and yours beat 1.",
            0,
        ),
        (
            (0, 0),
            (0.5, 0.6, 0),
            "You picked well, and the game turned against you on play 2, "
            "when your Offense Skill 1 met its Offense Power 2.",
            1,
        ),
        ((0.1, 0), (0.5, 0.4, 0.6), "You forfeited on play 3 with a chance still to win: play it out.", 2),
    ],
)
def test_the_lesson_is_about_what_mattered_most(costs, chances, words, play):
    decisions = [decision(0, 0, 1, costs[0]), decision(1, 2, 3, costs[1])]
    assert lesson(FORFEITED, decisions, chances) == (words, play)


def test_a_game_with_no_choice_has_nothing_to_retry():
    assert lesson(replace(FORFEITED, plays=()), [], [0.0]).play is None
