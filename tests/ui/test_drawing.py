"""Drawing has no effect. The driver checks that of every redraw, and this walks it through every route."""

import re
from itertools import product

import pytest

from courtside.base.markup import el
from courtside.ui.kit import transfer
from courtside.ui.kit.jobs import Job
from courtside.ui.site import routes, shell
from tests.paths import SAVES
from tests.ui.driver import Driver, clickable
from tests.ui.rooms.party import Party


class Walk:
    """Follows links, and presses one button of each sort, on every screen that it comes to."""

    def __init__(self, monkeypatch):
        self.opened, self.dialogs, self.pressed, self.followed = {}, set(), set(), set()
        self.words = {"0": None, "1": None}
        self.queue = [route for route in routes.ROUTES if "*" not in route]
        opener = routes._opener

        def noting(place):
            def open_screen(page, *words):
                screen = opener(place)(page, *words)
                self.opened.setdefault(place, set()).add(words)
                self.words |= dict.fromkeys(words)
                self.place = place
                return screen

            return open_screen

        monkeypatch.setattr(routes, "_opener", noting)
        self.tab = Driver("saved")

    def bring_every_save(self):
        for path in sorted(SAVES.iterdir()):
            text = path.read_text(encoding="utf-8")
            if "links" in path.name:
                self.queue += re.findall(r"\b(?:[a-z]+/)+[-\w]{30,}", text)
            else:
                self.tab.run(transfer.import_file, self.tab.page, path.name, text.encode())
                if self.tab.page.dialog:
                    self.tab.press("Enter")
                self.queue.append(self.tab.address)

    def open_a_room(self):
        """A room is in no file, and only those who give a name get in."""
        party = Party(world=self.tab.world)
        for tab in party.tabs:
            self.tab.storage.update(tab.storage)
        self.queue += [*(tab.address for tab in party.tabs), party.invite, party.television().address]

    def go_on(self):
        while self.queue:
            self.explore(self.queue.pop(0))

    def explore(self, route, first=None):
        """`first` opens the dialog whose buttons are to be pressed."""
        tab, saves = self.tab, dict(self.tab.storage)

        def begin():
            tab.storage.update(saves)
            tab.go(route)
            tab.run(tab.page.dismiss_toast)
            if first:
                self.press(first)
            return tab.in_reach

        elements = begin()
        route, place = tab.address, self.place
        self.follow_links()
        for number, element in enumerate(elements):
            action = element.attributes.get("data-on-click", "").partition(":")[0]
            sort = place, action, "dialog" in action and element.name
            if action and "disabled" not in element.attributes and sort not in self.pressed:
                self.pressed.add(sort)
                begin()
                self.press(number)
                tab.wait(1)
                self.follow_links()
                if tab.page.dialog:
                    self.dialogs.add(tab.page.dialog.title)
                    if not first:
                        tab.storage.update(saves)
                        self.explore(route, number)
        tab.storage.update(saves)

    def press(self, number):
        for element in filter(clickable, self.tab.in_reach[number : number + 1]):
            self.tab.click_on(element)

    def follow_links(self):
        """Those of a shape that is new: in reach, on the clipboard, or in the address bar for a reload."""
        links = [element.attributes.get("href", "") for element in self.tab.in_reach] + self.tab.copied[-1:]
        for route in re.findall(r"#/([-\w/]+)", " ".join([*links, f"#/{self.tab.address}"])):
            if (shape := re.sub(r"[-\w]*\d[-\w]*", "*", route)) not in self.followed:
                self.followed.add(shape)
                self.queue.append(route)

    def try_known_words(self):
        """For addresses to which nothing links any more."""
        for pattern, place in routes.ROUTES.items():
            for words in product(list(self.words), repeat=pattern.count("*")):
                if place in self.opened:
                    break
                self.explore(pattern.replace("*", "{}").format(*words))


def test_no_screen_or_dialog_has_an_effect_as_it_is_drawn(monkeypatch):
    walk = Walk(monkeypatch)
    walk.bring_every_save()
    walk.open_a_room()
    walk.go_on()
    walk.try_known_words()
    walk.go_on()
    assert set(routes.ROUTES.values()) - set(walk.opened) == set(), "add a save or a link to tests/saves"
    assert "Remove it for good?" in walk.dialogs


def test_no_notice_has_an_effect_as_it_is_drawn():
    tab = Driver("saved")
    tab.storage["courtside:profile"] = "{damaged"
    tab.page.storage_promised, tab.app.update_ready = False, True
    tab.run(transfer.import_file, tab.page, "match.json", (SAVES / "match-1.json").read_bytes())
    assert "may clear your saves" in tab.regions["notices"]
    tab.storage.full = True
    tab.go("matchups")
    for words in ("Not saved.", "was damaged", "A new version"):
        assert words in tab.regions["notices"]


@pytest.mark.parametrize(
    "effect",
    [
        lambda page: page.after(1, print),
        lambda page: page.jobs.follow([Job("matchups.solve", {})]),
        lambda page: page.saves.set_setting("sound", True),
        lambda page: page.rng.random(),
    ],
    ids=["timer", "job", "write", "chance"],
)
def test_the_driver_catches_a_view_that_has_an_effect(monkeypatch, effect):
    monkeypatch.setattr(shell.Missing, "view", lambda screen: el("h1", str(effect(screen.page))))
    with pytest.raises(AssertionError, match="drawing had an effect"):
        Driver("nowhere")
