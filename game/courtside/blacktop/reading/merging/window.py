"""Deciding which messages count in this round, and whose they are."""

from collections import Counter

from courtside.base.fields import shown
from courtside.blacktop.reading.layouts import Kind
from courtside.blacktop.reading.merging.messages import NOBODY, Sent
from courtside.blacktop.reading.merging.questions import DROP, TAKE, Questions, options
from courtside.blacktop.reading.names import HOST, names_of
from courtside.blacktop.reading.results import Context, Status
from courtside.blacktop.reading.stamps import DAY, Stamp

_GROUP_SPAN = 7 * 60  # Discord shows messages this close together under one time.
_STALE = 10 * DAY


def has_usable_time(sent: Sent, context: Context) -> bool:
    stamp, time = sent.post.stamp, sent.time
    if stamp is None or time is None:
        return False
    limits = (context.opened, context.deadline)
    return stamp.precision < DAY or not any(limit and time < limit < time + DAY for limit in limits)


def _timing(time: int | None, precision: int, context: Context) -> Status | None:
    if time is not None and context.opened is not None and time + precision <= context.opened:
        return Status.EARLY
    is_late = time is not None and context.deadline is not None and time > context.deadline
    return Status.LATE if is_late else None


def screen(
    messages: list[Sent], context: Context, questions: Questions, answered: set[str]
) -> dict[tuple[str, str], list[Sent]]:
    """Set aside one paste's messages that are chatter, dropped, early or late. Give those whose time is in doubt."""
    doubted: dict[tuple[str, str], list[Sent]] = {}
    early_below = False  # The next message that has a time is early.
    dated_below: Stamp | None = None
    for sent in reversed(messages):
        post, decision = sent.post, questions.decisions.get(sent.key)
        timing = _timing(sent.time, post.stamp.precision, context) if post.stamp else None
        if sent.paste.sent is not None and timing is Status.EARLY:
            timing = None  # A slip is its round's own, and only the host's clock can make it early.
        elif sent.time is not None and post.kind is not Kind.ROW:
            early_below, dated_below = timing is Status.EARLY, post.stamp
        elif early_below and post.kind is not Kind.ROW and (post.stamp or not post.sender):
            timing = Status.EARLY  # The copy began in the middle of an old message, or of an old day.
        if sent.status:
            continue
        matters = sent.read.has_order or sent.key in answered
        if decision == DROP or sent.who == NOBODY:
            sent.status = Status.DROPPED
        elif matters and (doubt := _doubt(sent, timing, dated_below, context)):
            doubted.setdefault(doubt, []).append(sent)
        elif timing and decision != TAKE:
            sent.status = timing if matters or timing is Status.EARLY else Status.CHATTER
        elif not (matters or _counts_without_an_order(sent)):
            sent.status = Status.CHATTER
    return doubted


def _counts_without_an_order(sent: Sent) -> bool:
    """A player's blank row empties their order, and where they say they stand is checked."""
    if sent.post.kind is Kind.ROW and sent.seat is not None:
        return True
    return any(said.standing for _, said in sent.read.said)


def _doubt(
    sent: Sent, timing: Status | None, dated_below: Stamp | None, context: Context
) -> tuple[str, str] | None:
    """Why its time does not settle whether it counts, and the likely answer."""
    post, paste, stamp = sent.post, sent.paste, sent.post.stamp
    edited = post.edited.moment(paste, True) if post.edited else None
    if timing is Status.EARLY:
        number = 0 if context.pre_game else context.round
        rounds = {post.round, *(said.round for _, said in sent.read.said)} - {None}
        is_recent = (sent.time or 0) >= (context.last_opened or 0)
        if number in rounds or (is_recent and not rounds and any(said.ahead for _, said in sent.read.said)):
            return "this was sent before the round opened, but seems meant for it", TAKE
        if edited and _timing(edited, 60, context) is not Status.EARLY:
            return "this was sent before the round opened, and edited since", DROP
    elif timing is None and _timing(edited, 60, context) is Status.LATE:
        return "this was edited after the deadline", DROP
    elif stamp and sent.time is None and (context.opened is not None or context.deadline is not None):
        if stamp.unknown:
            return "its time is not understood, so it may be early or late", TAKE
        if _timing(_latest(sent, dated_below), 60, context):
            return "its day is not given, and it seems to be early or late", DROP
    elif context.pre_game and context.opened is None:
        time = _latest(sent, dated_below)
        if time and time < min(paste.at, context.deadline or paste.at) - _STALE:
            return f"this is over {_STALE // DAY} days old, so it may be from another match", DROP
    return None


def _latest(sent: Sent, dated_below: Stamp | None) -> int | None:
    """When it can last have been sent. Above a date divider, that is on the day before."""
    stamp, paste = sent.post.stamp, sent.paste
    if not stamp or stamp.has_day:
        return sent.time
    time = stamp.on(dated_below or stamp._replace(days_ago=0)).moment(paste, True)
    if time and (dated_below or time > paste.at + _GROUP_SPAN):
        return time - DAY
    return time


def hold_other_rounds(messages: list[Sent], context: Context, questions: Questions) -> None:
    """One paste's orders that are marked with another round's number."""
    known = 0 if context.pre_game else context.round
    numbered = [
        sent for sent in messages if sent.post.round is not None and not sent.status and sent.read.has_order
    ]
    numbers = sorted({sent.post.round or 0 for sent in numbered})
    current = known if known is not None else _likely_round(numbered)
    for number in (number for number in numbers if number != current):
        others = [sent for sent in numbered if sent.post.round == number]
        if known in numbers and all(map(_is_under_heading, others)):
            for sent in others:  # A sheet of the whole match, with this round in it.
                sent.status = None if questions.decisions.get(sent.key) == TAKE else Status.OTHER_ROUND
        else:
            marked, wanted = (f"round {n}" if n else "the pre-game round" for n in (number, current))
            questions.hold(others, Status.OTHER_ROUND, f"this is marked as {marked}, not {wanted}")


def _likely_round(numbered: list[Sent]) -> int:
    """The highest that a heading names; failing that, the highest that most players name."""
    if headed := [sent.post.round or 0 for sent in numbered if _is_under_heading(sent)]:
        return max(headed)
    votes = Counter(number for number, _ in {(sent.post.round or 0, sent.who) for sent in numbered})
    return max(votes, key=lambda number: (votes[number], number), default=0)


def _is_under_heading(sent: Sent) -> bool:
    kind = sent.post.kind
    return kind is Kind.ROW or (kind is Kind.TYPED and all(said.round is None for _, said in sent.read.said))


def hold_undated_rows(messages: list[Sent], questions: Questions) -> None:
    """A row whose time is missing or unreadable cannot be put in order among that player's others."""
    rows = [
        s for s in messages if s.post.kind in (Kind.ROW, Kind.LOGGED) and not s.status and s.read.has_order
    ]
    dated, counts = {row.seat for row in rows if row.time is not None}, Counter(row.seat for row in rows)
    for row in rows:
        unreadable = row.post.stamp and row.post.stamp.unknown and counts[row.seat] > 1
        if row.time is None and row.seat is not None and (row.seat in dated or unreadable):
            questions.hold(
                [row], Status.UNCLEAR, "this row has no readable time, so it may not be their latest"
            )


def ask_senders(messages: list[Sent], context: Context, questions: Questions) -> None:
    names, seats = names_of(tuple(context.players), tuple(context.hosts)), range(len(context.players))
    heard = {sent.seat for sent in messages if sent.read.has_order and not sent.status}
    by_need = sorted(seats, key=lambda seat: seat in heard)
    for sent in messages:
        post, unknown = sent.post, not sent.status and sent.who is None
        if not unknown and not (
            sent.read.said and questions.decisions and sent.sender_key in questions.decisions
        ):
            continue
        sender, rival = names.who(post.sender), names.who(post.rival or "")
        if post.rival and (post.sender or post.kind is not Kind.TYPED):
            message = f"this is from {shown(post.sender or 'a seat')} but names {shown(post.rival)}: whose order is it?"
        elif not post.sender:
            message = "this line names no player"
        elif sender is None:
            message = f"{shown(post.sender)} is not a known player"
        else:
            message = (
                f"this was pasted onto another player, but names {shown(post.sender)}: whose order is it?"
            )
        likely = [sender, rival, sent.paste.onto, *names.resembling(post.sender), *by_need]
        possible = [sent.paste.onto] if sent.paste.sent is not None else dict.fromkeys(likely)
        answers = [(context.players[s].name, str(s)) for s in possible if s is not None and s in seats]
        answers += [("The host", str(HOST)), ("Nobody: leave it out", str(NOBODY))]
        questions.ask(sent, message, options(sent.sender_key, answers), sent.sender_key)
        if unknown:
            sent.status = Status.UNCLEAR


def warn_of_time(sent: Sent, context: Context, questions: Questions) -> None:
    post, stamp, time, deadline = sent.post, sent.post.stamp, sent.time, context.deadline
    if not stamp or not (stamp.unknown or deadline or context.opened):
        return
    last = sent.read.said[-1][0]
    span = _GROUP_SPAN if post.kind is Kind.GROUP and last is not post.lines[0] else stamp.precision - 1
    if sent.status is Status.LATE:
        questions.warn(sent, "sent after the deadline, and held until you accept it")
    elif sent.status is Status.EARLY and (time or 0) + span > (context.opened or 0):
        questions.warn(sent, "left out with the message above it, but may be after the opening", last)
    elif sent.status or sent.key in questions.decisions:
        return
    elif stamp.unknown:
        questions.warn(sent, f"the time {shown(stamp.text)} is not understood")
    elif time and context.opened is not None and time > sent.paste.at + _GROUP_SPAN:
        questions.warn(sent, f"{shown(stamp.text)} is later than the paste: check the date")
    elif post.edited and not post.edited.moment(sent.paste, True) and deadline and sent.paste.at > deadline:
        questions.warn(sent, "this was edited, and the copy does not show if that was before the deadline")
    elif time and deadline and time <= deadline < time + span:
        questions.warn(sent, "its time is not exact, and it may have been sent after the deadline", last)
