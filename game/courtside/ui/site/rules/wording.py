"""The rules as players read them, by section, each with its rulings and their reasons."""

from typing import NamedTuple


class Rule(NamedTuple):
    """`rulings` has what Courtside decides where the published rules are silent, each with its reason."""

    name: str
    text: str
    rulings: tuple[tuple[str, str], ...] = ()


def _rule(name: str, text: str, *rulings: tuple[str, str]) -> Rule:
    return Rule(name, text, rulings)


MATCHUPS = {
    "Your cards": {
        "M1": _rule(
            "A card",
            "Each card, or token, is Offense or Defense, has a style (Power, All-Around or Skill) and has a "
            "risk: 1 is a Small Victory, 2 a Big Play, 3 All-In.",
        ),
        "M2": _rule("Your Program", "The cards that you own. You need at least 5 to play."),
        "M3": _rule(
            "Your lineup",
            "Five cards from your Program, at most 3 of them Defense.",
            (
                "Copies that you own may all play, and each is benched by itself. The bot has the same limit.",
                "The rules limit only Defense.",
            ),
        ),
    },
    "A play": {
        "M4": _rule(
            "The pick",
            "You and the bot each pick a card that is not benched, at the same time.",
            (
                "Both lineups and benches are in view, and the bot picks without seeing your pick.",
                "With nothing to read there is nothing to decide.",
            ),
        ),
        "M5": _rule(
            "The shot clock",
            "You have 7 seconds. No pick at the buzzer is a violation, and one is made for you.",
            (
                "That pick is random. Until the buzzer you may change yours, or lock it in.",
                "It favours no side.",
            ),
            (
                "With only one kind of card free, the play is forced: no clock, and never a violation.",
                "There is nothing to decide.",
            ),
        ),
        "M6": _rule(
            "Styles", "They beat each other as rock (Power), paper (All-Around) and scissors (Skill) do."
        ),
        "M7": _rule("The same style", "The lower risk wins. The same style and risk is a draw."),
        "M8": _rule("Offense", "If it wins, it adds its own risk to its own score."),
        "M9": _rule(
            "Defense", "If it wins, it takes the higher of the two risks off the other side's score."
        ),
        "M10": _rule(
            "The bench",
            "A played card sits out the next 4 plays, unless it drew.",
            ("A draw benches neither card, and counts toward the 4.", "The bench is counted in plays."),
        ),
    },
    "The result": {
        "M11": _rule(
            "Winning",
            "You win on reaching 7, or when the bot falls to −11.",
            ("The bot wins in the same two ways.", "Otherwise the game could not be lost."),
        ),
        "M12": _rule(
            "A tie",
            "A game still undecided after 100 plays is a tie.",
            (
                "This tie is ours, and is called at once if only forced plays are left and none can decide.",
                "About 1.5% of random games would never end.",
            ),
        ),
        "M13": _rule("The prize", "A win adds 100 CAMPUS points. A loss or a tie costs nothing."),
        "M14": _rule(
            "Two people",
            "You may play a friend in place of the bot, under the same rules.",
            (
                "Each has their own shot clock and violations, and neither sees the other's lineup until both "
                "are set. A win pays no CAMPUS points.",
                "The published game and its prize are for beating the bot.",
            ),
        ),
    },
}

BLACKTOP = {
    "A round": {
        "B1": _rule("The court", "A ring of six locations. A match is a pre-game round, then 8 rounds."),
        "B2": _rule(
            "The start",
            "In the pre-game round you pick a location, or start at Deep-Mid. You hold 1 ball, and the rack 2.",
            ("An invalid pick counts as none.", "The host should not guess."),
            ("The host sets each player's garnets: 3, unless changed.", "They come from earlier matches."),
        ),
        "B3": _rule(
            "An order",
            "An action, a move, and any balls to buy, all in secret. All act at once, then all move.",
        ),
        "B4": _rule(
            "No action",
            "With none you Swipe. You cannot Shoot without a ball.",
            (
                "An invalid action counts as none, and the rest stands.",
                "One slip should not cost a whole order.",
            ),
            ("Only a ball held when the round begins can be shot.", "All actions happen at once."),
        ),
        "B5": _rule(
            "The move",
            "You must step to one of your two neighbours. With no move you go clockwise.",
            ("An invalid move goes clockwise too.", "Staying is not allowed."),
        ),
        "B6": _rule(
            "Buying",
            "3 garnets buy a ball for the rack, before any action of that round.",
            ("You may buy several, cut to what you can afford.", "The rules set a price and no limit."),
        ),
        "B13": _rule(
            "What you learn",
            "Everyone learns the rack and both team totals. Only you learn your points, balls and location.",
            ("You are also told your garnets, and any default or cut.", "They follow from your own order."),
        ),
    },
    "The actions": {
        "B7": _rule(
            "Shoot",
            "Spend a ball. It scores unless an opponent there Swipes or Jumps: 3 from a Deep location, 2 from "
            "the others. A scored ball goes to the rack.",
        ),
        "B8": _rule(
            "Swipe",
            "Take the ball of each opponent who Shoots there. Teammates who Swipe together share them, rounded "
            "down, and the rest go to the rack.",
        ),
        "B9": _rule("Jump", "Block each opponent who Shoots there. Unless swiped, the balls go to the rack."),
        "B10": _rule(
            "Jump over a Swipe",
            "A jumper gains 1 point if any opponent Swipes there, however many do.",
            (
                "A Swipe by default counts, and an Assist does not cancel the point.",
                "A default is a real action, and an Assist protects only shots.",
            ),
        ),
        "B11": _rule(
            "Jump in the Paint",
            "All who do share the rack, rounded down. It holds this round's bought balls, but not yet its shots.",
        ),
        "B12": _rule("Assist", "Your teammates' shots there score, whatever the opponents do."),
    },
    "The ending": {
        "B14": _rule("A narrow win", "A team that wins by 1 or 2 earns a Token of Life for each member."),
        "B15": _rule(
            "A clear win",
            "By 3 or more, the highest unique total on the winning team earns 2 Tokens, and the highest unique "
            "total among the other seven earns 1. If the winning team has no unique total, the losing team's "
            "highest earns 2. With no unique total at all there are no Tokens.",
            ("When the 2 Tokens fall to the losing team, no other is given.", "The rules name no second."),
        ),
        "B16": _rule(
            "Level teams", "The highest unique total of all eight earns 2 Tokens, and the next earns 1."
        ),
        "B17": _rule(
            "The Elimination Candidate",
            "Whoever has the fewest points among those who did not win.",
            (
                "Tokens are gifted after the Candidate is named, never to the Candidate, and make nobody a "
                "winner or a voter.",
                "A gift must not change the result after the fact.",
            ),
        ),
        "B18": _rule(
            "A tie for last",
            "Several players may share the fewest points. If they are on both teams, those on the winning team "
            "are safe. If more than one is still in danger, the winners vote on which is the Candidate.",
            (
                "The winners also vote when the teams are level, as there is then no losing team. If there are "
                "no winners, or their vote is split, the host picks.",
                "Exactly one Candidate is needed.",
            ),
        ),
        "B19": _rule(
            "Garnets earned",
            "One for each full 5 points.",
            ("They are paid after round 8, too late to spend.", "They reward the final total."),
        ),
        "B20": _rule(
            "Leaving a match",
            "A player who leaves may be replaced by a substitute, or may quit with none.",
            (
                "A substitute takes over the seat as it stands, and is an ordinary player.",
                "Nobody else's position should change.",
            ),
            (
                "A player who quits is played by a bot or by the defaults, as the host chooses. Their points still "
                "count for their team, and still keep an equal total from being unique.",
                "Their teammates should not lose what was already scored.",
            ),
            (
                "Unless the house rule says otherwise, they earn no Tokens or garnets, do not vote, and are the "
                "Elimination Candidate. If several quit, the winners vote among them.",
                "A player who stayed should not go out in place of one who left.",
            ),
        ),
    },
}
