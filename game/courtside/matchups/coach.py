"""The one thing that a review tells a newcomer: which pick mattered most, and what to try."""

from collections.abc import Sequence
from typing import NamedTuple

from courtside.matchups.contest import Contest
from courtside.matchups.review import Decision
from courtside.matchups.rules import Position, Side

SLIP = 0.02
"""A pick that cost less than this is not worth a word."""


class Lesson(NamedTuple):
    words: str
    play: int | None
    """The one to retry, counted from 0."""


def lesson(contest: Contest, decisions: Sequence[Decision], chances: Sequence[float]) -> Lesson:
    """`chances` are those of every position, as in a review."""
    worst = max(decisions, key=lambda decision: decision.cost, default=None)
    cost = worst.cost if worst else 0.0
    if not contest.refereed and chances[-1] > max(cost, SLIP):
        left = "You forfeited" if contest.forfeited else "The game stopped"
        number = len(contest.plays)
        return Lesson(f"{left} on play {number + 1} with a chance still to win: play it out.", number)
    if not worst:
        return Lesson("You had no pick to make: the two lineups decided this game.", None)
    if cost >= SLIP:
        return Lesson(_instead(contest, worst), worst.play)
    swings = {decision.play: chances[decision.play + 1] - chances[decision.play] for decision in decisions}
    number = max(swings, key=lambda play: abs(swings[play]))
    if abs(swings[number]) < SLIP:
        return Lesson("You picked well, but the two lineups had settled this game from the start.", number)
    yours, bots = contest.clash(number).tokens
    way = "your way" if swings[number] > 0 else "against you"
    met = f"when your {yours.name} met its {bots.name}"
    return Lesson(f"You picked well, and the game turned {way} on play {number + 1}, {met}.", number)


def _instead(contest: Contest, decision: Decision) -> str:
    game, picked = contest.positions[decision.play], decision.picked
    better = max(game.available(Side.YOU), key=lambda slot: decision.values[slot] or 0.0)
    names = [token.name for token in game.lineups[Side.YOU]]
    by_clock = "the shot clock's " if decision.play in contest.violations else ""
    advice = f"On play {decision.play + 1}, try {names[better]} instead of {by_clock}{names[picked]}"
    return f"{advice}: {_reason(game, better, picked)}."


def _reason(game: Position, better: int, picked: int) -> str:
    free = game.available(Side.BOT)

    def taken(slot: int, by: Side) -> int:
        return sum(game.clash(slot, bots).winner is by for bots in free)

    def swing(slot: int) -> int:
        changes = [game.clash(slot, bots).change for bots in free]
        return sum(yours - bots for yours, bots in changes)

    of_them = f"of the bot's {len(free)} free cards"
    if (wins := taken(better, Side.YOU)) > (own := taken(picked, Side.YOU)):
        return f"it beats {wins} {of_them}, and yours beat {own or 'none'}"
    if (losses := taken(better, Side.BOT)) < (own := taken(picked, Side.BOT)):
        return f"it loses to {losses or 'none'} {of_them}, and yours lost to {own}"
    if swing(better) > swing(picked):
        return "it does more for the score against the bot's free cards"
    return "that leaves your other cards better match-ups in the plays that follow"
