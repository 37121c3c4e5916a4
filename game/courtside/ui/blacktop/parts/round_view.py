"""The one view of a played round: the score, the court that plays it out, the table and the story.

A `PlayedRound` holds what one viewer may know: `as_host` has everything, and `as_seats` is made from
players' views alone (B13). A screen keeps a `RoundView`, and draws whichever of its parts it has room for.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache
from itertools import groupby

from courtside.base.markup import Child, Html, call, el, fragment
from courtside.base.names import isolate
from courtside.base.text import listed, plural
from courtside.blacktop.drawing.floor import GOLD, GREEN, RACK, RED, Point
from courtside.blacktop.drawing.outcome import outcome_scene
from courtside.blacktop.drawing.pieces import Piece, arranged
from courtside.blacktop.rules import explain
from courtside.blacktop.rules.knowledge import PlayerView, PublicView, public_view
from courtside.blacktop.rules.orders import Action, Settled
from courtside.blacktop.rules.resolve import Basket, Block, Purchase, Rebound, Round, Steal
from courtside.blacktop.rules.state import Clockwise, Roster, Team, shot_value
from courtside.blacktop.scoresheet import Scoresheet, differing
from courtside.ui.blacktop.parts.court import Scene, court, pieces_of
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import button, notice, why

Flight = tuple[Point, Point, Point]
"""Where a ball is in each phase."""


class Phase(IntEnum):
    ACTIONS = 0
    RESULTS = 1
    MOVES = 2


_SECONDS = {Phase.ACTIONS: 0.7, Phase.RESULTS: 1.9, Phase.MOVES: 1.8}
_MOST_DRAWN = 4
"""Balls drawn in flight for one player, however many they take or buy."""
_PAST = {Action.SHOOT: "shot", Action.SWIPE: "swiped", Action.JUMP: "jumped", Action.ASSIST: "assisted"}


@dataclass(frozen=True, eq=False)
class PlayedRound:
    before: PublicView
    after: PublicView
    outcome: Scene
    """The players where they acted, with what came of it."""
    moved: Sequence[Piece]
    flights: Sequence[Flight]
    story: Html
    """It may use h3, so put it in a titled panel."""

    def scene(self, phase: Phase | None) -> Scene:
        scene = self.outcome
        if phase is None:
            return scene
        balls = [flight[phase] for flight in self.flights]
        if phase is Phase.MOVES:
            racked = [ball for ball in balls if ball is RACK]
            return Scene(scene.roster, scene.clockwise, self.moved, self.after.rack, balls=racked)
        if phase is Phase.RESULTS:
            return replace(scene, pieces=[piece._replace(gained=0) for piece in scene.pieces], balls=balls)
        pieces = [piece._replace(note="", move=None, gained=0) for piece in scene.pieces]
        return Scene(scene.roster, scene.clockwise, pieces, scene.rack, balls=balls)


class RoundView:
    """At rest the court shows the round with its outcome marked."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._timer: int | None = None
        self._then: Callable[[], object] | None = None
        self.phase: Phase | None = None

    @property
    def playing(self) -> bool:
        return self.phase is not None

    def start(self, then: Callable[[], object] | None = None) -> None:
        """Play a round unasked, unless motion is unwelcome. `then` follows its end, but not a `stop`."""
        self._then = then
        self._show(None if self._page.reduced_motion else Phase.ACTIONS)

    def stop(self) -> None:
        self._then = None
        self._show(None)

    def toggle(self) -> None:
        """Watch it, or skip to its end."""
        self._show(None if self.playing else Phase.ACTIONS)

    def _show(self, phase: Phase | None) -> None:
        self._page.cancel(self._timer)
        self.phase = phase
        if phase is not None:
            following = None if phase is Phase.MOVES else Phase(phase + 1)
            self._timer = self._page.after(_SECONDS[phase], lambda: self._show(following))
        elif then := self._then:
            self._then = None
            then()

    def score(self, played: PlayedRound) -> PublicView:
        """For a scorebug, which must not run ahead of the court."""
        return played.before if self.phase is Phase.ACTIONS else played.after

    def court(self, played: PlayedRound) -> Html:
        # Under another id in motion, so that the players do not slide back when it ends.
        return court(played.scene(self.phase), id="playing" if self.playing else "court")

    def button(self) -> Html:
        label, icon = ("Stop", "pause") if self.playing else ("Watch", "play")
        return button(label, call(self.toggle), icon=icon)

    def view(self, played: PlayedRound) -> Html:
        """The court, with its button below."""
        return el("div.stack", self.court(played), el("div.row.centre", self.button()))


def as_host(sheet: Scoresheet, number: int) -> PlayedRound:
    """Round `number` with every secret in it, and what the host changed once it was over."""
    played = _refereed(sheet.rounds[number], sheet.roster, sheet.rules_after(number - 1).clockwise)
    notes = fragment(round_notes(sheet, number))
    return replace(played, story=fragment(played.story, notes)) if notes else played


@lru_cache(maxsize=16)
def _refereed(played: Round, roster: Roster, clockwise: Clockwise) -> PlayedRound:
    scene = outcome_scene(played, roster, clockwise)
    chapters = explain.by_location(played, roster.written(isolate))
    return PlayedRound(
        public_view(played.before),
        public_view(played.after),
        scene,
        pieces_of(played.after),
        list(_flights(played, *_hands(scene))),
        el("div.story", (_chapter(location, tuple(lines)) for location, lines in chapters.items())),
    )


def _hands(scene: Scene) -> tuple[dict[int, Point], Point]:
    """Where each player holds a ball, and where the basket is."""
    ground, spots = arranged(scene.pieces)
    return {seat: spot.hand for seat, spot in spots.items()}, ground.basket


def _flights(played: Round, hands: dict[int, Point], basket: Point) -> Iterator[Flight]:
    """Those that end on the rack come first, and so keep their ids."""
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
                takers = [hands[seat] for seat in event.swipers] * event.each
                caught += zip(starts[event.spare :], takers, strict=True)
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
def _chapter(title: str, lines: tuple[explain.Line, ...]) -> Html:
    return el("div", el("h3", title), ruled_lines(lines))


def round_notes(sheet: Scoresheet, number: int) -> Iterator[Child]:
    """What the host changed once a round was over."""
    for change in sheet.adjustments_after(number):
        note = change.note and (" Note: ", el("bdi", change.note))
        yield notice(el("strong", "Adjustment. "), f"{change.describe(sheet.roster.written(isolate))}.", note)
    for words in differing(sheet.rules_after(number - 1), sheet.rules_after(number)):
        yield notice(el("strong", "House rule changed. "), f"{words}.")


@dataclass(frozen=True)
class _Turn:
    """One player's round, as they can tell it from what they held before and after."""

    was: PlayerView
    now: PlayerView
    did: Settled

    @property
    def points(self) -> int:
        return self.now.me.points - self.was.me.points

    @property
    def shot(self) -> bool:
        return self.did.action is Action.SHOOT

    @property
    def taken(self) -> int:
        return self.now.me.balls - self.was.me.balls + self.shot

    @property
    def scored(self) -> bool:
        return self.shot and self.points == shot_value(self.was.me.location)

    def piece(self) -> Piece:
        me, did = self.was.me, self.did
        note, tone = "", GOLD
        if self.points:
            note = f"{self.points:+}".replace("-", "−")
        elif self.shot:  # A player is not told whether it was a block or a steal.
            note, tone = "STOPPED", RED
        elif self.taken > 0 and did.action is not Action.ASSIST:
            note, tone = "STEAL" if did.action is Action.SWIPE else "REBOUND", GREEN
        piece = Piece(self.now.seat, me.location, me.balls, did.action, did.move, note, tone=tone)
        return piece._replace(spent=int(self.shot), gained=max(0, self.taken), defaulted=did.action_defaulted)

    def flights(self, hand: Point, basket: Point) -> Iterator[Flight]:
        yield from [(hand, RACK, RACK)] * min(self.did.buy, _MOST_DRAWN)
        if self.scored:
            yield hand, basket, RACK
        if self.did.action is Action.JUMP:
            yield from [(RACK, hand, hand)] * min(self.taken, _MOST_DRAWN)

    def words(self, name: str) -> str:
        deeds = [f"bought {plural(self.did.buy, 'ball')}"] * (self.did.buy > 0)
        deeds.append(f"{_PAST[self.did.action]} in {self.was.me.location}")
        if self.points:
            deeds.append(
                f"scored {self.points}" if self.points > 0 else f"lost {plural(-self.points, 'point')}"
            )
        elif self.shot:
            deeds.append("was stopped")
        if self.taken:
            deeds.append(f"{'took' if self.taken > 0 else 'lost'} {plural(abs(self.taken), 'ball')}")
        return f"{name} {listed(deeds)}."


def as_seats(
    roster: Roster, clockwise: Clockwise, before: Sequence[PlayerView], after: Sequence[PlayerView]
) -> PlayedRound:
    """A round as a player, and any teammates who share, saw it. Give each one's view before it and after."""
    turns = [_Turn(was, now, now.did) for was, now in zip(before, after, strict=True) if now.did]
    then, public = before[0].public, after[0].public
    scene = Scene(roster, clockwise, [turn.piece() for turn in turns], then.rack, rack_after=public.rack)
    hands, basket = _hands(scene)
    flights = [flight for turn in turns for flight in turn.flights(hands[turn.now.seat], basket)]
    flights.sort(key=lambda flight: flight[-1] is not RACK)
    moved = [Piece(view.seat, view.me.location, view.me.balls) for view in after]
    story = el("ul.ruled", (el("li", line) for line in told_in_words(roster, before, after)))
    return PlayedRound(then, public, scene, moved, flights, story)


def told_in_words(roster: Roster, before: Sequence[PlayerView], after: Sequence[PlayerView]) -> list[str]:
    """A sentence for each of these players, and a last one for what everybody was told."""
    roster, then, public = roster.written(isolate), before[0].public, after[0].public
    pairs = zip(before, after, strict=True)
    deeds = [_Turn(was, now, now.did).words(roster.names[now.seat]) for was, now in pairs if now.did]
    gains = (f"{roster.team_name(team)} {public.score(team) - then.score(team):+}" for team in Team)
    rack = f"still {public.rack}" if public.rack == then.rack else f"from {then.rack} to {public.rack}"
    return [*deeds, f"{', '.join(gains)}. Rack {rack}."]
