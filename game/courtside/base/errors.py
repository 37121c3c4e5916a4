"""Errors whose message is written for the person who gave the input."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Input that cannot be read: an unknown word, a wrong shape, a damaged file."""


class IllegalError(InputError):
    """Input that can be read, but that the rules forbid."""


class NewerError(InputError):
    """A save that only a later release can read. It is not damaged, and must be left as it is."""


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put `place` in front of any InputError raised inside, so nested readers build up a path."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None
