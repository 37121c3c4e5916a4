"""A play in words: why a token won and what it scored."""

from courtside.matchups.rules import Clash, Side


def told(clash: Clash) -> str:
    """For a player: `Power beats Skill. The bot scores 3.`"""
    return f"{_why(clash)[0]}. {_effect(clash)[0]}."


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


def _effect(clash: Clash) -> tuple[str, str]:
    if clash.winner is None:
        return "Both cards stay free", "M10"
    yours = clash.winner is Side.YOU
    if scored := clash.change[clash.winner]:
        return f"{'You score' if yours else 'The bot scores'} {scored}", "M8"
    whose, other = ("Your", "the bot") if yours else ("The bot's", "you")
    return f"{whose} defense takes {-clash.change[clash.winner.other]} off {other}", "M9"
