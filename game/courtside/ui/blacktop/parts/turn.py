"""A player's turn: give an order, see the round played out, and ask the scout.

It is drawn from one seat's `Knowledge` alone, so it cannot show a secret. Practice, a seat and the notebook each
keep a `Turn`, say what is open in a `Choosing`, and store the orders themselves.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from courtside.base.errors import IllegalError
from courtside.base.markup import Child, Html, call, el, kept
from courtside.base.names import isolate
from courtside.blacktop.drawing.floor import column
from courtside.blacktop.rules.orders import BALL_PRICE, Action, Order, legal_actions
from courtside.blacktop.rules.state import RING, ROUNDS, Location, Player, neighbours, shot_value
from courtside.blacktop.scout.findings import Advice, Report
from courtside.blacktop.scout.knowledge import Goal, Knowledge, Moment, followed
from courtside.ui.blacktop.parts.board import Board, Formation
from courtside.ui.blacktop.parts.court import player_tag
from courtside.ui.blacktop.parts.order_editor import order_summary, with_part
from courtside.ui.blacktop.parts.round_view import PlayedRound, RoundView, as_seats, told_in_words
from courtside.ui.blacktop.parts.score import holdings, score_in_words, scorebug
from courtside.ui.blacktop.parts.scout import ADVICE, Scout
from courtside.ui.kit.icons import icon
from courtside.ui.kit.jobs import Job
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import action_bar, button, disclosure, panel, segmented, stepper, table


class Choosing(NamedTuple):
    """The user gives the orders of `seats`. Teammates who tell their plans have `orders` too."""

    known: Knowledge
    orders: Mapping[int, Order] = {}
    seats: Sequence[int] = ()
    only: Action | None = None
    """The one action of a guided round."""


def legal(order: Order, player: Player, pre_game: bool) -> Order:
    """Without any part that cannot be played, as after a correction."""
    if pre_game:
        return Order(move=order.move)
    return Order(
        order.action if order.action in legal_actions(player) else None,
        order.move if order.move in neighbours(player.location) else None,
        min(order.buy, player.garnets // BALL_PRICE),
    )


def lacking(order: Order, pre_game: bool) -> str:
    """What is still to be picked, as a sentence."""
    if pre_game:
        return "" if order.move else "Pick where you start."
    parts = [words for part, words in ((order.action, "an action"), (order.move, "a move")) if not part]
    return f"Pick {' and '.join(parts)}." if parts else ""


def _hint(action: Action, me: Player) -> str:
    if action is Action.SHOOT:
        return f"{shot_value(me.location)} points, unless you are stopped" if me.balls else "You have no ball"
    if action is Action.JUMP:
        return f"{'Take the rack' if me.location is Location.PAINT else 'Block shots'}; 1 point off a Swipe"
    return "Steal from a shooter here" if action is Action.SWIPE else "A teammate here is sure to score"


def _both_ends(before: Moment, after: Moment) -> tuple[Moment, Moment]:
    was, now = zip(*followed(before, after), strict=True)
    return was, now


@lru_cache(maxsize=2)
def _last_round(known: Knowledge) -> PlayedRound:
    return as_seats(known.roster, known.rules.clockwise, *_both_ends(*known.moments[-2:]))


class Turn:
    """`give` is handed a seat and its new order, which is legal but may lack a part.

    `ask` is handed a teammate, on a screen where one can be asked for an Assist.
    """

    def __init__(
        self,
        page: Page,
        choosing: Callable[[], Choosing],
        give: Callable[[int, Order], object],
        *,
        ask: Callable[[int], object] | None = None,
        always_scout: bool = False,
    ) -> None:
        self._page, self._choosing, self._give, self._ask = page, choosing, give, ask
        self.scout, self._round = Scout(page, always=always_scout), RoundView(page)
        self._board = Board(page, self._formation, self._set)
        self.watching = False
        """The last round has the place of the form."""

    def play_out(self, *, wait: bool = False) -> None:
        """Show the round that has just been played. The form follows by itself, or with `wait` at a press."""
        known = self._choosing().known
        self.watching = True
        self._round.start(None if wait or self._page.reduced_motion else self.go_on)
        told = told_in_words(known.roster, *_both_ends(*known.moments[-2:]))
        self._page.announce(" ".join([*told, score_in_words(known.roster, known.public)]))

    def go_on(self) -> None:
        self.watching = False
        self._round.stop()
        if seats := self._choosing().seats:
            self._board.select(seats[0])

    def _go_on_at_a_press(self) -> None:
        self.go_on()
        self.focus()

    def focus(self) -> None:
        """Bring the score to the top of the window, where a phone has room for the court and the order."""
        self._page.focus("turn", top=True)

    def key(self, key: str) -> bool:
        return not self.watching and self._board.key(key)

    def jobs(self) -> Iterator[Job]:
        """The scout works on the next round while the last is played out."""
        now = self._choosing()
        if self._scouting(now):
            if now.seats:
                yield self.scout.advising(self._advised(now))
            if not now.known.pre_game:
                yield self.scout.reading(now.known)

    def report(self) -> Report | None:
        now = self._choosing()
        return self.scout.report(now.known) if self._scouting(now) and not now.known.pre_game else None

    def view(
        self,
        bar: Child,
        *more: Child,
        guide: Child = None,
        scout_settings: Child = None,
        onward: str = "Next round",
    ) -> Html:
        """`bar` is the screen's `action_bar`. A `guide` says what to do, or what the round that is on show taught."""
        now = self._choosing()
        known = now.known
        if self.watching and len(known.moments) > 1:
            return self._played_out(known, guide, onward)
        formation, report = self._formation(), self.report()
        label = "Pre-game" if known.pre_game else f"Round {known.public.played + 1} of {ROUNDS}"
        court = [
            scorebug(known.roster, known.public, label if now.seats else None),
            self._board.court(formation, self.scout.shades(known, report)),
        ]
        scouted = self._scouting(now) and not known.pre_game
        work = [
            self._order(now, formation, guide),
            bar,
            self._team(now, report),
            scouted and self.scout.panel(known, report, scout_settings),
            len(known.moments) > 1 and self._rounds(known),
            more,
        ]
        return el(
            "div.turn",
            el("div.turn-court", court, id="turn", tabindex=-1),
            el("div.turn-work", work),
            cls=self._scouting(now) and "scouted",
        )

    def _scouting(self, now: Choosing) -> bool:
        return self.scout.on and not now.only

    def _seat(self, now: Choosing) -> int:
        return self._board.selected(self._formation()) if now.seats else now.known.seat

    def _advised(self, now: Choosing) -> Knowledge:
        return now.known.as_seat(self._seat(now))

    def _formation(self) -> Formation:
        known, given, seats, _ = self._choosing()
        players = {seat: me for seat, me in known.players.items() if not known.pre_game or seat in given}
        orders = {seat: legal(order, players[seat], known.pre_game) for seat, order in given.items()}
        return Formation(
            known.roster, known.rules.clockwise, players, orders, seats, known.public.rack, known.pre_game
        )

    def _set(self, seat: int, part: str, value: Any) -> None:
        now, formation = self._choosing(), self._formation()
        order = with_part(formation.orders[seat], part, value)
        if order != legal(order, formation.players[seat], formation.pre_game):
            raise IllegalError(
                f"a ball costs {BALL_PRICE} garnets" if part == "buy" else "you have no ball to shoot"
            )
        if now.only and order.action not in (None, now.only):
            raise IllegalError(f"this round of the guide teaches {now.only.title()}")
        self._give(seat, order)

    def _ask_for_assist(self, helper: int, shot: Order) -> None:
        assert self._ask
        self._give(self._seat(self._choosing()), shot)
        self._ask(helper)

    def _use_plan(self, plan: Sequence[Order]) -> None:
        for seat, order in zip(self._choosing().known.team.seats, plan, strict=True):
            if seat in self._choosing().seats:
                self._give(seat, order)

    def _played_out(self, known: Knowledge, guide: Child, onward: str) -> Html:
        played = _last_round(known)
        label = f"Round {known.public.played} of {ROUNDS}"
        court = [scorebug(known.roster, self._round.score(played), label), self._round.court(played)]
        story = panel(None, guide and el("p.guide", guide), played.story, cls="own-order")
        bar = action_bar(
            "", button(onward, call(self._go_on_at_a_press), kind="primary", main=True, once=True)
        )
        return el(
            "div.turn", el("div.turn-court", court, id="turn", tabindex=-1), el("div.turn-work", story, bar)
        )

    def _order(self, now: Choosing, formation: Formation, guide: Child) -> Html:
        seat, scouting = self._seat(now), self._scouting(now) and bool(now.seats)
        me = now.known.players[seat]
        own = el("p.own-holdings", player_tag(formation.roster, seat), holdings(me))
        head = el(
            "div.order-head", own, scouting and self.scout.goals(), not now.only and self.scout.toggle()
        )
        if not now.seats:
            return panel(None, head, cls="own-order")
        advice = self.scout.advice(self._advised(now)) if scouting else None
        return panel(
            None,
            guide and el("p.guide", guide),
            not now.only and head,
            self._board.picker(formation),
            self._choices(now, seat, formation.orders[seat], advice),
            scouting
            and el(
                "div.scout-advice",
                self._reason(seat, advice) if advice else self.scout.waiting(self._advised(now)),
                id=ADVICE,
                tabindex=-1,
            ),
            not formation.pre_game and self._move(formation, seat, buying=not now.only),
            cls="own-order",
        )

    def _choices(self, now: Choosing, seat: int, order: Order, advice: Advice | None) -> Html:
        """The actions, or the starts. Under each is its chances, or else what it does."""
        me, pre_game = now.known.players[seat], now.known.pre_game
        options = {each.order.action or each.order.move: each for each in advice.options} if advice else {}

        def choice(value: Action | Location) -> Html:
            below: Child
            if isinstance(value, Action):
                part, name, below = "action", el("span", icon(value), value.title()), _hint(value, me)
                barred = value not in legal_actions(me) or now.only not in (None, value)
            else:
                part, name, below, barred = "move", el("span", value), None, False
            if self._scouting(now) and not barred:
                below = el("span.own-chances", self.scout.chances(options.get(value)))
            press, pressed = call(self._set, seat, part, value), value in (order.action, order.move)
            return el(
                "div.order-choice",
                el("button", name, type="button", on_click=press, aria_pressed=pressed, disabled=barred),
                below and el("small", below),
                cls=value is next(iter(options), None) and "advised",
            )

        choices = map(choice, RING if pre_game else Action)
        label = f"{now.known.roster.names[seat]}'s {'start' if pre_game else 'action'}"
        return el(
            "div.segmented.order-choices", choices, cls=pre_game and "starts", role="group", aria_label=label
        )

    @kept()
    def _move(self, formation: Formation, seat: int, *, buying: bool) -> Html:
        name, me, order = formation.roster.names[seat], formation.players[seat], formation.orders[seat]
        moves = {move: str(move) for move in sorted(neighbours(me.location), key=column)}  # As on the court.
        buy = stepper(
            f"Balls that {name} buys", order.buy, call(self._set, seat, "buy"), most=me.garnets // BALL_PRICE
        )
        return el(
            "div.order-move",
            el("span", "Then move to"),
            segmented(f"{name}'s move", moves, order.move, call(self._set, seat, "move")),
            buying
            and me.garnets >= BALL_PRICE
            and el(
                "div.order-buy",
                el("span", "Buy", el("small", f" a ball for the rack, at {BALL_PRICE} garnets")),
                buy,
            ),
        )

    def _reason(self, seat: int, advice: Advice) -> Child:
        order = advice.order
        what = f"{order.action.title()}, then {order.move}" if order.action else f"Start at {order.move}"
        headline = el("strong", what, ", and buy a ball" if order.buy else "", ". ")
        shot = next((each.order for each in advice.options if each.order.action is Action.SHOOT), None)
        ask = None
        if self._ask and shot and advice.helper is not None:
            name = isolate(self._choosing().known.roster.names[advice.helper])
            ask = button(f"Ask {name}", call(self._ask_for_assist, advice.helper, shot))
        return [
            el("p", headline, advice.reason),
            button("Use it", call(self._give, seat, order)),
            advice.ask and [el("p", icon("assist"), " ", advice.ask), ask],
        ]

    def _team(self, now: Choosing, report: Report | None) -> Child:
        """Where each teammate stands in the race for last place, and what they plan."""
        known = now.known
        plan = report.plan if report and self.scout.goal is Goal.TEAM and now.seats else ()
        planned = dict(zip(known.team.seats, plan, strict=False))

        def row(seat: int, me: Player, orders: Mapping[int, Order]) -> Html:
            order, says = orders.get(seat), None
            if order and not lacking(order, known.pre_game):
                says = (
                    el("span", order.move)
                    if known.pre_game
                    else order_summary(me, order, known.rules.clockwise)
                )
            return el("li", player_tag(known.roster, seat), says, holdings(me))

        # Teammates who have told their own plans need none from the scout.
        orders = planned if planned and set(now.orders) == set(now.seats) else now.orders
        use = orders is planned and button("Use this plan", call(self._use_plan, plan))
        rows = [row(seat, me, orders) for seat, me in sorted(known.players.items())]
        title = "The scout's plan for all four" if use else "Your team"
        return len(rows) > 1 and panel(title, el("ul.voices", rows), actions=use)

    @kept()
    def _rounds(self, known: Knowledge) -> Html:
        """The last round in words, and each as it left the player."""
        rows: list[list[Child]] = []
        for (before, *_), (view, *_) in pairwise(known.moments):
            if did := view.did:
                public, bought = view.public, f", bought {did.buy}" if did.buy else ""
                order = [el("strong", did.action.title()), el("small", f" at {before.me.location}{bought}")]
                score = f"{public.score(known.team)}–{public.score(known.team.other)}"
                rows.append([public.played, order, view.me.points, view.me.balls, score, public.rack])
        columns = (el("abbr", "Rd", title="Round"), "Order", "Points", "Balls", "Score", "Rack")
        earlier = disclosure(
            "earlier-rounds", "Earlier rounds", table("Earlier rounds", columns, reversed(rows))
        )
        again = button("Watch", call(self.play_out), icon="play")
        return panel(
            f"Round {known.public.played}", _last_round(known).story, earlier, actions=again, cls="recap"
        )
