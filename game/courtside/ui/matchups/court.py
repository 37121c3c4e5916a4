"""The scoreboard, and what happens on the court: the tip-off, the reveal, the lap and the ending.

arena.css moves it, by transform and opacity alone.
"""

from collections import Counter
from functools import cache
from typing import NamedTuple

from courtside.base.markup import Child, Handler, Html, el, fragment, kept
from courtside.matchups import drawing
from courtside.matchups.contest import Contest, lap, lap_change
from courtside.matchups.drawing import card, crest
from courtside.matchups.explain import Names
from courtside.matchups.rules import LOSING_SCORE, WINNING_SCORE, Clash, Position, Result, Side, Strategy
from courtside.matchups.season import HOUSE, Club
from courtside.ui.kit import icons
from courtside.ui.kit.widgets import signed
from courtside.ui.matchups import words

_HAND = (
    "M8 13V5a1.5 1.5 0 0 1 3 0v6V3a1.5 1.5 0 0 1 3 0v8V4.5a1.5 1.5 0 0 1 3 0V12V7.5a1.5 1.5 0 0 1 3 0V15"
    "q0 8-7 8q-4 0-6-4l-3.5-6a1.5 1.5 0 0 1 2.5-1.5L8 15Z"
)
_CELL = 9
_MARGIN = 30
_SIDES = ("you", "them")
_BIGGEST_WIN = 3
_CONFETTI = 8
"""Pieces for each size of win."""


class Rival(NamedTuple):
    """The other side, as the screen shows it."""

    name: str
    called: str
    """Within a sentence, in the singular."""
    club: Club = HOUSE
    tell: str = ""
    stature: int = 0
    """From 0 to 2: how much a win over it is made of."""

    @property
    def names(self) -> Names:
        return "you", self.called


@cache
def _track(score: int) -> Html:
    def x(points: int) -> int:
        return (min(WINNING_SCORE, max(LOSING_SCORE, points)) - LOSING_SCORE) * _CELL + _MARGIN

    return el(
        "svg.track",
        el("path.down", d=f"M{x(LOSING_SCORE)} 9H{x(0) - 1}"),
        el("path.up", d=f"M{x(0) + 1} 9H{x(WINNING_SCORE)}"),
        el("text.lose", signed(LOSING_SCORE), x=0, y=15),
        el("text.win", WINNING_SCORE, x=x(WINNING_SCORE) + 9, y=15),
        el("circle.marker", r=7, transform=f"translate({x(score)} 9)"),
        viewBox=f"0 0 {x(WINNING_SCORE) + 18} 18",
        aria_hidden=True,
    )


@kept()
def scoreboard(
    game: Position, rival: str, before: Position | None = None, club: Club | None = None, you: str = "You"
) -> Html:
    """A score that was another `before` keeps that up until the ball has landed."""

    def half(side: Side, *name: Child) -> Html:
        score, who = game.scores[side], _SIDES[side]
        was = before.scores[side] if before else score
        old = was != score and el("i.was", signed(was), id=f"was-{game.played}-{who}", aria_hidden=True)
        number = el("span.score", el("strong", signed(score), id=f"score-{who}"), old)
        return el("div", el("span.name", name), number, _track(score), cls=who)

    return el(
        "div.scoreboard",
        half(Side.YOU, you),
        half(Side.BOT, club and crest(club), el("bdi", rival)),
        cls=bool(before) and "scoring",
        role="group",
        aria_label=f"Scores: {WINNING_SCORE} wins and {signed(LOSING_SCORE)} loses",
    )


def _change(points: int, side: Side, names: Names = _SIDES) -> str:
    return f"{'+' * (points > 0)}{signed(points)} {names[side]}"


@cache
def swing(met: Clash, cls: str = "", names: Names = _SIDES) -> Html:
    """What a pair does: `+3 you`, `−2 them` or `draw`, coloured by whom that suits."""
    moved = next((_change(met.change[side], side, names) for side in Side if met.change[side]), "draw")
    tone = {Side.YOU: "yours", Side.BOT: "theirs", None: "level"}[met.winner]
    return el("b.swing", moved, cls=f"{tone} {cls}")


@cache
def _hoops() -> Html:
    parts = (
        el("path.post", d="M41 26h6V120M40 4V42"),
        el("path.net", d="M13 31l5 22h14l5-22M21 31l7 22M29 31l-7 22M15 39h20M17 47h16"),
        el("path.rim", d="M11 30H39"),
    )
    return fragment(
        el("svg.hoop", parts, cls=end, viewBox="0 0 50 120", aria_hidden=True) for end in ("near", "far")
    )


def floor(*content: Child, club: Club = HOUSE, on_drop: Handler | None = None) -> Html:
    return el("div.floor", drawing.court(club), _hoops(), content, id="floor", on_drop=on_drop)


def banner(title: Child, *more: Child) -> Html:
    return el("div.banner", el("h2", title), more)


def tip_off(rival: Rival) -> Html:
    title = el("div", el("h2", el("bdi", rival.name)), el("p", rival.tell))
    return el("div.banner.tip-off", crest(rival.club), title, id="tip-off")


def waiting(game: Position, pick: int | None, middle: Child, club: Club) -> Html:
    yours = el("span", "Pick a card") if pick is None else card(game.lineups[Side.YOU][pick])
    spot = el("div.spot", yours, cls="empty" if pick is None else "picked", id=f"spot-{pick}")
    return el("div.scene", spot, middle, el("div.spot", drawing.card_back(club)), id="waiting")


@kept()
def revealed(contest: Contest, number: int, *, still: bool = False, names: Names = _SIDES) -> Html:
    """Its id is new for each play, so that the animation runs again."""
    met = contest.clash(number)

    def spot(side: Side) -> Html:
        fate = "drew" if met.winner is None else "won" if met.winner is side else "lost"
        return el("div.spot", card(met.tokens[side]), cls=f"{_SIDES[side]} {fate}")

    return el(
        "div.scene.reveal",
        _shot(met),
        map(spot, Side),
        swing(met, names=names),
        id=f"reveal-{number}",
        cls=still and "still",
    )


def _shot(met: Clash) -> Child:
    """A winning Offense scores at the other side's hoop. A winning Defense swats a shot at its own."""
    if met.winner is None:
        return None
    scores = met.tokens[met.winner].strategy is Strategy.OFFENSE
    shooter = met.winner if scores else met.winner.other
    hand = not scores and el("div.swat", el("svg", el("path", d=_HAND), viewBox="0 0 24 24"))
    return [
        el("div.glow", cls="yours" if met.winner is Side.YOU else "theirs"),
        el(
            "div.shot",
            el("div.flight", el("div.ball", icons.icon("ball"))),
            hand,
            cls=f"{'made' if scores else 'blocked'} by-{_SIDES[shooter]}",
            aria_hidden=True,
        ),
    ]


def lap_board(pairings: list[Clash], playing: int | None) -> Html:
    pairs = [
        el(
            "li",
            card(met.tokens[Side.BOT]),
            swing(met),
            card(met.tokens[Side.YOU]),
            cls=place == playing and "playing",
        )
        for place, met in enumerate(pairings)
    ]
    return el(
        "div.lap",
        el("h2", "These five pairs repeat"),
        el("ol", pairs, aria_label="Their card, what the pair does, and your card"),
        el("p", _each_lap(pairings)),
        id="lap",
    )


def _each_lap(pairings: list[Clash]) -> str:
    changes = zip(lap_change(pairings), Side, strict=True)
    return "Each lap: " + ", ".join(_change(points, side) for points, side in changes)


def _feat(contest: Contest) -> str:
    """What was special about a win, by how near the other side ever came to one (M11)."""
    scores = (game.scores for game in contest.positions)
    danger = max(max(theirs / WINNING_SCORE, yours / LOSING_SCORE) for yours, theirs in scores)
    return "Comeback" if danger > 0.7 else "Blowout" if danger < 0.15 and contest.game.result else ""


def win_size(contest: Contest, rival: Rival) -> int:
    return min(_BIGGEST_WIN, 1 + rival.stature + bool(_feat(contest)))


def _stars(contest: Contest, count: int) -> Html:
    """Your cards that moved the scores most, fanned out from the best."""
    earned = Counter(dict.fromkeys(range(len(contest.start.lineups[Side.YOU])), 0))
    for number, (slot, _) in enumerate(contest.plays):
        yours, theirs = contest.clash(number).change
        earned[slot] += yours - theirs
    cards = (el("div", card(contest.start.lineups[Side.YOU][slot])) for slot, _ in earned.most_common(count))
    return el("div.stars", cards, aria_hidden=True)


def ending(contest: Contest, rival: Rival, *more: Child) -> Child:
    who, why = words.ending(contest, rival.names)
    pairings = lap(contest.game) if contest.result is Result.TIE else []
    size = win_size(contest, rival) if contest.result is Result.WIN else 0
    feat = size > 0 and _feat(contest)
    return [
        el(
            "div.banner",
            size > 1 and el("div.rays"),
            _stars(contest, 2 * size - 1) if size else el("div.stars", crest(rival.club)),
            feat and el("p.feat", f"{feat}! "),
            el("h2", who, el("span.sr-only", ": "), el("small", why)),
            bool(pairings) and el("p", _each_lap(pairings)),
            more,
            id="result",
            tabindex=-1,
            cls=f"{contest.result} size-{size}",
        ),
        size > 0 and el("div.confetti", [el("i")] * (_CONFETTI * size)),
    ]
