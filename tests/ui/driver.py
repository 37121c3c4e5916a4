"""Runs the app's models and views in CPython, for quick tests of their logic. tests/e2e tests the page itself."""

from html.parser import HTMLParser
from random import Random

from courtside import jobs
from courtside.ui import effects
from courtside.ui.app import App
from courtside.ui.page import Page
from courtside.ui.saves import Saves, StorageError


class MemoryStorage(dict):
    full = False

    def put(self, key, text):
        if self.full:
            raise StorageError("This browser's storage is full.")
        self[key] = text

    def remove(self, key):
        self.pop(key, None)

    def stored_keys(self):
        return list(self)

    def persist(self):
        pass


class Element:
    def __init__(self, tag, attributes):
        self.tag, self.attributes, self.text = tag, attributes, ""

    @property
    def name(self):
        return self.attributes.get("aria-label") or " ".join(self.text.split())


class _Parser(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.elements = [Element("", {})]
        self._open = self.elements[:]
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.elements.append(Element(tag, dict(attrs)))
        if tag not in ("br", "hr", "img", "input"):
            self._open.append(self.elements[-1])

    def handle_endtag(self, tag):
        self._open.pop()

    def handle_data(self, data):
        for element in self._open:
            element.text += data


def _raise(error):
    raise error


class Driver:
    """One tab. Give a second Driver the same `storage` for another tab, or for a reload."""

    def __init__(self, route="", storage=None, seed=0, now=1_800_000_000.0):
        self.storage = MemoryStorage() if storage is None else storage
        self.now = now
        self.page = Page(Saves(self.storage), lambda: self.now, Random(seed), "https://courtside.example/")
        self.app = App(self.page, _raise)
        self.timers, self.jobs = {}, {}
        self.copied, self.downloads, self.announced, self.beeps = [], [], [], []
        self.go(route)

    def run(self, action, *args):
        self.app.guarded(action, *args)
        self.markup = "".join(self.app.render().values())
        while self.page.effects:
            match self.page.effects.pop(0):
                case effects.Navigate(route):
                    self.go(route)
                case effects.StartTimer(ticket, seconds):
                    self.timers[ticket] = self.now + seconds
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
                case effects.Beep() as beep:
                    self.beeps.append(beep)

    def go(self, route):
        self.run(self.app.open, route)

    @property
    def text(self):
        return _Parser(self.markup).elements[0].text

    def fire(self, event, name, *values):
        """Fire `click`, `input`, `change`, `submit`, `file` or `drop` on the control with this name or id.

        An exact name wins over the start of one, and the last match over earlier ones (a dialog comes last).
        """
        key = f"data-on-{event}"
        live = [
            e for e in _Parser(self.markup).elements if key in e.attributes and "disabled" not in e.attributes
        ]
        exact = [e for e in live if name in (e.name, e.attributes.get("id"))]
        found = exact or [e for e in live if e.name.startswith(name)]
        assert found, f"no {event} on {name!r} among {[e.name or e.attributes.get('id') for e in live]}"
        self.run(self.app.handle, found[-1].attributes[key], *values)

    def click(self, name):
        self.fire("click", name)

    def press(self, key):
        self.run(self.app.key, key)

    def wait(self, seconds):
        end = self.now + seconds
        while self.timers and min(self.timers.values()) <= end:
            ticket = min(self.timers, key=self.timers.get)
            self.now = max(self.now, self.timers.pop(ticket))
            self.run(self.page.answer, ticket)
        self.now = end

    def finish_jobs(self, **overrides):
        """Run the waiting jobs to their end, with any `overrides` in their requests."""
        while self.jobs:
            ticket = next(iter(self.jobs))
            name, request = self.jobs.pop(ticket)
            *_, answer = jobs.start(name, request | overrides)
            self.run(self.page.answer, ticket, answer, True)
