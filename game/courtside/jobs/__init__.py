"""The long computations, as the page's worker runs them.

A job is a generator function, JSON in and JSON out. Each value that it yields is its best answer so
far and the last is final. It can be cancelled only at a yield, so it yields several times a second.
"""

from collections.abc import Iterator
from importlib import import_module

from courtside.base.fields import Json


def start(name: str, request: Json) -> Iterator[Json]:
    """Begin the job `module.function` of this package, such as `matchups.solve`."""
    module, _, function = name.partition(".")
    steps: Iterator[Json] = getattr(import_module(f"{__name__}.{module}"), function)(request)
    return steps
