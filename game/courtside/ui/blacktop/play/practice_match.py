"""A practice match. Until it is over, all that is drawn of the play comes from `told` and `plans`."""

from typing import Any

from courtside.base import links
from courtside.base.markup import Child, Html, call, el
from courtside.base.names import isolate
from courtside.base.text import plural
from courtside.blacktop.formats import run, write_script
from courtside.blacktop.practice import Practice, locked_in, notebook_of, plans, told, with_orders
from courtside.blacktop.rules.ending import Ending
from courtside.blacktop.rules.explain import ACTION_HINTS
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import ROUNDS, Team
from courtside.ui.blacktop.parts.board import Board, Slate
from courtside.ui.blacktop.parts.court import player_tag
from courtside.ui.blacktop.parts.frame import columns, facts, lab
from courtside.ui.blacktop.parts.order_editor import order_summary, with_part
from courtside.ui.blacktop.parts.score import award_story, holdings, score_chart, score_in_words
from courtside.ui.blacktop.parts.scout import Scout, our_score
from courtside.ui.blacktop.play.kinds import PRACTICE, strategy_name
from courtside.ui.blacktop.play.practice import another
from courtside.ui.blacktop.play.recap import fate, recap
from courtside.ui.kit.icons import icon
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.widgets import action_bar, button, icon_button, link_button, panel, segmented

_HEADLINES = {Team.A: "Your team wins", Team.B: "The opponents win", None: "Level teams"}
_SCOUTING = "practice-scout"


class PracticeMatch(Screen):
    immersive = True

    def __init__(self, page: Page, id: str) -> None:
        super().__init__(page)
        self._saved = page.store.open(PRACTICE, id)
        self._board, self._scout = Board(page, self._slate, self._set), Scout(page)

    @property
    def _practice(self) -> Practice:
        return self._saved.value

    def moment(self) -> int:
        return len(self._practice.script.rounds)

    def key(self, key: str) -> bool:
        return not self._practice.over and self._board.key(key)

    def _slate(self) -> Slate:
        practice, script, now = self._practice, self._practice.script, told(self._practice)[-1]
        orders = {seat: practice.draft[seat] for seat in practice.mine}
        orders |= {seat: plan.order for seat, plan in plans(practice).items()}
        players = {view.seat: view.me for view in now}
        return Slate(
            script.roster, script.rules.clockwise, players, orders, practice.mine, now[0].public.rack
        )

    def _set(self, seat: int, part: str, value: Any) -> None:
        self._saved.change(lambda old: with_orders(old, {seat: with_part(old.draft[seat], part, value)}))

    def _follow_scout(self) -> None:
        orders = {
            self._practice.sharing[member]: order for member, (order, _) in self._scout.advice().items()
        }
        self._saved.change(lambda old: with_orders(old, orders))

    def _lock_in(self) -> None:
        practice = self._saved.change(locked_in)
        if not practice.over:
            self._board.select(practice.mine[0])
        standing = score_in_words(practice.script.roster, told(practice)[-1][0].public)
        ending = ["The match is over: the awards and the replay follow."] * practice.over
        self.page.announce(" ".join([*recap(practice, self.moment()), standing, *ending]))
        self.page.focus("top")

    def _rematch(self) -> None:
        self.page.go(another(self.page, self._practice).route)

    def _open_log(self) -> None:
        rounds = [
            el("div", el("h3", f"Round {number}"), facts(recap(self._practice, number)))
            for number in range(self.moment(), 0, -1)
        ]
        self.page.open_dialog("All you were told", lambda: rounds)

    def view(self) -> Child:
        self.title = f"Against {strategy_name(self._practice.opponents)}"
        return lab(self.title, self._ending() if self._practice.over else self._round())

    def _round(self) -> Html:
        practice, slate, board, scout = self._practice, self._slate(), self._board, self._scout
        seat, coach = board.selected(slate), practice.seat is None
        if scouting := self.page.saves.setting(_SCOUTING):
            scout.read(notebook_of(practice))
        use = button("Use for all" if coach else "Use it", call(self._follow_scout), icon="hint")
        toggle = call(self.page.saves.set_setting, _SCOUTING, not scouting)
        suggestion = scouting and scout.suggestion(
            practice.sharing.index(seat), slate.players[seat], "The scout says", use
        )
        orders = panel(
            "Your orders" if coach else "Your order",
            board.picker(slate),
            board.editor(slate, ACTION_HINTS),
            suggestion,
            actions=[
                el("strong", plural(slate.players[seat].points, "point")),
                button("Scout", toggle, icon="eye", aria_pressed=scouting, id="scout"),
            ],
            cls="own-order",
        )
        court = [
            our_score(told(practice)[-1][0].public, f"Round {self.moment() + 1} of {ROUNDS}"),
            board.court(slate, scout.shades() if scouting else None, self._gains()),
            self._last_round(),
            scouting and scout.legend(),
        ]
        keys = el("p.muted.small.keys", "Keys: 1 to 4, then ← or →, then Enter.")
        foot = el("div.row.spread", link_button("New match", "lab/practice", icon="plus"), keys)
        return columns(
            court, [orders, self._huddle(slate), scouting and scout.panel(), foot, self._bar(slate, seat)]
        )

    def _bar(self, slate: Slate, seat: int) -> Html:
        """On a phone the actions sit beside Lock in, so that a round is played without leaving the court."""
        actions = {action: (icon(action), action.title()) for action in Action}
        at_hand = segmented("Action", actions, slate.orders[seat].action, call(self._set, seat, "action"))
        lock_in = call(self._board.once_defaults_are_accepted, "Lock in anyway", call(self._lock_in))
        return action_bar(
            self._status(slate, seat),
            el("div.at-hand", at_hand),
            button("Lock in", lock_in, kind="primary", main=True, once=True),
        )

    def _gains(self) -> dict[int, str]:
        """Last round's points stay on the pieces until the next order is begun."""
        history = told(self._practice)
        if len(history) < 2 or any(order != Order() for order in self._practice.draft):
            return {}
        gains = {now.seat: now.me.points - was.me.points for was, now in zip(*history[-2:], strict=True)}
        return {seat: f"+{points}" for seat, points in gains.items() if points}

    def _status(self, slate: Slate, seat: int) -> str:
        order, name = slate.orders[seat], isolate(slate.roster.names[seat])
        if order.action is Action.SHOOT and not slate.players[seat].balls:
            return "With no ball, Shoot becomes Swipe."
        if not order.action:
            return f"{'Pick an action for' if len(slate.seats) > 1 else 'Pick an action. You are'} {name}."
        if not order.move:
            return "Pick an arrow on the court, to move afterwards."
        waiting = [other for other in slate.seats if not slate.given(other)]
        return f"Still to order: {slate.roster.listed(waiting)}." if waiting else ACTION_HINTS[order.action]

    def _last_round(self) -> Html:
        if not (played := self.moment()):
            hints = (
                el("li", el("strong", action.title()), " ", hint) for action, hint in ACTION_HINTS.items()
            )
            hidden = el("p", "The other team is hidden. All act at once, then all move.")
            return el("div.recap.first", hidden, el("ul", hints))
        *deeds, others = recap(self._practice, played)
        words = " ".join([*deeds[: len(self._practice.mine)], others])
        log = icon_button("menu", "All you were told", call(self._open_log))
        return el("div.recap", el("p", el("strong", f"Round {played}"), " ", words), log)

    def _huddle(self, slate: Slate) -> Child:
        voices = [
            el(
                "li",
                player_tag(slate.roster, seat),
                order_summary(slate.players[seat], order, slate.clockwise),
                holdings(slate.players[seat]),
                bool(reason) and el("p", reason),
            )
            for seat, (order, reason) in plans(self._practice).items()
        ]
        return bool(voices) and panel("Your teammates' plans", el("ul.voices", voices))

    def _ending(self) -> Html:
        script, seat = self._practice.script, self._practice.seat
        outcome, publics = run(script), [moment[0].public for moment in told(self._practice)]
        assert outcome.awards
        slate = Slate.whole(script.roster, script.rules.clockwise, outcome.state, (), ())
        onward = el(
            "div.row",
            link_button("Watch the replay", f"replay/{links.pack(write_script(script))}", kind="primary"),
            button("Rematch", call(self._rematch), once=True),
            link_button("New match", "lab/practice"),
        )
        verdict = panel(
            _HEADLINES[outcome.awards.winning_team],
            seat is not None and el("p.fate", fate(outcome.awards, seat)),
            onward,
            cls="verdict",
        )
        work = [
            panel("The awards", award_story(Ending(outcome.awards), script.roster)),
            panel("The score", score_chart(script.roster, publics)),
        ]
        return columns([our_score(publics[-1]), self._board.court(slate)], work, verdict)
