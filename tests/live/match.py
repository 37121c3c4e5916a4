"""A live match in the driver: a desk, and the players' phones, in one simulated world."""

import json

from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import Location
from tests.blacktop.hosting.matches import do, fresh
from tests.live.network import World
from tests.ui.desk.tabs import KEY
from tests.ui.driver import Driver, MemoryStorage


def tipped_off():
    """Everyone is in the Paint, from which the moves are Mid-Left and Mid-Right."""
    return do(fresh(), steps.Resolve(0, [Order(move=Location.PAINT)] * 8))


class LiveMatch:
    def __init__(self, record=None, world=None, **desk):
        self.world = world or World()
        self.desk = Driver(
            "desk/m", MemoryStorage({KEY: (record or tipped_off()).to_text()}), world=self.world, **desk
        )
        self.desk.click("Go live")
        self.world.wait()

    @property
    def record(self):
        return Record.from_json(json.loads(self.desk.storage[KEY]))

    def link(self, name):
        if "Copy link" not in self.desk.text:
            self.desk.click("Show the live links")
        self.desk.click(f"Copy link for {name}" if name else "Copy link to the scoreboard")
        return self.desk.copied[-1].partition("#/")[2]

    def phone(self, name, **how):
        """With no name, the scoreboard."""
        phone = Driver(self.link(name), world=self.world, **how)
        self.world.wait()
        return phone

    def do(self, step):
        self.desk.run(self.desk.app.screen.desk.do, step)
        self.world.wait()

    def start_clock(self, seconds=120):
        self.do(steps.Schedule(self.record.match.open_round, None, int(self.desk.now) + seconds))

    def close_desk(self):
        self.desk.device.close()

    def open_desk(self):
        self.desk._load("desk/m")
        self.world.wait()

    def resolve(self, desk=None):
        """Whatever the last look says."""
        desk = desk or self.desk
        desk.click("Start the match" if "Start the match" in desk.text else "Resolve round")
        self.world.wait()
        if desk.page.dialog:
            desk.press("Enter")
        self.world.wait(15)

    def played(self, seat=0, number=1):
        return self.record.match.orders_of(number)[seat]


def pick(phone, *choices):
    for choice in choices:
        phone.click_on(next(e for e in phone.in_reach if e.tag == "button" and e.name == choice))


def lock(phone, *choices):
    pick(phone, *choices)
    phone.click("Lock in")
    phone.wait(1)


def receipt(phone):
    return next(e.name for e in phone.elements if "receipt" in e.attributes.get("class", ""))
