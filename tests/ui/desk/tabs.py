"""A match open at the desk, in the driver."""

import json

from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.rules.orders import Order
from tests.blacktop.hosting.matches import do, fresh
from tests.ui.driver import Driver, MemoryStorage

KEY = "courtside:match:m"


def desk(record, route=""):
    return Driver(f"desk/m/{route}", MemoryStorage({KEY: record.to_text()}))


def started():
    return do(fresh(), steps.resolve(0, [Order()] * 8))


def stored(tab, key=KEY):
    return Record.from_json(json.loads(tab.storage[key]))


def matches(tab):
    return [key for key in tab.storage if key.startswith("courtside:match:")]


def paste(tab, text):
    tab.type("Orders to read", text)
    tab.click("Read")
