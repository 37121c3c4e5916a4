"""Whole matches between the real desk and real seats, undrawn, on a bad network, with wrong clocks and reloads.

`LIVE_MATCHES=1000` is what CI runs.
"""

import gc
import os
from collections import Counter
from random import Random

import pytest

from courtside.blacktop.hosting import steps
from courtside.blacktop.live import Pass
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import RING, SEATS, neighbours
from courtside.live.exchange import NOTE
from courtside.ui.kit.effects import Navigate, Remember
from tests.blacktop.hosting.matches import do, fresh
from tests.live.network import World
from tests.ui.desk.tabs import KEY
from tests.ui.driver import Driver, MemoryStorage

MATCHES, BATCHES = int(os.environ.get("LIVE_MATCHES", "12")), 4
ROUND_LENGTH = 120


class Tab(Driver):
    """It draws nothing and rings no timer. `watch` is called wherever it would have drawn."""

    def watch(self):
        pass

    def run(self, action, *args, by_user=False):
        self.app.guarded(action, *args, by_user=by_user)
        while self.page.effects:
            if isinstance(effect := self.page.effects.pop(0), Navigate | Remember):
                self._perform(effect)
        self.watch()


class Player:
    def __init__(self, match, seat, link):
        self.match, self.seat, self.rng = match, seat, match.rng
        self.locked, self.told = {}, {}
        """By round: each order with the true time of its press, and the place of the last that had a receipt."""
        self.tab = Tab(link, world=match.world, skew=self.rng.choice((0, 0, -60, 60, -360, 360)))
        self.tab.watch = self.read_receipt

    @property
    def screen(self):
        return self.tab.app.screen.seat

    def lock_in(self):
        """Always an order that is new in this round, so that each can be told from the others."""
        if not self.screen or (number := self.screen.seat.open_round) is None:
            return
        moves = neighbours(self.screen.seat.me.location) if number else RING
        actions = (Action.SWIPE, Action.JUMP, Action.ASSIST) if number else (None,)
        mine = self.locked.setdefault(number, {})
        if unused := [
            Order(action, move) for action in actions for move in moves if Order(action, move) not in mine
        ]:
            order = self.rng.choice(unused)
            mine[order] = self.match.world.now
            self.tab.run(self.screen._give, self.seat, order)
            self.tab.run(self.screen._lock)

    def read_receipt(self):
        if not self.screen or not (receipt := self.screen.told.receipt):
            return
        headline, picked = self.screen._standing(receipt).headline, self.screen._picked
        self.match.seen[headline] += 1
        if headline == "The host has it:":
            assert picked == receipt.order
            assert picked in self.match.held[self.seat, receipt.round]
            place = list(self.locked[receipt.round]).index(picked)
            self.told[receipt.round] = max(place, self.told.get(receipt.round, 0))
        elif headline == "Left for the host.":
            number = self.screen._waiting(receipt.round)[0].number
            assert str(number) in self.match.numbers_on_relays()
        elif headline == "Too late.":
            assert self.match.host_time() > self.match.deadlines[receipt.round]

    def check_closed_round(self):
        """A player whose last order was not played is told so, and no other is."""
        if self.screen and (closed := self.screen.told.closed) and (mine := self.locked.get(closed.round)):
            played = self.match.desk.match.orders_of(closed.round)[self.seat]
            assert closed.order == played
            assert bool(self.screen._about_closed_round()) == (list(mine)[-1] != played)


class Match:
    def __init__(self, seed, seen):
        self.rng, self.seen = Random(seed), seen
        rng = self.rng
        world = self.world = World(rng.choice((1, 1, 2)), seed=seed)
        # A full table costs ten times as much, so most matches have one or two people. The rest take defaults.
        seats = list(SEATS) if seed % 199 == 0 else rng.sample(SEATS, 2 if seed % 5 == 0 else 1)
        record = do(fresh(), *(steps.Leave(seat, "defaults") for seat in SEATS if seat not in seats))
        self.held, self.deadlines, self.players = {}, {}, []
        self.host = Tab(
            "desk/m", MemoryStorage({KEY: record.to_text()}), world=world, skew=rng.choice((0, -360, 240))
        )
        self.host.watch, self.away = self.note_held, False
        self.host.run(self.host.app.screen.live._go_live)
        world.wait()
        keys, referee = self.desk.record.keys, self.host.app.screen.live.referee.public
        links = {seat: Pass(keys.people[record.match.people[seat]], referee).packed() for seat in seats}
        self.players = [Player(self, seat, f"live/{link}") for seat, link in links.items()]
        world.wait()
        world.loss, world.repeats, world.delay = rng.choice((0, 0.05, 0.2)), 0.1, rng.choice((0.2, 3))

    @property
    def desk(self):
        return self.host.app.screen.desk

    def host_time(self):
        return self.host.now

    def numbers_on_relays(self):
        taken = (event for relay in self.world.relays.values() for event in relay.taken)
        return {event["tags"][1][1] for event in taken if event["kind"] == NOTE}

    def note_held(self):
        """With the last round's, since one event can bring an order and resolve its round."""
        match = self.desk.match
        rounds = {match.sheet.played: match.orders_of(match.sheet.played)} if match.started else {}
        if match.open_round is not None:
            rounds[match.open_round] = self.desk.reading.orders
        for number, orders in rounds.items():
            for player in self.players:
                self.held.setdefault((player.seat, number), set()).add(orders[player.seat])

    def play(self):
        for number in range(9):
            self.play_round(number)
        self.world.loss = self.world.delay = 0
        for tab in (self.host, *(player.tab for player in self.players)):
            tab.device.online = True
            tab.run(tab.page.live.came_back)
        self.world.wait(45)
        for player in self.players:
            assert player.screen.told.result
            player.check_closed_round()
            for number in range(9):
                self.check(player, number)

    def play_round(self, number):
        rng = self.rng
        self.deadlines[number] = int(self.host_time()) + ROUND_LENGTH
        self.host.run(self.desk.do, steps.Schedule(number, None, self.deadlines[number]))
        length = rng.choice((20, 20, 20, ROUND_LENGTH + 20))  # Most rounds are resolved early.
        for player in self.players:
            for _ in range(rng.choice((0, 1, 1, 2))):
                self.world.later(rng.random() * (length + 3), player.lock_in)
        self.world.later(rng.random() * length, self.mishap)
        self.world.wait(length)
        if self.away:
            self.away = False
            self.host._load("desk/m")
            self.world.wait(0)
        self.resolve(number)
        for player in self.players:
            player.check_closed_round()

    def mishap(self):
        player, relay = self.rng.choice(self.players), self.rng.choice(list(self.world.relays.values()))
        match self.rng.randrange(10):
            case 0:
                player.tab.reload()
            case 1 if not self.away:
                self.host._load("desk/m")
            case 2:
                self.away = True
                self.host.device.close()
            case 3:
                player.tab.device.go_offline()
                self.world.later(self.rng.random() * 60, lambda: setattr(player.tab.device, "online", True))
            case 4:
                relay.go_down(forget=self.rng.random() < 0.3)
                self.world.later(self.rng.random() * 30, lambda: setattr(relay, "up", True))

    def resolve(self, number):
        """The host settles no question, and goes on even if the desk cannot catch up."""
        self.host.run(self.host.app.screen._orders._check)
        while self.desk.number == number:
            self.world.wait(0.5)
            screen = self.host.app.screen
            if self.desk.number == number and not screen.live.catching_up:
                orders = screen._orders
                self.seen["resolved behind"] += orders._behind
                if self.host.page.dialog:
                    self.host.run(orders._accept, self.desk.reading.orders)
                else:
                    self.host.run(orders._check)

    def check(self, player, number):
        played, mine = self.desk.match.orders_of(number)[player.seat], player.locked.get(number, {})
        if played == Order():
            assert number not in player.told, "an order that the host was said to have was not played"
            return
        assert list(mine).index(played) >= player.told.get(number, 0), "an earlier order was played"
        self.seen["played"] += 1
        if mine[played] + self.host.device.skew > self.deadlines[number]:
            # Only a desk that was not listening takes a slow clock's word, and only if that replaces nothing.
            account = self.desk.record.ledger[self.desk.match.people[player.seat]]
            taken = next(each for each in account.orders if (each.round, each.order) == (number, played))
            assert taken.timing == "unwatched"
            assert mine[played] + player.tab.device.skew < self.deadlines[number] + 1
            assert self.held[player.seat, number] == {Order(), played}


@pytest.mark.parametrize("batch", range(BATCHES))
def test_each_round_is_played_with_what_the_seats_were_told_or_a_later_timely_order(batch, request):
    seen, seeds = Counter(), range(batch + 1, MATCHES + 1, BATCHES)
    gc.freeze()  # So that collecting garbage does not search the test runner's own objects too.
    request.addfinalizer(gc.unfreeze)
    for seed in seeds:
        try:
            Match(seed, seen).play()
        except AssertionError as error:
            error.add_note(f"in the match of seed {seed}")
            raise
    assert seen["played"] > 2 * len(seeds)
    if len(seeds) >= 50:
        hard_cases = ("Too late.", "The host must decide.", "Not sent yet.", "resolved behind")
        assert all(seen[each] for each in hard_cases), seen
