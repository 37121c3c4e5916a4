"""Changes to the stored round board, with undo and redo."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from courtside.ui.blacktop.sandbox.study import STUDY, Study
from courtside.ui.kit.page import Page
from courtside.ui.kit.store import Reason

_KEPT = 200


@lru_cache(maxsize=1)
def _stacks(_page: Page) -> tuple[deque[Study], list[Study]]:
    """They outlive the screen, so that a look at a rule costs nothing."""
    return deque(maxlen=_KEPT), []


class History:
    def __init__(self, page: Page) -> None:
        self._store = page.store
        self.document = page.store.open(STUDY)
        self.past, self.future = _stacks(page)
        self._typing: object = None

    def change(self, change: Callable[[Study], Study], typing: object = None) -> None:
        """A run of changes with the same `typing`, which names a field, is undone as one."""

        def recorded(old: Study) -> Study:
            new = change(old)
            if new == old:
                return old
            if typing is None or typing != self._typing:
                self.past.append(old)
            self.future.clear()
            self._typing = typing
            return replace(new, worked_on=True)

        self.document.change(recorded)

    def step(self, step: int) -> None:
        """Looking at another round is nothing to undo."""
        self._typing = None
        self.document.change(lambda study: study.stepped(step))

    def open(self, study: Study) -> None:
        """A link takes the board's place. Work that it displaces is kept in the bin as well."""
        old, text = self.document.value, self.document.text
        if text and old.worked_on and old.script != study.script:
            self._store.keep(self.document.key, text, Reason.DELETED)
        if text:
            self.past.append(old)
        self.future.clear()
        self.document.change(lambda _old: study)

    def undo(self) -> None:
        self._move(self.past, self.future)

    def redo(self) -> None:
        self._move(self.future, self.past)

    def _move(self, source: deque[Study] | list[Study], target: deque[Study] | list[Study]) -> None:
        def swapped(old: Study) -> Study:
            target.append(old)
            return source.pop()

        self._typing = None
        if source:
            self.document.change(swapped)
