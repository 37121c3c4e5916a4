"""What goes into the snapshot of Python's memory, and what must not come out of it the same twice.

So a module must not read the page, the clock or chance while it is being imported.
"""

import gc
import pkgutil
import random
from importlib import import_module

import courtside


def prepare() -> None:
    gc.disable()  # Importing makes next to no garbage.
    for module in pkgutil.walk_packages(courtside.__path__, "courtside."):
        import_module(module.name)
    gc.freeze()  # Modules last for ever, so no later collection need look at them.
    gc.enable()


def resume() -> None:
    random.seed()
