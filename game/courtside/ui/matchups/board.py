"""The parts of a game's screen: score tracks, hands, the floor and the play-by-play."""

from collections.abc import Sequence
from functools import cache

from courtside.matchups import explain
from courtside.matchups.contest import Contest
from courtside.matchups.rules import LOSING_SCORE, SHOT_CLOCK, WINNING_SCORE, Game, Side
from courtside.ui.markup import Child, Handler, Html, call, el
from courtside.ui.matchups.cards import card, card_back, hardwood
from courtside.ui.widgets import signed

_CELL = 16
_CELLS = WINNING_SCORE - LOSING_SCORE + 1


@cache
def _track(score: int) -> Html:
    def x(points: int) -> float:
        return (min(WINNING_SCORE, max(LOSING_SCORE, points)) - LOSING_SCORE + 0.5) * _CELL + 6

    cells = "".join(f"M{x(points):.0f} 7v10" for points in range(LOSING_SCORE + 1, WINNING_SCORE) if points)
    ends = [
        el("text", signed(points), x=x(points) + nudge, y=17.5, cls=tone)
        for points, nudge, tone in ((LOSING_SCORE, -4, "lose"), (0, 0, ""), (WINNING_SCORE, 2, "win"))
    ]
    return el(
        "svg.track",
        el("path.cells", d=cells),
        el("path.gone", d=f"M{x(0)} 12H{x(score)}"),
        ends,
        el("circle.marker", r=8, transform=f"translate({x(score)} 12)"),
        viewBox=f"0 0 {_CELLS * _CELL + 10} 24",
        aria_hidden=True,
    )


def scoreboard(game: Game, opponent: str) -> Html:
    return el(
        "div.scoreboard",
        (
            el(
                "div",
                el("span", name),
                el("strong", signed(score), id=f"score-{who}"),
                _track(score),
                cls=who,
            )
            for who, name, score in zip(("bot", "you"), (opponent, "You"), game.scores[::-1], strict=True)
        ),
        role="group",
        aria_label=f"Scores: {WINNING_SCORE} wins and {signed(LOSING_SCORE)} loses",
    )


def hand(
    game: Game,
    side: Side,
    *,
    hidden: bool = False,
    pick: int | None = None,
    on_pick: Handler | None = None,
    notes: Sequence[str] = (),
) -> Html:
    """Five cards. Yours are buttons, live while there is an `on_pick`."""
    cards = []
    for slot, token in enumerate(game.lineups[side]):
        wait = 0 if hidden else game.benches[side][slot]
        note = notes[slot] if notes and not hidden else ""
        face = [
            card_back() if hidden else card(token),
            bool(wait) and el("span.benched", f"back in {wait}"),
            note and el("span.hint", note),
        ]
        state = "out" if wait else "picked" if slot == pick and not hidden else None
        if side is Side.BOT:
            cards.append(el("div.slot", face, cls=state))
            continue
        live = on_pick if not wait else None
        cards.append(
            el(
                "button.slot",
                face,
                el("kbd", slot + 1, aria_hidden=True),
                type="button",
                id=f"hand-{slot}",
                cls=state,
                drag=live and str(slot),
                on_click=live and call(live.method, str(slot)),
                aria_disabled=not live,
                aria_pressed=state == "picked",
                aria_keyshortcuts=slot + 1,
            )
        )
    whose = "Your" if side is Side.YOU else "The bot's"
    return el("div.hand", cards, cls=side.name.lower(), role="group", aria_label=f"{whose} cards")


@cache
def shot_clock(seconds: int) -> Html:
    ring = [
        el(
            "circle",
            r=44,
            pathLength=70,
            transform=f"rotate({index * 360 / SHOT_CLOCK - 86:.0f})",
            cls=index < seconds and "lit",
        )
        for index in range(SHOT_CLOCK)
    ]
    face = el("svg", ring, viewBox="-50 -50 100 100", aria_hidden=True)
    return el(
        "div.shot-clock",
        face,
        el("b", seconds, id="clock"),
        cls=seconds <= 3 and "late",
        role="timer",
        aria_label="Shot clock",
    )


def floor(*content: Child, on_drop: Handler | None = None) -> Html:
    return el("div.floor", hardwood(), content, id="floor", on_drop=on_drop)


def waiting(game: Game, pick: int | None, middle: Child) -> Child:
    yours = el("span", "Drag a card here") if pick is None else card(game.lineups[Side.YOU][pick])
    return [el("div.spot", yours, cls=pick is None and "empty"), middle, el("div.spot", card_back())]


def revealed(contest: Contest, number: int) -> Child:
    """The two cards of a play. Their ids are new for each play, so that the animation runs again."""
    met = contest.clash(number)

    def spot(side: Side) -> Html:
        change = met.change[side]
        fate = "" if met.winner is None else "won" if met.winner is side else "lost"
        return el(
            "div.spot.shown",
            card(met.tokens[side]),
            bool(change)
            and el("b.change", f"+{change}" if change > 0 else signed(change), cls=change < 0 and "down"),
            id=f"shown-{number}-{side}",
            cls=f"{side.name.lower()} {fate}",
        )

    call_out = {None: "Draw", Side.YOU: "You take it", Side.BOT: "Bot takes it"}[met.winner]
    return [spot(Side.YOU), el("b.call-out", call_out, id=f"call-{number}"), spot(Side.BOT)]


def told(contest: Contest, number: int) -> str:
    met = contest.clash(number)
    violation = "Shot clock violation: a card was picked for you. " if number in contest.violations else ""
    return f"{violation}{explain.why(met)} {explain.effect(met)}"


def play_by_play(contest: Contest, most: int) -> Html:
    rows = [
        el(
            "li",
            el("span.rule-tag", number + 1),
            map(card, contest.clash(number).tokens),
            el("span.small", told(contest, number)),
        )
        for number in reversed(range(len(contest.plays))[-most:])
    ]
    return el("ul.plays", rows) if rows else el("p.muted", "Each play will be explained here.")
