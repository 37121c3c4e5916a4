"""What happens on the court: the wait for a pick, the reveal, the lap and the ending. arena.css moves it."""

from functools import cache

from courtside.base.markup import Child, Handler, Html, el, fragment
from courtside.matchups.contest import Contest, lap, lap_change
from courtside.matchups.drawing import card
from courtside.matchups.rules import Clash, Position, Result, Side, Strategy
from courtside.ui.kit import icons
from courtside.ui.matchups import board, words
from courtside.ui.matchups.cards import card_back

_HAND = (
    "M8 13V5a1.5 1.5 0 0 1 3 0v6V3a1.5 1.5 0 0 1 3 0v8V4.5a1.5 1.5 0 0 1 3 0V12V7.5a1.5 1.5 0 0 1 3 0V15"
    "q0 8-7 8q-4 0-6-4l-3.5-6a1.5 1.5 0 0 1 2.5-1.5L8 15Z"
)
_CONFETTI = 12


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


def floor(*content: Child, on_drop: Handler | None = None) -> Html:
    return el("div.floor", _hoops(), content, id="floor", on_drop=on_drop)


def banner(title: Child, *more: Child) -> Html:
    return el("div.banner", el("h2", title), more)


def waiting(game: Position, pick: int | None, middle: Child) -> Html:
    yours = el("span", "Pick a card") if pick is None else card(game.lineups[Side.YOU][pick])
    spots = el("div.spot", yours, cls=pick is None and "empty"), middle, el("div.spot", card_back())
    return el("div.scene", spots, id="waiting")


def revealed(contest: Contest, number: int, *, still: bool = False) -> Html:
    """Its id is new for each play, so that the animation runs again."""
    met = contest.clash(number)

    def spot(side: Side) -> Html:
        fate = "drew" if met.winner is None else "won" if met.winner is side else "lost"
        return el("div.spot", card(met.tokens[side]), cls=f"{side.name.lower()} {fate}")

    return el(
        "div.scene.reveal",
        _shot(met),
        map(spot, Side),
        board.swing(met),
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
        el("div.glow", cls="yours" if met.winner is Side.YOU else "bots"),
        el(
            "div.shot",
            el("div.flight", el("div.ball", icons.icon("ball"))),
            hand,
            cls=f"{'made' if scores else 'blocked'} by-{shooter.name.lower()}",
            aria_hidden=True,
        ),
    ]


def lap_board(pairings: list[Clash], playing: int | None) -> Html:
    pairs = [
        el(
            "li",
            card(met.tokens[Side.BOT]),
            board.swing(met),
            card(met.tokens[Side.YOU]),
            cls=place == playing and "playing",
        )
        for place, met in enumerate(pairings)
    ]
    return el(
        "div.lap",
        el("h2", "These five pairs repeat"),
        el("ol", pairs, aria_label="The bot's card, what the pair does, and your card"),
        el("p", _each_lap(pairings)),
        id="lap",
    )


def _each_lap(pairings: list[Clash]) -> str:
    changes = zip(lap_change(pairings), Side, strict=True)
    return "Each lap: " + ", ".join(board.change(points, side) for points, side in changes)


def ending(contest: Contest, *more: Child) -> Child:
    who, why = words.ending(contest)
    pairings = lap(contest.game) if contest.result is Result.TIE else []
    return [
        contest.result is Result.WIN and el("div.confetti", [el("i")] * _CONFETTI),
        el(
            "div.banner",
            el("h2", who, el("span.sr-only", ": "), el("small", why)),
            bool(pairings) and el("p", _each_lap(pairings)),
            more,
            id="result",
            tabindex=-1,
            cls=contest.result,
        ),
    ]
