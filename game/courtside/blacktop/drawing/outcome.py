"""A played round as one picture: who scored, who was stopped by whom, and where each ball went."""

from collections import Counter
from functools import lru_cache

from courtside.base.markup import Html, el
from courtside.blacktop.drawing.floor import CHALK, FONT, GOLD, GREEN, HEIGHT, INK, RED, TEAM_COLOURS, WIDTH
from courtside.blacktop.drawing.lettering import fitted
from courtside.blacktop.drawing.pieces import Piece
from courtside.blacktop.drawing.scene import Scene, court_svg
from courtside.blacktop.rules.orders import Action
from courtside.blacktop.rules.resolve import Basket, Block, Purchase, Rebound, Round, Steal
from courtside.blacktop.rules.state import SEATS, Clockwise, Roster, Team, team_of

_HEAD = 56
_RANKS = {Action.SHOOT: 0, Action.ASSIST: 1, Action.JUMP: 2, Action.SWIPE: 3}


def _stamps(played: Round) -> dict[int, tuple[str, str]]:
    """A word and its colour for each player whose action did something, other than scoring."""
    stamps: dict[int, tuple[str, str]] = {}
    for event in played.events:
        match event:
            case Basket():
                stamps |= dict.fromkeys(event.assisted_by, ("ASSIST", CHALK))
            case Block():
                stamps |= dict.fromkeys(event.shooters, ("BLOCKED", RED))
                stamps |= dict.fromkeys(event.jumpers, ("BLOCK", CHALK))
            case Steal():
                stamps |= dict.fromkeys(event.shooters, ("STOLEN" if event.each else "STRIPPED", RED))
                stamps |= dict.fromkeys(event.swipers, ("STEAL", GREEN) if event.each else ("STRIP", CHALK))
            case Rebound() if event.each:
                stamps |= {
                    seat: ("BLK REB" if seat in stamps else "REBOUND", GREEN) for seat in event.jumpers
                }
    return stamps


def _rack_flow(played: Round) -> str:
    flow: Counter[str] = Counter()
    for event in played.events:
        match event:
            case Purchase():
                flow["bought"] += event.balls
            case Basket():
                flow["scored"] += 1
            case Block():
                flow["blocked"] += len(event.shooters)
            case Steal():
                flow["loose"] += event.spare
            case Rebound():
                flow["rebounded"] -= event.each * len(event.jumpers)
    order = ("bought", "rebounded", "scored", "blocked", "loose")
    return " · ".join(f"{flow[how]:+} {how}" for how in order if flow[how]).replace("-", "−")


@lru_cache(maxsize=8)
def outcome_scene(played: Round, roster: Roster, clockwise: Clockwise) -> Scene:
    stamps, pieces = _stamps(played), []
    for seat in SEATS:
        before, after, order = played.before.players[seat], played.after.players[seat], played.orders[seat]
        note, tone = stamps.get(seat, ("", GOLD))
        if points := after.points - before.points:
            note, tone = f"{note} +{points}".lstrip(), GOLD
        spent = int(order.action is Action.SHOOT)
        pieces.append(
            Piece(
                seat,
                before.location,
                before.balls,
                order.action,
                order.move,
                note,
                tone=tone,
                spent=spent,
                gained=after.balls - before.balls + spent,
                defaulted=order.action_defaulted,
            )
        )
    # Each team's shooters stand opposite the other's defenders, so that no two lines cross.
    pieces.sort(key=lambda p: _RANKS[played.orders[p.seat].action] * (1 if team_of(p.seat) is Team.A else -1))
    return Scene(
        roster,
        clockwise,
        pieces,
        played.before.rack,
        stops=[event for event in played.events if isinstance(event, Block | Steal)],
        rack_after=played.after.rack,
        rack_flow=_rack_flow(played),
    )


def round_picture(played: Round, roster: Roster, clockwise: Clockwise) -> Html:
    """To share: the court under the score."""
    middle, y = WIDTH / 2, _HEAD / 2 + 2
    words = [fitted(f"ROUND {played.after.played}", middle, y, 26, 100, CHALK)]
    for team, side in zip(Team, (-1, 1), strict=True):
        name, score = roster.team_name(team).upper(), played.after.score(team)
        words.append(fitted(name, middle + side * 230, y, 30, 190, TEAM_COLOURS[team]))
        words.append(fitted(str(score), middle + side * 92, y, 44, 64, TEAM_COLOURS[team]))
    scene = outcome_scene(played, roster, clockwise)
    return el(
        "svg",
        el("rect", width=WIDTH, height=_HEAD + HEIGHT, fill=INK),
        words,
        el("svg", court_svg(scene), y=_HEAD, width=WIDTH, height=HEIGHT),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {WIDTH} {_HEAD + HEIGHT}",
        font_family=FONT,
        font_weight=700,
        text_anchor="middle",
    )
