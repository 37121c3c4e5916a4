"""A match against bots. Until it is over, all that is drawn of it comes from what the player knows."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from courtside.base.codec import decode
from courtside.base.errors import IllegalError
from courtside.base.markup import Child, Html, call, el
from courtside.base.names import isolate
from courtside.base.text import listed, plural
from courtside.blacktop.practice import LESSONS, Practice, Verdict, how_close
from courtside.blacktop.rules.awards import Awards
from courtside.blacktop.rules.ending import Ending
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import SEATS, TEAM_SIZE, Roster, Team, shot_value
from courtside.blacktop.scout.knowledge import Goal, Knowledge
from courtside.ui.blacktop.parts.court import player_tag
from courtside.ui.blacktop.parts.frame import lab
from courtside.ui.blacktop.parts.score import award_story, scorebug
from courtside.ui.blacktop.parts.turn import Choosing, Turn, lacking, legal
from courtside.ui.blacktop.play.door import begin, record
from courtside.ui.blacktop.play.kinds import PRACTICE, practice_name
from courtside.ui.kit.icons import icon
from courtside.ui.kit.jobs import Job
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.widgets import action_bar, badge, button, disclosure, link_button, panel, table

_HEADLINES = {Team.A: "Your team wins", Team.B: "The opponents win", None: "The teams are level"}

_TO_DO = {
    0: "You are {name}, and you cannot see the other team. Pick a start: a shot is worth 3 in a Deep location and 2 "
    "elsewhere, and spare balls lie in the Paint.",
    1: "Everyone acts at once, and then must move. For three rounds the other side plays along. "
    "Shoot your one ball, and pick a move.",
    2: "You need another ball. An opponent is about to shoot where you stand: Swipe to steal it.",
    3: "You have a ball again. Shoot, and see what a defender does.",
}
_LEARNT = {
    1: "Nobody defended there, so you scored {value}. The ball goes to the rack.",
    2: "A steal! You can also get balls from the rack, with a Jump in the Paint.",
    3: "Blocked, by a Jump! With a teammate's Assist you would have scored.",
}


def _in_danger(known: Knowledge) -> str:
    """Who has the fewest points, as far as the player can tell."""
    fewest = min(me.points for me in known.players.values())
    lowest = sorted(seat for seat, me in known.players.items() if me.points == fewest)
    names = listed("you" if seat == known.seat else isolate(known.roster.names[seat]) for seat in lowest)
    return (
        f"Whoever ends with the fewest points and no Token faces elimination. On your team that is {names} now, "
        f"with {fewest}; some opponent has at most {known.public.score(known.team.other) // TEAM_SIZE}."
    )


def _fate(awards: Awards, seat: int) -> str:
    if seat in awards.tokens:
        return f"You earn {plural(awards.tokens[seat], 'Token')} of Life"
    if seat in awards.candidates:
        return "You face the vote" if awards.candidates[1:] else "You are the Candidate"
    return "You are safe"


def _standings(roster: Roster, awards: Awards, own: int | None) -> Html:
    def row(seat: int) -> list[Child]:
        result: Child = None
        if seat in awards.tokens:
            result = badge(icon("token"), plural(awards.tokens[seat], "Token"), tone="good")
        elif seat in awards.candidates:
            result = badge(icon("flag"), "Vote" if awards.candidates[1:] else "Candidate", tone="bad")
        return [
            [player_tag(roster, seat), seat == own and el("b.you", " (you)")],
            awards.points[seat],
            result,
        ]

    ranked = sorted(SEATS, key=lambda seat: (-awards.points[seat], seat in awards.candidates))
    return table("Standings", ("Player", "Points", "Result"), map(row, ranked))


class PracticeMatch(Screen):
    immersive = True

    def __init__(self, page: Page, id: str) -> None:
        super().__init__(page)
        self._saved = page.store.open(PRACTICE, id)
        self.title = practice_name(self._match)
        self._turn = Turn(
            page, self._choosing, self._give, ask=None if self._match.seat is None else self._ask
        )
        page.warm_worker()

    @property
    def _match(self) -> Practice:
        return self._saved.value

    def moment(self) -> int:
        return self._match.open_round

    def key(self, key: str) -> bool:
        return self._turn.key(key)

    def jobs(self) -> Iterator[Job]:
        if not self._match.over:
            yield from self._turn.jobs()
        elif self._match.seat is not None:
            yield self._coaching()

    def _coaching(self) -> Job:
        return Job("scout.coach", {"sheet": self._match.sheet.to_json(), "seat": self._match.seat})

    def _choosing(self) -> Choosing:
        match = self._match
        if match.over:
            return Choosing(match.known)
        orders = {seat: match.draft[seat] for seat in match.mine} | match.plans
        return Choosing(match.known, orders, match.mine, match.lesson and match.lesson.action)

    def _change(self, change: Callable[[Practice], Practice]) -> Practice:
        return self._saved.change(lambda old: replace(change(old), when=int(self.page.now())))

    def _give(self, seat: int, order: Order) -> None:
        self._change(lambda old: old.with_orders({seat: order}))

    def _ask(self, teammate: int) -> None:
        self._give(teammate, Order(Action.ASSIST))
        self.page.announce(f"{self._match.sheet.roster.names[teammate]} will assist.")

    def _lacking(self) -> str:
        match, players = self._match, self._match.sheet.state.players
        gaps = {
            seat: gap
            for seat in match.mine
            if (gap := lacking(legal(match.draft[seat], players[seat], match.pre_game), match.pre_game))
        }
        if match.seat is None:
            return f"Still to order: {match.sheet.roster.listed(list(gaps))}." if gaps else ""
        return gaps.get(match.seat, "")

    def _lock_in(self) -> None:
        if gap := self._lacking():
            raise IllegalError(gap)
        match = self._change(Practice.locked_in)
        if match.guided and match.sheet.played == max(LESSONS):
            self._turn.scout.switch(True)
            self._turn.scout.aim(Goal.SURVIVE)
        if match.sheet.played:
            self._turn.play_out(wait=match.over or (match.guided and match.sheet.played in LESSONS))
        self._turn.focus()

    def _skip_guide(self) -> None:
        self._change(lambda old: replace(old, guided=False))

    def _rematch(self) -> None:
        self.page.go(begin(self.page, self._match))

    def _open_board(self, number: int) -> None:
        # Imported late, because it is large and a match can be played without it.
        from courtside.ui.blacktop.sandbox.boards import open_board

        open_board(self.page, self._match.sheet, number)

    def _open_replay(self) -> None:
        from courtside.ui.blacktop.sandbox.replay import replay_route

        self.page.go(replay_route(self._match.sheet))

    def view(self) -> Child:
        match = self._match
        if match.over and not self._turn.watching:
            return lab(self.title, self._ending(), up=("Play", "play"))
        return el("div.in-play", lab(self.title, self._round(), up=("Play", "play")))

    def _guide(self) -> str:
        match, known = self._match, self._match.known
        if not match.guided:
            return ""
        if self._turn.watching:
            acted_at = known.moments[-2][0].me.location
            learnt = _LEARNT.get(match.sheet.played, "").format(value=shot_value(acted_at))
            return f"{learnt} {_in_danger(known)}" if match.sheet.played == max(LESSONS) else learnt
        if match.open_round == max(LESSONS) + 1:
            return "Now it is for real. The scout shows your chances."
        return _TO_DO.get(match.open_round, "").format(name=isolate(known.roster.names[known.seat]))

    def _round(self) -> Html:
        match = self._match
        lock_in = button(
            "Tip off" if match.pre_game else "Lock in",
            call(self._lock_in),
            kind="primary",
            main=True,
            once=True,
        )
        guiding = match.guided and match.open_round <= max(LESSONS)
        foot = el(
            "div.row.spread",
            button("Skip the guide", call(self._skip_guide))
            if guiding
            else link_button("New match", "play", icon="plus"),
            el("p.muted.small.keys", "Keys: 1 to 4, then ← or →, then Enter."),
        )
        bar = action_bar("" if match.over else self._lacking() or "Ready.", lock_in)
        return self._turn.view(
            bar, foot, guide=self._guide(), onward="See the awards" if match.over else "Next round"
        )

    def _ending(self) -> Html:
        match, sheet = self._match, self._match.sheet
        awards, seat = sheet.awards, match.seat
        assert awards
        result = _HEADLINES[awards.winning_team]
        verdict = panel(
            result if seat is None else _fate(awards, seat),
            seat is not None
            and el(
                "p",
                f"{result}, and you scored {plural(awards.points[seat], 'point')}. ",
                " ".join(how_close(sheet, seat)),
            ),
            el(
                "div.row",
                button("Rematch", call(self._rematch), kind="primary", once=True),
                button("Watch the replay", call(self._open_replay), icon="play"),
                link_button("New match", "play"),
            ),
            cls="fate",
        )
        why = disclosure("awards", "How the awards were decided", award_story(Ending(awards), sheet.roster))
        standings = [
            scorebug(match.known.roster, match.known.public),
            panel(None, _standings(sheet.roster, awards, seat), why),
        ]
        after = seat is not None and [self._coach(), panel("Your record", record(self.page))]
        return el("div.last-word", verdict, el("div.standings", standings), after)

    def _coach(self) -> Html:
        progress = self.page.jobs[self._coaching()]
        if not progress.answer:
            return panel("The coach", el("p.muted", progress.failure or "The coach is going over the match…"))
        verdict = decode(Verdict, progress.answer, "the coach's verdict")
        show = button(
            f"Open round {verdict.round} on the board", call(self._open_board, verdict.round), icon="fork"
        )
        return panel(f"Round {verdict.round} mattered most", el("p", verdict.words), el("div", show))
