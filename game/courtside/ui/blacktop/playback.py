"""Playing a round out on the court: the actions, what comes of them, then the moves."""

from collections.abc import Iterator
from enum import IntEnum

from courtside.blacktop import explain
from courtside.blacktop.court import Clockwise
from courtside.blacktop.events import Basket, Block, Purchase, Rebound, Steal
from courtside.blacktop.resolve import Round
from courtside.blacktop.state import SEATS, Roster
from courtside.ui.blacktop.court import Piece, Scene, court, pieces_of, spots
from courtside.ui.blacktop.floor import BASKET, RACK, Point
from courtside.ui.markup import Html, call, el
from courtside.ui.page import Page
from courtside.ui.widgets import button, rule_tag

_MOST_DRAWN = 4
"""Balls drawn in flight for one player, however many they take or buy."""


class Phase(IntEnum):
    ACTIONS = 0
    RESULTS = 1
    MOVES = 2


_SECONDS = {Phase.ACTIONS: 0.9, Phase.RESULTS: 1.6}


class Playback:
    """A screen keeps one, calls `start` when a round is resolved and draws `scene` of that round."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._timer: int | None = None
        self.phase = Phase.MOVES

    @property
    def playing(self) -> bool:
        return self.phase is not Phase.MOVES

    def start(self) -> None:
        self._enter(Phase.MOVES if self._page.reduced_motion else Phase.ACTIONS)

    def show(self, phase: Phase) -> None:
        """Stop, and hold one phase."""
        self._page.cancel(self._timer)
        self.phase = phase

    def scene(self, played: Round, roster: Roster, clockwise: Clockwise) -> Scene:
        return round_scene(played, self.phase, roster, clockwise)

    def court(self, played: Round, roster: Roster, clockwise: Clockwise) -> Html:
        """The round with its outcome marked, or in motion, and the button that plays it."""
        scene = round_scene(played, self.phase if self.playing else Phase.RESULTS, roster, clockwise)
        return el("div.stack", court(scene), button("Watch", call(self.start), icon="play"))

    def _enter(self, phase: Phase) -> None:
        self.show(phase)
        if phase in _SECONDS:
            self._timer = self._page.after(_SECONDS[phase], lambda: self._enter(Phase(phase + 1)))


def round_scene(played: Round, phase: Phase, roster: Roster, clockwise: Clockwise) -> Scene:
    if phase is Phase.MOVES:
        return Scene(roster, clockwise, pieces_of(played.after), played.after.rack)
    done = phase is Phase.RESULTS
    shown = played.after if done else played.before
    pieces = []
    for seat in SEATS:
        before, now, order = played.before.players[seat], shown.players[seat], played.orders[seat]
        note = f"+{now.points - before.points}" if now.points > before.points else ""
        pieces.append(
            Piece(seat, before.location, now.balls, order.action, order.move if done else None, note)
        )
    hands = {seat: (x + 21 * scale, y + 22 * scale) for seat, ((x, y), scale) in spots(pieces).items()}
    balls = [flight[done] for flight in _flights(played, hands)]
    return Scene(roster, clockwise, pieces, shown.rack, balls=balls)


def _flights(played: Round, hands: dict[int, Point]) -> Iterator[tuple[Point, Point]]:
    for event in played.events:
        match event:
            case Purchase():
                yield from [(hands[event.buyer], RACK)] * min(event.balls, _MOST_DRAWN)
            case Basket():
                yield hands[event.shooter], BASKET
            case Steal():
                ends = [hands[seat] for seat in event.swipers] * event.each + [RACK] * event.spare
                yield from zip((hands[seat] for seat in event.shooters), ends, strict=True)
            case Block():
                yield from ((hands[seat], RACK) for seat in event.shooters)
            case Rebound():
                yield from [(RACK, hands[seat]) for seat in event.jumpers] * min(event.each, _MOST_DRAWN)


def ruled_lines(lines: list[explain.Line]) -> Html:
    return el("ul.ruled", (el("li", rule_tag(line.rule), el("span", line.text)) for line in lines))


def round_story(played: Round, roster: Roster) -> Html:
    """What happened at each location, with the rule behind it. It uses h3, so put it in a titled panel."""
    story = explain.by_location(played, roster)
    return el(
        "div.story", (el("div", el("h3", location), ruled_lines(lines)) for location, lines in story.items())
    )
