"""The posts of an inbox, each with its sender and its place in time."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from courtside.blacktop.reading.chat import chat_posts
from courtside.blacktop.reading.inbox import Inbox, Paste
from courtside.blacktop.reading.names import HOST, Names, name_key
from courtside.blacktop.reading.posts import Line, Post
from courtside.blacktop.reading.results import Context, Status
from courtside.blacktop.reading.stamps import DAY
from courtside.blacktop.reading.tables import find_table, table_posts

NOBODY = -2
DAY_FIRST, MONTH_FIRST = "day-first", "month-first"

# Effective time, place of the entry in the inbox, time of day (for rows without dates), place in the paste.
Rank = tuple[int, int, int, int]


@dataclass(slots=True)
class Arrival:
    """A post on its way through the reader. While its status is None, it counts."""

    key: str
    paste: Paste
    post: Post
    who: int | None
    time: int | None = None
    rank: Rank = (0, 0, 0, 0)
    status: Status | None = None
    is_result: bool = False  # It is the host's message that ended a round.
    dates_key: str = ""  # The decision that its date waits for, if day and month cannot be told apart.

    @property
    def seat(self) -> int | None:
        return self.who if self.who is not None and self.who >= 0 else None

    @property
    def is_live(self) -> bool:
        return self.status is None

    @property
    def first(self) -> Line:
        """The first line that names anything."""
        lines = self.post.lines
        return next((line for line in lines if not line.said.is_chatter), lines[0])


@lru_cache(maxsize=512)
def posts_of(text: str, names: Names, onto: int | None) -> tuple[Post, ...]:
    table = find_table(text, names, onto)
    posts = table_posts(text, table, names, onto) if table else chat_posts(text.split("\n"), names, onto)
    return tuple(post for post in posts if post.lines)


def sender_key(arrival: Arrival) -> str:
    """The decision that says whose it is. A Discord name is settled once; a typed one, line by line."""
    post = arrival.post
    if post.is_typed or post.is_row or post.rival is not None or not post.sender:
        return f"{arrival.key}:who"
    return f"name:{name_key(post.sender)}"


def arrivals_of(paste: Paste, names: Names, decisions: Mapping[str, str], seats: int) -> Iterator[Arrival]:
    onto = paste.onto if paste.onto in range(seats) else None
    answers = {str(who): who for who in (NOBODY, HOST, *range(seats))}
    on_line: dict[int, int] = {}
    for post in posts_of(paste.text, names, onto):
        on_line[post.line] = on_line.get(post.line, 0) + 1
        who = names.who(post.sender) if post.sender else onto
        arrival = Arrival(f"{paste.id}:{post.line}.{on_line[post.line]}", paste, post, who)
        if who is None and post.sender:
            who = answers.get(decisions.get(f"name:{name_key(post.sender)}", ""))
        doubted = post.rival is not None or (post.is_typed and onto not in (None, who))
        arrival.who = None if doubted and who not in (HOST, NOBODY) else who
        if arrival.who is None:
            arrival.who = answers.get(decisions.get(sender_key(arrival), ""))
        yield arrival


def timed_arrivals(
    inbox: Inbox, context: Context, names: Names, decisions: Mapping[str, str], day_first: bool
) -> tuple[list[Arrival], dict[int, Rank]]:
    """Every post, and the rank of each by-hand entry. Dates that could be either are read as `day_first`."""
    everything: list[Arrival] = []
    by_hand: dict[int, Rank] = {}
    latest = 0
    for place, entry in enumerate(inbox.entries):
        # What has no time counts from when it was put in: to the minute, as chat gives its times.
        now = max(latest, entry.at - entry.at % 60)
        if isinstance(entry, Paste):
            arrivals = list(arrivals_of(entry, names, decisions, len(context.players)))
            _date(arrivals, context, decisions, day_first)
            _rank(arrivals, place, now)
            everything += arrivals
            latest = max([latest, *(arrival.rank[0] for arrival in arrivals)])
        else:
            by_hand[entry.id], latest = (now, place, 0, 0), now
    return everything, by_hand


def _date(arrivals: list[Arrival], context: Context, decisions: Mapping[str, str], day_first: bool) -> None:
    stamped = [(arrival, stamp) for arrival in arrivals if (stamp := arrival.post.stamp)]
    proofs = {stamp.day_first for _, stamp in stamped} - {None}
    if not proofs and context.opened is not None:
        for order in (True, False):
            times = ((a, s.moment(a.paste.at, a.paste.utc_offset, order)) for a, s in stamped if s.other_day)
            if any((time or 0) > arrival.paste.at + DAY for arrival, time in times):
                proofs.add(not order)  # Nothing is sent after it is pasted.
    for arrival, stamp in stamped:
        paste, post = arrival.paste, arrival.post
        # Chat is dated by the host's own Discord or exporter, the same way every time.
        key = f"{paste.id}:dates" if post.is_row else "dates:copy" if post.is_group else "dates:export"
        order = day_first
        if len(proofs) == 1:
            order = True in proofs
        elif stamp.other_day is not None:
            arrival.dates_key = key
            order = decisions[key] == DAY_FIRST if key in decisions else day_first
        arrival.time = stamp.moment(paste.at, paste.utc_offset, order)


def _rank(arrivals: list[Arrival], place: int, now: int) -> None:
    """Rows go by their times. Chat stays in the order pasted, so its times may only rise."""
    following: dict[int | None, int] = {}
    times = []
    for arrival in reversed(arrivals):
        if arrival.time is not None and not arrival.post.is_row:
            following[arrival.who] = arrival.time
        times.append(following.get(arrival.who, now) if arrival.time is None else arrival.time)
    reached: dict[int | None, int] = {}
    for number, (arrival, time) in enumerate(zip(arrivals, reversed(times), strict=True)):
        stamp, clock = arrival.post.stamp, 0
        if not arrival.post.is_row and not arrival.post.is_logged:
            time = reached[arrival.who] = max(time, reached.get(arrival.who, time))
        elif stamp and arrival.time is None:
            clock = stamp.clock or 0
        arrival.rank = (time, place, clock, number)


def without_lines(arrival: Arrival, numbers: set[int]) -> None:
    kept = tuple(line for line in arrival.post.lines if line.number not in numbers)
    arrival.post = replace(arrival.post, lines=kept)
