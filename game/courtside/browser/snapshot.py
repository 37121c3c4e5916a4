"""What goes into the snapshot of Python's memory, and what must not come out of it the same twice.

So no module may read the page, the clock or chance while it is imported, nor in a cached function of no arguments.
And only such a function may read a data file, since a start from the snapshot has none of the app's files.
"""

import gc
import pkgutil
import random
from importlib import import_module
from inspect import signature
from types import ModuleType

import courtside


def prepare() -> None:
    gc.disable()  # Importing makes next to no garbage.
    for module in pkgutil.walk_packages(courtside.__path__, "courtside."):
        imported = import_module(module.name)
        if not module.name.startswith("courtside.browser"):
            _work_out_constants(imported)
    gc.freeze()  # Modules last for ever, so no later collection need look at them.
    gc.enable()


def _work_out_constants(module: ModuleType) -> None:
    """A cached function of no arguments, such as the reader's grammar, would otherwise hold up an input."""
    for value in list(vars(module).values()):
        if hasattr(value, "cache_info") and not signature(value).parameters:
            value()


def resume() -> None:
    random.seed()
