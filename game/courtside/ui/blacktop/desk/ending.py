"""After round 8: the awards, the vote or the host's pick, gifts, and the final announcement."""

from dataclasses import replace

from courtside.base.errors import IllegalError, InputError
from courtside.base.markup import Child, Html, call, el
from courtside.base.names import isolate
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.changes import Dispute, disputes
from courtside.blacktop.rules.ending import Ending
from courtside.blacktop.rules.knowledge import public_view
from courtside.blacktop.rules.state import SEATS
from courtside.blacktop.scoresheet import differing
from courtside.ui.blacktop.desk.correction import change_list
from courtside.ui.blacktop.desk.frame import MatchScreen, columns
from courtside.ui.blacktop.desk.hosted import ENDING
from courtside.ui.blacktop.parts.court import player_tag
from courtside.ui.blacktop.parts.order_editor import setting
from courtside.ui.blacktop.parts.score import award_story, score_chart
from courtside.ui.kit import forms
from courtside.ui.kit.forms import Field, Values
from courtside.ui.kit.icons import icon
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import (
    action_bar,
    badge,
    button,
    icon_button,
    link_button,
    panel,
    segmented,
    table,
)

_ABSTAINS = -1


class EndingScreen(MatchScreen):
    def __init__(self, page: Page, id: str) -> None:
        super().__init__(page, id)
        self._gift = self.desk.form("gift", self._gift_fields, self._gifted)
        self._disputes: tuple[object, list[Dispute]] = (None, [])

    @property
    def place(self) -> int:
        return ENDING

    def moment(self) -> object:
        """Votes and gifts were offered for this state of the ending."""
        return self.desk.sheet.ending

    def body(self) -> Child:
        sheet, ending = self.desk.sheet, self.desk.sheet.ending
        if not ending:
            return self.dead_end("The match is not over")
        views = [public_view(state) for state in sheet.standings.values()]
        named = ending.candidate is not None
        story = [
            panel("The awards", award_story(ending, sheet.roster)),
            panel("Final standings", self._standings(ending)),
            panel("The score", score_chart(sheet.roster, views)),
        ]
        work = [
            self._banner(ending),
            len(ending.awards.candidates) > 1 and self._vote(ending),
            named and any(ending.tokens) and self._gifts(ending),
            self.live.on and self.live.panel(),
            self.outbox.view(ENDING),
            named and self.outbox.recap(),
            self._dispute_panel(),
        ]
        return [columns(self.page, lambda: story, work), self._bar(ending)]

    def _banner(self, ending: Ending) -> Html:
        roster, awards = self.desk.sheet.roster, ending.awards
        team = awards.winning_team
        headline = f"{isolate(roster.team_name(team))} by {awards.margin}" if team else "The teams are level"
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
            el(
                "div",
                el("small", "Elimination Candidate"),
                el("p", roster.written(isolate).listed(seats, "or")),
            ),
            cls=team and f"side-{team.lower()}",
        )

    def _vote(self, ending: Ending) -> Html:
        match, names, awards = self.desk.match, self.desk.sheet.roster.names, ending.awards
        options = {seat: names[seat] for seat in awards.candidates}
        cast = {voter: _ABSTAINS if choice is None else choice for voter, choice in ending.ballots}
        ballots = (
            setting(
                f"{isolate(names[voter])} votes for",
                segmented(
                    f"{names[voter]}'s vote",
                    options | {_ABSTAINS: "No vote"},
                    cast.get(voter),
                    call(self._cast, voter),
                ),
            )
            for voter in awards.voters
            if voter not in match.unmanned
        )

        def vote_of(voter: int) -> str:
            vote = "does not vote" if cast[voter] == _ABSTAINS else f"votes for {isolate(names[cast[voter]])}"
            return f"{isolate(names[voter])} ({'a bot' if voter in match.bots else 'who quit'}) {vote}."

        absent = (el("p", vote_of(voter)) for voter in awards.voters if voter in match.unmanned)
        how = match.bots.intersection(awards.voters) and el(
            "p.muted.small", "A bot votes against an opponent if it can, and draws lots among equals."
        )
        why = "The vote is split" if awards.voters else "There are no winners to vote"
        pick = ending.host_picks and setting(
            f"{why}, so you pick", segmented("The host's pick", options, ending.picked, call(self._pick))
        )
        return panel(
            "Name the Elimination Candidate",
            ballots,
            absent,
            how or None,
            pick,
            cls="attention" if ending.candidate is None else "",
            id="vote",
        )

    def _dispute_panel(self) -> Child:
        sheet = self.desk.sheet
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
        sheet, awards = self.desk.sheet, ending.awards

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

    def _gift_fields(self) -> dict[str, Field]:
        names = {"": "Choose"} | {str(seat): name for seat, name in enumerate(self.desk.sheet.roster.names)}
        ending = self.desk.sheet.ending
        givers = {key: name for key, name in names.items() if not key or (ending and ending.tokens[int(key)])}
        return {
            "from": Field("From", read=_seat, options=givers),
            "to": Field("To", read=_seat, options=names),
        }

    def _gifted(self, values: Values) -> Ending:
        with forms.about("to"):
            return self._ending().give(values["from"], values["to"])

    def _gifts(self, ending: Ending) -> Html:
        names, filled = self.desk.sheet.roster.written(isolate).names, self._gift.read()
        made = (
            el(
                "div.row.spread",
                el("p", words := f"{names[giver]} gave a Token to {names[receiver]}"),
                icon_button("trash", f"Take back: {words}", call(self._take_back, index), once=True),
            )
            for index, (giver, receiver) in enumerate(ending.gifts)
        )
        controls = (filled.field("from"), filled.field("to"), filled.button("Give", kind=""))
        return panel("Gifts of Tokens", filled.form(call(self._decide), controls, cls="gift"), made)

    def _bar(self, ending: Ending) -> Html:
        waiting = self.outbox.pressing(ENDING)
        if ending.candidate is None:
            name = button("Name the Candidate", call(self.page.focus, "vote"), icon="flag", kind="primary")
            return action_bar(None, name, button("Share", call(self.tools.share.open), icon="link"))
        share = button("Share", call(self.tools.share.open), icon="link")
        onward = link_button("Next match", self.desk.route("next"), kind="" if waiting else "primary")
        return action_bar(None if waiting else "The result is out", share, onward)

    def _ending(self) -> Ending:
        if not (ending := self.desk.sheet.ending):
            raise IllegalError("the match is no longer over")
        return ending

    def _decide(self, ending: Ending) -> None:
        if ending != self._ending():
            self.page.announce(self.desk.do(steps.Decide.of(ending)))

    def _cast(self, voter: int, choice: int) -> None:
        self._decide(self._ending().vote(voter, None if choice == _ABSTAINS else choice))

    def _pick(self, seat: int) -> None:
        self._decide(self._ending().pick(seat))

    def _take_back(self, index: int) -> None:
        ending = self._ending()
        self._decide(replace(ending, gifts=ending.gifts[:index] + ending.gifts[index + 1 :]))


def _seat(text: str) -> int:
    if not text:
        raise InputError("choose a player")
    return int(text)
