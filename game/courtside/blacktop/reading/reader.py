"""From an inbox to a reading."""

from dataclasses import dataclass
from typing import cast

from courtside.base.fields import shown
from courtside.blacktop.court import Location
from courtside.blacktop.orders import Action, Order
from courtside.blacktop.reading import echoes, repeats, screening
from courtside.blacktop.reading.arrivals import DAY_FIRST, MONTH_FIRST, NOBODY, Arrival, timed_arrivals
from courtside.blacktop.reading.inbox import PARTS, Choice, Inbox
from courtside.blacktop.reading.ledger import DROP, TAKE, Ledger, excerpt, for_all, options
from courtside.blacktop.reading.merging import Draft, Given, Merger, preview
from courtside.blacktop.reading.names import names_of
from courtside.blacktop.reading.results import Context, Message, Reading, Status, Taken
from courtside.blacktop.reading.stamps import day_text

_OVERRULED = {
    Status.LATE: "Accept",
    Status.EARLY: "Take it anyway",
    Status.OLD: "Take it anyway",
    Status.OTHER_ROUND: "Take it anyway",
    Status.DUPLICATE: "Take it again",
}


@dataclass(frozen=True, slots=True)
class _Run:
    """A reading under one guess at the dates that could be either way round."""

    arrivals: list[Arrival]
    drafts: list[Draft]
    given: dict[str, list[Given]]
    ledger: Ledger


def read_orders(inbox: Inbox, context: Context) -> Reading:
    """Everything that the inbox says about the round. No text makes it raise."""
    run = _run(inbox, context, day_first=True)
    decisions = run.ledger.decisions
    if any(arrival.dates_key and arrival.dates_key not in decisions for arrival in run.arrivals):
        run = _whichever_way(run, _run(inbox, context, day_first=False))
    for arrival in run.arrivals:
        if arrival.dates_key in decisions and arrival.dates_key not in run.ledger.settled:
            _ask_dates(arrival, run.ledger)
    _warn(run, context)
    ledger, place = run.ledger, {entry.id: number for number, entry in enumerate(inbox.entries)}
    doubted = {problem.key for problem in ledger.problems}
    return Reading(
        orders=tuple(map(_order, run.drafts)),
        sources=tuple({p: d.parts[p].source for p in PARTS if p in d.parts} for d in run.drafts),
        messages=tuple(_message(arrival, run, context, arrival.key in doubted) for arrival in run.arrivals),
        problems=tuple(sorted(ledger.problems, key=lambda problem: (place[problem.entry], problem.line))),
        settled=tuple(
            sorted(ledger.settled.values(), key=lambda s: (place[s.problem.entry], s.problem.line))
        ),
        warnings=tuple(sorted(ledger.warnings, key=lambda notice: (place[notice.entry], notice.line))),
        missing=tuple(seat for seat, draft in enumerate(run.drafts) if not draft.found),
    )


def _run(inbox: Inbox, context: Context, day_first: bool) -> _Run:
    names = names_of(tuple(context.players), tuple(context.hosts))
    ledger = Ledger(inbox, context.earlier)
    arrivals, by_hand = timed_arrivals(inbox, context, names, ledger.decisions, day_first)
    echoes.leave_out_host(arrivals, context)
    screening.screen(arrivals, context, ledger)
    repeats.mark_duplicates(arrivals, inbox, ledger)
    screening.hold_other_rounds(arrivals, context, ledger)
    repeats.hold_old(arrivals, context, names, ledger)
    screening.hold_undated_rows(arrivals, ledger)
    screening.ask_senders(arrivals, context, names, ledger)
    merger = Merger(context, ledger)
    merger.merge(inbox, arrivals, by_hand)
    return _Run(arrivals, merger.drafts, merger.given, ledger)


def _order(draft: Draft) -> Order:
    action, move, buy = (draft.value(part) for part in PARTS)
    return Order(cast(Action | None, action), cast(Location | None, move), cast(int, buy or 0))


def _whichever_way(one: _Run, other: _Run) -> _Run:
    """What holds with the day first and with the month first. Whatever differs is a problem."""
    if sum(a.is_live for a in other.arrivals) > sum(a.is_live for a in one.arrivals):
        one, other = other, one
    deciding: set[tuple[int, int]] = set()
    seats: set[int | None] = set()
    for seat, (draft, rival) in enumerate(zip(one.drafts, other.drafts, strict=True)):
        for part in PARTS:
            doubts = [{(p.entry, p.line) for p in side.doubts.get(part, ())} for side in (draft, rival)]
            if (draft.value(part) or None) != (rival.value(part) or None) or doubts[0] != doubts[1]:
                sources = (side.parts[part].source for side in (draft, rival) if part in side.parts)
                deciding |= {(source.entry, source.line) for source in sources} | (doubts[0] ^ doubts[1])
                draft.parts.pop(part, None)
                draft.found = True
                seats.add(seat)
    unsure = [
        (arrival, twin)
        for arrival, twin in zip(one.arrivals, other.arrivals, strict=True)
        if arrival.time != twin.time and arrival.post.has_claims
    ]
    asked = [
        arrival
        for arrival, twin in unsure
        if any((arrival.paste.id, line.number) in deciding for line in arrival.post.lines)
        or (arrival.status != twin.status and Status.LATE in (arrival.status, twin.status))
        or (arrival.status != twin.status and arrival.who is None)
    ]
    seats -= {arrival.seat for arrival in asked}
    for arrival in (*asked, *(arrival for arrival, _ in unsure if arrival.seat in seats)):
        _ask_dates(arrival, one.ledger)
    return one


def _ask_dates(arrival: Arrival, ledger: Ledger) -> None:
    stamp, key = arrival.post.stamp, arrival.dates_key
    if stamp and stamp.day is not None and stamp.other_day is not None:
        one, other = day_text(stamp.day), day_text(stamp.other_day)
        message = f"{shown(stamp.text)} could be {one} or {other}: day and month cannot be told apart"
        answers = ((f"Day first: {one}", DAY_FIRST), (f"Month first: {other}", MONTH_FIRST))
        ledger.ask(arrival, arrival.first, message, key, options(key, answers))


def _is_used(given: Given, seat: int | None, run: _Run) -> bool:
    return seat is not None and run.drafts[seat].parts.get(given.part) is given


def _warn(run: _Run, context: Context) -> None:
    ledger, standing = run.ledger, None if context.pre_game else context.standing
    screening.warn_of_times(run.arrivals, context, ledger)
    for arrival in run.arrivals:
        seat, given = arrival.seat, run.given.get(arrival.key, [])
        if seat is None or arrival.status not in (None, Status.CHATTER):
            continue
        draft = run.drafts[seat]
        current = not given or any(_is_used(part, seat, run) for part in given)
        if given and arrival.paste.onto not in (None, seat) and not arrival.post.is_typed:
            ledger.warn(
                arrival, arrival.first, "this was pasted onto another player, and is taken as its sender's"
            )
        if arrival.post.note and current:
            ledger.warn(arrival, arrival.first, arrival.post.note)
        sources = [(part.source.entry, part.source.line) for part in draft.parts.values()]
        for line in arrival.post.lines:
            elsewhere = [place for place in line.said.standing if standing and place != standing[seat]]
            if standing and elsewhere and current:
                name = context.players[seat].name
                ledger.warn(arrival, line, f"{name} stands in {standing[seat]}, not in {elsewhere[0]}")
            if line.said.note and max(sources, default=(0, 0)) <= (arrival.paste.id, line.number):
                ledger.warn(arrival, line, line.said.note)
        for part in given:
            kept = draft.parts.get(part.part)
            if (
                kept
                and not kept.source.line
                and kept.source.entry < arrival.paste.id
                and kept.value != part.value
            ):
                ledger.warn(
                    arrival, arrival.first, f"sent before you set the {part.part} by hand, which stands"
                )


def _message(arrival: Arrival, run: _Run, context: Context, doubted: bool) -> Message:
    post, status = arrival.post, arrival.status
    given = (
        run.given.get(arrival.key, [])
        if status is None
        else []
        if status is Status.HOST
        else preview(arrival)
    )
    taken = tuple(Taken(g.part, g.value, g.source, _is_used(g, arrival.seat, run)) for g in given)
    if status is None:
        if doubted:
            status = Status.UNCLEAR
        elif any(part.used for part in taken):
            status = Status.TAKEN if screening.has_usable_time(arrival, context) else Status.UNTIMED
        else:
            status = Status.SUPERSEDED if post.has_claims else Status.CHATTER
    text = excerpt("\n".join(line.text for line in post.lines))
    choices = _choices(arrival, status, run.ledger)
    return Message(
        arrival.key,
        arrival.paste.id,
        post.line,
        text,
        post.sender,
        arrival.seat,
        arrival.time,
        status,
        taken,
        choices,
    )


def _choices(arrival: Arrival, status: Status, ledger: Ledger) -> tuple[Choice, ...]:
    if status is Status.DROPPED:
        forget = ((arrival.key, None), (f"{arrival.key}:who", None))
        restorable = arrival.who != NOBODY or f"{arrival.key}:who" in ledger.decisions
        return (Choice("Restore", forget),) if restorable else ()
    if not arrival.post.has_claims or status is Status.HOST:
        return ()
    if status in _OVERRULED:
        accept = for_all(_OVERRULED[status], [arrival], TAKE)
        return (accept, for_all("Drop", [arrival], DROP)) if status is Status.LATE else (accept,)
    return (for_all("Drop", [arrival], DROP),)
