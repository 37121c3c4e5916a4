"""From an inbox to a reading."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import NamedTuple

from courtside.base.fields import shown
from courtside.blacktop.reading.inbox import PARTS, ByHand, Choice, Inbox
from courtside.blacktop.reading.layouts import Kind
from courtside.blacktop.reading.merging import repeats, window
from courtside.blacktop.reading.merging.messages import DAY_FIRST, MONTH_FIRST, NOBODY, Sent, in_time
from courtside.blacktop.reading.merging.orders import Draft, source
from courtside.blacktop.reading.merging.questions import DROP, TAKE, Questions, excerpt, options
from courtside.blacktop.reading.pastes import reading_through
from courtside.blacktop.reading.results import Context, Message, Reading, Status, Taken
from courtside.blacktop.reading.stamps import day_text

_OVERRULED = dict.fromkeys((Status.EARLY, Status.OLD, Status.OTHER_ROUND), "Take it anyway")
_OVERRULED |= {Status.LATE: "Accept", Status.DUPLICATE: "Take it again"}


class _Run(NamedTuple):
    """A reading under one guess at the dates that could be either way round."""

    messages: list[Sent]
    drafts: list[Draft]
    questions: Questions


def read_ahead(inbox: Inbox, context: Context) -> Iterator[float]:
    """Do the slow part of `read_orders`, and now and then yield the share of it that is done."""
    done, size = 0, sum(len(paste.text) for paste in inbox.pastes)
    for paste in inbox.pastes:
        yield from ((done + share * len(paste.text)) / size for share in reading_through(paste, context))
        done += len(paste.text)


@contextmanager
def _without_collecting() -> Iterator[None]:
    """A large paste makes many objects and no cycles. Searching them for garbage took a fifth of the time."""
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
    run = _run(inbox, context, day_first=True)
    if any(sent.dates_key and sent.dates_key not in run.questions.decisions for sent in run.messages):
        run = _whichever_way(run, _run(inbox, context, day_first=False))
    messages, drafts, questions = run
    for draft in drafts:
        draft.ask()
    for sent in messages:
        if sent.dates_key in questions.decisions and sent.dates_key not in questions.settled:
            _ask_dates(sent, questions)
        if sent.read.has_order:
            window.warn_of_time(sent, context, questions)
        if sent.seat is not None and sent.status in (None, Status.CHATTER) and sent.read.said:
            _warn(sent, drafts[sent.seat], context, questions)
    place = {entry.id: number for number, entry in enumerate(inbox.entries)}
    doubted = {problem.key for problem in questions.problems}
    return Reading(
        orders=tuple(draft.order for draft in drafts),
        sources=tuple({part: d.parts[part].source for part in PARTS if part in d.parts} for d in drafts),
        messages=tuple(_message(sent, run, context, sent.key in doubted) for sent in messages),
        problems=tuple(sorted(questions.problems, key=lambda each: (place[each.entry], each.line))),
        settled=tuple(
            sorted(questions.settled.values(), key=lambda s: (place[s.problem.entry], s.problem.line))
        ),
        warnings=tuple(sorted(questions.warnings, key=lambda each: (place[each.entry], each.line))),
        missing=tuple(draft.seat for draft in drafts if not draft.found),
    )


def _run(inbox: Inbox, context: Context, day_first: bool) -> _Run:
    questions = Questions(inbox, context.earlier)
    messages, entered = in_time(inbox, context, questions.decisions, day_first)
    answered = {key.rsplit(":", 2)[0] for key in questions.decisions if key.endswith(PARTS)}
    pastes = [list(same) for _, same in groupby(messages, key=lambda sent: sent.paste.id)]
    doubted = [window.screen(paste, context, questions, answered) for paste in pastes]
    if len(pastes) > 1:
        repeats.mark_duplicates(messages, questions)
    for paste, doubts in zip(pastes, doubted, strict=True):
        for (reason, likely), held in doubts.items():
            questions.hold(reversed(held), Status.UNCLEAR, reason, likely)
        window.hold_other_rounds(paste, context, questions)
        window.hold_undated_rows(paste, questions)
    repeats.hold_old(messages, context, questions)
    window.ask_senders(messages, context, questions)
    drafts = [Draft(seat, context, questions) for seat in range(len(context.players))]
    steps: list[tuple[tuple[int, ...], Sent | ByHand]] = [
        (sent.rank, sent) for sent in messages if not sent.status
    ]
    steps += [((entered[e.id], place), e) for place, e in enumerate(inbox.entries) if isinstance(e, ByHand)]
    for _, step in sorted(steps, key=lambda step: step[0]):
        if step.seat is not None and step.seat < len(drafts):
            draft = drafts[step.seat]
            draft.set_by_hand(step) if isinstance(step, ByHand) else draft.add(step, step.key in answered)
    return _Run(messages, drafts, questions)


def _whichever_way(one: _Run, other: _Run) -> _Run:
    """What holds with the day first and with the month first. Whatever differs is a problem."""
    if sum(not sent.status for sent in other.messages) > sum(not sent.status for sent in one.messages):
        one, other = other, one
    seats: set[int | None] = set()
    for draft, rival in zip(one.drafts, other.drafts, strict=True):
        for part in (part for part in PARTS if (draft.value(part) or None) != (rival.value(part) or None)):
            draft.parts.pop(part, None)
            draft.found = True
            seats.add(draft.seat)
    for sent, twin in zip(one.messages, other.messages, strict=True):
        unsettled = sent.status != twin.status and (
            sent.status or twin.status in (Status.LATE, Status.UNCLEAR) or not sent.read.is_clear
        )
        if sent.time != twin.time and sent.read.has_order and (sent.seat in seats or unsettled):
            _ask_dates(sent, one.questions)
    return one


def _ask_dates(sent: Sent, questions: Questions) -> None:
    stamp, key = sent.post.stamp, sent.dates_key
    if stamp and stamp.day is not None and stamp.other_day is not None:
        one, other = day_text(stamp.day), day_text(stamp.other_day)
        message = f"{shown(stamp.text)} could be {one} or {other}: day and month cannot be told apart"
        answers = ((f"Day first: {one}", DAY_FIRST), (f"Month first: {other}", MONTH_FIRST))
        questions.ask(sent, message, options(key, answers), key)


def _warn(sent: Sent, draft: Draft, context: Context, questions: Questions) -> None:
    given = draft.given.get(sent.key, [])
    is_current = not given
    for part in given:
        kept = draft.parts.get(part.part)
        is_current |= kept is part
        if kept and not kept.source.line and kept.source.entry < sent.paste.id and kept.value != part.value:
            questions.warn(sent, f"sent before you set the {part.part} by hand, which stands")
    if not is_current:
        return
    if given and sent.paste.onto not in (None, sent.seat) and sent.post.kind is not Kind.TYPED:
        questions.warn(sent, "this was pasted onto another player, and is taken as its sender's")
    if given and sent.time is not None and sent.time < sent.rank[0]:
        questions.warn(sent, "this is older than their message above it, and is taken as the later one")
    if sent.post.note:
        questions.warn(sent, sent.post.note)
    stands = context.standing[draft.seat] if context.standing and not context.pre_game else None
    for line, said in sent.read.said:
        if elsewhere := stands and [place for place in said.standing if place != stands]:
            name = context.players[draft.seat].name
            questions.warn(sent, f"{name} stands in {stands}, not in {elsewhere[0]}", line)
        if said.note and (draft.parts or not said.corrects):
            here = (sent.paste.id, line.number)
            if all((part.source.entry, part.source.line) <= here for part in draft.parts.values()):
                questions.warn(sent, said.note, line)


def _message(sent: Sent, run: _Run, context: Context, doubted: bool) -> Message:
    post, status = sent.post, sent.status
    taken: tuple[Taken, ...] = ()
    choices: tuple[Choice, ...] = ()
    if status not in (Status.CHATTER, Status.HOST):
        taken = _taken(sent, run)
        status = status or (Status.UNCLEAR if doubted else _outcome(sent, taken, context))
        choices = _choices(sent, status, run.questions)
    is_one = len(post.lines) == 1 or post.kind is Kind.ROW
    text = excerpt(post.lines[0].text if is_one else "\n".join([line.text for line in post.lines]))
    return Message(
        sent.key, sent.paste.id, post.line, text, post.sender, sent.seat, sent.time, status, taken, choices
    )


def _outcome(sent: Sent, taken: tuple[Taken, ...], context: Context) -> Status:
    if any(part.used for part in taken):
        return Status.TAKEN if window.has_usable_time(sent, context) else Status.UNTIMED
    return Status.SUPERSEDED if taken or (sent.read.has_order and sent.read.is_clear) else Status.CHATTER


def _taken(sent: Sent, run: _Run) -> tuple[Taken, ...]:
    """The parts that it gave, or that it would give if it counted."""
    if sent.status or sent.seat is None:
        said = ((source(sent, line), said.given) for line, said in sent.read.said)
        return tuple(Taken(*pair, origin, False) for origin, given in said for pair in given.items())
    draft = run.drafts[sent.seat]
    return tuple([Taken(*each, draft.parts.get(each.part) is each) for each in draft.given.get(sent.key, ())])


def _choices(sent: Sent, status: Status, questions: Questions) -> tuple[Choice, ...]:
    if status is Status.CHATTER:
        return ()
    if status is Status.DROPPED:
        restorable = sent.who != NOBODY or f"{sent.key}:who" in questions.decisions
        return (Choice("Restore", ((sent.key, None), (f"{sent.key}:who", None))),) if restorable else ()
    drop = Choice("Drop", ((sent.key, DROP),))
    if status not in _OVERRULED:
        return (drop,)
    accept = Choice(_OVERRULED[status], ((sent.key, TAKE),))
    return (accept, drop) if status is Status.LATE else (accept,)
