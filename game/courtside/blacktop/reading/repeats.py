"""Messages that were pasted before, in this round or an earlier one."""

from collections import Counter
from collections.abc import Iterable

from courtside.blacktop.reading.arrivals import Arrival, arrivals_of
from courtside.blacktop.reading.inbox import ByHand, Inbox
from courtside.blacktop.reading.ledger import TAKE, Ledger
from courtside.blacktop.reading.names import Names
from courtside.blacktop.reading.results import Context, Status
from courtside.blacktop.reading.screening import has_usable_time, hold

_Threads = dict[tuple[int, int], list[Arrival]]
_Mark = tuple[str, str]


def _threads(arrivals: Iterable[Arrival]) -> _Threads:
    """The posts that name any part, by paste and seat."""
    threads: _Threads = {}
    for arrival in arrivals:
        if arrival.seat is not None and arrival.post.has_claims and arrival.status is not Status.HOST:
            threads.setdefault((arrival.paste.id, arrival.seat), []).append(arrival)
    return threads


def _set_aside(arrival: Arrival, status: Status, ledger: Ledger) -> None:
    if arrival.status in (None, Status.LATE) and ledger.decisions.get(arrival.key) != TAKE:
        arrival.status = status


def mark_duplicates(arrivals: list[Arrival], inbox: Inbox, ledger: Ledger) -> None:
    """A channel pasted twice in a round counts once, so that what was settled about it stays settled."""
    timed: dict[tuple[int, int], list[Arrival]] = {}
    untimed: dict[int, list[Arrival]] = {}
    pasted: set[tuple[int, str]] = set()
    edits = [entry for entry in inbox.entries if isinstance(entry, ByHand)]
    for (paste, seat), thread in _threads(arrivals).items():
        moments: dict[int, list[Arrival]] = {}
        for arrival in thread:
            if arrival.time is not None:
                moments.setdefault(arrival.time, []).append(arrival)
        for time, together in moments.items():
            seen = timed.setdefault((seat, time), [])
            seen += _new_among(together, seen, ledger)
        loose, before = [a for a in thread if a.time is None], untimed.get(seat, [])
        if before and [a.post.gist for a in loose[: len(before)]] == [a.post.gist for a in before]:
            for arrival in loose[: len(before)]:
                _set_aside(arrival, Status.DUPLICATE, ledger)
            if any(edit.seat == seat and before[0].paste.id < edit.id < paste for edit in edits):
                ledger.warn(
                    loose[0], loose[0].first, "this was already pasted, so what you set by hand stands"
                )
        elif loose and (seat, loose[-1].post.gist) in pasted:
            ledger.warn(
                loose[-1], loose[-1].first, "this was pasted before, and now replaces what came since"
            )
        pasted.update((seat, arrival.post.gist) for arrival in loose)
        untimed[seat] = loose if len(loose) == len(thread) else []


def _new_among(together: list[Arrival], seen: list[Arrival], ledger: Ledger) -> list[Arrival]:
    """Those of one player's posts at one time that no earlier paste had."""
    copies = Counter(arrival.post.gist for arrival in seen)
    new = []
    for arrival in together:
        if copies[arrival.post.gist]:
            copies[arrival.post.gist] -= 1
            _set_aside(arrival, Status.DUPLICATE, ledger)
        else:
            new.append(arrival)
    vanished = [old for old in seen if copies[old.post.gist] and old.status is not Status.SUPERSEDED]
    if len(new) == len(vanished) == 1 and not new[0].post.is_row:
        _compare_versions(vanished[0], new[0], ledger)
    return new


def _compare_versions(old: Arrival, new: Arrival, ledger: Ledger) -> None:
    """The same sender and time, but other words: a group that has grown, an edit, or a second message."""
    old_parts, new_parts = ({c.part for line in a.post.lines for c in line.said.claims} for a in (old, new))
    grown = new.post.gist.startswith(old.post.gist + " ")
    if grown and old.status is Status.DROPPED:
        hold([new], Status.UNCLEAR, "this begins with a message that you dropped", ledger)
    elif new.status not in (None, old.status):
        return
    elif grown or any("(edited)" in line.text for line in new.post.lines):
        _set_aside(old, Status.SUPERSEDED, ledger)
    elif old_parts - new_parts and old_parts & new_parts:
        reason = "a later paste has other words at this time, so this may have been edited away"
        hold([old], Status.UNCLEAR, reason, ledger)


def hold_old(arrivals: list[Arrival], context: Context, names: Names, ledger: Ledger) -> None:
    """Where times cannot show a message to be old, its words can."""
    threads = {
        place: unsure
        for place, thread in _threads(arrivals).items()
        if (unsure := [a for a in thread if _may_be_old(a, context)])
    }
    if not threads:
        return
    latest, ever = _history(context, names, ledger)
    results = {a.paste.id: a.post.line for a in arrivals if a.is_result}
    for (paste, seat), thread in threads.items():
        old = _old_part(thread, latest.get(seat, Counter()), ever.get(seat, set()))
        hold(
            old, Status.OLD, "the same was pasted in an earlier round, and no time shows it to be new", ledger
        )
        undated = (a for a in thread if context.opened is None or not has_usable_time(a, context))
        above = [a for a in undated if a.post.line < results.get(paste, 0)]
        hold(above, Status.OLD, "this comes before results that you posted, so it may be old", ledger)
        for arrival in thread:
            unchecked = arrival.is_live and arrival.key not in ledger.decisions
            if unchecked and ever.get(seat, set()).issuperset(_marks(arrival)):
                ledger.warn(arrival, arrival.first, "the same words were pasted in an earlier round")


def _may_be_old(arrival: Arrival, context: Context) -> bool:
    stamp = arrival.post.stamp
    # "Today at" in a file that was saved on an earlier day is no evidence.
    relative = stamp is not None and stamp.days_ago is not None
    return relative or context.opened is None or not has_usable_time(arrival, context)


def _marks(arrival: Arrival) -> list[_Mark]:
    stamp = arrival.post.stamp
    clock = "" if stamp is None or stamp.clock is None else str(stamp.clock // 60)
    return [(clock, line.letters) for line in arrival.post.lines if line.said.claims]


def _history(
    context: Context, names: Names, ledger: Ledger
) -> tuple[dict[int, Counter[_Mark]], dict[int, set[_Mark]]]:
    """By seat: the lines pasted in the last round in which they had any, and in every round."""
    latest: dict[int, Counter[_Mark]] = {}
    ever: dict[int, set[_Mark]] = {}
    known = {key: answer for key, answer in ledger.decisions.items() if key.startswith("name:")}
    for inbox in context.earlier:
        decisions, seats = known | dict(inbox.decisions), len(context.players)
        posts = (a for paste in inbox.pastes for a in arrivals_of(paste, names, decisions, seats))
        counts: dict[int, Counter[_Mark]] = {}
        for (_, seat), thread in _threads(posts).items():
            counts[seat] = counts.get(seat, Counter()) | Counter(m for a in thread for m in _marks(a))
        for seat, marks in counts.items():
            latest[seat] = marks
            ever.setdefault(seat, set()).update(marks)
    return latest, ever


def _old_part(thread: list[Arrival], latest: Counter[_Mark], ever: set[_Mark]) -> list[Arrival]:
    """The thread up to its last old message.

    A channel that is pasted whole holds the last round, so a lone order that only resembles one from
    longer ago is new: there are few things to say, and players do repeat them.
    """
    left, end = latest.copy(), 0
    for number, arrival in enumerate(thread, 1):
        for mark in _marks(arrival):
            if left[mark] > 0:
                left[mark] -= 1
                end = number
    if not end and len(thread) > 1 and ever.issuperset(_marks(thread[0])):
        end = max(number for number, a in enumerate(thread, 1) if ever.issuperset(_marks(a)))
    return thread[:end]
