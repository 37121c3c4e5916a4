"""Which submissions count in this round, and in what order. What is in doubt is held for the host."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache

from courtside.blacktop.reading.inbox import ByHand, Inbox, Paste
from courtside.blacktop.reading.posts import Kind
from courtside.blacktop.reading.results import Context, Status
from courtside.blacktop.reading.stamps import DAY, Stamp
from courtside.blacktop.reading.submissions import Submission, submissions_of
from courtside.blacktop.reading.words import letters

TAKE, DROP = "take", "drop"
DAY_FIRST, MONTH_FIRST = "day-first", "month-first"
_GROUP_SPAN = 7 * 60  # Discord shows messages this close together under one time.
_WRONG_CLOCK = 15 * 60  # How far ahead the host's clock may be.
_STALE = 10 * DAY
_MOST_AT_ONE_TIME = 50  # Of one writer's messages, to compare with another paste's.

_Mark = tuple[int | None, int | None, str]
"""How a line is known in another paste: its writer, its minute of the day, and its letters."""


class Window:
    """An inbox's submissions. Each has its time and rank, and a status if it does not count."""

    def __init__(self, inbox: Inbox, context: Context, decisions: Mapping[str, str]) -> None:
        self._inbox, self._context, self._decisions = inbox, context, decisions
        self._round = 0 if context.pre_game else context.round
        self._pastes = {paste.id: submissions_of(paste, context, decisions) for paste in inbox.pastes}
        self.submissions = [each for paste in self._pastes.values() for each in paste]
        self.entered: dict[int, int] = {}
        """The time from which each entry counts."""
        self.either_way: dict[str, list[Submission]] = {}
        """Those whose day and month cannot be told apart, by the decision that would say."""
        for paste in inbox.pastes:
            for key, each in _date(self._pastes[paste.id], context, decisions):
                self.either_way.setdefault(key, []).append(each)
        self._rank()
        self._hold_either_way()
        self._mark_duplicates()
        for found in self._pastes.values():
            self._screen(found)
            self._hold_other_rounds(found)
            self._hold_undated_rows(found)

    def _hold(self, each: Submission, why: str, start: int = 0) -> None:
        if not (each.held or self._decisions.get(each.key) == TAKE):
            each.held, each.held_from = why, start

    def _set_aside(self, each: Submission, status: Status) -> None:
        if not (each.status or self._decisions.get(each.key) == TAKE):
            each.status = status

    def _rank(self) -> None:
        """By time. What has none goes with its writer's next message, or counts from when it was put in."""
        latest = 0
        for place, entry in enumerate(self._inbox.entries):
            # To the minute, as chat gives its times.
            now = self.entered[entry.id] = max(latest, entry.at - entry.at % 60)
            found = self._pastes.get(entry.id, [])
            times = [each.time for each in found if each.time is not None]
            newest_first = len(times) > 1 and times[0] > times[-1] and times == sorted(times, reverse=True)
            following: dict[int | None, int] = {}
            for number, each in reversed([*enumerate(found)]):
                post, time = each.post, following.get(each.writer, now) if each.time is None else each.time
                if each.time is not None and post.kind is not Kind.ROW:
                    following[each.writer] = time
                by_clock = each.time is None and post.stamp and post.kind in (Kind.ROW, Kind.LOGGED)
                clock = (post.stamp.clock or 0) if by_clock and post.stamp else 0
                each.rank = (time, place, clock, -number if newest_first else number)
            latest = max((latest, *(each.rank[0] for each in found))) if found else now

    def _hold_either_way(self) -> None:
        """Day or month is asked for if it could move a player's order into the round, or past another of theirs."""
        undecided = [e for key, some in self.either_way.items() if key not in self._decisions for e in some]
        other = {each: each.post.stamp.moment(each.paste, False) for each in undecided if each.post.stamp}
        for seat in {each.seat for each in other}:
            own = [each for each in self.submissions if each.seat == seat and each.lines and not each.status]
            moved = {e for e in own if self._timing(e.time) != self._timing(other.get(e, e.time))}
            times = [
                (e.rank[0], other.get(e) or e.rank[0]) for e in own if e in moved or not self._timing(e.time)
            ]
            times += [(e.at, e.at) for e in self._inbox.entries if isinstance(e, ByHand) and e.seat == seat]
            reorders = sorted(times) != sorted(times, key=lambda both: both[::-1])
            if any(each.has_order for each in (own if reorders else moved)):
                for each in other.keys() & own:
                    each.status = Status.UNCLEAR

    def _timing(self, time: int | None, precision: int = 60) -> Status | None:
        opened, deadline = self._context.opened, self._context.deadline
        if time is not None and opened is not None and time + precision <= opened:
            return Status.EARLY
        return Status.LATE if time is not None and deadline is not None and time > deadline else None

    def _mark_duplicates(self) -> None:
        """A channel pasted twice in a round counts once, so that what was settled about it stays settled."""
        timed: dict[tuple[object, ...], list[tuple[int, list[str]]]] = {}
        untimed: dict[object, list[list[str]]] = {}
        for paste, found in self._pastes.items() if len(self._pastes) > 1 else ():
            loose: dict[object, list[Submission]] = {}
            matched: set[int] = set()
            for each in (each for each in found if each.lines and each.status is not Status.HOST):
                author = each.post.sender if each.writer is None else each.writer
                if each.time is None:
                    loose.setdefault(author, []).append(each)
                    continue
                seen, words = (
                    timed.setdefault((author, each.named, each.post.round, each.time), []),
                    _words(each),
                )
                copies = (old for entry, old in seen if entry != paste and id(old) not in matched)
                old = max((old for old in copies if old == words[: len(old)]), key=len, default=[])
                matched.add(id(old) if old else 0)
                if len(old) == len(words):
                    self._set_aside(each, Status.DUPLICATE)
                elif len(seen) < _MOST_AT_ONE_TIME:
                    seen.append((paste, words))
                # The group has grown since the last paste, so only its new lines count.
                if 0 < len(old) < len(words):
                    each.lines = each.lines[len(old) :]
                    each.has_order = any(said.claims for _, said in each.lines)
            for writer, thread in loose.items():
                before, untimed[writer] = untimed.get(writer, []), [*map(_words, thread)]
                if before == untimed[writer][: len(before)]:
                    for each in thread[: len(before)]:
                        self._set_aside(each, Status.DUPLICATE)

    def _screen(self, found: list[Submission]) -> None:
        """Set aside one paste's messages that are dropped, old, early or late."""
        result = max((each.post.line for each in found if each.post.is_result), default=0)
        dated_below: Submission | None = None
        for each in reversed(found):
            post, stamp = each.post, each.post.stamp
            timing = self._timing(each.time, stamp.precision) if stamp else None
            if each.paste.sent is not None and timing is Status.EARLY:
                timing = None  # It was given to this round, so only the host's clock can make it early.
            elif each.time is not None and post.kind is not Kind.ROW:
                dated_below = each
            elif dated_below and post.kind is not Kind.ROW and (stamp or not post.sender):
                # The copy began in the middle of an old message, or of an old day.
                timing = Status.EARLY if self._timing(dated_below.time) is Status.EARLY else None
            if each.status:
                continue
            is_dated = self._context.opened is not None and self.has_usable_time(each)
            above_result = post.line < result and not is_dated and post.round is None
            if self._decisions.get(each.key) == DROP:
                each.status = Status.DROPPED
            elif not each.lines:
                each.status = timing if timing is Status.EARLY else Status.CHATTER
            elif self._was_read_before(each, above_result):
                self._set_aside(each, timing if timing is Status.EARLY else Status.OLD)
            elif not each.has_order and (timing or above_result):
                each.status = timing if timing is Status.EARLY else Status.CHATTER
            elif timing is Status.EARLY:
                self._screen_early(each, 0 < result < post.line)
            elif timing and not _is_ahead_of_paste(each):
                self._set_aside(each, timing)
            elif above_result:
                self._hold(each, "this comes before results that you posted, so it may be old")
            elif each.has_order and stamp:
                self._screen_timely(each, stamp, dated_below.post.stamp if dated_below else None)

    def has_usable_time(self, each: Submission) -> bool:
        stamp, time = each.post.stamp, each.time
        if stamp is None or time is None:
            return False
        limits = (self._context.opened, self._context.deadline)
        return stamp.precision < DAY or not any(limit and time < limit < time + DAY for limit in limits)

    def _was_read_before(self, each: Submission, above_result: bool) -> bool:
        """Whether an earlier round had this very message. Words alone do not show it, since orders recur."""
        post, stamp = each.post, each.post.stamp
        if (
            not self._context.earlier
            or each.paste.sent is not None
            or (post.round or -1) >= (self._round or 0)
        ):
            return False
        if any(said.ahead for _, said in each.lines) or not self._edited_before(each):
            return False
        times = [self._history.get(mark, ()) for mark in _marks(each)]
        if post.round is not None or above_result or not all(times):
            return all(times)
        if stamp and not all(each.time in some for some in times):
            # "Today at" in a file that was saved on an earlier day gives the same message a new date.
            if stamp.days_ago is not None and not self._timing(each.time):
                self._hold(each, "an earlier round had the same words at this time of day, so it may be old")
            return False
        return bool(stamp and stamp.clock is not None)

    def _edited_before(self, each: Submission) -> bool:
        """Whether its edit, for all that is known, came before the round."""
        return _edit_time(each) is None or self._timing(_edit_time(each)) is Status.EARLY

    @cached_property
    def _history(self) -> dict[_Mark, set[int | None]]:
        now = self._context
        people = Context(tuple(now.players), tuple(now.hosts), earlier=tuple(now.earlier), posted=now.posted)
        names = tuple(pair for pair in self._decisions.items() if pair[0].startswith("name:"))
        return _history(people, names)

    def _screen_early(self, each: Submission, below_result: bool) -> None:
        post, opened, time = each.post, self._context.opened or 0, each.time or 0
        rounds = {post.round, *(said.round for _, said in each.lines)} - {None}
        is_recent = time >= (self._context.last_opened or 0)
        if self._round in rounds or (is_recent and not rounds and any(said.ahead for _, said in each.lines)):
            self._hold(each, "this was sent before the round opened, but seems meant for it")
        elif not self._edited_before(each) or (post.edited and is_recent and _edit_time(each) is None):
            self._hold(each, "this was sent before the round opened, and may have been edited since")
        elif not rounds and (time + _WRONG_CLOCK > opened or (below_result and time + DAY // 2 > opened)):
            self._hold(each, "this came just before the round opened, but your clock may be wrong")
        else:
            self._set_aside(each, Status.EARLY)

    def _screen_timely(self, each: Submission, stamp: Stamp, dated_below: Stamp | None) -> None:
        post, paste, time = each.post, each.paste, each.time
        opened, deadline = self._context.opened, self._context.deadline
        due = min(paste.at, deadline or paste.at)
        overdue = paste.at > due
        latest = time if stamp.has_day else _latest(stamp, paste, dated_below)
        if self._timing(_edit_time(each)) is Status.LATE:
            self._hold(each, "this was edited after the deadline")
        elif post.edited and _edit_time(each) is None and overdue:
            self._hold(each, "this was edited, and the copy does not show if that was before the deadline")
        elif time is None and (opened is not None or deadline is not None):
            if stamp.unknown:
                self._hold(each, "its time is not understood, so it may be early or late")
            elif self._timing(latest):
                self._hold(each, "its day is not given, and it seems to be early or late")
        elif _is_ahead_of_paste(each) and (opened is not None or deadline is not None):
            self._hold(each, "its time is later than the paste, so a date or a clock is wrong")
        elif time and opened is not None and time + 60 <= opened and paste.sent is None:
            self._hold(each, "its time is not exact, and it may have been sent before the round opened")
        elif time and deadline and overdue and deadline < time + stamp.precision - 1:
            self._hold(each, "its time is not exact, and it may have been sent after the deadline")
        elif time and deadline and overdue and post.kind is Kind.GROUP and deadline < time + _GROUP_SPAN:
            why = "Discord shows only the time of the first line, so this may have come after the deadline"
            self._hold(each, why, post.lines[0].number + 1)
        elif self._context.pre_game and opened is None and latest and latest < due - _STALE:
            self._hold(each, f"this is over {_STALE // DAY} days old, so it may be from another match")

    def _hold_other_rounds(self, found: list[Submission]) -> None:
        numbered = [e for e in found if e.post.round is not None and not e.status and e.has_order]
        current = _likely_round(numbered) if self._round is None else self._round
        has_this_round = any(each.post.round == self._round for each in numbered)
        for each in (each for each in numbered if each.post.round != current):
            if has_this_round and _is_under_heading(each):  # A sheet of the whole match.
                self._set_aside(each, Status.OTHER_ROUND)
            else:
                marked, wanted = (f"round {n}" if n else "the pre-game" for n in (each.post.round, current))
                self._hold(each, f"this is marked as {marked}, not {wanted}")

    def _hold_undated_rows(self, found: list[Submission]) -> None:
        """A row whose time is missing or unreadable cannot be put in order among that player's others."""
        rows = [e for e in found if e.post.kind in (Kind.ROW, Kind.LOGGED) and not e.status and e.has_order]
        dated, counts = {row.seat for row in rows if row.time is not None}, Counter(row.seat for row in rows)
        for row in rows:
            unreadable = row.post.stamp and row.post.stamp.unknown and counts[row.seat] > 1
            if row.time is None and (row.seat in dated or unreadable):
                self._hold(row, "this row has no readable time, so it may not be their latest")


def _date(
    found: list[Submission], context: Context, decisions: Mapping[str, str]
) -> Iterator[tuple[str, Submission]]:
    """Give one paste's messages their times. Yield those that could be either way round, which are day first."""
    stamped = [(each, stamp) for each in found if (stamp := each.post.stamp)]
    proofs = {stamp.day_first for _, stamp in stamped} - {None}
    if not proofs and context.opened is not None:  # Nothing is sent after it is pasted.
        unsure = [(each.paste, stamp) for each, stamp in stamped if stamp.other_day]
        for way in (True, False):
            if any((stamp.moment(paste, way) or 0) > paste.at + DAY for paste, stamp in unsure):
                proofs.add(not way)
    for each, stamp in stamped:
        way = proofs != {False}
        if len(proofs) != 1 and stamp.other_day is not None:
            # Chat is dated by the host's own Discord or exporter, the same way every time.
            keys = {Kind.ROW: f"{each.paste.id}:dates", Kind.GROUP: "dates:copy"}
            key = keys.get(each.post.kind, "dates:export")
            way = decisions.get(key) != MONTH_FIRST
            yield key, each
        each.time = stamp.moment(each.paste, way)


def _is_ahead_of_paste(each: Submission) -> bool:
    return each.paste.sent is None and (each.time or 0) > each.paste.at + _WRONG_CLOCK


def _edit_time(each: Submission) -> int | None:
    return each.post.edited.moment(each.paste, True) if each.post.edited else None


def _latest(stamp: Stamp, paste: Paste, dated_below: Stamp | None) -> int | None:
    """When a message with no day can last have been sent. Above a date divider, that is on the day before."""
    time = stamp.on(dated_below or stamp._replace(days_ago=0)).moment(paste, True)
    return time - DAY if time and (dated_below or time > paste.at + _GROUP_SPAN) else time


def _words(each: Submission) -> list[str]:
    """What two copies of a message have in common, line by line."""
    if each.post.kind is Kind.ROW:
        return [letters(" ".join(line.words for line in each.post.lines))]
    return [letters(line.words) + "?" * bool(said.unread) or line.words for line, said in each.lines]


def _marks(each: Submission) -> Iterable[_Mark]:
    stamp = each.post.stamp
    minute = stamp.clock // 60 if stamp and stamp.clock is not None and each.post.round is None else None
    return ((each.writer, minute, f"{each.post.round}{words}") for words in _words(each))


@lru_cache(maxsize=2)
def _history(context: Context, lasting: tuple[tuple[str, str], ...]) -> dict[_Mark, set[int | None]]:
    """Each line that an earlier round had, with the times that it had there."""
    history: dict[_Mark, set[int | None]] = {}
    for inbox in context.earlier:
        decisions = dict(lasting + inbox.decisions)
        for paste in inbox.pastes:
            for each in submissions_of(paste, context, decisions):
                stamp = each.post.stamp
                times = {stamp and stamp.moment(paste, day_first) for day_first in (True, False)}
                for mark in _marks(each):
                    history.setdefault(mark, set()).update(times)
    return history


def _likely_round(numbered: list[Submission]) -> int:
    """The highest that a heading names; failing that, the highest that most players name."""
    if headed := [each.post.round or 0 for each in numbered if _is_under_heading(each)]:
        return max(headed)
    votes = Counter(number for number, _ in {(each.post.round or 0, each.seat) for each in numbered})
    return max(votes, key=lambda number: (votes[number], number), default=0)


def _is_under_heading(each: Submission) -> bool:
    kind = each.post.kind
    return kind is Kind.ROW or (kind is Kind.TYPED and all(said.round is None for _, said in each.lines))
