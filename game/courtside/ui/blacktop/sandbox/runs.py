"""A simulation being played in the worker. Its results outlive the screen, so Back does not play it again."""

from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from courtside.base import links
from courtside.base.fields import Json
from courtside.blacktop.simulate import Simulation, write_simulation
from courtside.ui.kit.page import Page

_MOST_KEPT = 24


@dataclass
class _Kept:
    summary: Json | None = None
    over: bool = False
    """It was played out or cancelled, and not just left."""


_kept: WeakKeyDictionary[Page, dict[Simulation, _Kept]] = WeakKeyDictionary()


def odds_route(simulation: Simulation) -> str:
    return f"lab/results/{links.pack(write_simulation(simulation))}"


class Run:
    """It starts by itself. `then` is called when it has played every game."""

    def __init__(self, page: Page, simulation: Simulation, then: Callable[[], object]) -> None:
        self._page, self.simulation, self._then = page, simulation, then
        recent = _kept.setdefault(page, {})
        self._kept = recent[simulation] = recent.pop(simulation, _Kept())
        if len(recent) > _MOST_KEPT:
            del recent[next(iter(recent))]
        self._ticket: int | None = None
        self.played, self.failure = self.games, ""
        if not self._kept.over:
            self.start()

    @property
    def summary(self) -> Json | None:
        return self._kept.summary

    @property
    def games(self) -> int:
        """How many the summary counts."""
        return self.summary["games"] if self.summary else 0

    @property
    def running(self) -> bool:
        return self._ticket is not None

    def start(self) -> None:
        self.leave()
        self.played, self.failure, self._kept.over = 0, "", False
        request = write_simulation(self.simulation)
        self._ticket = self._page.run_job("blacktop.simulate", request, self._answered, self._failed)

    def cancel(self) -> None:
        self.leave()
        self._kept.over = True

    def leave(self) -> None:
        self._page.cancel(self._ticket)
        self._ticket = None

    def _answered(self, summary: Json, last: bool) -> None:
        self.played = summary["games"]
        if (
            self.played >= self.games
        ):  # A second run plays the same games, so the first's stand until it passes.
            self._kept.summary = summary
        if last:
            self._ticket, self._kept.over = None, True
            self._then()

    def _failed(self, cause: str) -> None:
        self._ticket, self.failure = None, cause
        self._page.announce(cause)
