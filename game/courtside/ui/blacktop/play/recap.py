"""A practice match in words, from what its player was told."""

from courtside.base.names import isolate
from courtside.base.text import listed, plural
from courtside.blacktop.practice import Practice, told
from courtside.blacktop.rules.awards import Awards
from courtside.blacktop.rules.knowledge import PlayerView
from courtside.blacktop.rules.orders import Action
from courtside.blacktop.rules.state import Team

_PAST = {Action.SHOOT: "shot", Action.SWIPE: "swiped", Action.JUMP: "jumped", Action.ASSIST: "assisted"}


def _deed(name: str, was: PlayerView, now: PlayerView) -> str:
    assert now.did
    points, balls = now.me.points - was.me.points, now.me.balls - was.me.balls
    gains = [f"scored {points}"] * (points > 0) + [f"took {plural(balls, 'ball')}"] * (balls > 0)
    if now.did.action is Action.SHOOT and not points:
        gains = ["was stopped"]
    bought = [f"bought {plural(now.did.buy, 'ball')}"] * (now.did.buy > 0)
    return f"{name} {listed([*bought, f'{_PAST[now.did.action]} in {was.me.location}', *gains])}."


def recap(practice: Practice, number: int) -> list[str]:
    """A line for each teammate who shares, the player's own first, and one for the opponents."""
    before, after = told(practice)[number - 1 : number + 1]
    pairs = sorted(zip(before, after, strict=True), key=lambda pair: pair[0].seat != practice.seat)
    then, public, names = before[0].public, after[0].public, practice.script.roster.written(isolate).names
    conceded = public.score(Team.B) - then.score(Team.B)
    rack = f"still {public.rack}" if public.rack == then.rack else f"from {then.rack} to {public.rack}"
    deeds = (_deed(names[now.seat], was, now) for was, now in pairs)
    return [*deeds, f"Opponents scored {conceded}. Rack {rack}."]


def fate(awards: Awards, seat: int) -> str:
    scored = f"You scored {plural(awards.points[seat], 'point')}"
    if seat in awards.tokens:
        return f"{scored} and earn {plural(awards.tokens[seat], 'Token')} of Life."
    if seat in awards.candidates:
        return f"{scored} and {'may be' if awards.candidates[1:] else 'are'} the Elimination Candidate."
    return f"{scored} and are safe."
