"""A match open at the desk, in the driver."""

import json
import re

from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.rules.orders import Order
from tests.blacktop.hosting.matches import do, fresh
from tests.ui.driver import Driver, MemoryStorage

KEY = "courtside:match:m"


def desk(record, route=""):
    return Driver(f"desk/m/{route}", MemoryStorage({KEY: record.to_text()}))


def started():
    return do(fresh(), steps.Resolve(0, [Order()] * 8))


def stored(tab, key=KEY):
    return Record.from_json(json.loads(tab.storage[key]))


def matches(tab):
    return [key for key in tab.storage if key.startswith("courtside:match:")]


def after_the_round(tab):
    """The rows of the round board's table, with each number's change left off."""
    elements = tab.elements
    table = elements.index(next(e for e in elements if (e.tag, e.text) == ("caption", "After the round")))
    body = next(index for index in range(table, len(elements)) if elements[index].tag == "tbody")
    cells = [re.match(r"\d+|.*", e.text)[0] for e in elements[body:] if e.tag in ("th", "td")]
    return [cells[5 * seat : 5 * seat + 5] for seat in range(8)]


def paste(tab, text):
    tab.type("Orders to read", text)
    tab.click("Read")
