"""Runs the app's models and views in CPython, for quick tests of their logic. tests/e2e tests the page itself."""

from functools import partial
from html.parser import HTMLParser
from random import Random
from weakref import WeakSet

from courtside import jobs
from courtside.base.markup import doubting
from courtside.ui.kit import effects
from courtside.ui.kit.page import Page
from courtside.ui.kit.saves import PREFIX, Saves, StorageError
from courtside.ui.site.app import App
from tests.live.network import Device, World
from tests.ui.mirror import Mirror


class MemoryStorage(dict):
    full = False

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.tabs, self.changed, self.locks = WeakSet(), [], {}

    def put(self, key, text):
        if self.full:
            raise StorageError("This browser's storage is full.")
        if self.get(key) != text:
            self.changed.append(key)
        self[key] = text

    def remove(self, key):
        if self.pop(key, None) is not None:
            self.changed.append(key)

    def stored_keys(self):
        return list(self)

    def persist(self):
        pass


class Element:
    def __init__(self, tag, attributes):
        self.tag, self.attributes, self.text = tag, attributes, ""
        self.form = self.label = None
        self.options = []

    @property
    def name(self):
        named_by = self.label if self.label and self.tag in ("input", "select", "textarea") else self
        return self.attributes.get("aria-label") or " ".join(named_by.text.split())


class _Parser(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.elements = [Element("", {})]
        self._open = self.elements[:]
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.elements.append(Element(tag, dict(attrs)))
        for outer in self._open:
            if outer.tag in ("form", "label"):
                setattr(self.elements[-1], outer.tag, outer)
        if tag == "option":
            self._open[-1].options.append(dict(attrs)["value"])
        if tag not in ("br", "hr", "img", "input"):
            self._open.append(self.elements[-1])

    def handle_endtag(self, tag):
        self._open.pop()

    def handle_data(self, data):
        for element in self._open:
            element.text += data


def clickable(element):
    has = element.attributes
    submits = has.get("type") == "submit" and element.form
    return (
        "data-on-click" in has
        or bool(submits)
        or (element.tag == "a" and has.get("href", "").startswith("#/"))
    )


def typable(element):
    return "data-on-input" in element.attributes or "data-on-change" in element.attributes


def _raise(error):
    raise error


class Driver:
    """One tab. Give a second Driver the same `storage` for another tab.

    A tab hears of the others' writes only if it is `listening`, as the browser's word can come late.
    Tabs that go live share a `world` (tests/live/network.py), whose clock they follow, `skew` seconds fast.
    """

    def __init__(
        self, route="", storage=None, seed=0, now=1_800_000_000.0, listening=False, world=None, skew=0
    ):
        self.storage = MemoryStorage() if storage is None else storage
        self.world, self.rng = world or World(now=now), Random(seed)
        self.device = Device(self.world, skew, self.run, self.storage.locks)
        self.copied, self.downloads, self.announced, self.sounds = [], [], [], []
        if listening:
            self.storage.tabs.add(self)
        self._load(route)

    @property
    def now(self):
        return self.device.now()

    @now.setter
    def now(self, now):
        self.world.now = now - self.device.skew

    def _load(self, route):
        self.device.close()
        self.page = Page(Saves(self.storage), lambda: self.now, self.rng, "https://courtside.example/")
        self.page.discord_api = "http://127.0.0.1:9/api"
        self.page.live.network = lambda: self.device
        self.app = App(self.page, _raise, lambda: self.now)
        self.timers, self.jobs, self.fetches, self._mirror = {}, {}, {}, Mirror()
        self.go(route)

    def reload(self):
        self.leave()
        return self.reopen()

    def reopen(self):
        """Load the page again, with no last word from the old one."""
        self._load(self.address)
        return self

    def leave(self):
        """The page's last events, before it is closed or reloaded."""
        self.run(self.app.set_hidden, True)
        self.run(self.app.screen.going)

    def run(self, action, *args, by_user=False):
        result = self.app.guarded(action, *args, by_user=by_user)
        while any(isinstance(effect, effects.Navigate) for effect in self.page.effects):
            self._perform(self.page.effects.pop(0))
        before = self._traces()
        self._draw(in_sight=() if by_user else None)
        if self.page.sight.put_off:
            self._draw(in_sight=None)
        assert self._traces() == before, f"drawing had an effect, at {self.app.route!r:.60}"
        self.markup = "".join(self.regions.values())
        while self.page.effects:
            self._perform(self.page.effects.pop(0))
        changed, self.storage.changed = self.storage.changed, []
        for tab in [tab for tab in self.storage.tabs if tab is not self]:
            for key in dict.fromkeys(changed):
                tab.run(tab.app.saves_changed, key.removeprefix(PREFIX))
        return result

    def _draw(self, in_sight):
        with doubting():
            self.regions = self.app.render(in_sight)
        self._mirror.show(self.regions)

    def _traces(self):
        """All that a view could disturb: timers and jobs are among the effects."""
        page = self.page
        saves = list(self.storage.changed), dict(page.saves.unsaved)
        return list(page.effects), saves, page.toast, page.dialog, self.rng.getstate()

    def _perform(self, effect):
        match effect:
            case effects.Navigate(route):
                self.address = route
                self.app.guarded(self.app.open, route)
            case effects.Remember(route):
                self.address = route
            case effects.Fetch() as request:
                self.fetches[request.ticket] = request
            case effects.StartTimer(ticket, 0) | effects.LoadLibrary(ticket):
                self.run(self.page.answer, ticket)
            case effects.StartTimer(ticket, seconds):
                self.timers[ticket] = self.now + seconds
                self.world.later(seconds, partial(self._ring, self.timers, ticket))
            case effects.StartJob(ticket, name, request):
                self.jobs[ticket] = (name, request)
            case effects.Cancel(ticket):
                self.timers.pop(ticket, None)
                self.jobs.pop(ticket, None)
            case effects.Copy(ticket, text):
                self.copied.append(text)
                self.run(self.page.answer, ticket)
            case effects.Download() as download:
                self.downloads.append(download)
            case effects.Announce(text):
                self.announced.append(text)
            case effects.Sound() as sound:
                self.sounds.append(sound)

    def go(self, route):
        self.address = route
        self.run(self.app.open, route)

    @property
    def in_reach(self):
        """The elements of the dialog, or else of all below the masthead."""
        regions = self.regions
        return _Parser(regions["dialog"] or regions["main"] + regions["toast"] + regions["notices"]).elements

    @property
    def elements(self):
        return _Parser(self.markup).elements

    @property
    def text(self):
        return _Parser(self.markup).elements[0].text

    def find(self, name, usable=lambda _element: True):
        """By name or id. An exact name wins over the start of one, and the last over earlier ones (a dialog's)."""
        live = [e for e in self.elements if usable(e) and "disabled" not in e.attributes]
        exact = [e for e in live if name in (e.name, e.attributes.get("id"))]
        found = exact or [e for e in live if e.name.startswith(name)]
        assert found, f"no {name!r} among {[e.name or e.attributes.get('id') for e in live]}"
        return found[-1]

    def fire(self, event, name, *values):
        """Fire `click`, `input`, `change`, `submit`, `file` or `drop` on the control with this name or id."""
        self.fire_on(
            self.find(name, lambda element: f"data-on-{event}" in element.attributes), event, *values
        )

    def fire_on(self, element, event, *values):
        action = self.app.press if event in ("click", "submit", "drop") else self.app.handle
        self.run(action, element.attributes[f"data-on-{event}"], *values, by_user=True)

    def click(self, name):
        """A button, a form's own button or a link."""
        self.click_on(self.find(name, clickable))

    def click_on(self, element):
        if "data-on-click" in element.attributes:
            self.fire_on(element, "click")
        elif element.tag == "a":
            self.run(self.page.go, element.attributes["href"][2:], by_user=True)
        else:
            self.fire_on(element.form, "submit", {})

    def type(self, name, value):
        """Set a field, a menu or a checkbox."""
        self.type_in(self.find(name, typable), value)

    def type_in(self, element, value):
        for event in ("input", "change"):
            if f"data-on-{event}" in element.attributes:
                self.fire_on(element, event, value)

    def value(self, name):
        element = self.find(name, typable)
        return element.text[1:] if element.tag == "textarea" else element.attributes.get("value")

    def press(self, key):
        main = next((element for element in self.in_reach if "data-main" in element.attributes), None)
        if key != "Enter" or not main:
            self.run(self.app.key, key, by_user=True)
        elif "disabled" not in main.attributes:
            self.click_on(main)

    def paste(self, text):
        return self.run(self.app.pasted, text, by_user=True)

    def answer_fetches(self, serve):
        """`serve` is given each waiting request, and returns its status and text, or None for no answer."""
        while self.fetches:
            request = self.fetches.pop(next(iter(self.fetches)))
            if answer := serve(request):
                self.run(self.page.answer, request.ticket, *answer)
            else:
                self.run(self.page.fail, request.ticket, "No answer came.")

    def wait(self, seconds):
        self.world.wait(seconds)

    def _ring(self, timers, ticket):
        if timers is self.timers and timers.pop(ticket, None) is not None:
            self.run(self.page.answer, ticket)

    def finish_jobs(self, **overrides):
        """Run the waiting jobs to their end, with any `overrides` in their requests."""
        while self.jobs:
            ticket = next(iter(self.jobs))
            name, request = self.jobs.pop(ticket)
            *_, answer = jobs.start(name, request | overrides)
            self.run(self.page.answer, ticket, answer, True)
