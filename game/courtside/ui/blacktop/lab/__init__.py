"""The Blacktop lab. Each part is imported only when it is opened."""

from importlib import import_module

from courtside.base.errors import InputError
from courtside.ui.page import Page, Screen

_PARTS = ("practice", "notebook", "playbooks", "simulate", "results")


def open_screen(page: Page, path: list[str]) -> Screen:
    part, *rest = path or _PARTS[:1]
    if part not in _PARTS:
        raise InputError("there is no page at this address")
    screen: Screen = import_module(f"{__name__}.{part}").open_screen(page, rest)
    return screen
