"""A line on what a play is for, as a teammate would say it."""

from collections.abc import Sequence
from dataclasses import dataclass

from courtside.base.text import plural
from courtside.blacktop.bots.huddle import Huddle
from courtside.blacktop.rules.engine import ASSIST, JUMP, PAINT, SHOOT, SHOT_VALUES, SWIPE, Play
from courtside.blacktop.rules.state import RING, ROUNDS


@dataclass(frozen=True, slots=True)
class Outlook:
    """Estimated chances, in percent, that some opponent is in a location, and that one does each thing."""

    shoot: int
    swipe: int
    jump: int
    assist: int
    present: int


def reasons(now: Huddle, plays: Sequence[Play], outlooks: Sequence[Outlook] = ()) -> list[str]:
    """`outlooks`, by location, come from a bot that reads its opponents."""
    lines = []
    for member, (_, _, buy) in enumerate(plays):
        outlook = outlooks[now.locations[member]] if outlooks else None
        parts = [_action(now, member, plays, outlook)]
        if buy:
            parts.append(f"buying {plural(buy, 'ball')} for the rack")
        if now.played < ROUNDS - 1:
            parts.append(_move(now, member, plays))
        lines.append("; ".join(parts) + ".")
    return lines


def _action(now: Huddle, member: int, plays: Sequence[Play], outlook: Outlook | None) -> str:
    here, action = now.locations[member], plays[member][0]
    beside = [play[0] for play, location in zip(plays, now.locations, strict=True) if location == here]
    if action == SHOOT:
        if ASSIST in beside:
            return f"A sure {SHOT_VALUES[here]} points with the assist"
        odds = f", with a {outlook.present}% chance of an opponent here" if outlook else ""
        return f"A shot for {SHOT_VALUES[here]}{odds}"
    if action == ASSIST:
        return "The assist makes our shot sure" if SHOOT in beside else "Staying out of the play"
    if action == SWIPE:
        return "Going for a steal" + (f", with a {outlook.shoot}% chance of a shot here" if outlook else "")
    pot = now.rack + sum(buy for _, _, buy in plays)
    if here == PAINT and pot and now.played < ROUNDS - 1:
        odds = f", with a {outlook.jump}% chance of a rival for it" if outlook else ""
        return f"Going for the rack of {plural(pot, 'ball')}{odds}"
    if outlook:
        return f"Jumping to block a shot ({outlook.shoot}% chance) or score off a swipe ({outlook.swipe}%)"
    return "Jumping to block a shot or score off a swipe"


def _move(now: Huddle, member: int, plays: Sequence[Play]) -> str:
    action, move, _ = plays[member]
    rebounds = action == JUMP and now.locations[member] == PAINT
    going = f"then to {RING[move]}"
    if sum(play[1] == move for play in plays) > 1:
        return f"{going} with a teammate"
    if move == PAINT:
        return f"{going}, by the rack"
    if now.balls[member] > (action == SHOOT) or rebounds:
        return f"{going}, where a shot is worth {SHOT_VALUES[move]}"
    return f"{going} to defend"
