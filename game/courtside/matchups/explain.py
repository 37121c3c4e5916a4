"""A play in words: why a token won and what it scored."""

from courtside.matchups.rules import Clash

Names = tuple[str, str]
"""What a sentence calls each side."""
AGAINST_THE_BOT = ("you", "the bot")


def told(clash: Clash, names: Names = AGAINST_THE_BOT) -> str:
    """For a player: `Power beats Skill. The bot scores 3.`"""
    return f"{_why(clash)[0]}. {_effect(clash, names)[0]}."


def why(clash: Clash) -> str:
    """For a referee, with the rule."""
    return "{} ({}).".format(*_why(clash))


def effect(clash: Clash) -> str:
    """For a referee, with the rule."""
    return "{} ({}).".format(*_effect(clash))


def _why(clash: Clash) -> tuple[str, str]:
    if clash.winner is None:
        return "Same style, same number: a draw", "M7"
    winner, loser = clash.tokens[clash.winner], clash.tokens[clash.winner.other]
    if winner.style is loser.style:
        return f"Both {winner.style}, so {winner.risk} beats {loser.risk}", "M7"
    return f"{winner.style} beats {loser.style}", "M6"


def _effect(clash: Clash, names: Names = AGAINST_THE_BOT) -> tuple[str, str]:
    if clash.winner is None:
        return "Both cards stay free", "M10"
    winner, loser = names[clash.winner], names[clash.winner.other]
    if scored := clash.change[clash.winner]:
        return f"{does(winner, 'score')} {scored}", "M8"
    return f"{capital(whose(winner))} defense takes {-clash.change[clash.winner.other]} off {loser}", "M9"


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def does(name: str, verb: str) -> str:
    """`You win`, `The bot wins`."""
    return capital(f"{name} {verb}{'s' * (name != 'you')}")


def whose(name: str) -> str:
    return "your" if name == "you" else f"{name}'s"
