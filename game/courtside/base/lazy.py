"""Names that a package offers, and loads only when one is asked for (PEP 562)."""

import sys
from collections.abc import Callable
from importlib import import_module


def offered_from(module: str, package: str) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """The `__getattr__` and `__dir__` of a package whose `__all__` is found in one of its modules."""
    own = vars(sys.modules[package])

    def find(name: str) -> object:
        if name not in own["__all__"]:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{module}"), name)

    return find, lambda: [*own, *own["__all__"]]
