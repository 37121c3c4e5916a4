"""The open round's reading: made at once if the pastes are small, and otherwise in the worker, and kept."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from courtside.base import fields
from courtside.base.errors import IllegalError
from courtside.base.fields import Json
from courtside.blacktop.hosting.digest import Digest, fingerprint, write_request
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.reading import Context, Inbox, Reading, read_orders
from courtside.ui.kit.page import Page
from courtside.ui.kit.store import Kind

MOST_AT_ONCE = 12_000
"""Characters, with each line counted as 30 more. That is about a hundred messages."""

READING: Kind[Json] = Kind(
    "reading",
    "courtside-reading",
    lambda value: dict(fields.mapping(value, "a reading")),
    json.dumps,
    blank=dict,
    proof=len,
    secret=True,
)


class Reader:
    def __init__(self, page: Page, key: str, record: Callable[[], Record]) -> None:
        self._page, self._key, self._record = page, key, record
        self._read: Record | None = None
        self._digest: Digest
        self._job: int | None = None
        self._then: Callable[[], object] | None = None
        self._share: float | None = None
        self.failure = ""

    @property
    def digest(self) -> Digest:
        """While the worker is reading, this is from before the latest change."""
        if self._read is not self._record():
            self._begin()
        return self._digest

    @property
    def share(self) -> float | None:
        """How far the worker has got, unless the reading is up to date."""
        return self._share if self.digest else None

    def when_ready(self, then: Callable[[], object]) -> None:
        """Call `then` once the reading is up to date, unless the match changes first."""
        if self.share is None:
            then()
        else:
            self._then = then

    def require(self) -> Reading:
        """The reading, for a step that must not rest on an old one."""
        if self.share is not None:
            raise IllegalError("the orders are still being read")
        return self.digest.reading

    def retry(self) -> None:
        self._begin()

    def _begin(self) -> None:
        record, before = self._record(), self._read
        match = record.match
        inbox, context = match.window(match.open_round or 0).inbox, match.context(record.sent.values())
        self._page.cancel(self._job)
        self._read, self._share, self._then, self.failure = record, None, None, ""
        texts = [paste.text for each in (*context.earlier, inbox) for paste in each.pastes]
        if not inbox.pastes or sum(len(text) + 30 * text.count("\n") for text in texts) <= MOST_AT_ONCE:
            self._show(Digest.of(read_orders(inbox, context)))
            return
        mark = fingerprint(inbox, context)
        kept = self._page.store.peek(READING, self._key).value
        if kept.get("mark") == mark:
            with suppress(
                ValueError, LookupError, TypeError, AttributeError
            ):  # If it is damaged, read again.
                self._show(Digest.from_json(kept))
                return
        if not before or before.match.open_round != match.open_round:
            self._show(Digest.of(read_orders(Inbox(), context)))
        self._share = 0.0
        # Writing out a megabyte takes a while, and so did saving it, so the page gets a turn in between.
        self._job = self._page.after(0, partial(self._send, inbox, context, mark))

    def _send(self, inbox: Inbox, context: Context, mark: int) -> None:
        request = write_request(inbox, context)
        self._job = self._page.run_job("orders.read", request, partial(self._answered, mark), self._failed)

    def _show(self, digest: Digest) -> None:
        reading = self._record().match.with_bots(digest.reading)
        left_out = len(digest.reading.problems) - len(reading.problems)
        self._digest = replace(digest, reading=reading, problems=digest.problems - left_out)

    def _answered(self, mark: int, answer: Json, last: bool) -> None:
        if self._read is not self._record():
            self._begin()
        elif not last:
            self._share = answer.get("share", self._share)
        else:
            self._page.store.peek(READING, self._key).change(lambda _: answer | {"mark": mark})
            self._show(Digest.from_json(answer))
            self._share = None
            if self._then:
                self._then()

    def _failed(self, cause: str) -> None:
        self.failure = cause
