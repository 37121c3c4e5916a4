"""The house rules of both games as players read them, on their switches and on the rules page."""

from collections.abc import Mapping
from typing import NamedTuple


class Option(NamedTuple):
    label: str
    example: str


class HouseRule(NamedTuple):
    """`options` are by their word in a file, the default first. `reason` is why there is a choice."""

    title: str
    rule: str
    options: Mapping[str, Option]
    reason: str


CYCLE = HouseRule(
    "What beats what",
    "M6",
    {
        "standard": Option("All-Around beats Power", "Power beats Skill, and Skill beats All-Around."),
        "reversed": Option("Power beats All-Around", "All-Around beats Skill, and Skill beats Power."),
    },
    "The published rules name rock, paper and scissors, but their one example runs the other way.",
)

BENCH = HouseRule(
    "The bench",
    "M10",
    {
        "4": Option("Four plays", "As published. With four cards benched, the fifth must play."),
        "3": Option("Streetball", "A card sits out 3 plays, so at least two are always free."),
    },
    "With a bench of 4, most plays leave no choice.",
)

BLACKTOP = {
    "clockwise": HouseRule(
        "Clockwise",
        "B1",
        {
            "right-first": Option("Right first", "With no move, a player in the Paint goes to Mid-Right."),
            "left-first": Option("Left first", "With no move, a player in the Paint goes to Mid-Left."),
        },
        "It depends on which way up the court is drawn. Ours has the basket at the top.",
    ),
    "unique_among": HouseRule(
        "A unique total",
        "B15",
        {
            "everyone": Option("Among all eight", "Ana's 12 earns no Token if an opponent has 12 too."),
            "pool": Option("Among contenders", "Ana's 12 tops the winning team, even if an opponent has 12."),
        },
        "The rules do not say unique among whom. It changes the Tokens in about one match in ten.",
    ),
    "second_token": HouseRule(
        "The runner-up's Token",
        "B15",
        {
            "anyone": Option("Either team", "Ana earns 2 Tokens. Her teammate Bo, next best, earns 1."),
            "losing-team": Option("Losing team", "Ana earns 2 Tokens. Eli, the losers' best, earns 1."),
        },
        "“The others” can be read as the other players or as the other team.",
    ),
    "winners": HouseRule(
        "Who is safe",
        "B17",
        {
            "token-earners": Option(
                "Token earners", "Di's team wins, but with no Token Di can still go out."
            ),
            "winning-team": Option("Winning team", "Di's team wins, so Di is safe and votes, Token or not."),
        },
        "The rules protect the winners without saying whether that means players or the team.",
    ),
    "quitter": HouseRule(
        "A player who quits",
        "B20",
        {
            "candidate": Option(
                "Is the Candidate", "Bo quits, so he earns nothing and nobody else goes out."
            ),
            "ordinary": Option("Counts as usual", "Bo quits, but his points are judged like anyone's."),
        },
        "The published rules do not say. Otherwise a player who stayed can go out in place of one who left.",
    ),
}
"""By the fields of `HouseRules`."""
