"""The rules as players read them, and each ruling with its reason."""

from typing import NamedTuple


class Ruling(NamedTuple):
    rule: str
    decision: str
    reason: str
    house_rule: str = ""


MATCHUPS = {
    "Your lineup": {
        "M1": "A token has a strategy (Offense or Defense), a style (Power, All-Around or Skill) and a risk: "
        "1 is a Small Victory, 2 a Big Play, 3 All-In.",
        "M2": "The tokens that you own are your Program. You need at least 5 to play.",
        "M3": "A lineup is 5 tokens from your Program, at most 3 of them Defense.",
    },
    "A play": {
        "M4": "You and the bot each pick a token that is not benched, at the same time.",
        "M5": "You have 7 seconds. No pick at the buzzer is a shot clock violation, and one is made for you.",
        "M6": "Styles beat each other as rock (Power), paper (All-Around) and scissors (Skill) do.",
        "M7": "Within one style, the lower risk wins. The same style and risk is a draw.",
        "M8": "An Offense winner adds its own risk to its own score.",
        "M9": "A Defense winner takes the higher of the two risks off the other side's score.",
        "M10": "A played token sits out the next 4 plays, unless it drew.",
    },
    "Winning": {
        "M11": "You win on reaching 7, or when the bot falls to −11.",
        "M12": "A game still undecided after 100 plays is a tie.",
        "M13": "A win adds 100 CAMPUS points. A loss or a tie costs nothing.",
    },
}

MATCHUPS_RULINGS = (
    Ruling(
        "M3",
        "A lineup may hold as many copies of a kind as you own, and each is benched by itself. The bot obeys M3 too.",
        "A Program can hold copies, and the rules limit only Defense.",
    ),
    Ruling(
        "M4",
        "Both lineups and benches are visible, and the bot's pick is fixed without sight of yours.",
        "With nothing to read there would be nothing to decide, and a bot that saw your pick could not lose.",
    ),
    Ruling(
        "M5",
        "After a violation your token is drawn at random. Until the buzzer you may change your pick, or lock it in.",
        "A random pick favours neither side, and nobody should wait out a clock that they do not need.",
    ),
    Ruling(
        "M6",
        "standard: All-Around beats Power beats Skill beats All-Around. reversed: the other way round.",
        "The published rules name rock, paper and scissors, but their one worked example has an Offense Power 3 "
        "scoring against All-Around, which only reversed reproduces.",
        "cycle",
    ),
    Ruling(
        "M10",
        "A draw benches neither token, and still counts as a play for those already benched.",
        "The bench is counted in plays, and a draw is one.",
    ),
    Ruling("M11", "The bot wins in the same two ways.", "Otherwise the game could not be lost."),
    Ruling(
        "M12",
        "The tie after 100 plays, declared at once when every later play is forced and none can decide the game.",
        "Without it, about 1.5% of random games would never end.",
    ),
)

ACTIONS = {
    "shoot": "Spend a ball. It scores unless an opponent there Swipes or Jumps: 3 from a Deep location, 2 from "
    "the others. The ball ends on the rack (B7).",
    "swipe": "Take the ball of each opponent who Shoots there. Teammates who Swipe together share them, rounded "
    "down, and the rest go to the rack (B8).",
    "jump": "Block each opponent who Shoots there (B9), and gain 1 point if any opponent Swipes there (B10). "
    "Everyone who Jumps in the Paint shares the rack, rounded down, before this round's shots reach it (B11).",
    "assist": "Your teammates' shots there score, whatever the opponents do (B12).",
}

BLACKTOP = {
    "A round": {
        "B1": "The court is a ring of six locations. Two teams of four play a pre-game round, then 8 rounds.",
        "B2": "In the pre-game round you pick where to start, or start at Deep-Mid. You hold 1 ball; the rack, 2.",
        "B3": "Your secret order is an action, a move, and any balls to buy. All act at once, then all move.",
        "B4": "With no action you Swipe. You cannot Shoot without a ball.",
        "B5": "You must move to one of your two neighbours. With no move you go clockwise.",
        "B6": "3 garnets buy a ball for the rack, before any action of that round.",
        "B13": "Everyone learns the rack and both team totals. Only you learn your points, balls and location.",
    },
    "The ending": {
        "B14": "A team that wins by 1 or 2 earns a Token of Life for each member.",
        "B15": "With a margin of 3 or more, the highest unique total on the winning team earns 2 Tokens, and the "
        "highest unique total among the other seven earns 1. If the winning team has no unique total, the "
        "losing team's highest earns 2. With no unique total at all there are no Tokens.",
        "B16": "With level teams, the highest unique total of all eight earns 2 Tokens and the next earns 1.",
        "B17": "The Elimination Candidate has the fewest points among those who did not win.",
        "B18": "If several share that total, those on the losing team remain, and the winners vote among them.",
        "B19": "Each full 5 points earn 1 garnet.",
    },
}

BLACKTOP_RULINGS = (
    Ruling(
        "B1",
        "right-first: clockwise runs from the Paint to Mid-Right. left-first: to Mid-Left.",
        "It depends on which way up the court is drawn. Ours has the basket at the top.",
        "clockwise",
    ),
    Ruling(
        "B2",
        "An invalid starting pick counts as none. The host sets each player's garnets, 3 unless changed.",
        "The host should not guess what was meant, and garnets come from earlier matches.",
    ),
    Ruling(
        "B4",
        "An invalid action counts as missing, and the rest of the order stands. Only a ball held when the round "
        "begins can be shot.",
        "One slip should not cost a whole order, and actions happen at once, so none can feed another.",
    ),
    Ruling(
        "B5", "An invalid move goes clockwise too.", "Staying is not allowed, and this is the only default."
    ),
    Ruling(
        "B6",
        "You may buy several balls. A purchase is cut to what you can afford.",
        "The rules set a price and no limit, and a cut is closest to what was asked.",
    ),
    Ruling(
        "B10",
        "A Swipe by default gives a jumper the point too, and an Assist does not cancel it.",
        "A default is a real action, and an Assist protects shots only.",
    ),
    Ruling(
        "B13",
        "You may also be told your garnets, and any default or cut applied to your order.",
        "It all follows from your own order, so it gives nothing away.",
    ),
    Ruling(
        "B15",
        "When the 2 Tokens fall to the losing team, no further Token is given.",
        "The rules name one award for that case, and no second.",
    ),
    Ruling(
        "B15",
        "everyone: a total is unique if none of the other seven has it. pool: if nobody else in the group "
        "searched for that award has it.",
        "The rules do not say unique among whom, and the reading changes the Tokens in about one game in ten.",
        "unique_among",
    ),
    Ruling(
        "B15",
        "anyone: the second award is sought among the other seven. losing-team: among the losing four.",
        "“The others” can be read as the other players or as the other team.",
        "second_token",
    ),
    Ruling(
        "B17",
        "token-earners: only those who earn Tokens have won. winning-team: its members have too.",
        "The rules protect the winners without saying whether that means players or the team.",
        "winners",
    ),
    Ruling(
        "B17",
        "Tokens are gifted after the Candidate is named, and never to the Candidate. A gift makes nobody a "
        "winner or a voter.",
        "Otherwise a gift could change who is eliminated after the fact.",
    ),
    Ruling(
        "B18",
        "The winners also vote when several of the losing team remain, and when the teams are level. With no "
        "winners, or a split vote, the host picks.",
        "Exactly one Candidate is needed, and a vote is the only tie-break that the rules have.",
    ),
    Ruling(
        "B19",
        "Garnets are paid after round 8, so they cannot be spent in the match.",
        "They are a reward for the final total.",
    ),
)
