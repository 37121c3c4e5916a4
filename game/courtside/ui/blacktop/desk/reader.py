"""The open round's reading: made at once if the pastes are small, and otherwise in the worker, and kept."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from zlib import crc32

from courtside.base import fields
from courtside.base.errors import IllegalError, InputError
from courtside.base.fields import Json
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.reading import READING, REQUEST, Inbox, Paste, Reading, Request, read_orders
from courtside.ui.kit.jobs import Job, Progress
from courtside.ui.kit.page import Page
from courtside.ui.kit.store import Kind

MOST_AT_ONCE = 12_000
"""Characters, with each line counted as 30 more. That is about a hundred messages."""
_BREATH = (
    0.01  # Writing out a megabyte takes a while, and so did saving it, so the page gets a turn in between.
)

KEPT_READING: Kind[Json] = Kind(
    "reading",
    READING.name,
    lambda value: dict(fields.mapping(value, "a reading")),
    json.dumps,
    blank=dict,
    proof=len,
    secret=True,
)


class _Latest(NamedTuple):
    record: Record
    reading: Reading
    job: Job | None = None  # While there is one, `reading` is from before the latest change.


class Reader:
    def __init__(self, page: Page, key: str, record: Callable[[], Record]) -> None:
        self._page, self._key, self._record = page, key, record
        self._known: _Latest | None = None
        self._then: tuple[Record, Callable[[], object]] | None = None

    @property
    def reading(self) -> Reading:
        return self._latest.reading

    @property
    def if_ready(self) -> Reading | None:
        return None if self._latest.job else self.reading

    @property
    def progress(self) -> Progress | None:
        """How far the worker has got, unless the reading is up to date."""
        job = self._latest.job
        return self._page.jobs[job] if job else None

    def jobs(self) -> Iterator[Job]:
        if job := self._latest.job:
            yield job

    def when_ready(self, then: Callable[[], object]) -> None:
        """Call `then` once the reading is up to date, unless the match changes first."""
        if self._latest.job:
            self._then = (self._record(), then)
        else:
            then()

    def require(self) -> Reading:
        """The reading, for a step that must not rest on an old one."""
        if self._latest.job:
            raise IllegalError("the orders are still being read")
        return self.reading

    @property
    def _latest(self) -> _Latest:
        if not self._known or self._known.record is not self._record():
            self._known = self._read(self._record())
        return self._known

    def _read(self, record: Record) -> _Latest:
        match, before = record.ledger.onto(record.match), self._known
        inbox, context = match.window(match.open_round or 0).inbox, match.context(record.sent.values())
        texts = [paste.text for each in (*context.earlier, inbox) for paste in each.pastes]
        if not inbox.pastes or sum(len(text) + 30 * text.count("\n") for text in texts) <= MOST_AT_ONCE:
            return _Latest(record, match.with_bots(read_orders(inbox, context)))
        request = Request(inbox, context)
        mark, kept = _fingerprint(request), self._page.store.peek(KEPT_READING, self._key).value
        if kept.get("mark") == mark:
            with suppress(InputError):  # If it is damaged, it is read again.
                return _Latest(record, match.with_bots(READING.read(kept)))
        job = Job("orders.read", REQUEST.write(request), partial(self._answered, mark), _BREATH)
        if before and before.record.match.open_round == match.open_round:
            return _Latest(record, before.reading, job)
        return _Latest(record, match.with_bots(read_orders(Inbox(), context)), job)

    def _answered(self, mark: int, answer: Json) -> None:
        record = self._record()
        self._known = _Latest(record, record.match.with_bots(READING.read(answer)))
        self._page.store.peek(KEPT_READING, self._key).change(lambda _: answer | {"mark": mark})
        if self._then and self._then[0] is record:
            self._then[1]()


def _fingerprint(request: Request) -> int:
    """A number that changes with anything that a reading rests on. Each paste's text goes in as it is, for speed."""
    mark = crc32(repr(replace(request.context, earlier=())).encode())
    for inbox in (*request.context.earlier, request.inbox):
        for paste in inbox.pastes:
            mark = crc32(paste.text.encode(), mark)
        entries = [replace(entry, text="") if isinstance(entry, Paste) else entry for entry in inbox.entries]
        mark = crc32(repr((entries, inbox.decisions, inbox.locked_in)).encode(), mark)
    return mark
