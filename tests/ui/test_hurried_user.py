"""A hurried user with two tabs presses, types and reloads at random.

Nothing may crash or be left unreadable, and nothing that was entered may become unreachable.

For a long run: HURRIED_RUNS=2000 ./run quick -k hurried
"""

import json
import os
from contextlib import contextmanager
from itertools import islice
from random import Random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from courtside import jobs
from courtside.base.errors import InputError
from courtside.ui.blacktop.sandbox.boards import BOARD
from courtside.ui.blacktop.sandbox.screen import RoundBoard
from courtside.ui.kit import transfer
from courtside.ui.kit.saves import PART, PREFIX, SETTING
from courtside.ui.kit.store.bin import Reason, binned
from courtside.ui.kit.store.kinds import kind_of
from courtside.ui.site import routes
from tests.paths import SAVES
from tests.ui.driver import Driver, clickable, typable
from tests.ui.round.rounds import random_script, round_route

FILES = {path.name: path.read_bytes() for path in sorted(SAVES.glob("*.json"))}
PLACES = [route for route in routes.ROUTES if "*" not in route]
TEXTS = [
    *("", " ", "0", "1", "3", "9", "-4", "80", "1.5", "1000", "Ana", "bo", "שרה", "<b>\u202e", "x" * 90),
    *(
        "Ana: shoot, mid-left",
        "Bo: jump\nCy: steal, mid",
        "Eli: buy 9",
        "Di: start at Paint",
        "2027-01-16T10:00",
    ),
]
KEYS = [
    "Enter",
    "Enter",
    "Ctrl+z",
    "Ctrl+Shift+z",
    "Escape",
    "p",
    "1",
    "2",
    "5",
    "ArrowLeft",
    "ArrowRight",
    " ",
]
SEEDS = st.integers(0, 9999)
"""Each step has its own, so that shrinking can drop one step and leave the others as they were."""
BOARD_TOOLS = ["Bots", "Undo", "Redo", "Clear", "Deal", "Reset", "Link", "Next round", "Previous round"]


def board_of(tab):
    return tab.app.screen.board if isinstance(tab.app.screen, RoundBoard) else None


class HurriedUser(RuleBasedStateMachine):
    @initialize(seed=SEEDS, start=st.sampled_from([*PLACES, *FILES]))
    def open_two_tabs(self, seed, start):
        dice = self.dice = Random(seed)
        self.sound, self.history = {}, []
        self.tab = Driver(start if start in PLACES else "", seed=dice.getrandbits(32), listening=True)
        if start in FILES:
            self.open_file(start)
        # The second tab hears of the first's writes in some runs only, as a tab in the background may not.
        self.other = Driver(
            self.tab.address, self.tab.storage, dice.getrandbits(32), listening=dice.random() < 0.5
        )

    def pick(self, wanted):
        found = [e for e in self.tab.in_reach if wanted(e) and "disabled" not in e.attributes]
        # Links are many and lead away, so they are taken less often.
        weights = [0.2 if element.tag == "a" else 1 for element in found]
        return self.dice.choices(found, weights)[0] if found else None

    @rule(times=st.integers(1, 6), seed=SEEDS)
    def press(self, times, seed):
        self.dice.seed(seed)
        for _ in range(times):
            if element := self.pick(clickable):
                with self.losing_nothing():
                    self.tab.click_on(element)
                self.everything_stored_opens()

    @rule(seed=SEEDS)
    def press_twice_and_go_on(self, seed):
        self.dice.seed(seed)
        if element := self.pick(clickable):
            with self.losing_nothing():
                self.tab.click_on(element)
            with self.losing_nothing():
                self.tab.click_on(element)
        with self.losing_nothing():
            self.tab.press("Enter")

    @rule(text=st.sampled_from(TEXTS), seed=SEEDS)
    def type(self, text, seed):
        self.dice.seed(seed)
        if element := self.pick(typable):
            kind = element.attributes.get("type")
            if kind == "checkbox":
                text = "checked" not in element.attributes
            elif kind == "range":
                text = element.attributes[self.dice.choice(["min", "max"])]
            elif element.tag == "select":
                text = self.dice.choice(element.options or [""])
            with self.losing_nothing(typing=True):
                self.tab.type_in(element, text)

    @rule(seed=SEEDS)
    def drag(self, seed):
        self.dice.seed(seed)
        source = self.pick(lambda element: "data-drag" in element.attributes)
        target = self.pick(lambda element: "data-on-drop" in element.attributes)
        if source and target:
            with self.losing_nothing():
                self.tab.fire_on(target, "drop", source.attributes["data-drag"])

    @rule(key=st.sampled_from(KEYS))
    def key(self, key):
        with self.losing_nothing():
            self.tab.press(key)

    @rule(text=st.sampled_from(TEXTS))
    def paste(self, text):
        with self.losing_nothing():
            self.tab.paste(text)

    @rule(seconds=st.sampled_from([0.5, 2, 8]))
    def wait(self, seconds):
        for ticket, (name, request) in list(self.tab.jobs.items()):
            del self.tab.jobs[ticket]
            try:
                steps = jobs.start(name, request)
                answers = list(islice(steps, 3))  # A long job gets only so far.
            except InputError as error:
                self.tab.run(self.tab.page.fail, ticket, str(error))
            else:
                answer, last = json.loads(json.dumps(answers[-1])), len(answers) < 3
                self.tab.run(
                    lambda t=ticket, a=answer, last=last: self.tab.page.answer(t, a, last, more=not last)
                )
        self.tab.answer_fetches(lambda _request: None)
        self.tab.wait(seconds)
        self.other.now = self.tab.now

    @rule()
    def reload(self):
        with self.losing_nothing():
            self.tab.reload()

    @rule(follow=st.booleans())
    def switch_tabs(self, follow):
        self.tab.run(self.tab.app.set_hidden, True)
        self.tab, self.other = self.other, self.tab
        self.tab.run(self.tab.app.set_hidden, False)
        if follow:
            with self.losing_nothing():
                self.tab.go(self.other.address)

    @rule(mishap=st.sampled_from(["import", "restore", "full", "room", "saved", "leave"]), seed=SEEDS)
    def now_and_then(self, mishap, seed):
        self.dice.seed(seed)
        if mishap == "import":
            self.open_file(self.dice.choice(list(FILES)))
        elif mishap == "restore":
            self.tab.run(transfer.back_up, self.tab.page)
            with self.losing_nothing():
                self.other.run(
                    transfer.import_file, self.other.page, "backup.json", self.tab.downloads[-1].content
                )
        elif mishap in ("full", "room"):
            self.tab.storage.full = mishap == "full" and self.dice.random() < 0.5
        else:
            self.leave_for("saved" if mishap == "saved" else self.dice.choice(PLACES))

    def open_file(self, name):
        self.tab.run(transfer.import_file, self.tab.page, name, FILES[name], by_user=True)

    @rule(seed=SEEDS, tools=st.lists(st.sampled_from(BOARD_TOOLS), max_size=4))
    def work_on_a_board(self, seed, tools):
        if not board_of(self.tab):
            self.leave_for("round")
        self.tab.run(self.tab.page.close_dialog)
        self.drag(seed)
        for name in tools:
            if board_of(self.tab) and self.tab.find("More").attributes["aria-expanded"] == "false":
                self.tab.click("More")
            if element := self.pick(lambda each, name=name: each.name == name and clickable(each)):
                with self.losing_nothing():
                    self.tab.click_on(element)

    @rule(seed=st.integers(0, 3))
    def follow_a_link(self, seed):
        own = self.tab.copied[-1].partition("#/")[2] if self.tab.copied else ""
        self.leave_for(own if own and not seed else round_route(random_script(seed)))

    @rule()
    def go_back(self):
        if self.history:
            with self.losing_nothing():
                self.tab.go(self.history.pop())

    def leave_for(self, route):
        self.history.append(self.tab.address)
        with self.losing_nothing():
            self.tab.go(route)

    def read(self, key, text):
        if text not in self.sound:
            item = binned(key)
            self.sound[text] = transfer.read_save(item.origin if item else key, text)
        return self.sound[text]

    def entered(self, stored):
        """What Saved lists or holds in its bin, and each version of a round board that Undo or Redo leads to."""
        found = set()
        for key, text in stored.items():
            origin = item.origin if (item := binned(key)) else key
            kind = kind_of(origin)
            if kind is BOARD:
                found |= {each.packed for each in self.read(key, text)[1].log.entries if each.by_hand}
            elif kind and kind.describe:
                found.add(origin)
        return found

    @contextmanager
    def losing_nothing(self, typing=False):
        """Only the user gives anything up: by removing it for good, typing over it, or undoing it and going on."""
        stored = {key.removeprefix(PREFIX): text for key, text in self.tab.storage.items()}
        before, purging = self.entered(stored), "for good" in self.tab.regions["dialog"]
        log = board_of(self.tab) and board_of(self.tab).saved.log
        given_up = {each.packed for each in log.entries[log.cursor - typing :]} if log else set()
        yield
        after = self.entered({key.removeprefix(PREFIX): text for key, text in self.tab.storage.items()})
        after |= self.entered(self.tab.page.saves.unsaved) | self.entered(self.other.page.saves.unsaved)
        assert purging or before - given_up <= after

    @invariant()
    def the_board_in_view_is_saved(self):
        board = board_of(self.tab)
        if board and board.saved.log.now.by_hand and self.tab in self.tab.storage.tabs:
            saves = self.tab.page.saves
            stored = {key: saves.get(key) for key in saves.named("") if BOARD.name in key.split(":")}
            assert board.saved.log.now.packed in self.entered(stored)

    @invariant()
    def everything_stored_opens(self):
        for full_key, text in self.tab.storage.items():
            key = full_key.removeprefix(PREFIX)
            item = binned(key)
            assert not (item and item.reason is Reason.DAMAGED), key
            if not key.startswith((SETTING, PART)):
                self.read(key, text)

    @invariant()
    def a_failed_write_is_in_view(self):
        assert ("Not saved." in self.tab.regions["notices"]) == self.tab.page.saves.at_risk


TestHurriedUser = HurriedUser.TestCase
TestHurriedUser.settings = settings(
    max_examples=int(os.environ.get("HURRIED_RUNS", 12)),
    stateful_step_count=30,
    suppress_health_check=list(HealthCheck),
    report_multiple_bugs=False,
)
