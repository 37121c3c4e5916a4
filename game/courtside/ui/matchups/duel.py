"""Match-Ups against a person, in a room: the lineups, the seat in the arena, the claim and the rematch."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import ceil

from courtside.base import codec
from courtside.base.errors import IllegalError, InputError
from courtside.base.fields import Json
from courtside.base.markup import Child, Html, call, el
from courtside.base.names import isolate
from courtside.base.text import plural
from courtside.matchups.contest import FULL_CLOCK, Contest, at_buzzer
from courtside.matchups.duel import CLAIM_SECONDS, Cut, Duel, DuelGame, Letter
from courtside.matchups.explain import capital, does, whose
from courtside.matchups.profile import filled
from courtside.matchups.room import Post, has_rematch
from courtside.matchups.rules import (
    BENCH_PLAYS,
    SHOT_CLOCK,
    STREETBALL_BENCH,
    Cycle,
    HouseRules,
    Result,
    Side,
    parse_lineup,
)
from courtside.matchups.season import HOUSE, STREET
from courtside.ui.kit.page import Page
from courtside.ui.kit.store import Kind
from courtside.ui.kit.widgets import action_bar, button, heading, icon_button, link_button, panel, segmented
from courtside.ui.matchups import court, table, words
from courtside.ui.matchups.arena import Arena, Pace, Phase
from courtside.ui.matchups.cards import card_strip, what_beats_what
from courtside.ui.matchups.lineup import cycle_choice
from courtside.ui.matchups.lobby import LineupScreen
from courtside.ui.matchups.review import two_player_route
from courtside.ui.rooms.ends import End, Owner
from courtside.ui.rooms.screen import Playing

TIP_OFF_SECONDS = 3
"""Long enough to read a lineup that was secret until now."""
_COUNTDOWN = 25
"""Seconds before a claim from which it is counted down. An ordinary delay ends sooner."""
_BENCHES = {BENCH_PLAYS: "Classic", STREETBALL_BENCH: "Streetball"}
_WHY = {
    Cut.RESIGNED: "{loser} gave up the game.",
    Cut.CLAIMED: f"Nothing came from {{loser}} for {CLAIM_SECONDS} seconds, and {{winner}} claimed the game.",
    Cut.MISMATCH: "What {loser} showed was not what they had locked in.",
    Cut.ILLEGAL: "What {loser} played is against the rules.",
    Cut.FALSE_CLAIM: "{loser} claimed the game before {winner} could have been overdue.",
}

_FORMAT = codec.Format("courtside-duel", Duel)
# A backup that brought an old one back would change moves that the other side already holds.
DUEL: Kind[Duel] = Kind("duel", _FORMAT.name, _FORMAT.read, _FORMAT.text, blank=Duel, secret=True)


class _Seat(Arena):
    """One game, from when both lineups are open."""

    title = "Match-Ups game"

    def __init__(self, room: "DuelRoom") -> None:
        super().__init__(room.page)
        self._room, self.held_game = room, room.game
        streetball = room.game.house.streetball
        tell = room.standing if room.game.number > 1 else _rules(room.game.house)
        self.rival = court.Rival(room.names[Side.BOT], room.rival, STREET if streetball else HOUSE, tell, 1)
        self.take_seat()
        if self.phase is Phase.OVER:
            return
        if self.contest.plays or self.held_game.turn.play == 0 or len(self.held_game.yours) > 1:
            self.go_on()
        else:
            self.enter(Phase.TIP_OFF, TIP_OFF_SECONDS)

    @property
    def contest(self) -> Contest:
        assert self.held_game.contest
        return self.held_game.contest

    @property
    def picked(self) -> int | None:
        return self.held_game.present.pick

    @property
    def may_pick(self) -> bool:
        return super().may_pick and not self.held_game.has_moved(Side.YOU)

    def _change(self, change: Callable[[DuelGame], DuelGame]) -> None:
        """Only in the play that is on the screen, which another tab may have left behind."""
        shown = self.held_game.number, self.pace.shown
        self._room.change(lambda game: change(game) if (game.number, game.play) == shown else game)
        if self._room.game.number == self.held_game.number:
            self.held_game = self._room.game

    def choose(self, slot: int) -> None:
        def chosen(game: DuelGame) -> DuelGame:
            return game if game.has_moved(Side.YOU) else replace(game, turn=game.present._replace(pick=slot))

        self._change(chosen)

    def offer_pick(self) -> None:
        def timed(game: DuelGame) -> DuelGame:
            buzzer = game.present.buzzer or self.page.now() + SHOT_CLOCK
            return replace(game, turn=game.present._replace(buzzer=buzzer))

        if self.held_game.has_moved(Side.YOU):
            self.enter(Phase.LOCKED)
        else:
            self._change(timed)
            super().offer_pick()

    def time_allowed(self) -> int:
        left = (self.held_game.present.buzzer or 0) - self.page.now()
        return min(FULL_CLOCK, max(0, round(left * 1000)))

    def hand_in(self) -> None:
        def handed_in(game: DuelGame) -> DuelGame:
            if game.has_moved(Side.YOU):
                return game
            pick = at_buzzer(self.game, game.present.pick, self.page.rng)
            game = replace(game, turn=game.present._replace(pick=pick.slot))
            return game.with_pick(game.play, pick, self.page.now())

        # A play that a person has to choose is worth showing in full, even if yours is forced.
        self.pace.spare = Pace.spare
        self._change(handed_in)

    def follow(self, game: DuelGame) -> None:
        self.held_game = game
        behind = self.pace.shown < len(self.contest.plays)
        if self.phase is Phase.OVER:
            self.pace.shown = len(self.contest.plays)
        elif self.phase in (Phase.PICKING, Phase.LOCKED) and (behind or game.result):
            self.go_on()
        elif self.phase is Phase.PICKING and game.has_moved(Side.YOU):
            self.enter(Phase.LOCKED)


class DuelRoom(Playing):
    def __init__(self, page: Page, end: End) -> None:
        super().__init__(page, end)
        self._document = page.store.peek(DUEL, end.saved_as)
        self._lineup = LineupScreen(page)
        self._seat: _Seat | None = None
        self._post, self._read_from = Post(), Json()
        self._sent: Letter = {}
        self._editing = self._claiming = False
        self._awaited: object = None
        self._waiting_since: float | None = None
        """Since when a relay has had all that you can tell, with no break in the connection."""
        self._timer: int | None = None

    @property
    def duel(self) -> Duel:
        return self._document.value

    @property
    def game(self) -> DuelGame:
        return self.duel.game

    @property
    def names(self) -> tuple[str, str]:
        people = self.told.people
        owner, guest = people[0].name, people[-1].name
        return (owner, guest) if self.end.owns else (guest, owner)

    @property
    def rival(self) -> str:
        return isolate(self.names[Side.BOT])

    @property
    def standing(self) -> str:
        score = self.duel.score
        won, lost, ties = score[Result.WIN], score[Result.LOSS], score[Result.TIE]
        lead = "All square at" if won == lost else does("you" if won > lost else self.rival, "lead")
        return f"{lead} {max(won, lost)}–{min(won, lost)}" + f", with {plural(ties, 'tie')}" * bool(ties)

    def change(self, change: Callable[[DuelGame], DuelGame]) -> None:
        """It is stored here, and only then sent by `keep_up`, so a reload can neither lose nor change it."""
        self._document.change(lambda duel: duel.with_game(change(duel.game)))

    def keep_up(self) -> None:
        if self.told.game is not self._read_from:
            self._read_from = self.told.game
            with suppress(InputError):
                self._post = codec.decode(Post, self.told.game, "the room's post")
        if not self.told.started or not self._document.change(self._caught_up).games:
            return
        self._take_seat()
        if self.duel.letter != self._sent:
            self._sent = self.duel.letter
            self.end.send(codec.encode(Post(self.game.house, self._sent)), whole=True)
            self._watch(delivered=False)
        else:
            self._watch(delivered=_delivered(self.end))

    def _caught_up(self, duel: Duel) -> Duel:
        """The first game takes the lineup from the lobby, once its player is there to see it begin."""
        if not duel.games and not self.page.hidden:
            game = DuelGame(self.end.id, int(not self.end.owns), self._post.house)
            if not self._lineup.profile.fault:
                game = game.with_lineup(filled(self._lineup.profile.slots), self.page.now())
            duel = Duel((game,))
        return duel.hearing(self._post.letter, self.page.now())

    def _take_seat(self) -> None:
        if self._seat and self._seat.held_game.number != self.game.number:
            self._seat.enter(Phase.OVER)
            self._seat, self._editing = None, False
        if self._seat:
            self._seat.follow(self.game)
        elif self.game.contest:
            self._seat = _Seat(self)

    def _watch(self, *, delivered: bool) -> None:
        game, relays = self.game, self.end.relays
        awaited = game.number, game.play, game.has_moved(Side.YOU), game.has_moved(Side.BOT)
        if awaited != self._awaited or not relays or relays.unreachable:
            self._awaited, self._waiting_since, self._claiming = awaited, None, False
        if self._waiting_since is None and delivered and relays and relays.current:
            self._waiting_since = self.page.now()
        if (left := self._until_claim) and self._timer is None:
            self._timer = self.page.after(min(1, left), self._tick)

    def _tick(self) -> None:
        self._timer = None

    @property
    def _until_claim(self) -> float | None:
        due = None if self._waiting_since is None else self.game.claimable_at(self._waiting_since)
        return None if due is None else max(0, due - self.page.now())

    def claim(self) -> None:
        """The relays are asked once more, since a connection can die in silence."""
        if self._until_claim == 0 and self.end.relays and not self._claiming:
            self._claiming = True
            self.end.relays.catch_up(self._claim_if_still_overdue)

    def _claim_if_still_overdue(self, reached: bool) -> None:
        if not self._claiming:
            return
        self.keep_up()
        since, claiming, self._claiming = self._waiting_since, self._claiming, False
        if not reached:
            self._waiting_since = None
            self.page.warn("no relay answers, so the game cannot be claimed")
        elif claiming and since is not None:
            self.change(lambda game: game.claimed(since, self.page.now()))

    def ask_to_forfeit(self) -> None:
        self.page.confirm(
            "Forfeit this game?",
            "It counts as a loss. The clock does not wait.",
            "Forfeit",
            call(self.forfeit),
        )

    def forfeit(self) -> None:
        self.change(DuelGame.resigned)

    def set_bench(self, bench: int) -> None:
        self.end.send(codec.encode(Post(self._post.house._replace(bench=bench))))

    def set_cycle(self, cycle: Cycle) -> None:
        self.end.send(codec.encode(Post(self._post.house._replace(cycle=cycle))))

    def edit_lineup(self) -> None:
        self._editing = True

    def ready(self) -> None:
        """For the first game, or for a rematch."""
        fault = self._lineup.profile.fault
        self._editing = bool(fault and self.game.result)
        if fault:
            raise IllegalError(words.plain(fault))
        lineup, now = filled(self._lineup.profile.slots), self.page.now()
        self._document.change(self._caught_up)
        if self.game.result:
            self._document.change(lambda duel: duel.rematch(lineup, now))
        else:
            self.change(lambda game: game.with_lineup(lineup, now))

    def moment(self) -> object:
        return bool(self.duel.games) and (self.game.number, self._seat and self._seat.moment())

    def key(self, key: str) -> bool:
        return bool(self._seat and self._seat.key(key))

    def close(self) -> None:
        self._claiming = False
        if self._seat:
            self._seat.enter(self._seat.phase)

    def choices(self) -> Child:
        house = self._post.house
        if self.end.owns:
            bench = segmented("Bench", _BENCHES, house.bench, call(self.set_bench))
            rules = [bench, el("p.muted", _rules(house)), cycle_choice(house.cycle, call(self.set_cycle))]
        else:
            rules = [el("p", _rules(house)), what_beats_what(house.cycle)]
        return [panel("The game", rules), self._editor()]

    def _editor(self) -> Html:
        return panel("Your lineup", self._lineup.editor.view(self._lineup.profile.fault))

    def view(self) -> Child:
        seat = self._seat
        if not self.duel.games:
            return heading("The game begins")
        if not seat or self._editing:
            return self._between_games()
        if seat.phase is Phase.OVER:
            more = self._why(), el("p.reward", self.standing, id="standing"), self._whereabouts()
            change = has_rematch(self.duel) and button("Change lineup", call(self.edit_lineup), icon="edit")
            return table.over(seat, more, [self._review(self.game), change], self._rematch())
        tools = icon_button("flag", "Forfeit", call(self.ask_to_forfeit)), None
        if seat.phase is not Phase.LOCKED:
            return table.playing(seat, tools)
        middle = self._claim_button() or el("div.call-out", "Locked")
        return table.playing(seat, tools, middle=middle, caption=table.line(el("p", self._waiting())))

    def _waiting(self) -> str:
        left, relays = self._until_claim, self.end.relays
        if not relays or relays.unreachable:
            return "Your move is kept, and leaves when a relay answers."
        if left is None or left > _COUNTDOWN:
            return f"Waiting for {self.rival}."
        if left:
            return f"Waiting for {self.rival}. You can claim the game in {plural(ceil(left), 'second')}."
        return f"Nothing has come from {self.rival}. Claim the game, or wait."

    def _claim_button(self) -> Child:
        label = "Checking…" if self._claiming else "Claim the game"
        return self._until_claim == 0 and button(
            label, call(self.claim), kind="primary", id="claim", once=True
        )

    def _why(self) -> Child:
        if not (cut := self.game.cut_short):
            return None
        names = "you", self.rival
        why = _WHY[cut.why].format(loser=names[cut.loser], winner=names[cut.loser.other])
        return el("p", capital(why) if cut.loser is Side.YOU else why, id="why")

    def _whereabouts(self) -> Child:
        news = (
            "is away"
            if self.told.away
            else "wants a rematch" * (str(self.game.number + 1) in self._post.letter)
        )
        return news and el("p", el("strong", f"{self.rival} {news}."), role="status")

    def _review(self, game: DuelGame) -> Child:
        if not game.contest or not game.contest.plays:
            return None
        return link_button("Coach's review", two_player_route(game.contest, self.names), icon="hint")

    def _rematch(self) -> Html:
        if not has_rematch(self.duel):
            return link_button("Play on in a new room", "room", kind="primary", id="advance")
        return button(
            "Rematch", call(self.ready), kind="primary", icon="play", id="advance", main=True, once=True
        )

    def _between_games(self) -> Html:
        game = self.game
        title = heading(["Match-Ups against ", el("bdi", self.names[Side.BOT])], lead=_rules(game.house))
        score = bool(self.duel.score) and f"{self.standing}."
        if game.result:
            body = [
                self._why(),
                not self.told.away and self._whereabouts(),
                self._editor(),
                action_bar(score, self._rematch()),
            ]
        elif not game.yours:
            ready = button("Ready", call(self.ready), kind="primary", main=True, once=True)
            body = [self._editor(), action_bar(f"{self.rival} sees it once both are set.", ready)]
        else:
            waiting = (
                self._waiting() if game.has_moved(Side.BOT) else f"Waiting for {whose(self.rival)} lineup."
            )
            ways = self._claim_button(), game.number > 1 and self._review(self.duel.games[0])
            lineup = panel("Your lineup is set", card_strip(parse_lineup(game.yours[0].text)))
            body = [lineup, action_bar([waiting, " ", score], ways)]
        return el("div.stack.between-games", title, body)


def _rules(house: HouseRules) -> str:
    return f"{_BENCHES[house.bench]}: a played card sits out {house.bench} plays."


def _delivered(end: End) -> bool:
    if isinstance(end, Owner):
        return bool(end.referee and end.referee.delivered)
    return all(note.left for note in end.unheard)
