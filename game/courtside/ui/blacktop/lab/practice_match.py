"""A practice match. Until it is over, all that is drawn of the play comes from `told` and `plans`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from courtside.base import links
from courtside.base.errors import IllegalError
from courtside.base.text import listed, plural
from courtside.blacktop.awards import Awards
from courtside.blacktop.hosting.ending import Ending
from courtside.blacktop.knowledge import PlayerView
from courtside.blacktop.orders import Action, Order
from courtside.blacktop.practice import Practice, locked_in, notebook_of, plans, tipped_off, told, with_orders
from courtside.blacktop.script import Script, run, write_script
from courtside.blacktop.state import ROUNDS, Team
from courtside.ui.blacktop.court import Scene, court, pieces_of, player_tag
from courtside.ui.blacktop.lab.board import Board, Slate
from courtside.ui.blacktop.lab.frame import columns, facts, lab
from courtside.ui.blacktop.lab.scouting import Scout, our_score
from courtside.ui.blacktop.lab.shelf import DocumentScreen, Shelf
from courtside.ui.blacktop.lab.strategies import strategy_name
from courtside.ui.blacktop.order_editor import order_summary, with_part
from courtside.ui.blacktop.score import award_story, holdings, score_chart, score_in_words
from courtside.ui.icons import icon
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.page import Page
from courtside.ui.widgets import action_bar, button, link_button, panel, segmented

_HEADLINES = {Team.A: "Your team wins", Team.B: "The opponents win", None: "Level teams"}
_ACTIONS = {
    Action.SHOOT: "Scores, unless an opponent here swipes or jumps.",
    Action.SWIPE: "Steals the ball of an opponent who shoots here.",
    Action.JUMP: "Blocks, scores 1 off a swipe, rebounds in the Paint.",
    Action.ASSIST: "Makes a teammate's shot from here unstoppable.",
}


def _fate(awards: Awards, seat: int) -> str:
    scored = f"You scored {plural(awards.points[seat], 'point')}"
    if seat in awards.tokens:
        return f"{scored} and earn {plural(awards.tokens[seat], 'Token')} of Life."
    if seat in awards.candidates:
        return f"{scored} and {'may be' if awards.candidates[1:] else 'are'} the Elimination Candidate."
    return f"{scored} and are safe."


def _deed(name: str, was: PlayerView, now: PlayerView) -> str:
    assert now.did
    points, balls = now.me.points - was.me.points, now.me.balls - was.me.balls
    gains = [f"scored {points}"] * (points > 0) + [f"took {plural(balls, 'ball')}"] * (balls > 0)
    verb = {Action.SHOOT: "shot", Action.SWIPE: "swiped"}.get(now.did.action, f"{now.did.action}ed")
    if now.did.action is Action.SHOOT and not points:
        gains = ["was stopped"]
    bought = [f"bought {plural(now.did.buy, 'ball')}"] * (now.did.buy > 0)
    return f"{name} {listed([*bought, f'{verb} in {was.me.location}', *gains])}."


class PracticeMatch(DocumentScreen[Practice]):
    def __init__(self, page: Page, shelf: Shelf[Practice], id: str) -> None:
        super().__init__(page, shelf, id)
        self._board, self._scout = Board(page, self._slate, self._set), Scout(page)
        self._seen: Script | None = None
        self._flashes: dict[int, str] = {}
        self.changed()

    def changed(self) -> None:
        practice = self.document
        self._plans = {} if practice.over else plans(practice)
        self._flashes = {}
        if practice.script != self._seen:
            self._seen, self._told = practice.script, told(practice)
            self._roster, self._clockwise = practice.script.roster, practice.script.rules.clockwise
            if not practice.over:
                self._scout.read(notebook_of(practice))

    @property
    def _played(self) -> int:
        return len(self._told) - 1

    def _slate(self) -> Slate:
        practice, now = self.document, self._told[-1]
        orders = {seat: practice.draft[seat] for seat in practice.mine}
        orders |= {seat: plan.order for seat, plan in self._plans.items()}
        players = {view.seat: view.me for view in now}
        return Slate(self._roster, self._clockwise, players, orders, practice.mine, now[0].public.rack)

    def _this_round(self, practice: Practice) -> Practice:
        if len(practice.script.rounds) != self._played:
            self.saves_changed(self.shelf.key(self.id))
            raise IllegalError("that round has been played in another tab")
        return practice

    def _set(self, seat: int, part: str, value: Any) -> None:
        self.change(
            lambda fresh: with_orders(
                self._this_round(fresh), {seat: with_part(fresh.draft[seat], part, value)}
            )
        )

    def _follow_scout(self) -> None:
        orders = {self.document.sharing[member]: order for member, (order, _) in self._scout.advice().items()}
        self.change(lambda fresh: with_orders(self._this_round(fresh), orders))

    def _lock_in(self) -> None:
        self.change(lambda fresh: locked_in(self._this_round(fresh)))
        for was, now in zip(*self._told[-2:], strict=True):
            if now.me.points > was.me.points:
                self._flashes[now.seat] = f"+{now.me.points - was.me.points}"
        self._board.select(self.document.mine[0])
        standing = score_in_words(self._roster, self._told[-1][0].public)
        ending = ["The match is over: the awards and the replay follow."] * self.document.over
        self.page.announce(" ".join([*self._recap(self._played), standing, *ending]))
        self.page.focus("top")

    def _rematch(self) -> None:
        practice = self.document
        draft = tuple(Order(move=practice.script.start.players[seat].location) for seat in Team.A.seats)
        script, seed = replace(practice.script, rounds=()), self.page.rng.getrandbits(32)
        self.shelf.add(self.page, tipped_off(replace(practice, script=script, seed=seed, draft=draft)))

    def _recap(self, number: int) -> Iterator[str]:
        before, after = self._told[number - 1 : number + 1]
        for was, now in sorted(
            zip(before, after, strict=True), key=lambda pair: pair[0].seat != self.document.seat
        ):
            yield _deed(self._roster.names[now.seat], was, now)
        then, public = before[0].public, after[0].public
        conceded = public.score(Team.B) - then.score(Team.B)
        rack = f"still {public.rack}" if public.rack == then.rack else f"from {then.rack} to {public.rack}"
        yield f"Opponents scored {conceded}. Rack {rack}."

    def key(self, key: str) -> bool:
        if self.document.over:
            return False
        if key == "Enter":
            self._submit()
        return key == "Enter" or self._board.key(key)

    def _submit(self) -> None:
        self._board.once_defaults_are_accepted("Lock in anyway", call(self._lock_in))

    def view(self) -> Child:
        self.title = f"Practice against {strategy_name(self.document.opponents)}"
        return lab("practice", self.title, self._ending() if self.document.over else self._round())

    def _round(self) -> Html:
        slate, public, board, scout = self._slate(), self._told[-1][0].public, self._board, self._scout
        seat, coach = board.selected(slate), self.document.seat is None
        use = button("Use for all" if coach else "Use it", call(self._follow_scout), icon="hint")
        orders = panel(
            "Your orders" if coach else f"You are {self._roster.names[seat]}",
            board.picker(slate),
            board.editor(slate),
            scout.suggestion(self.document.sharing.index(seat), slate.players[seat], "The scout says", use),
            actions=holdings(slate.players[seat]),
        )

        log = self._played > 0 and el("div.row", button("All you were told", call(self._open_log)))
        return columns(
            [
                our_score(public, f"Round {public.played + 1} of {ROUNDS}"),
                board.court(slate, scout.shades(), self._flashes),
                self._played > 0 and self._last_round(),
                scout.legend(),
            ],
            [
                orders,
                self._huddle(slate),
                scout.panel(log),
                el(
                    "p.muted.small.keys",
                    "Keys: 1 to 4 for the action, ← and → for the move, Enter to lock in.",
                ),
                action_bar(
                    self._status(slate, seat),
                    self._at_hand(slate, seat),
                    button("Lock in", call(self._submit), kind="primary"),
                ),
            ],
        )

    def _at_hand(self, slate: Slate, seat: int) -> Html:
        """On a phone the actions sit beside Lock in, so that a round is played without leaving the court."""
        actions = {action: (icon(action), action.title()) for action in Action}
        choose = call(self._set, seat, "action")
        return el("div.at-hand", segmented("Action", actions, slate.orders[seat].action, choose))

    def _status(self, slate: Slate, seat: int) -> str:
        order, player = slate.orders[seat], slate.players[seat]
        if order.action is Action.SHOOT and not player.balls:
            return "With no ball, Shoot becomes Swipe."
        waiting = [other for other in slate.seats if not slate.given(other)]
        if waiting and seat not in waiting:
            return f"Still to order: {self._roster.listed(waiting)}."
        if not order.action:
            return f"Choose {self._roster.names[seat]}'s action, and a gold ring to move to."
        return _ACTIONS[order.action] if order.move else f"{_ACTIONS[order.action]} Now pick a move."

    def _last_round(self) -> Html:
        *deeds, others = self._recap(self._played)
        own = " ".join(deeds[: len(self.document.mine)])
        return el("p.recap", el("strong", f"Round {self._played}"), f" {own} {others}")

    def _open_log(self) -> None:
        rounds = [
            el("div", el("h3", f"Round {n}"), facts(self._recap(n))) for n in range(self._played, 0, -1)
        ]
        self.page.open_dialog("All you were told", lambda: rounds)

    def _huddle(self, slate: Slate) -> Child:
        voices = [
            el(
                "li",
                player_tag(self._roster, seat),
                order_summary(slate.players[seat], order, self._clockwise),
                holdings(slate.players[seat]),
                bool(reason) and el("p", reason),
            )
            for seat, (order, reason) in self._plans.items()
        ]
        return bool(voices) and panel("Your teammates' plans", el("ul.voices", voices))

    def _ending(self) -> Html:
        script = self.document.script
        outcome, public = run(script), self._told[-1][0].public
        assert outcome.awards
        awards, seat = outcome.awards, self.document.seat
        fate = seat is not None and el("p.fate", _fate(awards, seat))
        replay = link_button("Watch the replay", f"replay/{links.pack(write_script(script))}", kind="primary")
        again = el(
            "div.row", button("Rematch", call(self._rematch)), link_button("New match", self.shelf.route)
        )
        return columns(
            [
                our_score(public),
                court(Scene(self._roster, self._clockwise, pieces_of(outcome.state), public.rack)),
            ],
            [
                panel(
                    _HEADLINES[awards.winning_team],
                    fate,
                    again,
                    award_story(Ending(awards), self._roster),
                    cls="verdict",
                ),
                panel("The score", score_chart(self._roster, [moment[0].public for moment in self._told])),
                action_bar("See all that was hidden.", replay),
            ],
        )
