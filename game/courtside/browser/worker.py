"""The worker's side: it steps each job in turn, and reads its messages between steps."""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import js

from courtside import jobs
from courtside.base.errors import InputError
from courtside.base.fields import Json
from courtside.browser.listeners import listen

UPDATE_SECONDS = 0.1
"""The least time between two answers of one job, since each redraws the page."""


@dataclass
class _Job:
    steps: Iterator[Json]
    answer: Json | None = None
    sent_at: float = 0.0


def _steps(name: str, request: Json) -> Iterator[Json]:
    yield from jobs.start(name, request)


class Worker:
    def __init__(self) -> None:
        self._jobs: dict[int, _Job] = {}
        self._scheduled = False
        self._channel = js.MessageChannel.new()  # Unlike a timer, a message is not slowed down.
        listen(self._channel.port1, "message", self._step)
        self._channel.port1.start()

    def receive(self, text: str) -> None:
        message = json.loads(text)
        if "name" in message:
            self._jobs[message["ticket"]] = _Job(_steps(message["name"], message["request"]))
        else:
            self._jobs.pop(message["ticket"], None)
        self._schedule()

    def _schedule(self) -> None:
        if self._jobs and not self._scheduled:
            self._scheduled = True
            self._channel.port2.postMessage(0)

    def _step(self, _event: Any) -> None:
        self._scheduled = False
        if not self._jobs:
            return
        ticket = next(iter(self._jobs))
        job = self._jobs.pop(ticket)
        try:
            job.answer = next(job.steps)
        except StopIteration:
            _send(ticket, answer=job.answer, last=True)
        except InputError as error:
            _send(ticket, error=str(error), last=True)
        except Exception as error:
            _send(ticket, error=f"This could not be worked out ({type(error).__name__}: {error}).", last=True)
        else:
            self._jobs[ticket] = job
            if time.monotonic() - job.sent_at >= UPDATE_SECONDS:
                job.sent_at = time.monotonic()
                _send(ticket, answer=job.answer, last=False)
        self._schedule()


def _send(ticket: int, **message: object) -> None:
    js.postMessage(json.dumps({"ticket": ticket, **message}))
