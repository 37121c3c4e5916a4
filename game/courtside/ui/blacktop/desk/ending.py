"""After round 8: the awards, the vote or the host's pick, gifts, and the final announcement."""

from collections.abc import Callable
from dataclasses import replace

from courtside.base.errors import IllegalError, InputError
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.changes import Dispute, disputes
from courtside.blacktop.hosting.ending import Ending
from courtside.blacktop.hosting.scoresheet import differing
from courtside.blacktop.knowledge import public_view
from courtside.blacktop.state import SEATS
from courtside.ui.blacktop.court import player_tag
from courtside.ui.blacktop.desk.correction import change_list
from courtside.ui.blacktop.desk.frame import MatchScreen, columns
from courtside.ui.blacktop.desk.store import ENDING, Stored
from courtside.ui.blacktop.order_editor import setting
from courtside.ui.blacktop.score import award_story, score_chart
from courtside.ui.icons import icon
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.widgets import (
    action_bar,
    badge,
    button,
    field,
    icon_button,
    link_button,
    panel,
    segmented,
    select,
    table,
)

_ABSTAINS = -1


class EndingScreen(MatchScreen):
    def __init__(self, stored: Stored) -> None:
        super().__init__(stored)
        self._gift = {"From": "", "To": ""}
        self._disputes: tuple[object, list[Dispute]] = (None, [])

    @property
    def place(self) -> int:
        return ENDING

    def body(self) -> Child:
        sheet, ending = self.stored.sheet, self.stored.sheet.ending
        if not ending:
            back = link_button("Back to the match", self.stored.route(), kind="primary")
            return panel(
                "The match is not over", el("p", "The awards come after round 8."), el("div.row", back)
            )
        views = [public_view(state) for state in sheet.standings.values()]
        named = ending.candidate is not None
        return columns(
            [
                self._banner(ending),
                panel("The awards", award_story(ending, sheet.roster)),
                panel("The score", score_chart(sheet.roster, views)),
            ],
            [
                len(ending.awards.candidates) > 1 and self._vote(ending),
                self._dispute_panel(),
                named and any(ending.tokens) and self._gifts(ending),
                panel("Final standings", self._standings(ending)),
                self.outbox.view(ENDING),
                self._bar(ending),
            ],
        )

    def _banner(self, ending: Ending) -> Html:
        roster, awards = self.stored.sheet.roster, ending.awards
        team = awards.winning_team
        headline = f"{roster.team_name(team)} by {awards.margin}" if team else "The teams are level"
        tokens = [
            el("li", el("bdi", roster.names[seat]), " ", [icon("token")] * count, el("span.sr-only", count))
            for seat, count in enumerate(ending.tokens)
            if count
        ]
        seats = awards.candidates if ending.candidate is None else (ending.candidate,)
        return el(
            "div.final-banner",
            el("h2", headline),
            el("div", el("small", "Tokens of Life"), el("ul", tokens) if tokens else el("p", "None")),
            el("div", el("small", "Elimination Candidate"), el("p", roster.listed(seats, "or"))),
            cls=team and f"side-{team.lower()}",
        )

    def _vote(self, ending: Ending) -> Html:
        names, awards = self.stored.sheet.roster.names, ending.awards
        options = {seat: names[seat] for seat in awards.candidates}
        cast = {voter: _ABSTAINS if choice is None else choice for voter, choice in ending.ballots}
        ballots = (
            setting(
                f"{names[voter]} votes for",
                segmented(
                    f"{names[voter]}'s vote",
                    options | {_ABSTAINS: "No vote"},
                    cast.get(voter),
                    call(self._cast, voter),
                ),
            )
            for voter in awards.voters
        )
        why = "The vote is split" if awards.voters else "There are no winners to vote"
        pick = ending.host_picks and setting(
            f"{why}, so you pick", segmented("The host's pick", options, ending.picked, call(self._pick))
        )
        return panel(
            "Name the Elimination Candidate",
            ballots,
            pick,
            cls="attention" if ending.candidate is None else "",
            id="vote",
        )

    def _dispute_panel(self) -> Child:
        sheet = self.stored.sheet
        if self._disputes[0] is not sheet:
            self._disputes = (sheet, disputes(sheet))
        others = [
            el(
                "div.round-changes",
                el("h3", "If instead: ", ". ".join(differing(sheet.rules, each.rules))),
                change_list(each.changes),
            )
            for each in self._disputes[1]
        ]
        if not others:
            return el("p.muted", "No house rule would change these awards.")
        words = el(
            "p.muted", "The rules in force stand. Should anyone dispute them, this is the other outcome."
        )
        return panel("A house rule decides these awards", words, others, cls="disputes")

    def _standings(self, ending: Ending) -> Html:
        sheet, awards = self.stored.sheet, ending.awards

        def row(seat: int) -> list[Child]:
            name = [
                player_tag(sheet.roster, seat),
                seat == ending.candidate and [" ", badge("Candidate", tone="bad")],
            ]
            sums = f"{sheet.state.players[seat].garnets} + {awards.garnets[seat]} = "
            garnets = [el("span.muted", sums), el("strong", sheet.final_garnets(seat))]
            return [name, awards.points[seat], ending.tokens[seat] or "–", garnets]

        ranked = sorted(SEATS, key=lambda seat: -awards.points[seat])
        return table(
            "Final standings", ("Player", "Points", "Tokens", "Garnets left + earned"), map(row, ranked)
        )

    def _gifts(self, ending: Ending) -> Html:
        names = self.stored.sheet.roster.names
        givers = [seat for seat in SEATS if ending.tokens[seat]]
        receivers = [seat for seat in SEATS if seat != ending.candidate and str(seat) != self._gift["From"]]
        choices = (
            field(
                side,
                select(
                    {"": "Choose"} | {str(seat): names[seat] for seat in seats},
                    self._gift[side],
                    call(self._choose, side),
                ),
            )
            for side, seats in (("From", givers), ("To", receivers))
        )
        made = (
            el(
                "div.row.spread",
                el("p", words := f"{names[giver]} gave a Token to {names[receiver]}"),
                icon_button("trash", f"Take back: {words}", call(self._take_back, index)),
            )
            for index, (giver, receiver) in enumerate(ending.gifts)
        )
        return panel(
            "Gifts of Tokens", made, el("div.gift", choices, button("Give", call(self._give), icon="token"))
        )

    def _bar(self, ending: Ending) -> Html:
        waiting = self.outbox.waiting(ENDING)
        if ending.candidate is None:
            name = button("Name the Candidate", call(self.page.focus, "vote"), icon="flag", kind="primary")
            return action_bar(None, name, button("Share", call(self.share.open), icon="link"))
        share = button("Share", call(self.share.open), icon="link", kind="" if waiting else "primary")
        return action_bar(None if waiting else "The result is copied", share)

    def _decide(self, change: Callable[[Ending], Ending]) -> None:
        self.stored.refresh()
        if not (ending := self.stored.sheet.ending):
            raise IllegalError("the match is no longer over")
        self.stored.do(steps.decide(change(ending)))
        self.page.announce(self.stored.record.log[-1].done.words)

    def _cast(self, voter: int, choice: int) -> None:
        self._decide(lambda ending: ending.vote(voter, None if choice == _ABSTAINS else choice))

    def _pick(self, seat: int) -> None:
        self._decide(lambda ending: ending.pick(seat))

    def _choose(self, side: str, seat: str) -> None:
        self._gift[side] = seat

    def _give(self) -> None:
        if not all(self._gift.values()):
            raise InputError("choose who gives the Token, and who gets it")
        self._decide(lambda ending: ending.give(int(self._gift["From"]), int(self._gift["To"])))
        self._gift = dict.fromkeys(self._gift, "")

    def _take_back(self, index: int) -> None:
        self._decide(lambda ending: replace(ending, gifts=ending.gifts[:index] + ending.gifts[index + 1 :]))
