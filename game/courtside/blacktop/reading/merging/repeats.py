"""Messages that were pasted before, in this round or an earlier one."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from courtside.blacktop.reading.layouts import Kind
from courtside.blacktop.reading.markup import letters
from courtside.blacktop.reading.merging.messages import Sent, messages_of
from courtside.blacktop.reading.merging.questions import TAKE, Questions
from courtside.blacktop.reading.merging.window import has_usable_time
from courtside.blacktop.reading.results import Context, Status

_Mark = tuple[int | None, str]


def _threads(messages: Iterable[Sent]) -> dict[tuple[int, int], list[Sent]]:
    """The messages that name any part, by paste and seat."""
    threads: dict[tuple[int, int], list[Sent]] = {}
    for sent in messages:
        if sent.read.has_order and sent.seat is not None and sent.status is not Status.HOST:
            threads.setdefault((sent.paste.id, sent.seat), []).append(sent)
    return threads


def _marks(sent: Sent) -> list[_Mark]:
    """The minute and the letters of each line of an order."""
    stamp, post = sent.post.stamp, sent.post
    minute = stamp.clock // 60 if stamp and stamp.clock is not None else None
    if post.kind is Kind.ROW:
        return [(minute, letters(" ".join(line.words for line in post.lines if line.column != "note")))]
    return [(minute, letters(line.words)) for line, said in sent.read.said if said.claims]


def _gist(sent: Sent) -> str:
    """What two copies of a message have in common."""
    words = " ".join([str(sent.post.round), *(words for _, words in _marks(sent))])
    return words if sent.read.is_clear else f"{words}?"


def _set_aside(sent: Sent, status: Status, questions: Questions) -> None:
    if sent.status in (None, Status.LATE) and questions.decisions.get(sent.key) != TAKE:
        sent.status = status


def mark_duplicates(messages: list[Sent], questions: Questions) -> None:
    """A channel pasted twice in a round counts once, so that what was settled about it stays settled."""
    timed: dict[tuple[int, int], list[Sent]] = {}
    untimed: dict[int, list[Sent]] = {}
    pasted: set[tuple[int, str]] = set()
    for (_, seat), thread in _threads(messages).items():
        moments: dict[int | None, list[Sent]] = {}
        for sent in thread:
            moments.setdefault(sent.time, []).append(sent)
        loose, before = moments.pop(None, []), untimed.get(seat, [])
        for time, together in moments.items():
            seen = timed.setdefault((seat, time or 0), [])
            seen += _new_among(together, seen, questions) if seen else together
        if before and [*map(_gist, loose[: len(before)])] == [*map(_gist, before)]:
            for sent in loose[: len(before)]:
                _set_aside(sent, Status.DUPLICATE, questions)
        elif loose and (seat, _gist(loose[-1])) in pasted:
            questions.warn(loose[-1], "this was pasted before, and now replaces what came since")
        pasted.update((seat, _gist(sent)) for sent in loose)
        untimed[seat] = loose if len(loose) == len(thread) else []


def _new_among(together: list[Sent], seen: list[Sent], questions: Questions) -> list[Sent]:
    """Those of one player's messages at one time that no earlier paste had."""
    copies, new = Counter(map(_gist, seen)), []
    for sent in together:
        if copies[_gist(sent)]:
            copies[_gist(sent)] -= 1
            _set_aside(sent, Status.DUPLICATE, questions)
        else:
            new.append(sent)
    vanished = [old for old in seen if copies[_gist(old)] and old.status is not Status.SUPERSEDED]
    if len(new) == len(vanished) == 1 and new[0].post.kind is not Kind.ROW:
        _compare_versions(vanished[0], new[0], questions)
    return new


def _compare_versions(old: Sent, new: Sent, questions: Questions) -> None:
    """The same sender and time, but other words: a group that has grown, an edit, or a second message."""
    old_parts, new_parts = (
        {claim.part for _, said in sent.read.said for claim in said.claims} for sent in (old, new)
    )
    grown = _gist(new).startswith(_gist(old).removesuffix("?") + " ")
    if grown and old.status is Status.DROPPED:
        questions.hold([new], Status.UNCLEAR, "this begins with a message that you dropped")
    elif new.status not in (None, old.status):
        return
    elif grown or new.post.edited:
        _set_aside(old, Status.SUPERSEDED, questions)
    elif old_parts - new_parts and old_parts & new_parts:
        questions.hold(
            [old],
            Status.UNCLEAR,
            "a later paste has other words at this time, so this may have been edited away",
        )


def _may_be_old(sent: Sent, context: Context) -> bool:
    stamp = sent.post.stamp
    # "Today at" in a file that was saved on an earlier day is no evidence.
    undated = (
        (stamp and stamp.days_ago is not None) or context.opened is None or not has_usable_time(sent, context)
    )
    return (
        bool(undated)
        and sent.paste.sent is None
        and (sent.post.round is None or sent.post.round != context.round)
    )


def hold_old(messages: list[Sent], context: Context, questions: Questions) -> None:
    """Where times cannot show a message to be old, its words can."""
    results = {sent.paste.id: sent.post.line for sent in messages if sent.read.is_result}
    threads = (
        _threads(sent for sent in messages if _may_be_old(sent, context))
        if results or context.earlier
        else {}
    )
    known = tuple(pair for pair in questions.decisions.items() if pair[0].startswith("name:"))
    people = Context(tuple(context.players), tuple(context.hosts), earlier=tuple(context.earlier))
    history = _history(people, known) if threads else {}
    for (paste, seat), thread in threads.items():
        rounds = history.get(seat, [Counter()])
        ever = set().union(*rounds)
        old = _old_part(thread, rounds[-1], ever) if ever else []
        questions.hold(
            old, Status.OLD, "the same was pasted in an earlier round, and no time shows it to be new"
        )
        undated = (sent for sent in thread if context.opened is None or not has_usable_time(sent, context))
        above = [sent for sent in undated if sent.post.line < results.get(paste, 0)]
        questions.hold(above, Status.OLD, "this comes before results that you posted, so it may be old")
        for sent in thread if ever else ():
            if not sent.status and sent.key not in questions.decisions and ever.issuperset(_marks(sent)):
                questions.warn(sent, "the same words were pasted in an earlier round")


@lru_cache(maxsize=2)
def _history(context: Context, known: tuple[tuple[str, str], ...]) -> dict[int, list[Counter[_Mark]]]:
    """By seat: the lines that were pasted in each earlier round in which they had any."""
    history: dict[int, list[Counter[_Mark]]] = {}
    for inbox in context.earlier:
        messages = (
            sent
            for paste in inbox.pastes
            for sent in messages_of(paste, context, dict(known + inbox.decisions))
        )
        counts: dict[int, Counter[_Mark]] = {}
        for (_, seat), thread in _threads(messages).items():
            counts[seat] = counts.get(seat, Counter()) | Counter(
                mark for sent in thread for mark in _marks(sent)
            )
        for seat, marks in counts.items():
            history.setdefault(seat, []).append(marks)
    return history


def _old_part(thread: list[Sent], latest: Counter[_Mark], ever: set[_Mark]) -> list[Sent]:
    """The thread up to its last old message.

    A channel that is pasted whole holds the last round, so a lone order that only resembles one from
    longer ago is new: there are few things to say, and players do repeat them.
    """
    left, end = latest.copy(), 0
    for number, sent in enumerate(thread, 1):
        for mark in _marks(sent):
            if left[mark] > 0:
                left[mark] -= 1
                end = number
    if not end and len(thread) > 1 and ever.issuperset(_marks(thread[0])):
        end = max(number for number, sent in enumerate(thread, 1) if ever.issuperset(_marks(sent)))
    return thread[:end]
