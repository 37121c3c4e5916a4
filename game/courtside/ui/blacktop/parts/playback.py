"""Playing a round out on the court: the actions, what comes of them, then the moves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import lru_cache
from itertools import groupby

from courtside.base.markup import Html, call, el
from courtside.base.names import isolate
from courtside.blacktop.drawing.floor import RACK, Point
from courtside.blacktop.drawing.outcome import outcome_scene
from courtside.blacktop.drawing.pieces import arranged
from courtside.blacktop.rules import explain
from courtside.blacktop.rules.resolve import Basket, Block, Purchase, Rebound, Round, Steal
from courtside.blacktop.rules.state import Clockwise, Location, Roster
from courtside.ui.blacktop.parts.court import Scene, court, pieces_of
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import button, why

_MOST_DRAWN = 4
"""Balls drawn in flight for one player, however many they take or buy."""


class Phase(IntEnum):
    ACTIONS = 0
    RESULTS = 1
    MOVES = 2


_SECONDS = {Phase.ACTIONS: 0.7, Phase.RESULTS: 1.9, Phase.MOVES: 1.8}


class Playback:
    """A screen keeps one, and draws its `court`. At rest that is the round with its outcome marked."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._timer: int | None = None
        self.phase: Phase | None = None

    @property
    def playing(self) -> bool:
        return self.phase is not None

    def start(self) -> None:
        """For a round that plays unasked, which it does not where motion is unwelcome."""
        self.show(None if self._page.reduced_motion else Phase.ACTIONS)

    def stop(self) -> None:
        self.show(None)

    def toggle(self) -> None:
        self.show(None if self.playing else Phase.ACTIONS)

    def show(self, phase: Phase | None) -> None:
        self._page.cancel(self._timer)
        self.phase = phase
        if phase is not None:
            following = None if phase is Phase.MOVES else Phase(phase + 1)
            self._timer = self._page.after(_SECONDS[phase], lambda: self.show(following))

    def scene(self, played: Round, roster: Roster, clockwise: Clockwise) -> Scene:
        scene = outcome_scene(played, roster, clockwise)
        return scene if self.phase is None else _in_motion(scene, played, self.phase)

    def picture(self, played: Round, roster: Roster, clockwise: Clockwise) -> Html:
        # Under another id in motion, so that the players do not slide back when it ends.
        return court(self.scene(played, roster, clockwise), id="playing" if self.playing else "court")

    def button(self) -> Html:
        label, icon = ("Stop", "pause") if self.playing else ("Watch", "play")
        return button(label, call(self.toggle), icon=icon)

    def court(self, played: Round, roster: Roster, clockwise: Clockwise) -> Html:
        return el("div.stack", self.picture(played, roster, clockwise), el("div.row.centre", self.button()))


def _in_motion(scene: Scene, played: Round, phase: Phase) -> Scene:
    ground, spots = arranged(scene.pieces)
    hands = {seat: spot.hand for seat, spot in spots.items()}
    balls = [flight[phase] for flight in _flights(played, hands, ground.basket)]
    if phase is Phase.MOVES:
        pieces = pieces_of(played.after)
        return Scene(
            scene.roster, scene.clockwise, pieces, played.after.rack, balls=[b for b in balls if b is RACK]
        )
    if phase is Phase.RESULTS:
        return replace(scene, pieces=[piece._replace(gained=0) for piece in scene.pieces], balls=balls)
    pieces = [piece._replace(note="", move=None, gained=0) for piece in scene.pieces]
    return Scene(scene.roster, scene.clockwise, pieces, scene.rack, balls=balls)


def _flights(played: Round, hands: dict[int, Point], basket: Point) -> Iterator[tuple[Point, Point, Point]]:
    """Where each ball is in each phase. Those that end on the rack come first, and so keep their ids."""
    caught: list[tuple[Point, Point]] = []
    for event in played.events:
        match event:
            case Purchase():
                yield from [(hands[event.buyer], RACK, RACK)] * min(event.balls, _MOST_DRAWN)
            case Basket():
                yield hands[event.shooter], basket, RACK
            case Steal():
                starts = [hands[seat] for seat in event.shooters]
                yield from ((start, RACK, RACK) for start in starts[: event.spare])
                caught += zip(
                    starts[event.spare :], [hands[s] for s in event.swipers] * event.each, strict=True
                )
            case Block():
                yield from ((hands[seat], RACK, RACK) for seat in event.shooters)
            case Rebound():
                caught += [(RACK, hands[seat]) for seat in event.jumpers] * min(event.each, _MOST_DRAWN)
    yield from ((start, end, end) for start, end in caught)


def ruled_lines(lines: Sequence[explain.Line]) -> Html:
    """Lines in a row that follow from one rule share a link to it."""
    runs = groupby(lines, key=lambda line: line.rule)
    items = (el("li", el("span", " ".join(line.text for line in run), " ", why(rule))) for rule, run in runs)
    return el("ul.ruled", items)


@lru_cache(maxsize=64)
def _chapter(location: Location, lines: tuple[explain.Line, ...]) -> Html:
    return el("div", el("h3", location), ruled_lines(lines))


@lru_cache(maxsize=8)
def round_story(played: Round, roster: Roster) -> Html:
    """What happened at each location, with the rule behind it. It uses h3, so put it in a titled panel."""
    story = explain.by_location(played, roster.written(isolate))
    return el("div.story", (_chapter(location, tuple(lines)) for location, lines in story.items()))
