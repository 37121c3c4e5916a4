"""The messages of an inbox: what each says, whose it is, and its place in time."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from courtside.blacktop.reading.inbox import Inbox, Paste
from courtside.blacktop.reading.layouts import Kind, Line, Post
from courtside.blacktop.reading.names import HOST, name_key, names_of
from courtside.blacktop.reading.pastes import Read, read_paste
from courtside.blacktop.reading.results import Context, Status
from courtside.blacktop.reading.stamps import DAY

NOBODY = -2
_BY_TIME = (Kind.ROW, Kind.LOGGED)
DAY_FIRST, MONTH_FIRST = "day-first", "month-first"


@dataclass(slots=True)
class Sent:
    """A message on its way through the reader. While its status is None, it counts."""

    key: str
    paste: Paste
    read: Read
    post: Post
    who: int | None  # A seat, HOST or NOBODY.
    seat: int | None
    status: Status | None
    time: int | None = None
    # Effective time, place of the entry in the inbox, time of day (for rows without dates), place in the paste.
    rank: tuple[int, int, int, int] = (0, 0, 0, 0)
    dates_key: str = ""  # The decision that its date waits for, if day and month cannot be told apart.

    @property
    def first(self) -> Line:
        """The first line that names anything."""
        return next(
            (line for line, said in self.read.said if said.claims or said.standing), self.post.lines[0]
        )

    @property
    def sender_key(self) -> str:
        """The decision that says whose it is. A Discord name is settled once; a typed one, line by line."""
        post = self.post
        lasts = post.sender and post.rival is None and post.kind not in (Kind.TYPED, Kind.ROW)
        return f"name:{name_key(post.sender)}" if lasts else f"{self.key}:who"


def messages_of(paste: Paste, context: Context, decisions: Mapping[str, str]) -> Iterator[Sent]:
    names, seats = names_of(tuple(context.players), tuple(context.hosts)), range(len(context.players))
    onto = paste.onto if paste.onto in seats else None
    answers = {str(who): who for who in (NOBODY, HOST, *seats)}
    on_line: dict[int, int] = {}
    reads = read_paste(paste, context)
    owned = (re.fullmatch(rf"{paste.id}:(\d{{1,9}})\.1:who", key) for key in decisions)
    numbers = {int(key[1]) for key in owned if key}
    for read in _apart(reads, numbers) if numbers else reads:
        post = read.post
        on_line[post.line] = place = on_line.get(post.line, 0) + 1
        key = f"{paste.id}:{post.line}.{place}"
        who = names.who(post.sender) if post.sender else onto
        if who is None and post.sender:
            who = answers.get(decisions.get(f"name:{name_key(post.sender)}", ""))
        is_disputed = post.rival is not None or (onto not in (None, who) and post.kind is Kind.TYPED)
        if is_disputed and who not in (HOST, NOBODY):
            who = None
        if decisions:
            who = answers.get(decisions.get(f"{key}:who", ""), who)
        status = Status.HOST if read.is_hosts or who == HOST else None
        yield Sent(key, paste, read, post, who, who if who in seats else None, status)


def _apart(reads: list[Read], numbers: set[int]) -> Iterator[Read]:
    """A line whose owner the host has named is a message of its own."""
    for read in reads:
        own = [pair for pair in read.said if read.post.line != pair[0].number in numbers]
        rest = [pair for pair in read.said if pair[0].number not in numbers]
        yield read._replace(said=rest, has_order=any(said.claims for _, said in rest)) if own else read
        for line, said in own:
            yield Read(
                replace(read.post, line=line.number, lines=[line], rival=""),
                [(line, said)],
                bool(said.claims),
            )


def in_time(
    inbox: Inbox, context: Context, decisions: Mapping[str, str], day_first: bool
) -> tuple[list[Sent], dict[int, int]]:
    """Every message, and the time from which each entry counts. Dates that could be either are read as `day_first`."""
    everything: list[Sent] = []
    entered: dict[int, int] = {}
    latest = 0
    for place, entry in enumerate(inbox.entries):
        # What has no time counts from when it was put in: to the minute, as chat gives its times.
        now = entered[entry.id] = max(latest, entry.at - entry.at % 60)
        if isinstance(entry, Paste):
            messages = list(messages_of(entry, context, decisions))
            _date(messages, entry, context, decisions, day_first)
            _rank(messages, place, now)
            everything += messages
            latest = max([latest, *(sent.rank[0] for sent in messages)])
        else:
            latest = now
    return everything, entered


def _date(
    messages: list[Sent], paste: Paste, context: Context, decisions: Mapping[str, str], day_first: bool
) -> None:
    stamped = [(sent, stamp) for sent in messages if (stamp := sent.post.stamp)]
    proofs = {stamp.day_first for _, stamp in stamped} - {None}
    if not proofs and context.opened is not None:  # Nothing is sent after it is pasted.
        unsure = [stamp for _, stamp in stamped if stamp.other_day]
        proofs = {
            not way
            for way in (True, False)
            if any((s.moment(paste, way) or 0) > paste.at + DAY for s in unsure)
        }
    for sent, stamp in stamped:
        way = True in proofs if len(proofs) == 1 else day_first
        if len(proofs) != 1 and stamp.other_day is not None:
            # Chat is dated by the host's own Discord or exporter, the same way every time.
            keys = {Kind.ROW: f"{paste.id}:dates", Kind.GROUP: "dates:copy"}
            sent.dates_key = keys.get(sent.post.kind, "dates:export")
            way = decisions[sent.dates_key] == DAY_FIRST if sent.dates_key in decisions else day_first
        sent.time = stamp.moment(paste, way)


def _rank(messages: list[Sent], place: int, now: int) -> None:
    """Rows go by their times. Chat stays in the order pasted, so its times may only rise."""
    following: dict[int | None, int] = {}
    untimed: dict[str, int] = {}
    for sent in reversed(messages):
        if sent.time is None:
            untimed[sent.key] = following.get(sent.who, now)
        elif sent.post.kind is not Kind.ROW:
            following[sent.who] = sent.time
    reached: dict[int | None, int] = {}
    for number, sent in enumerate(messages):
        time, clock = untimed[sent.key] if sent.time is None else sent.time, 0
        if sent.post.kind not in _BY_TIME:
            time = reached[sent.who] = max(time, reached.get(sent.who, time))
        elif sent.time is None and sent.post.stamp:
            clock = sent.post.stamp.clock or 0
        sent.rank = (time, place, clock, number)
