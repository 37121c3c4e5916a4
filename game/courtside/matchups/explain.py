"""A play in words: why a token won and what it scored."""

from courtside.matchups.rules import Clash, Side


def why(clash: Clash) -> str:
    if clash.winner is None:
        return "Same style and same risk: a draw (M7)."
    winner, loser = clash.tokens[clash.winner], clash.tokens[clash.winner.other]
    if winner.style is loser.style:
        return f"Both {winner.style}: the lower risk wins, {winner.risk} against {loser.risk} (M7)."
    return f"{winner.style} beats {loser.style} (M6)."


def effect(clash: Clash) -> str:
    if clash.winner is None:
        return "No score, and neither token is benched (M10)."
    whose, other = ("Your", "the bot") if clash.winner is Side.YOU else ("The bot's", "you")
    if scored := clash.change[clash.winner]:
        return f"{whose} Offense scores its risk: +{scored} (M8)."
    return f"{whose} Defense takes the higher risk, {-clash.change[clash.winner.other]}, off {other} (M9)."
