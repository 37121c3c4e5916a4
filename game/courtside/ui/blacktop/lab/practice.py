"""Setting up a practice match, which is also its pre-game round, and the list of saved ones."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from courtside.blacktop.bots import Strategy
from courtside.blacktop.orders import Order
from courtside.blacktop.practice import (
    Practice,
    read_practice,
    starts,
    tipped_off,
    told,
    with_orders,
    write_practice,
)
from courtside.blacktop.state import DEFAULT_START, OPENING_RACK, TEAM_SIZE, Player, Team
from courtside.ui.blacktop.house_rules import house_rule_controls
from courtside.ui.blacktop.lab.board import Board, Slate
from courtside.ui.blacktop.lab.frame import columns, lab
from courtside.ui.blacktop.lab.shelf import Shelf
from courtside.ui.blacktop.lab.strategies import saved_playbook, strategy_field, strategy_name
from courtside.ui.blacktop.order_editor import setting
from courtside.ui.markup import Child, call, el
from courtside.ui.page import Page, Screen
from courtside.ui.widgets import (
    action_bar,
    button,
    checkbox,
    disclosure,
    guide,
    link_button,
    notice,
    panel,
    segmented,
)

_GUIDE = (
    "Pick a start. The other team stays hidden.",
    "Each round, choose an action and a move.",
    "After 8 rounds, a replay reveals it all.",
)


@lru_cache(maxsize=64)
def _describe(practice: Practice) -> tuple[str, str]:
    public = told(practice)[-1][0].public
    stage = "Final" if practice.over else f"Round {public.played + 1}"
    return f"Against {strategy_name(practice.opponents)}", f"{stage} · {public.scores[0]}–{public.scores[1]}"


PRACTICES = Shelf("practice", "lab/practice", read_practice, write_practice, _describe)


def open_screen(page: Page, path: list[str]) -> Screen:
    if len(path) == 1:
        from courtside.ui.blacktop.lab.practice_match import PracticeMatch

        return PracticeMatch(page, PRACTICES, path[0])
    return Lobby(page, saved_playbook(page, path[1]) if path else "strong")


class Lobby(Screen):
    title = "Practice"

    def __init__(self, page: Page, opponents: Strategy) -> None:
        super().__init__(page)
        draft = (Order(move=DEFAULT_START),) * TEAM_SIZE
        self._practice = Practice(opponents, seed=page.rng.getrandbits(32), draft=draft)
        self._board = Board(page, self._slate, self._start)
        page.warm_worker()

    def _slate(self) -> Slate:
        practice, picks = self._practice, starts(self._practice)
        players = {seat: Player(start) for seat, start in picks.items()}
        orders = {seat: Order(move=start) for seat, start in picks.items()}
        script = practice.script
        return Slate(
            script.roster, script.rules.clockwise, players, orders, practice.mine, OPENING_RACK, True
        )

    def _start(self, seat: int, _part: str, start: Any) -> None:
        self._practice = with_orders(self._practice, {seat: Order(move=start)})

    def _set(self, what: str, value: Any) -> None:
        self._practice = replace(self._practice, **{what: value})

    def _switch(self, name: str, option: str) -> None:
        script = self._practice.script
        self._set("script", replace(script, rules=script.rules.switched(name, option)))

    def _tip_off(self) -> None:
        PRACTICES.add(self.page, tipped_off(self._practice))

    def view(self) -> Child:
        practice, slate, page = self._practice, self._slate(), self.page
        roles: dict[int | None, str] = {seat: slate.roster.names[seat] for seat in Team.A.seats}
        teammates = practice.seat is not None and [
            strategy_field(page, "Your teammates", practice.teammates, call(self._set, "teammates")),
            checkbox("They tell you what they know and plan", practice.confer, call(self._set, "confer")),
        ]
        form = panel(
            None,
            strategy_field(page, "Opponents", practice.opponents, call(self._set, "opponents")),
            setting(
                "Play as",
                segmented("Play as", roles | {None: "Coach"}, practice.seat, call(self._set, "seat")),
            ),
            self._board.picker(slate),
            self._board.editor(slate),
            disclosure(
                "practice-options",
                "Teammates and house rules",
                teammates,
                house_rule_controls(practice.script.rules, call(self._switch)),
            ),
        )
        who = "You give all four orders." if practice.seat is None else "Bots play your three teammates."
        saved = PRACTICES.contents(page).items()
        unfinished = next((id for id, one in saved if isinstance(one, Practice) and not one.over), None)
        resume = unfinished and notice(
            el(
                "div.row.spread",
                el("p", "You have a match in progress."),
                link_button("Continue", f"{PRACTICES.route}/{unfinished}", icon="play"),
            )
        )
        work = [
            form,
            PRACTICES.listing(page, "Your matches", "Matches are saved in this browser as you play."),
            action_bar(who, button("Tip off", call(self._tip_off), kind="primary")),
        ]
        lead = resume or guide(page, "practice", "How it works", _GUIDE)
        return lab("practice", "Practise against bots", columns(self._board.court(slate), work, lead))
