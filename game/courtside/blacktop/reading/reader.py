"""From an inbox to a reading, here or in the worker."""

import gc
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from courtside.base.codec import Format
from courtside.base.fields import shown
from courtside.blacktop.reading.inbox import PARTS, ByHand, Choice, Inbox, LockedIn
from courtside.blacktop.reading.names import HOST, names_of
from courtside.blacktop.reading.orders import Draft, Step, locked_source
from courtside.blacktop.reading.posts import Kind
from courtside.blacktop.reading.results import (
    Context,
    Notice,
    Problem,
    Reading,
    Receipt,
    Settlement,
    Status,
    Taken,
)
from courtside.blacktop.reading.stamps import day_text
from courtside.blacktop.reading.submissions import NOBODY, Submission, excerpt, reading_through
from courtside.blacktop.reading.window import DAY_FIRST, DROP, MONTH_FIRST, TAKE, Window

_LASTING = ("name:", "dates:", "word:")  # These decisions hold for the rest of the match.
_REOPENED = "reopened"  # Overrides what an earlier round settled.
_OVERRULED = dict.fromkeys((Status.EARLY, Status.OLD, Status.OTHER_ROUND), "Take it anyway")
_OVERRULED |= {Status.LATE: "Accept", Status.DUPLICATE: "Take it again"}
_NO_PLAYER = {str(HOST): "The host", str(NOBODY): "Nobody: leave it out"}
_PRESSING = (Status.TAKEN, Status.UNTIMED, Status.LATE, Status.UNCLEAR, Status.DROPPED)
_HELD = "sent after the deadline, and held until you accept it"
_MOST_LISTED = 100


@dataclass(frozen=True)
class Request:
    inbox: Inbox
    context: Context


REQUEST = Format("courtside-reading-request", Request)
READING = Format("courtside-reading", Reading)


def read_ahead(inbox: Inbox, context: Context) -> Iterator[float]:
    """Do the slow part of `read_orders`, and now and then yield the share of it that is done."""
    done, size = 0, sum(len(paste.text) for paste in inbox.pastes)
    for paste in inbox.pastes:
        yield from ((done + share * len(paste.text)) / size for share in reading_through(paste, context))
        done += len(paste.text)


def abridged(reading: Reading) -> Reading:
    """Small enough to pass from the worker and to keep: every seat's question, and the latest that matters."""
    pressing = sorted(reading.messages, key=lambda each: each.status in _PRESSING)[-_MOST_LISTED:]
    problems = sorted(reading.problems, key=lambda each: each.seat is not None)[-_MOST_LISTED:]
    return replace(
        reading,
        messages=tuple(sorted(pressing, key=_place)),
        problems=tuple(sorted(problems, key=_place)),
        settled=reading.settled[-_MOST_LISTED:],
        warnings=reading.warnings[-_MOST_LISTED:],
    )


def _place(each: Receipt | Problem | Notice) -> tuple[int, int]:
    return each.entry, each.line


@contextmanager
def _without_collecting() -> Iterator[None]:
    """A large paste makes many objects and no cycles, so searching them for garbage only takes time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_without_collecting()
def read_orders(inbox: Inbox, context: Context) -> Reading:
    """Everything that the inbox says about the round. No text makes it raise."""
    return _Reader(inbox, context).reading()


class _Reader:
    def __init__(self, inbox: Inbox, context: Context) -> None:
        self._inbox, self._context = inbox, context
        earlier = dict(pair for old in context.earlier for pair in old.decisions)
        self._inherited = {key: answer for key, answer in earlier.items() if key.startswith(_LASTING)}
        decisions = self._inherited | dict(inbox.decisions)
        self._decisions = {key: answer for key, answer in decisions.items() if answer != _REOPENED}
        self._window = Window(inbox, context, self._decisions)
        self._drafts = [Draft(seat, context, self._decisions) for seat in range(len(context.players))]
        self._problems: list[Problem] = []
        self._settled: dict[str, Settlement] = {}

    def reading(self) -> Reading:
        drafts = self._drafts
        for draft in drafts:
            for step in self._steps(draft.seat):
                draft.add(step)
            self._problems += filter(None, [draft.question()])
            for settled in draft.settled:
                self._settle(*settled)
        self._ask_dates()
        self._ask_senders()
        doubted = {key for draft in drafts for key in draft.doubted}
        locked = [each for each in self._inbox.locked_in if each.seat < len(drafts)]
        receipts = [self._receipt(each, each.key in doubted) for each in self._window.submissions]
        receipts += (self._seats_receipt(each, each.key in doubted) for each in locked)
        late = sorted((receipt for receipt in receipts if receipt.status is Status.LATE), key=_place)
        counts = Counter((receipt.entry, receipt.status) for receipt in receipts)
        return Reading(
            orders=tuple(draft.order for draft in drafts),
            sources=tuple({part: d.parts[part].source for part in PARTS if part in d.parts} for d in drafts),
            messages=tuple(receipts),
            problems=tuple(sorted(self._problems, key=_place)),
            settled=tuple(sorted(self._settled.values(), key=lambda each: _place(each.problem))),
            warnings=tuple(Notice(e.key, e.entry, e.line, e.text, e.seat, _HELD) for e in late),
            missing=tuple(draft.seat for draft in drafts if not draft.found),
            locked_in=tuple(d.locked for d in drafts if d.locked and d.locked.order == d.order),
            counts=tuple((*key, count) for key, count in counts.items()),
        )

    def _steps(self, seat: int) -> list[Step]:
        """All that counts for a seat, oldest first."""
        window = self._window
        ranked: list[tuple[tuple[int, ...], int, Step]] = [
            (each.rank, each.paste.at if each.time is None else each.time, each)
            for each in window.submissions
            if each.seat == seat and not each.status
        ]
        ranked += [
            ((window.entered[entry.id], place), entry.at, entry)
            for place, entry in enumerate(self._inbox.entries)
            if isinstance(entry, ByHand) and entry.seat == seat
        ]
        locked = [each for each in self._inbox.locked_in if each.seat == seat and not self._left_out(each)]
        steps: list[Step] = []
        for _, time, step in sorted(ranked, key=lambda each: each[0]):
            while locked and locked[0].at <= time:
                steps.append(locked.pop(0))
            steps.append(step)
        return steps + locked

    def _left_out(self, locked: LockedIn) -> Status | None:
        decision = self._decisions.get(locked.key)
        if decision == DROP:
            return Status.DROPPED
        if locked.timing != "late" or decision == TAKE:
            return None
        later = (e for e in self._inbox.locked_in if e.seat == locked.seat and e.number > locked.number)
        return Status.SUPERSEDED if any(each.timing == "timely" for each in later) else Status.LATE

    def _settle(self, key: str, asked: Problem, label: str) -> None:
        undo = Choice("Undo", ((key, _REOPENED if key in self._inherited else None),))
        self._settled.setdefault(key, Settlement(asked, label, undo))

    def _ask(self, key: str, about: list[Submission], message: str, labels: dict[str, str]) -> None:
        """One question for all that the decision `key` would settle. `labels` are by answer."""
        choices = tuple(Choice(label, ((key, answer),)) for answer, label in labels.items())
        first = next((each for each in about if each.has_order), about[0])
        said = tuple(each.source(line) for each in about[-10:] for line, _ in each.lines[:10])
        asked = Problem(first.key, *first.source(first.first), None, message, choices, said)
        if chosen := labels.get(self._decisions.get(key, "")):
            self._settle(key, asked, chosen)
        else:
            self._problems.append(asked)

    def _ask_dates(self) -> None:
        for key, found in self._window.either_way.items():
            about = [e for e in found if e.status is Status.UNCLEAR or (key in self._decisions and e.lines)]
            if about and (stamp := about[0].post.stamp) and stamp.day and stamp.other_day:
                one, other = day_text(stamp.day), day_text(stamp.other_day)
                message = f"{shown(stamp.text)} could be {one} or {other}: day and month cannot be told apart"
                labels = {DAY_FIRST: f"Day first: {one}", MONTH_FIRST: f"Month first: {other}"}
                self._ask(key, about, message, labels)

    def _ask_senders(self) -> None:
        players = self._context.players
        names = names_of(tuple(players), tuple(self._context.hosts))
        by_need = sorted(range(len(players)), key=lambda seat: self._drafts[seat].found)
        unknown: dict[str, list[Submission]] = {}
        for each in self._window.submissions:
            if each.has_order and each.seat is None and not each.status:
                each.status = Status.UNCLEAR
                unknown.setdefault(each.sender_key, []).append(each)
            elif each.has_order and self._decisions and each.sender_key in self._decisions:
                unknown.setdefault(each.sender_key, []).append(each)
        for key, about in unknown.items():
            post, sender = about[0].post, shown(about[0].post.sender)
            message = f"{sender} is not a known player" if post.sender else "this line names no player"
            if post.rival and post.sender:
                message = f"this is from {sender} but names {shown(post.rival)}: whose order is it?"
            likely = [*map(names.who, (post.sender, post.rival or "", post.nickname)), about[0].paste.onto]
            seats = [*likely, *names.resembling(post.sender), *by_need]
            labels = {str(seat): players[seat].name for seat in seats if seat is not None and seat in by_need}
            self._ask(key, about, message, labels | _NO_PLAYER)

    def _receipt(self, each: Submission, doubted: bool) -> Receipt:
        key, post, status = each.key, each.post, each.status
        if status or each.seat is None:  # What it would give if it counted.
            given = ((pair, line) for line, said in each.lines for pair in said.given.items())
            taken = tuple(Taken(*pair, each.source(line), False) for pair, line in given)
        else:
            taken = self._taken(each.seat, key)
        if status or doubted:
            status = status or Status.UNCLEAR
        elif any(part.used for part in taken):
            status = Status.TAKEN if self._window.has_usable_time(each) else Status.UNTIMED
        else:
            is_order = taken or any(said.is_clear for _, said in each.lines)
            status = Status.SUPERSEDED if is_order else Status.CHATTER
        text = post.lines[0].text if post.kind is Kind.ROW else "\n".join([line.text for line in post.lines])
        source, choices = (each.paste.id, post.line, excerpt(text)), self._choices(key, status)
        return Receipt(key, *source, post.sender, each.seat, each.time, status, taken, choices)

    def _seats_receipt(self, locked: LockedIn, doubted: bool) -> Receipt:
        key, taken = locked.key, self._taken(locked.seat, locked.key)
        played = Status.TAKEN if any(part.used for part in taken) else Status.SUPERSEDED
        status = self._left_out(locked) or (Status.UNCLEAR if doubted else played)
        choices = self._choices(key, status)
        return Receipt(key, *locked_source(locked), "", locked.seat, locked.at, status, taken, choices)

    def _taken(self, seat: int, key: str) -> tuple[Taken, ...]:
        draft = self._drafts[seat]
        return tuple(
            Taken(part, value, source, part in draft.parts and draft.parts[part].source is source)
            for part, value, source, _ in draft.given.get(key, ())
        )

    def _choices(self, key: str, status: Status) -> tuple[Choice, ...]:
        if status in (Status.CHATTER, Status.HOST):
            return ()
        if status is Status.DROPPED:
            restorable = key in self._decisions or f"{key}:who" in self._decisions
            return (Choice("Restore", ((key, None), (f"{key}:who", None))),) if restorable else ()
        drop = Choice("Drop", ((key, DROP),))
        if status not in _OVERRULED:
            return (drop,)
        accept = Choice(_OVERRULED[status], ((key, TAKE),))
        return (accept, drop) if status is Status.LATE else (accept,)
