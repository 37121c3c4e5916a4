"""Deciding which posts count in this round, and whose they are."""

from collections import Counter
from itertools import groupby

from courtside.base.fields import shown
from courtside.base.text import plural
from courtside.blacktop.reading.arrivals import NOBODY, Arrival, sender_key
from courtside.blacktop.reading.ledger import DROP, TAKE, Ledger, for_all, options
from courtside.blacktop.reading.names import HOST, Names
from courtside.blacktop.reading.results import Context, Status
from courtside.blacktop.reading.stamps import DAY

_GROUP_SPAN = 7 * 60  # Discord shows messages this close together under one time.


def has_usable_time(arrival: Arrival, context: Context) -> bool:
    stamp, time = arrival.post.stamp, arrival.time
    if stamp is None or time is None:
        return False
    limits = (limit for limit in (context.opened, context.deadline) if limit is not None)
    return stamp.precision < DAY or not any(time < limit < time + DAY for limit in limits)


def screen(arrivals: list[Arrival], context: Context, ledger: Ledger) -> None:
    """Set aside what is chatter, dropped, too early or too late."""
    early_below: int | None = None  # The paste in which the next timed message is early.
    for arrival in reversed(arrivals):
        post, decision = arrival.post, ledger.decisions.get(arrival.key)
        timing = _timing(arrival, context)
        if arrival.time is not None and not post.is_row:
            early_below = arrival.paste.id if timing is Status.EARLY else None
        elif early_below == arrival.paste.id and not post.is_row and (post.stamp or not post.sender):
            timing = Status.EARLY  # The copy began in the middle of an old message, or of an old day.
        if not arrival.is_live:
            continue
        if decision == DROP or arrival.who == NOBODY:
            arrival.status = Status.DROPPED
        elif timing is Status.EARLY and decision != TAKE:
            arrival.status = timing
        elif all(line.said.is_chatter for line in post.lines) and not (
            post.is_row and arrival.seat is not None
        ):
            arrival.status = Status.CHATTER
        elif timing is Status.LATE and decision != TAKE:
            arrival.status = timing if post.has_claims else Status.CHATTER


def _timing(arrival: Arrival, context: Context) -> Status | None:
    stamp, time = arrival.post.stamp, arrival.time
    if stamp is None or time is None:
        return None
    if context.opened is not None and time + stamp.precision <= context.opened:
        return Status.EARLY
    return Status.LATE if context.deadline is not None and time > context.deadline else None


def hold(held: list[Arrival], status: Status, reason: str, ledger: Ledger) -> None:
    """Keep posts out, and ask about all of them at once."""
    held = [arrival for arrival in held if arrival.is_live and ledger.decisions.get(arrival.key) != TAKE]
    if not held:
        return
    for arrival in held:
        arrival.status = status
    them = "it" if len(held) == 1 else f"all {len(held)}"
    choices = [for_all(f"Leave {them} out", held, DROP), for_all(f"Take {them}", held, TAKE)]
    others = "" if len(held) == 1 else f"; {plural(len(held) - 1, 'more message')} held with it"
    ledger.ask(held[-1], held[-1].first, reason + others, "", choices)


def hold_other_rounds(arrivals: list[Arrival], context: Context, ledger: Ledger) -> None:
    """Orders marked with another round's number."""
    known = 0 if context.pre_game else context.round
    for _, same in groupby(arrivals, key=lambda arrival: arrival.paste.id):
        numbered = [a for a in same if a.post.round is not None and a.is_live and a.post.has_claims]
        numbers = sorted({arrival.post.round or 0 for arrival in numbered})
        current = known if known is not None else _likely_round(numbered)
        for number in numbers:
            others = [arrival for arrival in numbered if arrival.post.round == number != current]
            if known in numbers and all(map(_is_under_heading, others)):
                for arrival in others:  # A sheet of the whole match, with this round in it.
                    taken = ledger.decisions.get(arrival.key) == TAKE
                    arrival.status = None if taken else Status.OTHER_ROUND
            else:
                marked = f"this is marked as {_round_name(number)}, not {_round_name(current)}"
                hold(others, Status.OTHER_ROUND, marked, ledger)


def _likely_round(numbered: list[Arrival]) -> int:
    """The highest that a heading names; failing that, the highest that most players name."""
    if headed := [arrival.post.round or 0 for arrival in numbered if _is_under_heading(arrival)]:
        return max(headed)
    votes = Counter(number for number, _ in {(arrival.post.round or 0, arrival.who) for arrival in numbered})
    return max(votes, key=lambda number: (votes[number], number), default=0)


def _is_under_heading(arrival: Arrival) -> bool:
    post = arrival.post
    return post.is_row or (post.is_typed and all(line.said.round is None for line in post.lines))


def _round_name(number: int) -> str:
    return f"round {number}" if number else "the pre-game round"


def hold_undated_rows(arrivals: list[Arrival], ledger: Ledger) -> None:
    """A row whose time is missing or unreadable cannot be put in order among that player's others."""
    rows = [a for a in arrivals if a.post.is_row and a.is_live and a.seat is not None and a.post.has_claims]
    dated = {(row.paste.id, row.seat) for row in rows if row.time is not None}
    counts = Counter((row.paste.id, row.seat) for row in rows)
    for row in rows:
        theirs = (row.paste.id, row.seat)
        unreadable = row.post.stamp is not None and row.post.stamp.foreign and counts[theirs] > 1
        if row.time is None and (theirs in dated or unreadable):
            hold(
                [row], Status.UNCLEAR, "this row has no readable time, so it may not be their latest", ledger
            )


def ask_senders(arrivals: list[Arrival], context: Context, names: Names, ledger: Ledger) -> None:
    asked: dict[tuple[str, str | None, int | None], tuple[str, list[tuple[str, str]]]] = {}
    for arrival in arrivals:
        key, post = sender_key(arrival), arrival.post
        unknown = arrival.is_live and arrival.who is None
        if not unknown and (key not in ledger.decisions or all(line.said.is_chatter for line in post.lines)):
            continue
        case = (post.sender, post.rival, arrival.paste.onto)
        if case not in asked:
            asked[case] = _who_question(arrival, context, names)
        message, answers = asked[case]
        choices = options(key, answers)
        for line in post.lines:
            if not line.said.is_chatter and (
                problem := ledger.question(arrival, line, message, key, choices)
            ):
                ledger.problems += [problem] * unknown
        if unknown:
            arrival.status = Status.UNCLEAR


def _who_question(arrival: Arrival, context: Context, names: Names) -> tuple[str, list[tuple[str, str]]]:
    post, onto, seats = arrival.post, arrival.paste.onto, range(len(context.players))
    sender, rival = names.who(post.sender), names.who(post.rival or "")
    if post.sender and post.rival:
        message = f"this is from {shown(post.sender)} but names {shown(post.rival)}: whose order is it?"
    elif not post.sender:
        message = "this line names no player"
    elif sender is None:
        message = f"{shown(post.sender)} is not a known player"
    else:
        message = f"this was pasted onto another player, but names {shown(post.sender)}: whose order is it?"
    likely = [sender, rival, onto, *names.resembling(post.sender), *seats]
    answers = [
        (context.players[s].name, str(s)) for s in dict.fromkeys(likely) if s is not None and s in seats
    ]
    return message, [*answers, ("The host", str(HOST)), ("Nobody: leave it out", str(NOBODY))]


def warn_of_times(arrivals: list[Arrival], context: Context, ledger: Ledger) -> None:
    deadline = context.deadline
    for arrival in arrivals:
        stamp, time = arrival.post.stamp, arrival.time
        if stamp is None or time is None or not arrival.post.has_claims:
            continue
        last = next(line for line in reversed(arrival.post.lines) if line.said.claims)
        grouped = arrival.post.is_group and last is not arrival.post.lines[0]
        if arrival.status is Status.LATE:
            ledger.warn(arrival, arrival.first, "sent after the deadline, and held until you accept it")
        elif arrival.status is Status.EARLY:
            if grouped and time + _GROUP_SPAN > (context.opened or 0):
                ledger.warn(arrival, last, "left out with the message above it, but may be after the opening")
        elif not arrival.is_live:
            continue
        elif context.opened is not None and time > arrival.paste.at + _GROUP_SPAN:
            ledger.warn(
                arrival, arrival.first, f"{shown(stamp.text)} is later than the paste: check the date"
            )
        elif deadline is not None and time <= deadline < time + (
            _GROUP_SPAN if grouped else stamp.precision - 1
        ):
            ledger.warn(arrival, last, "its time is not exact, and it may have been sent after the deadline")
