"""Blacktop's part of a room. The owner's is drawn from their own view, like anyone's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from courtside.base import codec
from courtside.base.errors import InputError
from courtside.base.fields import Json
from courtside.base.markup import Child, Html, call, el
from courtside.base.names import isolate
from courtside.blacktop.live import BoardView, SeatView
from courtside.blacktop.room import CLOCKS, MatchView, PickStart, PickTeam, Return, Vote
from courtside.blacktop.rules.ending import Ending
from courtside.blacktop.rules.state import RING, Location, Team
from courtside.blacktop.seats import Scoreboard
from courtside.live.exchange import Note
from courtside.live.room import OWNER, Person
from courtside.ui.blacktop.parts.court import player_tag
from courtside.ui.blacktop.parts.score import award_story
from courtside.ui.blacktop.parts.scoreboard import result_svg, scoreboard_view
from courtside.ui.blacktop.room.umpire import Umpire
from courtside.ui.blacktop.seat.live import LiveSeat
from courtside.ui.blacktop.seat.screen import THE_GAME
from courtside.ui.kit.jobs import Job
from courtside.ui.kit.page import Page
from courtside.ui.kit.times import countdown
from courtside.ui.kit.widgets import button, disclosure, heading, notice, panel, segmented
from courtside.ui.rooms.ends import End, Owner
from courtside.ui.rooms.screen import Playing

_Choice = PickTeam | PickStart | Vote | Return


class _Seat(LiveSeat):
    copies = False

    def __init__(self, room: "BlacktopRoom", view: SeatView) -> None:
        self._room = room
        super().__init__(room.page, view)

    def latest(self) -> SeatView:
        return self._room.match.seat or self.told

    def send(self, note: Json) -> None:
        self._room.send(note)

    def unheard(self) -> Sequence[Note]:
        return self._room.unheard

    def clock_ahead(self) -> float:
        return self._room.end.ahead

    def whereabouts(self) -> Child:
        """The court says where, and a phone has no line to spare."""
        return el("span.awaited", self._room.awaited())

    def onward(self) -> str:
        return super().onward() if self.seat.open_round else "See the awards"

    def more(self) -> Iterator[Child]:
        yield from super().more()
        yield self._room.covers()


class BlacktopRoom(Playing):
    def __init__(self, page: Page, end: End) -> None:
        super().__init__(page, end)
        self._umpire = Umpire(page, end) if isinstance(end, Owner) else None
        self._read: tuple[Json, MatchView] | None = None
        self._seat: _Seat | None = None
        self._announced = ""

    @property
    def match(self) -> MatchView:
        raw = self.told.game
        if not self._read or self._read[0] is not raw:
            self._read = raw, codec.decode(MatchView, raw, "the match")
        return self._read[1]

    def check(self) -> None:
        told, board = self.told, self.match.board
        if told.started != bool(board) or (board and told.you not in ("", *board.scoreboard.people)):
            raise InputError("it is not of this room's match")

    @property
    def _public(self) -> BoardView:
        assert self.match.board
        return self.match.board

    @property
    def _board(self) -> Scoreboard:
        return self._public.scoreboard

    @property
    def _ending(self) -> Ending | None:
        replay, result = self.match.replay, self._public.result
        return replay.ending if replay else result.ending(self._board) if result else None

    def send(self, note: Json) -> None:
        self.end.send(note | {"match": self.match.match})

    @property
    def unheard(self) -> list[Note]:
        return [note for note in self.end.unheard if note.body.get("match") == self.match.match]

    def _choose(self, kind: type[_Choice], *value: Any) -> None:
        self.send(codec.encode(kind(*value)))

    def _pending(self, kind: type[_Choice]) -> Any:
        """The latest choice of this kind that the owner's page has yet to hear."""
        bodies = [note.body for note in self.unheard if note.body.get("note") == kind.TAG[1]]
        return codec.decode(kind, bodies[-1], "a note") if bodies else None

    def keep_up(self) -> None:
        if self._umpire:
            self._umpire.keep_up()
        if not (view := self.match.seat):
            self._seat = None
        elif self._seat:
            self._seat.keep_up()
        else:
            self._seat = _Seat(self, view)
        if (verdict := self._verdict()) and verdict != self._announced:
            self.page.announce(verdict)
        self._announced = verdict

    def jobs(self) -> Iterator[Job]:
        """The bots come first, since everyone waits for them."""
        yield from self._umpire.jobs() if self._umpire else ()
        yield from self._seat.jobs() if self._seat and self._board.open_round else ()

    def moment(self) -> object:
        return self._board.id, self._board.open_round

    def key(self, key: str) -> bool:
        return bool(self._seat and self._seat.key(key))

    def due(self) -> float | None:
        return self._board.deadline

    def tag(self, person: Person) -> Child:
        team = self.match.teams.get(person.id)
        return team and el("span.player-tag", f"Team {team}", cls=f"team-{team.lower()}")

    def choices(self) -> Child:
        match, umpire = self.match, self._umpire
        side, start = self._pending(PickTeam), self._pending(PickStart)
        team = side.team if side else match.teams.get(self.told.you)
        teams = segmented(
            "Your team", {each: f"Team {each}" for each in Team}, team, call(self._choose, PickTeam)
        )
        places: dict[Location | None, str] = {None: "By lot"} | {location: str(location) for location in RING}
        starts = segmented(
            "Where you start", places, start.location if start else match.start, call(self._choose, PickStart)
        )
        clock: Child = el("p", CLOCKS[match.clock])
        if umpire:
            clock = segmented("Time for a round", CLOCKS, match.clock, call(umpire.set_clock))
        shuffle = button("Shuffle", call(umpire.shuffle), icon="dice", repeats=True) if umpire else None
        holds = "Your browser referees, so it holds everyone's secrets. Your screen shows only your own seat."
        return panel(
            None,
            el("p.muted.small", "Bots fill the empty seats. ", bool(umpire) and holds),
            el("div.room-choice", el("span", "Your team"), el("div.row", teams, shuffle)),
            el(
                "div.room-choice.room-starts",
                el("span", "Where you start ", el("small", "is secret")),
                starts,
            ),
            el("div.room-choice", el("span", "Time for a round"), clock, cls=not umpire and "inline"),
            el("p.small", THE_GAME, " Score for your team, and do not come last yourself."),
            cls="room-choices",
        )

    def awaited(self) -> str:
        board, seats = self._board, self.match.awaited
        if not seats:
            return "Everyone has locked in." if board.open_round else ""
        if len(seats) > 3:
            return f"{len(seats)} have yet to {'lock in' if board.open_round else 'vote'}."
        names = board.roster.written(isolate)
        yours = len(seats) == 1 and board.people[seats[0]] == self.told.you
        return f"Waiting for {'you' if yours else names.listed(seats)}."

    def covers(self) -> Child:
        """The owner's list of guests, for handing a seat to a bot and back."""
        if not (umpire := self._umpire):
            return None
        board = self._board

        def row(seat: int) -> Html:
            covered, name = seat in board.bots, board.roster.names[seat]
            words, label = (
                ("Hand back", f"Hand back to {name}")
                if covered
                else ("Hand to a bot", f"Hand to a bot: {name}")
            )
            press = button(words, call(umpire.cover, seat, not covered), aria_label=label, once=True)
            return el("li", player_tag(board.roster, seat), press)

        guests = (board.people.index(person.id) for person in self.told.people if person.id != OWNER)
        return disclosure("room-covers", "Is someone absent?", el("ul.teammates", map(row, guests)))

    def view(self) -> Child:
        if not self.told.you:
            return self._television()
        if self._seat and (self._board.open_round or self._seat.turn.watching):
            return [self._bots_trouble(), el("div.room-seat", self._seat.view())]
        return self._awards(ending) if (ending := self._ending) else self._covered()

    def _bots_trouble(self) -> Child:
        failure, again = self._umpire.failure if self._umpire else "", call(self.page.jobs.retry)
        words = el("p.grow", f"The bots have stopped. {failure}")
        return failure and notice(
            el("div.row.spread", words, button("Try again", again)), tone="bad", role="alert"
        )

    def _television(self) -> Child:
        """A room's deadline is minutes away at most, so it is shown with no date."""
        now, due = self.page.now(), self._board.deadline
        clock = [countdown(due - round(self.end.ahead), now), " "] if due else None
        board = scoreboard_view(replace(self._board, deadline=None), now, ending=self._ending)
        return [board, el("p.board-line.room-line", clock, self._verdict() or self.awaited())]

    def _covered(self) -> Child:
        asked = self._pending(Return)
        back = button(
            "Take my seat back", call(self._choose, Return), kind="primary", main=True, disabled=bool(asked)
        )
        words = el("p.grow", "Asking for your seat…" if asked else "A bot is playing your seat for now.")
        return [notice(el("div.row.spread", words, back), role="status"), self._television()]

    def _verdict(self) -> str:
        """How the Candidate came to be named, with every vote."""
        if not (sheet := self.match.replay) or not (ending := sheet.ending) or ending.candidate is None:
            return ""
        roster, votes = sheet.roster.written(isolate), [vote for _, vote in ending.ballots]
        tally = ", ".join(f"{roster.names[seat]} {votes.count(seat)}" for seat in ending.awards.candidates)
        name, counted = roster.names[ending.candidate], f"The votes: {tally}. " if votes else ""
        if ending.host_picks:
            return f"{counted}A lot was drawn between {roster.listed(ending.leaders)}, and it fell on {name}."
        return f"{counted}{name} is the Elimination Candidate."

    def _awards(self, ending: Ending) -> Child:
        return [
            heading("The awards"),
            el(
                "div.split.room-awards",
                el("div.stack", self._afterwards() if self.match.replay else self._vote(ending)),
                result_svg(self._board, ending),
            ),
            panel(
                None,
                disclosure("room-awards", "How they were decided", award_story(ending, self._board.roster)),
            ),
        ]

    def _vote(self, ending: Ending) -> Html:
        board, awards, waiting = self._board, ending.awards, self._pending(Vote)
        names = {seat: el("bdi", board.roster.names[seat]) for seat in awards.candidates}
        words, ballot = "The winners are voting on who faces elimination.", None
        if board.people.index(self.told.you) in awards.voters:
            chosen = waiting.candidate if waiting else self.match.vote
            ballot = segmented("Your vote", names, chosen, call(self._choose, Vote))
            words = "You are a winner. Who faces elimination?"
            if chosen is not None:
                words = "Your vote is on its way." if waiting else "Your vote is in."
        return panel(
            "The vote", el("p", words), ballot, el("p.muted", self.awaited()), self.covers(), cls="room-vote"
        )

    def _afterwards(self) -> Html:
        rematch: Child = el("p.muted", f"{isolate(self.told.people[0].name)} can call a rematch.")
        if self._umpire:
            rematch = button("Rematch", call(self._umpire.rematch), kind="primary", once=True)
        replay = button("Watch the replay", call(self._open_replay), icon="play")
        return panel(None, el("p.room-verdict", self._verdict()), el("div.row", replay, rematch))

    def _open_replay(self) -> None:
        # Imported late, because it is large and a match can be played without it.
        from courtside.ui.blacktop.sandbox.replay import replay_route

        assert self.match.replay
        self.page.go(replay_route(self.match.replay))
