"""A hurried user with two tabs presses, types and reloads at random. Nothing may crash, or be left unreadable.

For a long run: HURRIED_RUNS=2000 ./run quick -k hurried
"""

import json
import os
from itertools import islice

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from courtside import jobs
from courtside.base.errors import InputError
from courtside.ui.kit import transfer
from courtside.ui.kit.saves import PART, PREFIX, SETTING
from courtside.ui.kit.store.bin import Reason, binned
from courtside.ui.site import routes
from tests.paths import SAVES
from tests.ui.driver import Driver, clickable, typable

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


class HurriedUser(RuleBasedStateMachine):
    @initialize(dice=st.randoms(use_true_random=True), start=st.sampled_from([*PLACES, *FILES]))
    def open_two_tabs(self, dice, start):
        self.dice, self.sound = dice, set()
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

    @rule(times=st.integers(1, 6))
    def press(self, times):
        for _ in range(times):
            if element := self.pick(clickable):
                self.tab.click_on(element)
                self.everything_stored_opens()

    @rule()
    def press_twice_and_go_on(self):
        if element := self.pick(clickable):
            self.tab.click_on(element)
            self.tab.click_on(element)
        self.tab.press("Enter")

    @rule(text=st.sampled_from(TEXTS))
    def type(self, text):
        if element := self.pick(typable):
            kind = element.attributes.get("type")
            if kind == "checkbox":
                text = "checked" not in element.attributes
            elif kind == "range":
                text = element.attributes[self.dice.choice(["min", "max"])]
            elif element.tag == "select":
                text = self.dice.choice(element.options or [""])
            self.tab.type_in(element, text)

    @rule()
    def drag(self):
        source = self.pick(lambda element: "data-drag" in element.attributes)
        target = self.pick(lambda element: "data-on-drop" in element.attributes)
        if source and target:
            self.tab.fire_on(target, "drop", source.attributes["data-drag"])

    @rule(key=st.sampled_from(KEYS))
    def key(self, key):
        self.tab.press(key)

    @rule(text=st.sampled_from(TEXTS))
    def paste(self, text):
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
        self.tab.reload()

    @rule(follow=st.booleans())
    def switch_tabs(self, follow):
        self.tab.run(self.tab.app.set_hidden, True)
        self.tab, self.other = self.other, self.tab
        self.tab.run(self.tab.app.set_hidden, False)
        if follow:
            self.tab.go(self.other.address)

    @rule(mishap=st.sampled_from(["import", "restore", "full", "room", "saved", "leave"]))
    def now_and_then(self, mishap):
        if mishap == "import":
            self.open_file(self.dice.choice(list(FILES)))
        elif mishap == "restore":
            self.tab.run(transfer.back_up, self.tab.page)
            self.other.run(
                transfer.import_file, self.other.page, "backup.json", self.tab.downloads[-1].content
            )
        elif mishap in ("full", "room"):
            self.tab.storage.full = mishap == "full" and self.dice.random() < 0.5
        else:
            self.tab.go("saved" if mishap == "saved" else self.dice.choice(PLACES))

    def open_file(self, name):
        self.tab.run(transfer.import_file, self.tab.page, name, FILES[name], by_user=True)

    @invariant()
    def everything_stored_opens(self):
        for full_key, text in self.tab.storage.items():
            key = full_key.removeprefix(PREFIX)
            item = binned(key)
            assert not (item and item.reason is Reason.DAMAGED), key
            if not key.startswith((SETTING, PART)) and text not in self.sound:
                transfer.read_save(item.origin if item else key, text)
                self.sound.add(text)

    @invariant()
    def a_failed_write_is_in_view(self):
        assert ("Not saved." in self.tab.regions["notices"]) == self.tab.page.saves.at_risk


TestHurriedUser = HurriedUser.TestCase
TestHurriedUser.settings = settings(
    max_examples=int(os.environ.get("HURRIED_RUNS", 12)),
    stateful_step_count=30,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],  # Shrinking a run through whole screens takes minutes.
)
