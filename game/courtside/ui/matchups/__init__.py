"""The screens of Match-Ups."""

from importlib import import_module

from courtside.base.errors import InputError
from courtside.ui.page import Page, Screen

_SCREENS = {
    "": "lobby.Lobby",
    "game": "timed_game.open_screen",
    "daily": "daily.Daily",
    "practice": "practice_setup.PracticeSetup",
    "practice-game": "practice_game.open_screen",
    "program": "collection.Collection",
    "history": "history.History",
}


def open_screen(page: Page, path: list[str]) -> Screen:
    # Screens are imported when first opened: the home page needs only this package's cards.
    name = "/".join(path)
    if name.startswith("review/"):
        return _load("review.Review", page, path[1])
    if name not in _SCREENS:
        raise InputError("there is no page at this address")
    locker = import_module(f"{__name__}.locker")
    try:
        return _load(_SCREENS[name], page)
    except locker.DamagedProfileError as error:
        return _load("backup.DamagedProfile", page, str(error))


def _load(name: str, *args: object) -> Screen:
    module, _, screen = name.partition(".")
    opened: Screen = getattr(import_module(f"{__name__}.{module}"), screen)(*args)
    return opened
