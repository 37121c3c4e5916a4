"""The worker's jobs. A screen declares those that it wants, and its view reads how far each has got."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from courtside.base.fields import Json

if TYPE_CHECKING:
    from courtside.ui.kit.page import Page

_MOST_KEPT = 24
_Run = Callable[[str, Json, Callable[[Json, bool], object], Callable[[str], object]], int]


@dataclass(frozen=True)
class Job:
    """A function of `courtside.jobs`, such as `matchups.solve`, with its request."""

    name: str
    request: Json
    then: Callable[[Json], object] | None = field(default=None, compare=False)
    """Hears the last answer, once each time that the job comes to be wanted."""
    pause: float = field(default=0, compare=False)
    """Seconds to wait first, so that a run of quick changes starts one job."""


@dataclass(eq=False)
class Progress:
    job: Job
    answer: Json | None = None
    """The best so far."""
    done: bool = False
    failure: str = ""
    ticket: int | None = None
    heard: bool = False

    @property
    def running(self) -> bool:
        return self.ticket is not None


class Jobs:
    """Answers outlive their screen, so Back does not work them out again."""

    def __init__(self, page: "Page", run: _Run) -> None:
        self._page, self._run = page, run
        self._known: list[Progress] = []

    def __getitem__(self, job: Job) -> Progress:
        return next((known for known in self._known if known.job == job), None) or Progress(job)

    def retry(self) -> None:
        """Run again whatever has failed and is still wanted."""
        for known in self._known:
            known.failure = ""

    def follow(self, wanted: Iterable[Job]) -> bool:
        """Start what is new and stop what is no longer wanted. True if a `then` ran, which may want more."""
        current = []
        for job in wanted:
            known = self[job]
            known.job = job
            current.append(known)
            self._known = [*(other for other in self._known if other is not known), known]
        for known in self._known:
            if known not in current:
                self._page.cancel(known.ticket)
                known.ticket, known.heard, known.failure = None, False, ""
        del self._known[: -max(_MOST_KEPT, len(current))]
        for known in current:
            if not (known.done or known.running or known.failure):
                self._begin(known)
            elif known.done and known.answer is not None and known.job.then and not known.heard:
                known.heard = True
                known.job.then(known.answer)
                return True
        return False

    def _begin(self, known: Progress) -> None:
        if known.job.pause:
            self._page.warm_worker()
            known.ticket = self._page.after(known.job.pause, partial(self._start, known))
        else:
            self._start(known)

    def _start(self, known: Progress) -> None:
        def answered(answer: Json, last: bool) -> None:
            known.answer, known.done = answer, last
            if last:
                known.ticket = None

        def failed(cause: str) -> None:
            known.ticket, known.failure = None, cause
            self._page.announce(cause)

        known.ticket = self._run(known.job.name, known.job.request, answered, failed)
