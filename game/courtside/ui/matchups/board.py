"""Around the court: the scoreboard, the two hands and the shot clock."""

from collections.abc import Sequence
from functools import cache

from courtside.base.markup import Child, Handler, Html, call, el
from courtside.matchups.drawing import card
from courtside.matchups.rules import (
    LOSING_SCORE,
    SHOT_CLOCK,
    WINNING_SCORE,
    Clash,
    Cycle,
    Position,
    Side,
    Token,
    clash,
)
from courtside.ui.kit.widgets import signed
from courtside.ui.matchups.cards import card_back

_CELL = 9
_MARGIN = 30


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


def scoreboard(game: Position, opponent: str, before: Position | None = None) -> Html:
    """A score that was another `before` keeps that up until the ball has landed."""

    def half(side: Side, name: str) -> Html:
        score, who = game.scores[side], side.name.lower()
        was = before.scores[side] if before else score
        old = was != score and el("i.was", signed(was), id=f"was-{game.played}-{who}", aria_hidden=True)
        number = el("span.score", el("strong", signed(score), id=f"score-{who}"), old)
        return el("div", el("span.name", name), number, _track(score), cls=who)

    return el(
        "div.scoreboard",
        half(Side.YOU, "You"),
        half(Side.BOT, opponent),
        cls=bool(before) and "scoring",
        role="group",
        aria_label=f"Scores: {WINNING_SCORE} wins and {signed(LOSING_SCORE)} loses",
    )


def change(points: int, side: Side) -> str:
    return f"{'+' * (points > 0)}{signed(points)} {side.name.lower()}"


def swing(met: Clash, cls: str = "") -> Html:
    """What a pair does: `+3 you`, `−2 bot` or `draw`, coloured by whom that suits."""
    moved = next((change(met.change[side], side) for side in Side if met.change[side]), "draw")
    tone = {Side.YOU: "yours", Side.BOT: "bots", None: "level"}[met.winner]
    return el("b.swing", moved, cls=f"{tone} {cls}")


@cache
def _preview(yours: Token, bots: Token, cycle: Cycle, cls: str) -> Html:
    return swing(clash(yours, bots, cycle), cls)


def _face(game: Position, side: Side, slot: int) -> Child:
    wait = game.benches[side][slot]
    return card(game.lineups[side][slot]), bool(wait) and el("span.benched", f"back in {wait}")


def hidden_hand(side: Side) -> Html:
    return el("div.hand", [el("div.slot", card_back())] * 5, cls=side.name.lower(), aria_hidden=True)


def bots_hand(game: Position, pick: int | None, *, previews: bool) -> Html:
    """Each free card carries its pair with each of yours. The style sheet shows that of the one held or picked."""
    yours = [
        (game.lineups[Side.YOU][slot], f"vs vs-{slot}{' on' * (slot == pick)}")
        for slot in game.available(Side.YOU)
        if previews
    ]
    cards = [
        el(
            "div.slot",
            _face(game, Side.BOT, slot),
            not wait and [_preview(own, token, game.cycle, cls) for own, cls in yours],
            cls=bool(wait) and "out",
        )
        for slot, (token, wait) in enumerate(zip(game.lineups[Side.BOT], game.benches[Side.BOT], strict=True))
    ]
    return el("div.hand.bot", cards, role="group", aria_label="The bot's cards")


def your_hand(game: Position, pick: int | None, on_pick: Handler | None, notes: Sequence[Child] = ()) -> Html:
    """The free cards are live while there is an `on_pick`."""
    cards = []
    for slot, wait in enumerate(game.benches[Side.YOU]):
        live = on_pick if not wait else None
        cards.append(
            el(
                "button.slot",
                _face(game, Side.YOU, slot),
                notes[slot] if notes else None,
                el("kbd", slot + 1, aria_hidden=True),
                type="button",
                id=f"hand-{slot}",
                cls="out" if wait else f"hold-{slot}",
                drag=live and str(slot),
                on_click=live and call(live.method, str(slot)),
                repeats=True,
                aria_disabled=not live,
                aria_pressed=slot == pick,
                aria_keyshortcuts=slot + 1,
            )
        )
    return el("div.hand.you", cards, role="group", aria_label="Your cards")


@cache
def shot_clock(seconds: int, waiting: bool = False) -> Html:
    """The ring is cut into a dash for each second."""
    dashes = " ".join(["8.5 1.5"] * seconds + ["0 70"])
    ring = el("circle", r=44, pathLength=10 * SHOT_CLOCK, stroke_dasharray=dashes, transform="rotate(-86)")
    return el(
        "div.shot-clock",
        el("svg", ring, viewBox="-50 -50 100 100", aria_hidden=True),
        el("b", seconds, id="shot-clock"),
        waiting and el("small", "waits"),
        cls="on-hold" if waiting else seconds <= 3 and "late",
        role="timer",
        aria_label="Shot clock",
    )
